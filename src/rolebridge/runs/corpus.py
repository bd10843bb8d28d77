"""Parallel text in any format, as pairs, with the user's own tokens, links, trees and labels."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from rolebridge.annotation import Link, Pair, Sentence, from_words, on_text
from rolebridge.errors import InputError, ResourceError
from rolebridge.formats.labels.registry import read_records
from rolebridge.formats.parallel import delimited, tmx
from rolebridge.formats.text import PathLike, printable, read_lines, read_text_lines, suffix, undecodable

HUB_PREFIX = "hf:"
_Raw = tuple[int, str, list[str]]  # the line or row number, the id, and the texts


def _from_mapping(row: Any, lang: str) -> list[str]:
    row = row.get("translation") if isinstance(row, Mapping) and isinstance(row.get("translation"), Mapping) else row
    if isinstance(row, Mapping) and isinstance(row.get("language"), list):  # datasets' TranslationVariableLanguages
        row = dict(zip(row["language"], row.get("translation", ()), strict=False))
    if isinstance(row, Mapping):
        values, found = list(row.values()), delimited.named_columns(list(map(str, row)), lang)
        row = [values[i] for i in found] if found else [value for name, value in row.items() if name == "en"]
    return (
        [text or "" for text in row[:2]]
        if isinstance(row, list) and all(isinstance(t, str | None) for t in row[:2])
        else []
    )


def _mappings(rows: Iterable[tuple[int, Any]], lang: str) -> Iterator[_Raw]:
    for number, row in rows:
        given = row.get("tuid") or (row.get("id") if lang != "id" else None) if isinstance(row, Mapping) else None
        yield number, str(number if given in (None, "") else given), _from_mapping(row, lang)


def _json_rows(path: PathLike, encoding: str) -> Iterator[tuple[int, Any]]:
    for number, line in read_lines(path, encoding):
        try:
            yield from [(number, json.loads(line))] if line.strip() else ()
        except ValueError:
            yield number, None


def _dataset_rows(name: str) -> Iterator[Any]:
    """A folder that ``datasets`` saved or can load, or ``hf:NAME[:CONFIG[:SPLIT]]`` on the hub."""
    try:
        import datasets
    except ImportError:
        raise ResourceError(
            f"{name} needs the `datasets` package. Install rolebridge with its `datasets` extra."
        ) from None
    try:
        if any(Path(name, marker).exists() for marker in ("state.json", "dataset_dict.json")):
            loaded, split = datasets.load_from_disk(name), ""
        else:
            path, config, split, *_ = (
                [*name.removeprefix(HUB_PREFIX).split(":"), "", ""] if name.startswith(HUB_PREFIX) else [name, "", ""]
            )
            loaded = datasets.load_dataset(path, config or None, streaming=True)
        for part in ([loaded[split]] if split else loaded.values()) if isinstance(loaded, Mapping) else [loaded]:
            yield from part
    except (OSError, ValueError, KeyError) as error:
        raise InputError(f"{name} is not a data set that `datasets` can load: {error}") from None


def _parquet_rows(path: PathLike) -> Iterator[Any]:
    import pyarrow.parquet

    try:
        for batch in pyarrow.parquet.ParquetFile(path).iter_batches(1000):
            yield from batch.to_pylist()
    except (OSError, ValueError) as error:
        raise InputError(f"{path} cannot be read as Parquet ({error}). Check the path, or export it again.") from None


def _one_file(path: PathLike, lang: str, encoding: str) -> Iterator[_Raw]:
    if str(path).startswith(HUB_PREFIX) or Path(path).is_dir():
        return _mappings(enumerate(_dataset_rows(str(path)), 1), lang)
    if suffix(path) == ".parquet":
        return _mappings(enumerate(_parquet_rows(path), 1), lang)
    if suffix(path) in (".xlsx", ".xls", ".ods", ".zip"):
        raise InputError(f"{path} is a workbook or an archive. Save its text as CSV or TSV.")
    opening = (
        ""
        if suffix(path) == ".tmx"
        else next((line.strip() for _, line in read_lines(path, encoding, lenient=True) if line.strip()), "")
    )
    if suffix(path) == ".tmx" or opening.startswith(("<?xml", "<tmx")):
        return _mappings(enumerate(tmx.read_units(path), 1), lang)
    if suffix(path) in (".jsonl", ".ndjson", ".json") or opening.startswith('{"'):
        if opening == "[" or opening.startswith("[{"):
            raise InputError(f"{path} is one JSON array. Write one pair a line (JSON Lines), as `jq -c '.[]'` does.")
        return _mappings(_json_rows(path, encoding), lang)
    return ((number, str(number), texts) for number, texts in delimited.read_table(path, lang, encoding))


def _line_count(path: PathLike, encoding: str) -> tuple[int, int]:
    """The number of the last line that is not blank, and of the last line."""
    last = total = 0
    for total, line in read_text_lines(path, encoding):
        last = total if line.strip() else last
    return last, total


def _two_files(first: PathLike, second: PathLike, encoding: str) -> Iterator[_Raw]:
    counts = _line_count(first, encoding), _line_count(second, encoding)
    if max(last for last, _ in counts) > min(total for _, total in counts):  # spare blank lines at the end do no harm
        raise InputError(
            f"{first} has {counts[0][1]:,} lines and {second} has {counts[1][1]:,}. They must match line for line."
        )
    rows = zip(read_text_lines(first, encoding), read_text_lines(second, encoding), strict=False)
    return ((number, str(number), [a, b]) for (number, a), (_, b) in rows if a.strip() or b.strip())


def parse_links(line: str, pair: Pair) -> tuple[Link, ...]:
    links = []
    for item in line.split():
        if not (match := re.fullmatch(r"(\d+)[-p?](\d+)", item, re.ASCII)):
            raise ValueError(f"{item!r} is not a link such as 0-1")
        if int(match[1]) >= len(pair.source.tokens) or int(match[2]) >= len(pair.target.tokens):
            raise ValueError(f"the link {item} points outside the tokens; links count from 0, first column first")
        links.append((int(match[1]), int(match[2])))
    return tuple(links)


@dataclass(frozen=True, slots=True)
class ChosenColumns:
    """Each is the column's name, or "column 4" where it has none."""

    english: str
    translation: str


@dataclass(frozen=True, kw_only=True)
class ParallelText:
    """A corpus that can be read any number of times. A row that is no pair comes with its ``problem``."""

    paths: tuple[PathLike, ...]
    lang: str = "ja"
    encoding: str = "utf-8"
    tokenized: bool = False
    swap: bool = False  # English is the second column
    columns: str | Sequence[str | int] | None = None  # two names or 1-based numbers, English first
    alignments: PathLike | None = None
    source_labels: PathLike | None = None
    target_trees: PathLike | None = None

    @property
    def files(self) -> list[PathLike]:
        return [path for path in (*self.paths, self.alignments, self.source_labels, self.target_trees) if path]

    @property
    def chosen_columns(self) -> ChosenColumns | None:
        """The columns that are read; None for two line-matched files."""
        return None

    def _raw(self) -> Iterator[_Raw]:
        if len(self.paths) not in (1, 2):
            raise InputError(f"Give one file of pairs or two line-matched files, not {len(self.paths)}.")
        if len(self.paths) == 2:
            return _two_files(self.paths[0], self.paths[1], self.encoding)
        return _one_file(self.paths[0], self.lang, self.encoding)

    def numbered(self) -> Iterator[tuple[int, Pair]]:
        """Pairs with their line numbers, before the user's other files are joined to them."""
        for number, name, texts in self._raw():
            problem = None if len(texts) == 2 else f"row {number} does not hold one English and one {self.lang} text"
            if any(map(undecodable, texts)):
                problem = f"line {number} is not {self.encoding} text"
            first, second = [*map(printable, texts), "", ""][:2]
            sides = zip(("en", self.lang), (second, first) if self.swap else (first, second), strict=True)
            source, target = (
                from_words(lang, text) if self.tokenized else Sentence(lang, text) for lang, text in sides
            )
            yield number, Pair(printable(name), source, target, problem=problem)

    def _joined(self, pairs: Iterator[tuple[int, Pair]], side: str, path: PathLike) -> Iterator[tuple[int, Pair]]:
        records = read_records(path, encoding=self.encoding)
        for number, pair in pairs:
            own: Sentence = getattr(pair, side)
            if own.text.strip() and not pair.problem:
                record = next(records, None)
                if record is None:
                    raise InputError(f"{path} ends before pair {pair.id}. It needs one sentence for each pair.")
                given = record.source if side == "source" and record.source else record.target
                given = replace(given, lang=own.lang, predicates=given.predicates if side == "source" else ())
                moved = on_text(given, own.text)
                if moved is None:
                    raise InputError(
                        f"{path}: sentence {record.id} is {given.text[:60]!r}, but pair {pair.id} "
                        f"has {own.text[:60]!r}. They must match in order."
                    )
                labelled = record.status == "ok"
                pair = (
                    replace(pair, source=moved, labelled=labelled) if side == "source" else replace(pair, target=moved)
                )
            yield number, pair
        if next(records, None):
            raise InputError(f"{path} has more sentences than there are pairs. It needs one sentence for each pair.")

    def _linked(self, pairs: Iterator[tuple[int, Pair]], path: PathLike) -> Iterator[tuple[int, Pair]]:
        if not self.tokenized and not (self.source_labels and self.target_trees):
            raise InputError("Links count your own tokens. Pass --tokenized with --alignments.")
        numbers = [number for number, _ in self.numbered()]
        last, total = _line_count(path, self.encoding)
        by_pair = last <= len(numbers) <= total and not (numbers and total >= numbers[-1] >= last)
        if not by_pair and numbers and not (total >= numbers[-1] >= last):
            raise InputError(
                f"{path} has {total:,} lines and the input has {numbers[-1]:,}. It needs a line for each input line."
            )
        lines = read_lines(path, self.encoding)
        for number, pair in pairs:
            at, line = next(entry for entry in lines if by_pair or entry[0] == number)
            try:
                links = parse_links(line, replace(pair, source=pair.target, target=pair.source) if self.swap else pair)
                yield number, replace(pair, alignment=tuple((j, i) for i, j in links) if self.swap else links)
            except ValueError as error:
                yield number, replace(pair, problem=pair.problem or f"{Path(path).name}, line {at}: {error}")

    def __iter__(self) -> Iterator[Pair]:
        pairs = self.numbered()
        for side, path in (("source", self.source_labels), ("target", self.target_trees)):
            pairs = self._joined(pairs, side, path) if path else pairs
        return (pair for _, pair in (self._linked(pairs, self.alignments) if self.alignments else pairs))
