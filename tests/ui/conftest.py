"""One server and one browser for all the pages' tests."""

import contextlib
import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest
from app_support import PATIENCE, served
from playwright.sync_api import expect, sync_playwright

from rolebridge import Resources
from rolebridge.ui import context

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@dataclass(frozen=True)
class Server:
    address: str
    database: Path


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared, so a test that must stop a server starts its own with ``served``."""
    home = tmp_path_factory.mktemp("server")
    with served("--database", home / "annotations.sqlite", home=home) as (address, _):
        yield Server(address, home / "annotations.sqlite")


@pytest.fixture(scope="session")
def browser():
    if not shutil.which("chromium"):
        pytest.skip("needs Chromium on the PATH")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)


@pytest.fixture
def page(browser):
    with contextlib.closing(browser.new_context(viewport={"width": 1280, "height": 900}, locale="en-US")) as visitor:
        visitor.set_default_timeout(PATIENCE * 1000)
        yield visitor.new_page()


@pytest.fixture(scope="session")
def _loaded(tmp_path_factory):
    return Resources(extension=tmp_path_factory.mktemp("pt") / "pt-extension.json", awaits_extension=True)


@pytest.fixture
def mine(_loaded, monkeypatch):
    """The app's resources, with the models of the earlier tests but none of their proposals."""
    monkeypatch.setattr(context, "resources", lambda: _loaded)
    _loaded.extension.unlink(missing_ok=True)
    return _loaded
