"""Word links and dependency trees as SVG images, in colours that read on a light page and a dark one."""

from __future__ import annotations

import base64
import unicodedata
from collections.abc import Sequence
from html import escape

from rolebridge.annotation import LongUnit, Record, Sentence, Token, overlaps
from rolebridge.formats.labels.colours import PREDICATE, role_colour

_PLAIN, _LINE = "#eceef1", "#868e96"


def _width(text: str, size: int = 15) -> float:
    return sum(size if unicodedata.east_asian_width(char) in "WF" else 0.58 * size for char in text) + 12


def _box(x: float, y: float, text: str, colour: str, size: int = 15) -> str:
    width, shown = _width(text, size), escape("".join(char for char in text if char.isprintable()))
    rectangle = (
        f'<rect x="{x - width / 2:.0f}" y="{y:.0f}" width="{width:.0f}" height="{size + 9}" rx="4" fill="{colour}"/>'
    )
    return (
        f'{rectangle}<text x="{x:.0f}" y="{y + size + 2:.0f}" font-size="{size}" '
        f'text-anchor="middle" fill="#111">{shown}</text>'
    )


def _centres(widths: Sequence[float]) -> tuple[list[float], float]:
    centres, x = [], 2.0
    for width in widths:
        centres.append(x + width / 2)
        x += width + 5
    return centres, x


def _image(body: str, width: float, height: float, description: str) -> str:
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
        f'font-family="sans-serif">{body}</svg>'
    )
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
    return f'<div class="rb-scroll"><img src="{source}" alt="{escape(description)}" style="max-width:none"></div>'


def _colour(sentence: Sentence, token: Token) -> str:
    if any(overlaps(p.span, token.span) for p in sentence.predicates):
        return PREDICATE
    around = [a for p in sentence.predicates for a in p.arguments if a.role and overlaps(a.span, token.span)]
    return role_colour(min(around, key=lambda a: a.span[1] - a.span[0]).role) if around else _PLAIN


def links(record: Record, description: str) -> str:
    sides = [record.source or record.target, record.target]
    (top, top_width), (bottom, bottom_width) = (_centres([_width(word) for word in side.words]) for side in sides)
    width = max(top_width, bottom_width)
    top, bottom = [x * width / top_width for x in top], [x * width / bottom_width for x in bottom]
    body = "".join(
        (
            f'<path d="M{top[i]:.0f} 26C{top[i]:.0f} 60 {bottom[j]:.0f} 60 {bottom[j]:.0f} '
            f'94" fill="none" stroke="{_LINE}" stroke-width="1.5"/>'
        )
        for i, j in record.alignment
    )
    for side, centres, y in zip(sides, (top, bottom), (2, 94), strict=True):
        body += "".join(
            _box(x, y, word, _colour(side, token))
            for x, word, token in zip(centres, side.words, side.tokens, strict=True)
        )
    return _image(body, width, 120, description)


def tree(sentence: Sentence, units: Sequence[Token | LongUnit], description: str) -> str:
    words = [sentence[unit.span] for unit in units]
    centres, width = _centres(
        [max(_width(word), _width(unit.dep, 11)) for word, unit in zip(words, units, strict=True)]
    )
    levels: dict[tuple[int, int], int] = {}
    arcs = [(i, unit.head) for i, unit in enumerate(units) if unit.head is not None]
    for i, head in sorted(arcs, key=lambda arc: abs(arc[0] - arc[1])):
        low, high = sorted((i, head))
        levels[i, head] = 1 + max(
            (level for arc, level in levels.items() if low <= min(arc) and max(arc) <= high), default=0
        )
    floor, body = 16 * max(levels.values(), default=0) + 12, ""
    for (i, head), level in levels.items():
        x, start = centres[i], centres[head] + (5 if i > head else -5)
        body += (
            f'<path d="M{start:.0f} {floor}V{floor - 16 * level}H{x:.0f}V{floor}m-3 -6l3 6l3 '
            f'-6" fill="none" stroke="{_LINE}" stroke-width="1.5"/>'
        )
    for x, word, unit in zip(centres, words, units, strict=True):
        body += _box(x, floor + 1, word, _PLAIN) + _box(x, floor + 28, unit.dep, "#cfd4da", 11)
    return _image(body, width, floor + 52, description)
