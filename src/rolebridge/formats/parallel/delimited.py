"""Parallel text as a table: TSV, CSV or ``|||``, with whatever title, header and id columns it has."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from rolebridge.errors import InputError
from rolebridge.formats.parallel.tmx import short_code
from rolebridge.formats.text import PathLike, not_text, read_lines, suffix, undecodable

Row = tuple[int, list[str]]  # with its line number
_SAMPLE = 200
_NAMES = {
    "en": "en eng english 英語 英文",
    "ja": "ja jp jpn japanese 日本語 和文 和訳",
    "de": "de deu ger german deutsch",
    "fr": "fr fra fre french français",
    "es": "es spa spanish español",
    "zh": "zh zho cmn chi chinese 中文",
    "ru": "ru rus russian",
    "ar": "ar ara arabic",
    "hi": "hi hin hindi",
    "source": "source src original 原文",
    "target": "target tgt trg translation 訳文",
}
_ID = re.compile(r"\s*([\d.,]+|[A-Za-z]{0,12}[-_#:]?\d[\w.:-]*)\s*", re.ASCII)


def names_side(name: str, lang: str, generic: str) -> bool:
    """Whether a column's name means this language ("English sentence", "ja-JP") or this side ("src")."""
    word = short_code(re.sub(r"(?i)[ _-]?(text|sentences?|\(.*\))[ _-]?", "", name))
    return not re.search(r"(?i)[ _-]id$", name) and word in [
        lang,
        *_NAMES.get(lang, "").split(),
        *_NAMES[generic].split(),
    ]


def named_columns(names: Sequence[str], lang: str) -> tuple[int, int] | None:
    source = next((i for i, name in enumerate(names) if names_side(name, "en", "source")), None)
    target = next((i for i, name in enumerate(names) if i != source and names_side(name, lang, "target")), None)
    return None if source is None or target is None else (source, target)


def _split_plain(separator: str) -> Callable[[Iterable[tuple[int, str]]], Iterator[Row]]:
    pattern = re.compile(" ?\\|\\|\\| ?" if separator == "|||" else separator)
    return lambda lines: ((number, pattern.split(line)) for number, line in lines)


def _split_csv(separator: str, path: PathLike) -> Callable[[Iterable[tuple[int, str]]], Iterator[Row]]:
    def rows(lines: Iterable[tuple[int, str]]) -> Iterator[Row]:
        csv.field_size_limit(1 << 30)
        reader, start = csv.reader((line + "\n" for _, line in lines), delimiter=separator, skipinitialspace=True), 1
        for cells in reader:
            # A quote that is never closed would swallow the pairs after it.
            if sum(cell.count("\n") + (separator in cell) for cell in cells if "\n" in cell) > 8 or (
                cells[-1:] and cells[-1].endswith("\n")
            ):
                raise InputError(
                    f"{path}, line {start}: a quotation mark is never closed. Close it, or save the file as TSV."
                )
            yield start, cells
            start = reader.line_num + 1

    return rows


def _choose_splitter(
    path: PathLike, sample: list[tuple[int, str]]
) -> Callable[[Iterable[tuple[int, str]]], Iterator[Row]]:
    texts = [line for _, line in sample if line.strip()]
    for separator in sorted(("\t", "|||"), key=lambda s: -sum(s in text for text in texts)):
        having = [text for text in texts if separator in text]
        if having and (2 * len(having) > len(texts) or suffix(path) != ".csv"):
            # A spreadsheet quotes a cell only if it doubles the quotes inside, or quotes every cell.
            cells = [cell for text in having for cell in text.split(separator) if cell.startswith('"')]
            quoted = cells and all(re.fullmatch(r'"([^"]|"")*"', cell) for cell in cells)
            saved = quoted and (
                any('""' in cell[1:-1] for cell in cells) or len(cells) >= 2 * len(having) > 2 or suffix(path) == ".csv"
            )
            return _split_csv("\t", path) if separator == "\t" and saved else _split_plain(separator)
    shares = {s: Counter(len(next(csv.reader([text[:100_000]], delimiter=s))) for text in texts) for s in ",;|"}
    regular = {s: max((n for width, n in widths.items() if width > 1), default=0) for s, widths in shares.items()}
    best = max("|;,", key=regular.__getitem__)
    if regular[best] < (0.5 if suffix(path) == ".csv" else 0.9) * len(texts):
        raise InputError(
            f"{path}: no tab, comma or ||| separates two columns. Put a pair on each line, or give two files."
        )
    return _split_csv(best, path)


def read_table(path: PathLike, lang: str, encoding: str) -> Iterator[tuple[int, list[str]]]:
    """For each row that is not empty, its line number and its two texts; one text if it lacks a column."""
    sample = list(islice(read_lines(path, encoding, lenient=True), _SAMPLE))
    if (
        len(bad := [number for number, line in sample if undecodable(line)]) * 2
        >= sum(bool(line.strip()) for _, line in sample)
        > 0
    ):
        raise not_text(path, bad[0], encoding)
    split = _choose_splitter(path, sample)

    def rows() -> Iterator[Row]:
        return (
            (n, cells) for n, cells in split(read_lines(path, encoding, lenient=True)) if any(map(str.strip, cells))
        )

    first = list(islice(rows(), _SAMPLE))
    header = next(((n, found) for n, cells in first[:10] if (found := named_columns(cells, lang))), None)
    if header:
        skip, columns = header
    else:
        # Leave out empty columns and those that only number the rows, as in Tatoeba's "id text id text".
        texts = Counter(
            i for _, cells in first for i, cell in enumerate(cells) if cell.strip() and not _ID.fullmatch(cell)
        )
        wordy = sorted(i for i, count in texts.items() if 2 * count >= len(first))
        skip, columns = 0, (wordy[0], wordy[1]) if len(wordy) > 1 else (0, 1)
    width = Counter(len(cells) for _, cells in first).most_common(1)[0][0] if first else 0
    for number, cells in rows():
        if number > skip:
            # In a CSV file a cell too many means an unquoted separator, and so columns out of place.
            whole = len(cells) > max(columns) and not (suffix(path) == ".csv" and any(cells[width:]))
            yield number, [cells[i] for i in columns] if whole else [" ".join(cells)]
