import pytest
from annotation_support import RECORDS

from rolebridge.workbench.store import Store


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "a.sqlite")


@pytest.fixture
def corpus(store):
    return store.corpora.add("shopping", RECORDS)
