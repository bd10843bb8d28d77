import re

import pytest
from app_support import enter, run_page, shown
from playwright.sync_api import expect
from streamlit.testing.v1 import AppTest
from support import MARKUP

from rolebridge.ui import launch

pytestmark = [pytest.mark.encoder, pytest.mark.usefixtures("home", "mine")]


def test_the_front_page_opens_on_a_labelled_example_in_either_language():
    app = AppTest.from_file(str(launch.APP), default_timeout=300).run()
    for expected in ("buy.01", "<b>ARG1</b>", "<b>Arg0</b> 動作主 agent"):
        assert expected in shown(app)
    app.radio(key="ui").set_value("ja").run()
    assert app.tabs[0].label == "意味役割"


def test_a_link_restores_the_input():
    app = AppTest.from_file(str(launch.APP), default_timeout=300)
    app.query_params.update(text="The cat slept.", translation="猫が寝た。")
    assert "sleep.01" in shown(app.run())
    assert app.text_input(key="translation").value == "猫が寝た。"


def test_a_filter_and_the_threshold_act_at_once():
    app = run_page(
        "compare", text="メアリーは健に本を貸した。", translation="Ken borrowed a book from Mary.", lang="auto"
    )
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
    app = run_page("compare", text=text, translation=translation, lang="auto")
    shown(app)
    assert any(message in item.value for item in (*app.info, *app.warning, *app.error))


def test_markup_is_shown_as_text():
    html = shown(run_page("compare", text=f"彼は{MARKUP}と書いた。", translation="", lang="ja"))
    assert "&lt;b&gt;" in html
    assert '<b>"A_B"' not in html


def test_compare(server, page):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(server.address)
    expect(page.locator(".rb-grid")).to_contain_text("buy.01")
    enter(page, "Japanese, English or another language", f"彼は{MARKUP}と書いた。")
    expect(page.locator(".rb-grid")).to_contain_text("write.01")
    assert MARKUP in "".join(page.locator(".rb-grid tbody th").all_text_contents())
    page.get_by_role("button", name="A pair").click()
    expect(page.get_by_alt_text("Word links")).to_be_visible()
    expect(page).to_have_url(re.compile("translation="))
    page.reload()
    expect(page.locator(".rb-grid")).to_contain_text("ARGA")
    assert all(url.startswith((server.address, "data:")) for url in requested)


def test_the_input_survives_a_change_of_language_another_page_a_reload_and_back(server, page):
    field = page.locator(".st-key-text input")
    page.goto(server.address)
    for text in ("猫が寝た。", "犬が走った。"):
        field.fill(text)
        field.press("Enter")
        expect(page.locator(".rb-grid")).to_contain_text(text[:2])
    page.get_by_text("日本語", exact=True).click()
    page.get_by_role("link", name="シソーラス").click()
    expect(page).to_have_url(re.compile("/thesaurus"))
    page.reload()
    page.get_by_role("link", name="比較").click()
    expect(field).to_have_value("犬が走った。")
    page.go_back()
    expect(field).to_have_count(0)
    page.go_back()
    expect(field).to_have_value("犬が走った。")
    page.go_back()
    expect(page.get_by_role("link", name="Compare")).to_be_visible()
    page.go_back()
    expect(field).to_have_value("猫が寝た。")
