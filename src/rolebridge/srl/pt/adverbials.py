"""PropBank roles that a Japanese adverbial's form makes plain, and that the labeler often leaves out: 降ったから."""

from __future__ import annotations

from dataclasses import replace

from rolebridge.annotation import Argument, Predicate, overlaps
from rolebridge.annotation.clauses import Clause, Site
from rolebridge.annotation.frames import FrameChoice
from rolebridge.languages import wordlists

_ADVERBIAL_CLAUSE_MARKERS = wordlists.load("japanese/adjuncts").words("conditions_and_concessions")
# How often each role was right on the reference sets, rounded down: 28 times in 30, and 14 in 17.
_SHARES = {"ARGM-CAU": 0.9, "ARGM-ADV": 0.8}


def _plain_role(site: Site, choice: FrameChoice) -> str | None:
    role = choice.roles.get(site.index)
    if site.tie != "direct" or role is None or not role.is_adjunct:
        return None
    if role.numbered == "ArgM-CAU":
        return "ARGM-CAU"
    if site.is_clause and site.marker in _ADVERBIAL_CLAUSE_MARKERS:
        return "ARGM-ADV"
    return None


def with_plain_adverbials(clause: Clause, predicate: Predicate, choice: FrameChoice) -> Predicate:
    """A label in the way stays, unless it is the labeler's for the same phrase and less sure."""
    if not predicate.roleset:
        return predicate
    arguments = list(predicate.arguments)
    for site in clause.sites:
        role = _plain_role(site, choice)
        if role is None:
            continue
        plain = Argument(site.span, site.head, role, confidence=_SHARES[role], origin="predicted")
        rivals = [argument for argument in arguments if overlaps(argument.span, site.span)]
        if all(_gives_way(rival, plain) for rival in rivals):
            arguments = [argument for argument in arguments if argument not in rivals] + [plain]
    return replace(predicate, arguments=tuple(arguments))


def _gives_way(rival: Argument, plain: Argument) -> bool:
    return rival.origin == "predicted" and rival.head == plain.head and rival.confidence < plain.confidence
