"""Paging through and searching a finished run, without loading it."""

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import IO

import msgspec

from rolebridge.annotation import Record
from rolebridge.errors import InputError
from rolebridge.formats.labels import jsonl
from rolebridge.formats.text import open_bytes
from rolebridge.runs.summary import Summary
from rolebridge.workbench.selections import Selection

PAGE = 10  # records


@dataclass(frozen=True, slots=True)
class Page:
    records: list[Record]
    more_follow: bool


def as_lines(records: Iterable[Record]) -> bytes:
    return "".join(map(jsonl.to_line, records)).encode()


def _as_in_json(text: str) -> bytes:
    return msgspec.json.encode(text)[1:-1]


def _may_hold(line: bytes, groups: list[list[bytes]]) -> bool:
    if line.isascii():  # it may spell Japanese with escapes, so only parsing it can tell
        return True
    return all(any(map(line.__contains__, group)) for group in groups)


class Run:
    """Records in a file or, for an upload, in memory."""

    def __init__(self, name: str, content: Path | bytes, summary: Summary | None = None) -> None:
        self.name, self.content, self._summary = name, content, summary
        if isinstance(content, Path):
            if not content.exists() and Path(f"{content}.partial").exists():
                raise InputError(f"{content} is not finished. Repeat its command to complete it.")
            jsonl.read_manifest(content)  # refuses the records of a newer release
        if not self.page(0).records:
            raise InputError(f"{name} holds no records. Open the output of `project` or `label`.")

    def _open(self) -> AbstractContextManager[IO[bytes]]:
        if isinstance(self.content, Path):
            return open_bytes(self.content)
        return io.BytesIO(self.content)

    def _lines(self) -> Iterator[tuple[int, bytes]]:
        """As bytes, since most lines are passed over, and decoding them would take longer than the rest."""
        number, limit = 0, jsonl.MAX_RECORD_LINE
        with self._open() as stream:
            while line := stream.readline(limit + 1):
                number += 1
                if len(line) > limit:
                    raise InputError(
                        f"{self.name}, line {number}: longer than the limit of {limit:,} bytes. Remove it."
                    )
                if not line.isspace():
                    yield number, line

    def _parse(self, number: int, line: bytes) -> Record:
        try:
            text = line.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise InputError(
                f"{self.name}, line {number}: not UTF-8 text. Open the output of `project` or `label`, saved as UTF-8."
            ) from None
        return jsonl.parse_line(text, self.name, number)

    def records(self, skip: int = 0) -> Iterator[Record]:
        for number, line in islice(self._lines(), skip, None):
            yield self._parse(number, line)

    def _selected(self, selection: Selection) -> Iterator[Record]:
        groups = [list(map(_as_in_json, group)) for group in selection.needles]
        for number, line in self._lines():
            if not _may_hold(line, groups):
                continue
            record = self._parse(number, line)
            if not selection.test(record):
                continue
            if selection.shown:
                record = selection.shown(record)
            yield record

    def page(self, number: int, selection: Selection | None = None) -> Page:
        """Pages are counted from 0."""
        if selection:
            records: Iterator[Record] = islice(self._selected(selection), number * PAGE, None)
        else:
            records = self.records(skip=number * PAGE)
        found = list(islice(records, PAGE + 1))
        return Page(found[:PAGE], len(found) > PAGE)

    def _stored_summary(self) -> Summary | None:
        if not isinstance(self.content, Path):
            return None
        manifest = jsonl.read_manifest(self.content)
        edited_since = manifest.get("bytes") != self.content.stat().st_size
        if edited_since or not isinstance(manifest.get("summary"), dict):
            return None
        return Summary.from_dict(manifest["summary"])

    def _counted(self) -> Summary:
        summary = Summary()
        for record in self.records():
            summary.add(record)
        return summary

    @property
    def summary(self) -> Summary:
        if self._summary is None:
            self._summary = self._stored_summary() or self._counted()
        return self._summary
