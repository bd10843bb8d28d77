"""The four journeys, in a real browser against a real server."""

import contextlib
import json
import lzma
import re
import shutil
import socket
import subprocess
import time

import pytest
from playwright.sync_api import expect, sync_playwright
from support import COMMAND, MARKUP, made_up_pairs, write_pairs

from rolebridge.workbench.store import Store

pytestmark = [
    pytest.mark.encoder,
    pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium on the PATH"),
]
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@contextlib.contextmanager
def served(*options):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    process = subprocess.Popen([*COMMAND, "ui", "--host", "127.0.0.1", "--port", str(port), "--no-browser", *options])
    try:
        for _ in range(600):
            with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}", process
    finally:
        process.kill()
        process.wait()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    database = tmp_path_factory.mktemp("server") / "annotations.sqlite"
    with served("--database", database) as (address, process):
        yield address, process, database


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=120_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)


@pytest.fixture
def page(browser):
    with contextlib.closing(browser.new_context(viewport={"width": 1280, "height": 900}, locale="en-US")) as context:
        context.set_default_timeout(120_000)
        yield context.new_page()


def enter(page, label, text):
    box = page.get_by_label(label, exact=True)
    box.fill(text)
    box.press("Enter")


def upload_pairs(page, path):
    expect(page.locator(".rb")).to_have_count(10)  # the sample's first page, which is drawn last
    page.locator(".st-key-pairs input[type=file]").set_input_files(path)


def test_compare(server, page):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(server[0])
    expect(page.locator(".rb-grid")).to_contain_text("buy.01")
    enter(page, "Japanese, English or another language", f"彼は{MARKUP}と書いた。")
    expect(page.locator(".rb-grid")).to_contain_text("write.01")
    assert MARKUP in "".join(page.locator(".rb-grid tbody th").all_text_contents())
    page.get_by_role("button", name="A pair").click()
    expect(page.get_by_alt_text("Word links")).to_be_visible()
    expect(page).to_have_url(re.compile("translation="))
    page.reload()
    expect(page.locator(".rb-grid")).to_contain_text("ARGA")
    assert all(url.startswith((server[0], "data:")) for url in requested)


def test_thesaurus(server, page):
    page.goto(f"{server[0]}/thesaurus")
    enter(page, "Word", "かいました")
    enter(page, "English verb or roleset", "bought")
    expect(page.get_by_role("heading", name=re.compile("購入|買う"))).to_be_visible()
    expect(page.get_by_role("cell", name=re.compile("buy.01"))).to_be_visible()


def test_corpus(server, page, tmp_path):
    page.goto(f"{server[0]}/corpus")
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
    page.goto(f"{server[0]}/corpus")
    expect(page.get_by_role("heading", name="the embedded sample")).to_be_visible()
    upload_pairs(page, tmp_path / "two.tsv.xz")
    page.get_by_role("button", name="Project", exact=True).click()
    expect(page.get_by_text("could be any of")).to_be_visible()
    enter(page, "Columns", "en,ja_b")
    expect(page.get_by_text("could be any of")).to_have_count(0)
    page.get_by_role("button", name="Project", exact=True).click()
    expect(page.get_by_text("en as the English, ja_b as the translation")).to_be_visible()
    expect(page.get_by_text("Only 0 of 4 pairs got a label")).to_be_visible()


def test_the_public_app_offers_no_editing(page):
    with served("--public") as (address, _):
        page.goto(address)
        expect(page.get_by_role("link", name="Corpus")).to_be_visible()
        expect(page.get_by_role("link", name="Annotate")).to_have_count(0)


def test_annotate_and_kill_the_server(server, page):
    address, process, database = server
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
