"""XLIFF 1.2 and 2: a row for each segment, and a column for each of the two languages."""

from __future__ import annotations

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from rolebridge.formats.parallel.markup import Unit, language_column, read_units, segment_text
from rolebridge.formats.parallel.table import Key, Row
from rolebridge.formats.text import PathLike


def xliff_rows(path: PathLike, encoding: str) -> Iterator[Row]:
    number = 0
    for unit in read_units(path, encoding, ("trans-unit", "unit")):
        segments = _segments(unit.element)
        for place, segment in enumerate(segments, 1):
            number += 1
            name = unit.element.get("id", "")
            if name and len(segments) > 1:
                name = f"{name}/{segment.get('id', place)}"
            yield Row(number, _cells(segment, unit), name)


def _segments(unit: Element) -> list[Element]:
    """The elements that hold a source and a target: in XLIFF 1.2 that is the unit itself."""
    return unit.findall("segment") or [unit]


def _cells(segment: Element, unit: Unit) -> dict[Key, str]:
    cells: dict[Key, str] = {}
    for tag, attribute in (("source", "srcLang"), ("target", "trgLang")):
        side = segment.find(tag)
        code = unit.inherited.get(attribute) or unit.inherited.get(f"{tag}-language", "")
        if not code and side is not None:
            code = side.get("lang", "")
        column = language_column(code)
        if not column or column in cells:
            column = tag
        cells[column] = segment_text(side)
    return cells
