import sqlite3
from dataclasses import replace

import pytest

import rolebridge
from rolebridge import InputError
from rolebridge.formats.labels import jsonl
from rolebridge.training.supervision import is_corrected
from rolebridge.workbench.agreement import agreement
from rolebridge.workbench.store import Store


@pytest.fixture
def store(sample_records, tmp_path):
    store = Store(tmp_path / "a.sqlite")
    assert store.add(sample_records[:5]) == 5
    return store


def accept(store, name, change=lambda p: p):
    version = store.get(1, name)
    store.save(version, name, "accept", [change(p) for p in version.record.target.predicates], "accepted")


def test_the_least_confident_sentence_comes_first(store):
    targets = [store.get(number, "Ann").record.target for number, _ in store.queue("Ann")]
    least = [min(label.confidence for p in target.predicates for label in (p, *p.arguments)) for target in targets]
    assert least == sorted(least)


def test_two_people_neither_overwrite_each_other_nor_lose_work_to_an_import(store, sample_records):
    accept(store, "Ann")
    accept(store, "Bo", lambda p: replace(p, roleset="purchase.01"))
    assert store.add(sample_records[:6]) == 1
    result = agreement(store.accepted("Ann"), store.accepted("Bo"))
    assert (result.sentences, result.layers["roleset"], result.layers["role"], len(result.differences)) == (1, 0, 1, 1)
    assert [name for _, name, _, _ in store.history(1)] == ["Bo", "Ann"]


def test_an_edit_from_a_stale_window_is_refused(store):
    stale = store.get(1, "Ann")
    accept(store, "Ann")
    with pytest.raises(InputError, match="another window"):
        store.save(stale, "Ann", "remove", [])
    assert store.get(1, "Ann").status == "accepted"


def test_the_export_is_input_for_evaluate_and_bootstrap(store, sample_records, tmp_path):
    accept(store, "Ann")
    for name, records in (("export", store.accepted("Ann").values()), ("run", sample_records)):
        (tmp_path / name).write_text("".join(map(jsonl.to_line, records)), encoding="utf-8")
    assert rolebridge.evaluate(tmp_path / "export", tmp_path / "run").measures["argument_exact"].f1 == 1
    assert all(map(is_corrected, rolebridge.read_records(tmp_path / "export")))


def test_a_newer_or_foreign_database_is_left_alone(store, tmp_path):
    sqlite3.connect(store.path).execute("PRAGMA user_version = 2").connection.close()
    (tmp_path / "notes").write_text("not a database, but long enough to be looked at")
    for path in (store.path, tmp_path / "notes"):
        with pytest.raises(InputError, match="cannot be opened"):
            Store(path)
