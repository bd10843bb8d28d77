"""When a label counts as the reference's."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from rolebridge.annotation import Argument, Predicate, Span, contains, overlaps
from rolebridge.annotation.roles import CHOICE
from rolebridge.srl.scoring.counts import Score, Tally

_EDGE_MARKS = "、。,.!?「」『』 \u3000\uff01\uff1f\uff0c\uff0e"
_SLACK = 6  # characters by which a predicate may be longer than the reference's, for its auxiliaries


class _HasRole(Protocol):
    @property
    def role(self) -> str | None: ...


_Labelled = TypeVar("_Labelled", bound=_HasRole)


@dataclass(frozen=True, slots=True)
class Match:
    """A predicate of the output with the reference's. Either may be missing."""

    found: Predicate | None
    wanted: Predicate | None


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


def match_predicates(
    found: Iterable[Predicate],
    wanted: Iterable[Predicate],
    allowed: Callable[[Predicate, Predicate], bool] = lambda found, wanted: True,
) -> list[Match]:
    """One to one, each with the first that is still free."""
    left, matches = list(wanted), []
    for predicate in found:
        hit = next((w for w in left if same_predicate(predicate.span, w.span) and allowed(predicate, w)), None)
        matches.append(Match(predicate, hit))
        if hit:
            left.remove(hit)
    return matches + [Match(None, missed) for missed in left]


def arguments_of(predicate: Predicate | None) -> Sequence[Argument]:
    return predicate.arguments if predicate else ()


def count_arguments(
    found: Sequence[_Labelled],
    wanted: Sequence[_Labelled],
    same_place: Callable[[_Labelled, _Labelled], bool],
    by_role: Tally,
) -> Score:
    missed, wrong = list(wanted), []
    for argument in found:
        hit = next((w for w in missed if accepts(w.role, argument.role) and same_place(argument, w)), None)
        if hit:
            missed.remove(hit)
            by_role.roles[argument.role or ""] += Score(1, 1, 1)
        else:
            wrong.append(argument)
            by_role.roles[argument.role or ""] += Score(found=1)
    for argument in missed:
        role = (argument.role or "").partition(CHOICE)[0]
        by_role.roles[role] += Score(wanted=1)
        by_role.confusions.update((role, other.role or "") for other in wrong if same_place(other, argument))
    return Score(len(found) - len(wrong), len(found), len(wanted))


def count_predicate(match: Match, right: bool) -> Score:
    return Score(int(right), int(match.found is not None), int(match.wanted is not None))
