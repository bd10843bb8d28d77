import gc
import os
from pathlib import Path

import pytest
from hypothesis import is_hypothesis_test, settings
from support import kept_resources

import rolebridge

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# At the default of 700, the collector keeps walking the large libraries' and dictionaries' objects.
gc.set_threshold(100_000)

MIRROR = os.environ.get("ROLEBRIDGE_MIRROR")
SLOW = ("tests/ui/", "tests/test_scripts.py", "tests/test_dependencies.py")  # they run the app, or read all the code


@pytest.fixture(scope="session", autouse=True)
def _private_folders(tmp_path_factory, pytestconfig):
    """Tests never touch the user's cache or annotations, and without a mirror never reach GitHub."""
    os.environ["ROLEBRIDGE_CACHE"] = str(pytestconfig.cache.mkdir("with-mirror" if MIRROR else "without-mirror"))
    os.environ["ROLEBRIDGE_HOME"] = str(tmp_path_factory.mktemp("home"))
    os.environ["HF_DATASETS_CACHE"] = str(tmp_path_factory.mktemp("datasets"))
    if not MIRROR:
        os.environ["ROLEBRIDGE_MIRROR"] = str(tmp_path_factory.mktemp("empty-mirror"))


@pytest.fixture(scope="session")
def mirror():
    if not MIRROR:
        pytest.skip("needs PT, PropBank or EWT: set ROLEBRIDGE_MIRROR")
    return Path(MIRROR)


@pytest.fixture(scope="session")
def shared(mirror):
    folder = mirror.parent.parent
    if not (folder / "reference").is_dir():
        pytest.skip("needs the evaluation data beside the mirror")
    return folder


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("ROLEBRIDGE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def resources():
    """One object for all the tests, so that each model loads once."""
    return kept_resources()


@pytest.fixture(scope="session")
def projector(resources):
    """With the real PT where it is at hand, else with the sample's."""
    return rolebridge.Projector(rolebridge.ProjectSettings(sample=not MIRROR), resources=resources)


@pytest.fixture(scope="session")
def annotator(resources):
    return rolebridge.Annotator(rolebridge.LabelSettings(sample=not MIRROR), resources=resources)


@pytest.fixture(scope="session")
def sample_records(projector):
    from rolebridge.api import sample_pairs

    return list(projector.project(sample_pairs()))


def pytest_collection_modifyitems(items):
    for item in items:
        if {"projector", "annotator"} & set(item.fixturenames):
            item.add_marker(pytest.mark.encoder)
        if "mirror" in item.fixturenames or is_hypothesis_test(item.obj) or item.nodeid.startswith(SLOW):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def _encoder_needs_its_marker(request, monkeypatch):
    """Keeps `make quick-test` quick."""
    if not request.node.get_closest_marker("encoder"):
        monkeypatch.setattr(rolebridge.Resources, "encoder_folder", lambda _: pytest.fail("mark it as `encoder`"))
