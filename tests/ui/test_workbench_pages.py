import json

import pytest
from app_support import enter, run_page, served, widget
from playwright.sync_api import expect

from rolebridge import LabelSettings, ProjectSettings, Resources, label, project
from rolebridge.workbench.store import Store

pytestmark = [pytest.mark.encoder, pytest.mark.usefixtures("home", "mine")]


@pytest.fixture
def workbench(home, mine):
    store = Store(home / "annotations.sqlite")
    settings = ProjectSettings(sample=not mine.frames_at_hand())
    store.add([project("Ken installed the app.", "健がアプリをインストールした。", settings, resources=mine)])
    return store, run_page("annotate", {"name": "Ann"})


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
    run_page("review", {"name": "Bo"}).button(key="accept-1").click().run()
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
    app = run_page("annotate", {"name": "Ann"})
    app.text_input(key="proposal-title").set_value("新しい意味")
    app.number_input(key="proposal-frame").set_value(frame)
    app.button(key="propose").click().run()
    run_page("review", {"name": "Bo"}).button(key="accept-1").click().run()

    (projected,) = project(english, text, resources=mine).target.predicates
    assert {projected.pt_frame, predicate(text).pt_frame, predicate(alike).pt_frame} == {frame or 100_001}
    roles = [(a.span, a.role, a.pt_arg) for a in before.target.predicates[0].arguments]
    assert [(a.span, a.role, a.pt_arg) for a in projected.arguments] == roles
    assert list(map(predicate, other_senses.split())) == others


@pytest.fixture
def own_server(home):
    with served(home=home) as (address, process):
        yield address, process, home / "annotations.sqlite"


def test_annotate_and_kill_the_server(own_server, page):
    address, process, database = own_server
    page.goto(f"{address}/annotate")
    enter(page, "Your name", "Ann")
    expect(page.get_by_label("Add a predicate at")).to_be_visible()
    predicates = page.locator(".rb-text ~ .rb-line").count()
    page.get_by_label("Add a predicate at").click()
    page.get_by_role("option").first.click()
    expect(page.locator(".rb-text ~ .rb-line")).to_have_count(predicates + 1)
    page.get_by_role("button", name="Accept").click()
    expect(page.get_by_text("1 accepted and 0 skipped")).to_be_visible()
    page.get_by_role("link", name="Review").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Ann (1)").click()
    exported = json.loads(download.value.path().read_text(encoding="utf-8"))
    process.kill()
    process.wait()
    assert len(exported["target"]["predicates"]) == predicates + 1
    (saved,) = Store(database).accepted("Ann").values()
    assert (
        [list(p.span) for p in saved.target.predicates] == [p["span"] for p in exported["target"]["predicates"]] != []
    )
