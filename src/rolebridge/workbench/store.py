"""The workbench's database. Every edit is a new row, so no one overwrites anyone and nothing is lost."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from rolebridge.annotation import Predicate, Record
from rolebridge.errors import InputError
from rolebridge.formats.labels import jsonl

VERSION = 1
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS sentences (
    id INTEGER PRIMARY KEY, text TEXT UNIQUE NOT NULL, record TEXT NOT NULL, confidence REAL NOT NULL
);
CREATE INDEX IF NOT EXISTS least_confident ON sentences (confidence, id);
CREATE TABLE IF NOT EXISTS edits (
    id INTEGER PRIMARY KEY, sentence INTEGER NOT NULL REFERENCES sentences, annotator TEXT NOT NULL, time TEXT NOT NULL,
    action TEXT NOT NULL, status TEXT NOT NULL, predicates TEXT NOT NULL, undone TEXT
);
CREATE INDEX IF NOT EXISTS own_edits ON edits (annotator, sentence, id);
CREATE TABLE IF NOT EXISTS proposals (
    id INTEGER PRIMARY KEY, annotator TEXT NOT NULL, time TEXT NOT NULL, content TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'open', reviewer TEXT, reviewed TEXT
);
CREATE VIEW IF NOT EXISTS latest AS
    SELECT * FROM edits WHERE id IN (SELECT max(id) FROM edits WHERE undone IS NULL GROUP BY annotator, sentence);
PRAGMA user_version = {VERSION};
COMMIT;
"""


@dataclass(frozen=True, slots=True)
class Version:
    """A sentence as one annotator has it."""

    sentence: int
    record: Record
    status: str  # open, accepted or skipped
    edit: int  # the last edit; 0 if there is none


@dataclass(frozen=True, slots=True)
class Proposal:
    id: int
    annotator: str
    time: str
    content: dict[str, Any]


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _version(sentence: int, record: str, status: str | None, predicates: str | None, edit: int | None) -> Version:
    data = json.loads(record)
    if predicates is not None:
        data.get("target", data)["predicates"] = json.loads(predicates)
    return Version(sentence, jsonl.from_dict(data), status or "open", edit or 0)


def _confidence(record: Record) -> float:
    """The least sure label. A sentence whose predicates were all dropped needs a person most."""
    values = [label.confidence for label in record.target.labels]
    return min(values, default=0.5 if record.dropped else 1.0)


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with self._connect() as db:
                version, tables = (
                    db.execute("PRAGMA user_version").fetchone()[0],
                    db.execute("SELECT count(*) FROM sqlite_master").fetchone()[0],
                )
                if version > VERSION or (tables and not version):
                    raise sqlite3.DatabaseError("a newer release or another program made it")
                if not version:
                    db.executescript(_SCHEMA)
        except sqlite3.DatabaseError as error:
            raise InputError(
                f"{path} cannot be opened as an annotation database: {error}. Name another with --database."
            ) from None

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        """One transaction, which is on the disk when the block ends."""
        with closing(sqlite3.connect(self.path, timeout=30)) as db, db:
            yield db

    def _all(self, query: str, *values: object) -> list[Any]:
        with self._connect() as db:
            return db.execute(query, values).fetchall()

    def add(self, records: Iterable[Record]) -> int:
        """Returns how many were new. A sentence that is there already keeps its labels."""
        rows = (
            (r.target.text, jsonl.to_line(r), _confidence(r)) for r in records if r.status == "ok" and r.target.tokens
        )
        with self._connect() as db:
            return db.executemany(
                "INSERT OR IGNORE INTO sentences (text, record, confidence) VALUES (?, ?, ?)", rows
            ).rowcount

    def counts(self, annotator: str) -> dict[str, int]:
        done = dict(self._all("SELECT status, count(*) FROM latest WHERE annotator = ? GROUP BY status", annotator))
        return {
            "all": self._all("SELECT count(*) FROM sentences")[0][0],
            "accepted": done.get("accepted", 0),
            "skipped": done.get("skipped", 0),
        }

    def queue(self, annotator: str, status: str = "open", limit: int = 200) -> list[tuple[int, str]]:
        """Sentence ids and texts, least confident first."""
        query = """SELECT s.id, s.text FROM sentences s LEFT JOIN latest e ON e.sentence = s.id AND e.annotator = ?
            WHERE coalesce(e.status, 'open') = ? ORDER BY s.confidence, s.id LIMIT ?"""
        return self._all(query, annotator, status, limit)

    def get(self, sentence: int, annotator: str) -> Version:
        query = """SELECT s.id, s.record, e.status, e.predicates, e.id FROM sentences s LEFT JOIN edits e
            ON e.sentence = s.id AND e.annotator = ? AND e.undone IS NULL WHERE s.id = ? ORDER BY e.id DESC LIMIT 1"""
        return _version(*self._all(query, annotator, sentence)[0])

    def save(
        self, seen: Version, annotator: str, action: str, predicates: Sequence[Predicate], status: str = "open"
    ) -> None:
        """``seen`` is the version that the edit was made on."""
        labels = jsonl.to_dict(Record("", replace(seen.record.target, predicates=tuple(predicates))))["predicates"]
        query = """INSERT INTO edits (sentence, annotator, time, action, status, predicates)
            SELECT ?1, ?2, ?3, ?4, ?5, ?6
            WHERE ?7 = (SELECT coalesce(max(id), 0) FROM edits
                WHERE sentence = ?1 AND annotator = ?2 AND undone IS NULL)"""
        with self._connect() as db:
            if not db.execute(
                query, (seen.sentence, annotator, _now(), action, status, json.dumps(labels), seen.edit)
            ).rowcount:
                raise InputError(
                    "You changed this sentence in another window. That version is shown now; repeat the edit on it."
                )

    def undo(self, annotator: str) -> int | None:
        """Take back the annotator's last edit, and return its sentence."""
        last = self._all(
            "SELECT id, sentence FROM edits WHERE annotator = ? AND undone IS NULL ORDER BY id DESC LIMIT 1", annotator
        )
        for edit, _ in last:
            self._all("UPDATE edits SET undone = ? WHERE id = ?", _now(), edit)
        return last[0][1] if last else None

    def history(self, sentence: int) -> list[tuple[str, str, str, str | None]]:
        return self._all(
            "SELECT time, annotator, action, undone FROM edits WHERE sentence = ? ORDER BY id DESC", sentence
        )

    def annotators(self) -> list[str]:
        return [name for (name,) in self._all("SELECT DISTINCT annotator FROM latest ORDER BY annotator")]

    def accepted(self, annotator: str) -> dict[int, Record]:
        """The export. Accepting a sentence vouches for all of its labels, so all count as edited."""
        query = """SELECT s.id, s.record, e.status, e.predicates, e.id FROM latest e
            JOIN sentences s ON s.id = e.sentence WHERE e.annotator = ? AND e.status = 'accepted' ORDER BY s.id"""
        records = {}
        for version in (_version(*row) for row in self._all(query, annotator)):
            target = version.record.target
            predicates = (
                replace(
                    p,
                    origin="edited",
                    confidence=1.0,
                    arguments=tuple(replace(a, origin="edited", confidence=1.0) for a in p.arguments),
                )
                for p in target.predicates
            )
            records[version.sentence] = replace(version.record, target=replace(target, predicates=tuple(predicates)))
        return records

    def propose(self, annotator: str, content: dict[str, Any]) -> None:
        self._all(
            "INSERT INTO proposals (annotator, time, content) VALUES (?, ?, ?)", annotator, _now(), json.dumps(content)
        )

    def open_proposals(self) -> list[Proposal]:
        rows = self._all("SELECT id, annotator, time, content FROM proposals WHERE status = 'open' ORDER BY id")
        return [Proposal(number, name, time, json.loads(content)) for number, name, time, content in rows]

    def decide(self, proposal: int, reviewer: str, status: str) -> None:
        self._all(
            "UPDATE proposals SET status = ?, reviewer = ?, reviewed = ? WHERE id = ?",
            status,
            reviewer,
            _now(),
            proposal,
        )
