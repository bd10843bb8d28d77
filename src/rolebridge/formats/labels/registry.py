"""Labelled files by format name: telling which one a file is, reading it and writing it."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import IO

from rolebridge.annotation import Record
from rolebridge.errors import DataWarning, InputError
from rolebridge.formats.labels import bio, conll2005, conll2009, conllu, html, jsonl, up1
from rolebridge.formats.labels.detection import READABLE, TEXT, detect_format
from rolebridge.formats.text import PathLike


@dataclass(frozen=True, slots=True)
class Format:
    write: Callable[[Iterable[Record], IO[str]], None]
    loses: str = ""
    needs_tokens: bool = True


_LAYERS = "PT's layers, confidences, origins, long units, the other sentence of a pair, links and dropped labels"
FORMATS = {
    "jsonl": Format(jsonl.write, needs_tokens=False),
    "up2": Format(conllu.write, _LAYERS),
    "up1": Format(up1.write, f"argument spans (it marks heads), {_LAYERS}"),
    "conll2009": Format(conll2009.write, f"argument spans (it marks heads), ids, the text's spacing, {_LAYERS}"),
    "conll2005": Format(conll2005.write, f"argument heads (it marks spans), trees, ids, the text's spacing, {_LAYERS}"),
    "bio": Format(bio.write, f"argument heads (it marks spans), trees, {_LAYERS}"),
    "conllu": Format(conllu.write_trees, "any semantic label: it holds tokens and trees"),
    "html": Format(html.write, "anything that can be read back", needs_tokens=False),
}


def read_records(
    path: PathLike,
    *,
    format: str | None = None,
    lang: str = "und",
    encoding: str = "utf-8",
    words: PathLike | None = None,
) -> Iterator[Record]:
    """``lang`` is for formats that do not say; ``words`` is the text of a stand-off or props file."""
    name = (format or detect_format(path, encoding)).lower()
    if name == TEXT:
        raise InputError(f"{path} is in no label format that rolebridge knows.")
    if name not in READABLE:
        raise InputError(f"Cannot read the format {format!r}. Choose from {', '.join(READABLE)}.")
    if name == "jsonl":
        return jsonl.read(path, encoding=encoding)
    if name in ("up2", "conllu", "conll2005"):
        return (conll2005.read if name == "conll2005" else conllu.read)(path, lang=lang, encoding=encoding, words=words)
    return {"up1": up1.read, "conll2009": conll2009.read, "bio": bio.read}[name](path, lang=lang, encoding=encoding)


def with_tokens(records: Iterable[Record]) -> Iterator[Record]:
    left_out = 0
    for record in records:
        left_out += not record.target.tokens
        if record.target.tokens:
            yield record
    if left_out:
        warnings.warn(
            f"{left_out:,} skipped or empty records have no tokens, and are left out.", DataWarning, stacklevel=2
        )


def write_records(records: Iterable[Record], out: IO[str], format: str = "jsonl") -> None:
    chosen = FORMATS[format]
    chosen.write(with_tokens(records) if chosen.needs_tokens else records, out)
