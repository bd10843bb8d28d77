import re

import pytest
from app_support import enter, run_page, shown
from playwright.sync_api import expect

pytestmark = [pytest.mark.encoder, pytest.mark.usefixtures("home", "mine")]


def test_the_thesaurus_shows_a_frames_verbs_and_rolesets():
    app = run_page("thesaurus")
    html = shown(app.text_input(key="word").set_value("開けた").run().text_input(key="english").set_value("open").run())
    for expected in ("開く", "開ける", "open.01"):
        assert expected in html


def test_the_same_search_runs_over_a_corpus():
    html = shown(run_page("thesaurus", {"place": "corpus", "role": "cause", "particle": "に"}))
    assert "その知らせに" in html
    assert "自転車" not in html


def test_thesaurus(server, page):
    page.goto(f"{server.address}/thesaurus")
    enter(page, "Word", "かいました")
    enter(page, "English verb or roleset", "bought")
    expect(page.get_by_role("heading", name=re.compile("購入|買う"))).to_be_visible()
    expect(page.get_by_role("cell", name=re.compile("buy.01"))).to_be_visible()
