"""When a label counts as the reference's."""

from __future__ import annotations

from rolebridge.annotation import Argument, Span, contains, overlaps
from rolebridge.annotation.roles import CHOICE

_EDGE_MARKS = "、。,.!?「」『』 \u3000\uff01\uff1f\uff0c\uff0e"
_SLACK = 6  # characters by which a predicate may be longer than the reference's, for its auxiliaries


def accepts(wanted: str | None, found: str | None) -> bool:
    return wanted is not None and found is not None and (found == wanted or found in wanted.split(CHOICE))


def same_predicate(found: Span, wanted: Span) -> bool:
    return overlaps(found, wanted) and found[1] - found[0] <= wanted[1] - wanted[0] + _SLACK


def same_head(found: Argument, wanted: Argument) -> bool:
    return contains(wanted.span, found.head) and overlaps(wanted.head, found.span)


def trimmed(text: str, span: Span) -> Span:
    """Without the punctuation and spaces at its edges."""
    piece = text[span[0] : span[1]]
    start = span[1] - len(piece.lstrip(_EDGE_MARKS))
    return start, start + len(piece.strip(_EDGE_MARKS))
