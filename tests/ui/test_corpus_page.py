import lzma

import pytest
from app_support import enter, run_page, served, shown
from playwright.sync_api import expect
from support import made_up_pairs, write_pairs

from rolebridge.formats.labels import jsonl
from rolebridge.ui import launch

pytestmark = [pytest.mark.encoder, pytest.mark.usefixtures("home", "mine")]


def test_a_chart_leads_to_its_sentences():
    html = shown(run_page("corpus").selectbox(key="showing").set_value("roleset:open.01").run())
    assert html.count('class="rb"') == 2


def test_a_finished_run_opens_by_path_and_a_bad_one_gets_a_message(sample_records, tmp_path):
    (tmp_path / "run.jsonl").write_text("".join(map(jsonl.to_line, sample_records[:3])), encoding="utf-8")
    app = run_page("corpus")
    app.text_input(key="path").set_value(str(tmp_path / "run.jsonl")).run().button(key="open").click().run()
    assert app.metric[0].value == "3"
    app.text_input(key="path").set_value(str(tmp_path / "none")).run().button(key="open").click().run()
    assert "No such file" in app.error[0].value


def test_the_public_app_has_no_paths_and_keeps_nothing(monkeypatch, home):
    monkeypatch.setenv(launch.PUBLIC, "1")
    assert [field.key for field in run_page("corpus").text_input] == ["columns"]
    assert "400" in run_page("compare", text="あ" * 401, translation="", lang="auto").warning[0].value
    assert not home.exists()


def upload_pairs(page, path):
    expect(page.locator(".rb")).to_have_count(10)  # the sample's first page, which is drawn last
    page.locator(".st-key-pairs input[type=file]").set_input_files(path)


def test_corpus(server, page, tmp_path):
    page.goto(f"{server.address}/corpus")
    expect(page.get_by_role("heading", name="the embedded sample")).to_be_visible()
    upload_pairs(page, write_pairs(tmp_path / "mine.tsv", made_up_pairs()[:7]))
    page.get_by_role("button", name="Project", exact=True).click()
    expect(page.get_by_role("heading", name="mine.tsv")).to_be_visible()
    expect(page.locator(".rb")).to_have_count(7)
    page.locator('path[aria-label*="sell.01"]').click()
    expect(page.locator(".rb")).to_have_count(1)


def test_corpus_with_columns_to_name_and_nothing_to_label(server, page, tmp_path):
    rows = [f"{en}\t{ja}\t雨が{n}日も降っている。\n" for n, (en, ja) in enumerate(made_up_pairs()[:4], 2)]
    (tmp_path / "two.tsv.xz").write_bytes(lzma.compress("".join(["en\tja_a\tja_b\n", *rows]).encode()))
    page.goto(f"{server.address}/corpus")
    expect(page.get_by_role("heading", name="the embedded sample")).to_be_visible()
    upload_pairs(page, tmp_path / "two.tsv.xz")
    page.get_by_role("button", name="Project", exact=True).click()
    expect(page.get_by_text("could be any of")).to_be_visible()
    enter(page, "Columns", "en,ja_b")
    expect(page.get_by_text("could be any of")).to_have_count(0)
    page.get_by_role("button", name="Project", exact=True).click()
    expect(page.get_by_text("en as the English, ja_b as the translation")).to_be_visible()
    expect(page.get_by_text("Only 0 of 4 pairs got a label")).to_be_visible()


def test_the_public_app_offers_no_editing(page, home):
    with served("--public", home=home) as (address, _):
        page.goto(address)
        expect(page.get_by_role("link", name="Corpus")).to_be_visible()
        expect(page.get_by_role("link", name="Annotate")).to_have_count(0)
