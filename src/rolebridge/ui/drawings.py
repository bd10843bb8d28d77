"""Where the words and lines go in a picture of word links or of a dependency tree. Lengths are in pixels."""

from __future__ import annotations

import base64
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rolebridge.annotation import Link, LongUnit, Sentence, Token, overlaps
from rolebridge.formats.labels.colours import PREDICATE, role_colour
from rolebridge.ui.markup import render

_WORD_COLOUR, _RELATION_COLOUR = "#eceef1", "#cfd4da"
_WORD_SIZE, _RELATION_SIZE = 15, 11
_NARROW = 0.58  # the width of a Latin letter, as a share of the font's size
_PADDING = 12  # in a box, both sides together
_MARGIN = 2
_GAP = 5  # between boxes, and between the arcs that leave a word and the one that arrives
_LOWER_ROW = 94  # the top of the translation's words
_LEVEL = 16  # the height that an arc gains for each arc below it
_ABOVE_ARCS = 12
_RELATION_ROW = 28  # below the foot of the arcs


def _width(text: str, size: int = _WORD_SIZE) -> float:
    ems = sum(1 if unicodedata.east_asian_width(char) in ("W", "F") else _NARROW for char in text)
    return ems * size + _PADDING


@dataclass(frozen=True, slots=True)
class _Box:
    text: str
    centre: float
    top: int
    colour: str
    size: int = _WORD_SIZE

    @property
    def width(self) -> float:
        return _width(self.text, self.size)

    @property
    def shown(self) -> str:
        """XML allows no control characters, escaped or not."""
        return "".join(filter(str.isprintable, self.text))


@dataclass(frozen=True, slots=True)
class _Arc:
    start: float
    end: float
    height: int


def _centres(widths: Iterable[float]) -> tuple[list[float], float]:
    """Of boxes in a row, and the width of the row."""
    centres, x = [], float(_MARGIN)
    for width in widths:
        centres.append(x + width / 2)
        x += width + _GAP
    return centres, x


def _image(svg: str, description: str) -> str:
    """Streamlit takes SVG out of a page's HTML, so it goes in as an image."""
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
    return render("compare.html", "image", source, description)


def _colour(sentence: Sentence, token: Token) -> str:
    """A predicate's, or that of the shortest argument around the token."""
    around = []
    for predicate in sentence.predicates:
        if overlaps(predicate.span, token.span):
            return PREDICATE
        around += [a for a in predicate.arguments if a.role and overlaps(a.span, token.span)]
    if not around:
        return _WORD_COLOUR
    return role_colour(min(around, key=lambda argument: len(sentence[argument.span])).role)


def _row_width(sentence: Sentence) -> float:
    _, width = _centres(map(_width, sentence.words))
    return width


def _spread_row(sentence: Sentence, top: int, width: float) -> list[_Box]:
    centres, own_width = _centres(map(_width, sentence.words))
    boxes = []
    for word, token, centre in zip(sentence.words, sentence.tokens, centres, strict=True):
        boxes.append(_Box(word, centre * width / own_width, top, _colour(sentence, token)))
    return boxes


def links(source: Sentence, target: Sentence, alignment: Sequence[Link], description: str) -> str:
    width = max(_row_width(source), _row_width(target))
    upper, lower = _spread_row(source, _MARGIN, width), _spread_row(target, _LOWER_ROW, width)
    return _image(render("drawings.svg", "links", width, upper, lower, alignment), description)


def _arcs(units: Sequence[Token | LongUnit], centres: Sequence[float]) -> list[_Arc]:
    """Each is one level higher than the highest arc within it."""
    heads = {i: unit.head for i, unit in enumerate(units) if unit.head is not None}
    heights: dict[tuple[int, int], int] = {}
    arcs = []
    for dependent in sorted(heads, key=lambda i: abs(i - heads[i])):
        head = heads[dependent]
        left, right = sorted((dependent, head))
        within = [height for (first, last), height in heights.items() if left <= first and last <= right]
        heights[left, right] = max(within, default=0) + _LEVEL
        start = centres[head] + (_GAP if dependent > head else -_GAP)
        arcs.append(_Arc(start, centres[dependent], heights[left, right]))
    return arcs


def tree(sentence: Sentence, units: Sequence[Token | LongUnit], description: str) -> str:
    centres, width = _centres(max(_width(sentence[unit.span]), _width(unit.dep, _RELATION_SIZE)) for unit in units)
    arcs = _arcs(units, centres)
    floor = max((arc.height for arc in arcs), default=0) + _ABOVE_ARCS
    boxes = []
    for unit, centre in zip(units, centres, strict=True):
        boxes.append(_Box(sentence[unit.span], centre, floor + 1, _WORD_COLOUR))
        boxes.append(_Box(unit.dep, centre, floor + _RELATION_ROW, _RELATION_COLOUR, _RELATION_SIZE))
    return _image(render("drawings.svg", "tree", width, floor, boxes, arcs), description)
