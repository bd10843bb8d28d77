import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from workbench_support import bought

import rolebridge
from rolebridge import InputError
from rolebridge.resources.thesaurus import Slot
from rolebridge.training.supervision import is_corrected
from rolebridge.workbench.agreement import agreement
from rolebridge.workbench.browsing import as_lines
from rolebridge.workbench.proposals import Proposal
from rolebridge.workbench.store import Counts, Store

RECORDS = [bought("本", 0.9), bought("車", 0.4), bought("花", 0.6)]


@pytest.fixture
def store(tmp_path):
    store = Store(tmp_path / "a.sqlite")
    assert store.add(RECORDS) == 3
    return store


def accept(store, name, change=lambda p: p):
    version = store.get(1, name)
    store.save(version, name, "accept", [change(p) for p in version.record.target.predicates], "accepted")


def test_the_least_confident_sentence_comes_first(store):
    assert list(store.queue("Ann")) == [2, 3, 1]


def test_two_people_neither_overwrite_each_other_nor_lose_work_to_an_import(store):
    accept(store, "Ann")
    accept(store, "Bo", lambda p: replace(p, roleset="purchase.01", pt_frame=None, arguments=p.arguments[:1]))
    assert store.add([*RECORDS, bought("家")]) == 1
    result = agreement(store.accepted("Ann"), store.accepted("Bo"))
    assert (result.sentences, len(result.differences)) == (1, 1)
    assert list(result.layers.values()) == pytest.approx([0, 0, 2 / 3, 2 / 3, 2 / 3])
    assert [edit.annotator for edit in store.history(1)] == ["Bo", "Ann"]
    assert (store.counts("Ann"), store.size()) == (Counts(accepted=1, skipped=0), 4)


def test_an_edit_from_a_stale_window_is_refused(store):
    stale = store.get(1, "Ann")
    accept(store, "Ann")
    with pytest.raises(InputError, match="another window"):
        store.save(stale, "Ann", "remove", [])
    assert store.get(1, "Ann").status == "accepted"


def test_an_undone_edit_stays_in_the_history(store):
    accept(store, "Ann")
    assert (store.undo("Ann"), store.undo("Ann")) == (1, None)
    assert store.get(1, "Ann").status == "open"
    assert store.history(1)[0].undone


def test_the_export_is_input_for_evaluate_and_bootstrap(store, tmp_path):
    accept(store, "Ann")
    (tmp_path / "export").write_bytes(as_lines(store.accepted("Ann").values()))
    (tmp_path / "run").write_bytes(as_lines(RECORDS))
    assert rolebridge.evaluate(tmp_path / "export", tmp_path / "run").measures["argument_exact"].f1 == 1
    (record,) = rolebridge.read_records(tmp_path / "export")
    assert {label.origin for label in record.target.labels} == {"edited"}


def test_a_correction_that_deletes_every_predicate_counts(store, tmp_path):
    store.save(store.get(1, "Ann"), "Ann", "accept", [], "accepted")
    (tmp_path / "export").write_bytes(as_lines(store.accepted("Ann").values()))
    (record,) = rolebridge.read_records(tmp_path / "export")
    assert record.target.predicates == ()
    assert is_corrected(record)


def test_a_proposal_is_stored_as_version_1_has_it(store):
    proposal = Proposal("ググる", None, "検索", (Slot("を", "店を", "Arg1", "対象"),), "店をググった。")
    store.propose("Ann", proposal)
    with closing(sqlite3.connect(store.path)) as database:
        (content, version), *_ = database.execute("SELECT content, user_version FROM proposals, pragma_user_version")
    assert version == 1
    assert json.loads(content) == {
        "headword": "ググる",
        "frame": None,
        "title": "検索",
        "slots": [["を", "店を", "Arg1", "対象"]],
        "sentence": "店をググった。",
    }
    assert [filed.proposal for filed in store.open_proposals()] == [proposal]
    store.decide(1, "Bo", "rejected")
    assert store.open_proposals() == []


def test_a_newer_or_foreign_database_is_left_alone(store, tmp_path):
    sqlite3.connect(store.path).execute("PRAGMA user_version = 2").connection.close()
    sqlite3.connect(tmp_path / "other").execute("CREATE TABLE songs (name)").connection.close()
    (tmp_path / "notes").write_text("not a database, but long enough to be looked at")
    for path in (store.path, tmp_path / "other", tmp_path / "notes"):
        with pytest.raises(InputError, match="cannot be opened"):
            Store(path)
