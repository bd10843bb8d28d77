import pytest
from streamlit.testing.v1 import AppTest
from support import MARKUP

from rolebridge import LabelSettings, ProjectSettings, Resources, label, project
from rolebridge.formats.labels import jsonl
from rolebridge.ui import context, launch
from rolebridge.workbench.store import Store

pytestmark = [pytest.mark.encoder, pytest.mark.usefixtures("home", "mine")]


@pytest.fixture(scope="module")
def _loaded(tmp_path_factory):
    return Resources(extension=tmp_path_factory.mktemp("pt") / "pt-extension.json", awaits_extension=True)


@pytest.fixture
def mine(_loaded, monkeypatch):
    """The app's resources, with the models of the earlier tests but none of their proposals."""
    monkeypatch.setattr(context, "resources", lambda: _loaded)
    _loaded.extension.unlink(missing_ok=True)
    return _loaded


def page(name, /, **state):
    script = (
        f"from rolebridge.ui import context\nfrom rolebridge.ui.views import {name}\nwith "
        f"context.plain_errors():\n    {name}.show()"
    )
    app = AppTest.from_string(script, default_timeout=300)
    for key, value in state.items():
        app.session_state[key] = value
    return app.run()


def shown(app):
    assert not app.exception
    return "".join(element.proto.body for element in app.get("html"))


def widget(widgets, prefix):
    return next(item for item in widgets if (item.key or "").startswith(prefix))


def test_the_front_page_opens_on_a_labelled_example_in_either_language():
    app = AppTest.from_file(str(launch.APP), default_timeout=300).run()
    for expected in ("buy.01", "<b>ARG1</b>", "<b>Arg0</b> 動作主 agent"):
        assert expected in shown(app)
    app.radio(key="ui_language").set_value("ja").run()
    assert app.tabs[0].label == "意味役割"


def test_a_link_restores_the_input():
    app = AppTest.from_file(str(launch.APP), default_timeout=300)
    app.query_params.update(text="The cat slept.", translation="猫が寝た。")
    assert "sleep.01" in shown(app.run())
    assert app.text_input(key="translation").value == "猫が寝た。"


def test_a_filter_and_the_threshold_act_at_once():
    app = page("compare", text="メアリーは健に本を貸した。", translation="Ken borrowed a book from Mary.", lang="auto")
    assert 'rb-grid"' not in shown(app)
    for name in ("pt", "lexicon"):
        app.toggle(key=f"filter-{name}").set_value(False).run()
    assert 'rb-grid"' in shown(app)
    assert "below the least confidence" in shown(app.slider(key="least").set_value(1.0).run())


@pytest.mark.parametrize(
    ("text", "translation", "message"),
    [
        ("", "", "Type a sentence"),
        ("あ" * 9000, "", "too long"),
        ("猫が寝て、" * 200, "", "512"),
        ("猫が寝た。", "犬が走った。", "Put English first\\."),
    ],
    ids=["empty", "huge", "many pieces", "no English"],
)
def test_bad_input_gets_a_plain_message(text, translation, message):
    app = page("compare", text=text, translation=translation, lang="auto")
    shown(app)
    assert any(message in item.value for item in (*app.info, *app.warning, *app.error))


def test_markup_is_shown_as_text():
    html = shown(page("compare", text=f"彼は{MARKUP}と書いた。", translation="", lang="ja"))
    assert "&lt;b&gt;" in html
    assert '<b>"A_B"' not in html


def test_languages_line_up_with_arabic_right_to_left():
    html = shown(page("languages"))
    first_table = html.split("</table>")[0]
    assert "buy.01" in first_table
    assert first_table.count("<tr><th>") >= 9
    assert 'lang="ar" dir="rtl"' in first_table


def test_the_thesaurus_shows_a_frames_verbs_and_rolesets():
    app = page("thesaurus")
    html = shown(app.text_input(key="word").set_value("開けた").run().text_input(key="english").set_value("open").run())
    for expected in ("開く", "開ける", "open.01"):
        assert expected in html


def test_the_same_search_runs_over_a_corpus():
    html = shown(page("thesaurus", place="corpus", role="cause", particle="に"))
    assert "その知らせに" in html
    assert "自転車" not in html


def test_a_chart_leads_to_its_sentences():
    html = shown(page("corpus").selectbox(key="showing").set_value("roleset:open.01").run())
    assert html.count('class="rb"') == 2


def test_a_finished_run_opens_by_path_and_a_bad_one_gets_a_message(sample_records, tmp_path):
    (tmp_path / "run.jsonl").write_text("".join(map(jsonl.to_line, sample_records[:3])), encoding="utf-8")
    app = page("corpus")
    app.text_input(key="path").set_value(str(tmp_path / "run.jsonl")).run().button(key="open").click().run()
    assert app.metric[0].value == "3"
    app.text_input(key="path").set_value(str(tmp_path / "none")).run().button(key="open").click().run()
    assert "No such file" in app.error[0].value


def test_the_public_app_has_no_paths_and_keeps_nothing(monkeypatch, home):
    monkeypatch.setenv(launch.PUBLIC, "1")
    assert [field.key for field in page("corpus").text_input] == ["columns"]
    assert "400" in page("compare", text="あ" * 401, translation="", lang="auto").warning[0].value
    assert not home.exists()


@pytest.fixture
def workbench(home, mine):
    store = Store(home / "annotations.sqlite")
    settings = ProjectSettings(sample=not mine.frames_at_hand())
    store.add([project("Ken installed the app.", "健がアプリをインストールした。", settings, resources=mine)])
    return store, page("annotate", name="Ann")


def test_each_edit_is_saved_and_can_be_undone(workbench):
    store, app = workbench

    def labels(name="Ann"):
        target = store.get(1, name).record.target
        return [(target[a.span], a.role, a.pt_role) for p in target.predicates for a in p.arguments]

    original = labels()
    widget(app.selectbox, "argument1-role").set_value("ARG2").run()
    widget(app.selectbox, "argument1-named").set_value("着点").run()
    widget(app.selectbox, "argument1-to").set_value(2).run()
    widget(app.button, "argument0-remove").click().run()
    assert labels() == [("アプリ", "ARG2", "着点")]
    assert labels("Bo") == original
    widget(app.selectbox, "new-argument").set_value(0).run()
    assert labels()[0] == ("健が", None, None)
    for _ in range(5):
        app.button(key="undo").click().run()
    assert labels() == original
    widget(app.button, "remove").click().run()
    widget(app.selectbox, "new-predicate").set_value(4).run()
    app.button(key="accept").click().run()
    assert not app.exception
    assert [p.lemma for p in store.accepted("Ann")[1].target.predicates] == ["インストールする"]


def test_an_accepted_proposal_reaches_the_labeler_and_the_filter(workbench, mine):
    _, app = workbench
    text, sample = "妹がゲームをインストールした。", not Resources().frames_at_hand()
    assert label(text, LabelSettings(sample=sample), resources=mine).target.predicates[0].pt_frame is None
    app.text_input(key="proposal-title").set_value("導入")
    app.button(key="propose").click().run()
    page("review", name="Bo").button(key="accept-1").click().run()
    assert label(text, LabelSettings(sample=sample), resources=mine).target.predicates[0].pt_frame == 100_001
    assert (
        project("My sister installed a game.", text, ProjectSettings(sample=sample), resources=mine)
        .target.predicates[0]
        .pt_frame
        == 100_001
    )


@pytest.mark.parametrize("frame", [None, 95], ids=["new frame", "existing frame"])
@pytest.mark.parametrize(
    ("english", "text", "alike", "other_senses"),
    [
        (
            "He bought her anger.",
            "彼が彼女の怒りを買った。",
            "妹は父の怒りを買った。",
            "彼が車を買った。 パンを買った。",
        ),
        ("He shuffled the cards.", "彼がトランプを切った。", "トランプを切る。", "彼が電話を切った。 彼が紙を切った。"),
        ("She wore glasses.", "彼女は眼鏡をかけた。", "父が眼鏡をかけた。", "彼女は電話をかけた。 彼女は鏡をかけた。"),
        ("The idea is naive.", "考えが甘い。", "その考えは甘かった。", "このケーキは甘い。"),
        (
            "The employee was fired by the company.",
            "社員が会社に切られた。",
            "会社が社員を切った。",
            "木が父に切られた。",
        ),
    ],
    ids=["買う", "切る", "kana", "adjective", "passive"],
)
def test_a_new_sense_of_a_known_word_leaves_the_others_alone(
    english, text, alike, other_senses, frame, mine, home, mirror
):
    def predicate(text):
        return label(text, resources=mine).target.predicates[-1]

    before, others = project(english, text, resources=mine), list(map(predicate, other_senses.split()))
    assert before.target.predicates[0].pt_frame not in (None, frame)
    Store(home / "annotations.sqlite").add([before])
    app = page("annotate", name="Ann")
    app.text_input(key="proposal-title").set_value("新しい意味")
    app.number_input(key="proposal-frame").set_value(frame)
    app.button(key="propose").click().run()
    page("review", name="Bo").button(key="accept-1").click().run()

    (projected,) = project(english, text, resources=mine).target.predicates
    assert {projected.pt_frame, predicate(text).pt_frame, predicate(alike).pt_frame} == {frame or 100_001}
    roles = [(a.span, a.role, a.pt_arg) for a in before.target.predicates[0].arguments]
    assert [(a.span, a.role, a.pt_arg) for a in projected.arguments] == roles
    assert list(map(predicate, other_senses.split())) == others
