"""PT for browsing: the branches of its hierarchy, and all that is known of one frame."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from rolebridge.resources.thesaurus import Entry, Frame
from rolebridge.workbench.search import FrameMatch, Search

LEVELS = 5  # of PT's hierarchy
_MOST_ROLESETS, _MOST_EXAMPLES = 8, 25  # that fit on a page
_OBJECT = "を"


@dataclass(frozen=True, slots=True)
class RoleLink:
    """The PropBank role that projection most often put on one of PT's numbered roles."""

    pt_arg: str
    role: str
    count: float


@dataclass(frozen=True, slots=True)
class LinkedRoleset:
    id: str
    name: str
    count: float
    roles: list[RoleLink]


@dataclass(frozen=True, slots=True)
class FrameOverview:
    frame: Frame
    without_object: list[str]  # words; one that is used both ways is in both lists
    with_object: list[str]
    rolesets: list[LinkedRoleset]
    examples: list[Entry]  # those that matched the query come first


def branches(matches: Iterable[FrameMatch], depth: int) -> dict[str, list[FrameMatch]]:
    """The matches under each branch at one level of the hierarchy."""
    found: dict[str, list[FrameMatch]] = {}
    for match in matches:
        if depth < len(match.frame.path):
            found.setdefault(match.frame.path[depth], []).append(match)
    return found


def _linked_roleset(search: Search, frame: int, roleset: str, count: float) -> LinkedRoleset:
    roles = []
    for pt_arg, counts in search.tables.role_links(roleset, frame).items():
        if not pt_arg.startswith("ArgM"):
            commonest = max(counts, key=counts.__getitem__)
            roles.append(RoleLink(pt_arg, commonest, counts[commonest]))
    name = ""
    if roleset in search.propbank:
        name = search.propbank[roleset].name
    return LinkedRoleset(roleset, name, count, roles)


def overview(match: FrameMatch, search: Search) -> FrameOverview:
    entries = search.thesaurus.by_frame[match.frame.id]
    without_object, with_object = set(), set()
    for entry in entries:
        if any(_OBJECT in slot.particles for slot in entry.slots):
            with_object.add(entry.headword)
        else:
            without_object.add(entry.headword)
    rolesets = []
    for roleset, count in islice(match.rolesets.items(), _MOST_ROLESETS):
        rolesets.append(_linked_roleset(search, match.frame.id, roleset, count))
    by_text = {entry.example: entry for entry in [*match.entries, *entries]}
    examples = list(by_text.values())[:_MOST_EXAMPLES]
    return FrameOverview(match.frame, sorted(without_object), sorted(with_object), rolesets, examples)
