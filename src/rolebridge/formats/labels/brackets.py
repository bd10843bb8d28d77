"""The bracket notation of CoNLL-2005 and PropBank: ``(ARG0*``, ``*``, ``*)``."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

Labelled = tuple[str, int, int]  # a label, its first token and its last token

_CELL = re.compile(r"((?:\([^(*]+)*)\*(\)*)")


def is_cell(text: str) -> bool:
    return bool(_CELL.fullmatch(text))


def read_column(cells: Sequence[str]) -> list[Labelled]:
    spans: list[Labelled] = []
    opened: list[tuple[str, int]] = []
    for i, cell in enumerate(cells):
        match = _CELL.fullmatch(cell)
        if not match:
            raise ValueError(f"{cell!r} is not a bracket cell such as (ARG0*, * or *)")
        opened += [(label, i) for label in match[1].split("(")[1:]]
        if len(match[2]) > len(opened):
            raise ValueError("a bracket closes that was never opened")
        spans += [(*opened.pop(), i) for _ in match[2]]
    if opened:
        raise ValueError(f"the bracket of {opened[-1][0]} is never closed")
    return sorted(spans, key=lambda span: span[1])


def write_column(spans: Iterable[Labelled], length: int) -> list[str]:
    cells = ["*"] * length
    for label, first, last in spans:
        cells[first] = f"({label}{cells[first]}"
        cells[last] += ")"
    return cells
