"""Paging through and searching a finished run, without loading it."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import IO

from rolebridge.annotation import Predicate, Record, Sentence
from rolebridge.errors import InputError
from rolebridge.formats.labels import jsonl
from rolebridge.formats.text import open_bytes
from rolebridge.resources.propbank import MODIFIERS
from rolebridge.resources.pt_roles import ADJUNCTS, NAMED, NUMBERED
from rolebridge.runs.summary import Summary, drop_reason
from rolebridge.workbench.search import Query, Search, particle_of, role_matches

PAGE = 10


@dataclass(frozen=True, slots=True)
class Selection:
    """A test of a record, with strings that its line must hold: one from each group. Only such lines are parsed."""

    test: Callable[[Record], bool]
    needles: Sequence[Sequence[str]] = ()


def by_roleset(roleset: str) -> Selection:
    return Selection(lambda record: any(p.roleset == roleset for p in record.target.predicates), [[f'"{roleset}"']])


def by_reason(reason: str) -> Selection:
    return Selection(lambda record: reason in map(drop_reason, record.dropped), [[reason.partition(": ")[2]]])


def by_outcome(outcome: str) -> Selection:
    return Selection(lambda record: bool(record.target.predicates if outcome == "kept" else record.dropped))


def predicate_test(query: Query, search: Search) -> Callable[[Sentence, Predicate], bool]:
    (lemmas, rolesets), particle = search.corpus_terms(query), query.particle.strip()

    def test(sentence: Sentence, p: Predicate) -> bool:
        arguments = (
            role_matches(query.role, a.role, a.pt_arg, a.pt_role, MODIFIERS.get(a.role or ""))
            and (not particle or particle_of(sentence, a) in (particle, f"{particle}は", f"{particle}も"))
            for a in p.arguments
        )
        named = (lemmas is None or p.lemma in lemmas) and (rolesets is None or p.roleset in rolesets)
        return named and query.frame in (None, p.pt_frame) and (not (query.role.strip() or particle) or any(arguments))

    return test


def by_query(query: Query, search: Search) -> Selection:
    test, needles = predicate_test(query, search), [terms for terms in search.corpus_terms(query) if terms]
    if query.role.strip():
        known = (*NAMED, *NUMBERED, *ADJUNCTS, *MODIFIERS, *(f"ARG{n}" for n in range(7)))
        roles = [role for role in known if role_matches(query.role.partition("(")[0], role, MODIFIERS.get(role))]
        needles.append([query.role.strip(), *roles])
    needles += [[f'"pt_frame": {query.frame},', f'"pt_frame":{query.frame},']] if query.frame else []
    return Selection(lambda record: any(test(record.target, p) for p in record.target.predicates), needles)


class Run:
    """Records in a file or, for an upload, in memory."""

    def __init__(self, name: str, content: Path | bytes) -> None:
        self.name, self.content = name, content
        if isinstance(content, Path) and not content.exists() and Path(f"{content}.partial").exists():
            raise InputError(f"{content} is not finished. Repeat its command to complete it.")
        if not self.page(0)[0]:
            raise InputError(f"{name} holds no records. Open the output of `project` or `label`.")

    def _open(self) -> AbstractContextManager[IO[bytes]]:
        return open_bytes(self.content) if isinstance(self.content, Path) else io.BytesIO(self.content)

    def records(self, selection: Selection | None = None, skip: int = 0) -> Iterator[Record]:
        groups = [[needle.encode() for needle in group] for group in selection.needles] if selection else []
        with self._open() as stream:
            lines = ((number, line) for number, line in enumerate(stream, 1) if not line.isspace())
            # A line in ASCII may spell Japanese with escapes, so only parsing it can tell.
            lines = (
                (n, line)
                for n, line in lines
                if all(any(needle in line for needle in group) for group in groups) or line.isascii()
            )
            records = (
                jsonl.parse_line(line.decode("utf-8-sig", "replace"), self.name, n)
                for n, line in islice(lines, 0 if selection else skip, None)
            )
            yield from islice(filter(selection.test, records), skip, None) if selection else records

    def page(self, number: int, selection: Selection | None = None) -> tuple[list[Record], bool]:
        """A page of records, counted from 0, and whether more follow."""
        found = list(islice(self.records(selection, number * PAGE), PAGE + 1))
        return found[:PAGE], len(found) > PAGE

    @cached_property
    def summary(self) -> Summary:
        if isinstance(self.content, Path):
            manifest = jsonl.read_manifest(self.content)
            if manifest.get("bytes") == self.content.stat().st_size:  # else the file was edited since
                return Summary.from_dict(manifest["summary"])
        summary = Summary()
        for record in self.records():
            summary.add(record)
        return summary
