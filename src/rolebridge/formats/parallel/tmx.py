"""Translation memories (TMX): a row for each unit, and a column for each language."""

from __future__ import annotations

from collections.abc import Iterator

from rolebridge.formats.parallel.markup import language_column, read_units, segment_text
from rolebridge.formats.parallel.table import Key, Row
from rolebridge.formats.text import PathLike


def tmx_rows(path: PathLike, encoding: str) -> Iterator[Row]:
    for number, unit in enumerate(read_units(path, encoding, ("tu",)), 1):
        cells: dict[Key, str] = {}
        for variant in unit.element.findall("tuv"):
            code = variant.get("lang", "")
            column = language_column(code)
            if column in cells:  # a second region of one language keeps its whole code
                column = code.lower()
            cells.setdefault(column, segment_text(variant.find("seg")))
        yield Row(number, cells, unit.element.get("tuid", ""))
