import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

MIRROR = os.environ.get("ROLEBRIDGE_MIRROR")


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
def projector():
    """With the real PT where it is at hand, else with the sample's."""
    from rolebridge import Projector, ProjectSettings

    return Projector(ProjectSettings(sample=not MIRROR))


@pytest.fixture(scope="session")
def annotator():
    from rolebridge import Annotator, LabelSettings

    return Annotator(LabelSettings(sample=not MIRROR))


@pytest.fixture(scope="session")
def sample_records(projector):
    from rolebridge.api import sample_pairs

    return list(projector.project(sample_pairs()))
