"""Sentences, edits and proposals. Every edit is a new row, so no one overwrites anyone and nothing is lost."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

import msgspec

from rolebridge.annotation import Predicate, Record
from rolebridge.errors import InputError
from rolebridge.formats.labels import jsonl
from rolebridge.workbench.database import Database
from rolebridge.workbench.edits import corrected
from rolebridge.workbench.proposals import Proposal

Status = Literal["open", "accepted", "skipped"]
_QUEUE_LENGTH = 200
_ALL_DROPPED = 0.5  # the confidence of a sentence whose predicates were all dropped: it needs a person


@dataclass(frozen=True, slots=True)
class Version:
    """A sentence as one annotator has it."""

    sentence: int
    record: Record
    status: Status
    edit: int  # the last edit; 0 if there is none


@dataclass(frozen=True, slots=True)
class PastEdit:
    time: str
    annotator: str
    action: str
    undone: str | None  # when it was taken back


@dataclass(frozen=True, slots=True)
class Counts:
    accepted: int
    skipped: int


@dataclass(frozen=True, slots=True)
class FiledProposal:
    id: int
    annotator: str
    time: str
    proposal: Proposal


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _version(sentence: int, record: str, status: Status | None, predicates: str | None, edit: int | None) -> Version:
    data = json.loads(record)
    if predicates is not None:
        data.get("target", data)["predicates"] = json.loads(predicates)
    return Version(sentence, jsonl.from_dict(data), status or "open", edit or 0)


def _least_confidence(record: Record) -> float:
    if labels := record.target.labels:
        return min(label.confidence for label in labels)
    return _ALL_DROPPED if record.dropped else 1.0


def _sentence_rows(records: Iterable[Record]) -> Iterator[tuple[str, str, float]]:
    for record in records:
        if record.status == "ok" and record.target.tokens:
            yield record.target.text, jsonl.to_line(record), _least_confidence(record)


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._database = Database(path)

    # Sentences

    def add(self, records: Iterable[Record]) -> int:
        """Returns how many were new. A sentence that is there already keeps its labels."""
        statement = "INSERT OR IGNORE INTO sentences (text, record, confidence) VALUES (?, ?, ?)"
        with self._database.transaction() as connection:
            return connection.executemany(statement, _sentence_rows(records)).rowcount

    def size(self) -> int:
        ((sentences,),) = self._database.rows("SELECT count(*) FROM sentences")
        return int(sentences)

    def counts(self, annotator: str) -> Counts:
        query = "SELECT status, count(*) FROM latest WHERE annotator = ? GROUP BY status"
        by_status = dict(self._database.rows(query, annotator))
        return Counts(by_status.get("accepted", 0), by_status.get("skipped", 0))

    def queue(self, annotator: str, status: Status = "open") -> dict[int, str]:
        """Texts by their sentence's id, least confident first."""
        query = """SELECT s.id, s.text FROM sentences s LEFT JOIN latest e ON e.sentence = s.id AND e.annotator = ?
            WHERE coalesce(e.status, 'open') = ? ORDER BY s.confidence, s.id LIMIT ?"""
        return dict(self._database.rows(query, annotator, status, _QUEUE_LENGTH))

    def get(self, sentence: int, annotator: str) -> Version:
        query = """SELECT s.id, s.record, e.status, e.predicates, e.id FROM sentences s LEFT JOIN edits e
            ON e.sentence = s.id AND e.annotator = ? AND e.undone IS NULL WHERE s.id = ? ORDER BY e.id DESC LIMIT 1"""
        (row,) = self._database.rows(query, annotator, sentence)
        return _version(*row)

    # Edits

    def save(
        self, seen: Version, annotator: str, action: str, predicates: Sequence[Predicate], status: Status = "open"
    ) -> None:
        """``seen`` is the version that the edit was made on."""
        target = replace(seen.record.target, predicates=tuple(predicates))
        labels = json.dumps(jsonl.to_dict(Record("", target))["predicates"])
        statement = """INSERT INTO edits (sentence, annotator, time, action, status, predicates)
            SELECT ?1, ?2, ?3, ?4, ?5, ?6
            WHERE ?7 = (SELECT coalesce(max(id), 0) FROM edits
                WHERE sentence = ?1 AND annotator = ?2 AND undone IS NULL)"""
        if not self._database.change(statement, seen.sentence, annotator, _now(), action, status, labels, seen.edit):
            raise InputError(
                "You changed this sentence in another window. That version is shown now; repeat the edit on it."
            )

    def undo(self, annotator: str) -> int | None:
        """Take back the annotator's last edit, and return its sentence."""
        query = "SELECT id, sentence FROM edits WHERE annotator = ? AND undone IS NULL ORDER BY id DESC LIMIT 1"
        last = self._database.rows(query, annotator)
        if not last:
            return None
        ((edit, sentence),) = last
        self._database.change("UPDATE edits SET undone = ? WHERE id = ?", _now(), edit)
        return int(sentence)

    def history(self, sentence: int) -> list[PastEdit]:
        """Everyone's edits, newest first."""
        query = "SELECT time, annotator, action, undone FROM edits WHERE sentence = ? ORDER BY id DESC"
        return [PastEdit(*row) for row in self._database.rows(query, sentence)]

    def annotators(self) -> list[str]:
        return [name for (name,) in self._database.rows("SELECT DISTINCT annotator FROM latest ORDER BY annotator")]

    def accepted(self, annotator: str) -> dict[int, Record]:
        """The export, by sentence."""
        query = """SELECT s.id, s.record, e.status, e.predicates, e.id FROM latest e
            JOIN sentences s ON s.id = e.sentence WHERE e.annotator = ? AND e.status = 'accepted' ORDER BY s.id"""
        records = {}
        for row in self._database.rows(query, annotator):
            version = _version(*row)
            records[version.sentence] = corrected(version.record)
        return records

    # Proposals

    def propose(self, annotator: str, proposal: Proposal) -> None:
        statement = "INSERT INTO proposals (annotator, time, content) VALUES (?, ?, ?)"
        self._database.change(statement, annotator, _now(), msgspec.json.encode(proposal).decode())

    def open_proposals(self) -> list[FiledProposal]:
        query = "SELECT id, annotator, time, content FROM proposals WHERE status = 'open' ORDER BY id"
        filed = []
        for number, annotator, time, content in self._database.rows(query):
            filed.append(FiledProposal(number, annotator, time, msgspec.json.decode(content, type=Proposal)))
        return filed

    def decide(self, proposal: int, reviewer: str, status: Literal["accepted", "rejected"]) -> None:
        statement = "UPDATE proposals SET status = ?, reviewer = ?, reviewed = ? WHERE id = ?"
        self._database.change(statement, status, reviewer, _now(), proposal)
