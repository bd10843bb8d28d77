"""Writing rows as CSV or TSV that a spreadsheet opens as text."""

from __future__ import annotations

import csv
from collections.abc import Iterable
from dataclasses import fields
from typing import IO, Any

COMMA, TAB = ",", "\t"
_BOM = "\ufeff"  # without it, Excel reads Japanese in the system's code page
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def _cell(value: object) -> object:
    """A spreadsheet would run a text that starts like a formula, unless an apostrophe stands before it."""
    if isinstance(value, str) and value.startswith(_FORMULA_STARTS):
        return f"'{value}"
    return value


def write_table(row_type: type, rows: Iterable[Any], out: IO[str], separator: str = COMMA) -> None:
    """``row_type`` is a dataclass, whose fields name the columns."""
    names = [field.name for field in fields(row_type)]
    out.write(_BOM)
    writer = csv.writer(out, delimiter=separator)
    writer.writerow(names)
    for row in rows:
        writer.writerow(_cell(getattr(row, name)) for name in names)
