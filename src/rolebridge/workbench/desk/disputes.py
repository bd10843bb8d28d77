"""A sentence's differences as a reviewer works through them."""

from __future__ import annotations

from dataclasses import dataclass

from rolebridge.annotation import overlaps
from rolebridge.workbench.editing.edits import Edit, Focus
from rolebridge.workbench.review.differences import ArgumentDifference, Difference, Labels, common_ground, differences
from rolebridge.workbench.store.adjudication import Adjudication, by_annotator
from rolebridge.workbench.store.editions import Version, changed_elsewhere

_EVERYWHERE = "all"  # the place of an edit that takes one annotator's whole version


@dataclass(frozen=True, slots=True)
class Side:
    annotators: list[str]
    taken: bool


@dataclass(frozen=True, slots=True)
class Dispute:
    difference: Difference
    sides: list[Side]
    decided: bool  # by taking a side, or by an edit of the reviewer's own

    def focus_in(self, draft: Labels) -> Focus | None:
        """The predicate that it is about, if the draft has that."""
        at = self.difference.at if isinstance(self.difference, ArgumentDifference) else self.difference.span
        for number, predicate in enumerate(draft):
            if overlaps(predicate.span, at):
                return Focus(number)
        return None


def _dispute(difference: Difference, draft: Labels, decided: bool) -> Dispute:
    sides: list[Side] = []
    for annotator in difference.sides:
        own = difference.side_of(annotator)
        allies = next((side for side in sides if difference.side_of(side.annotators[0]) == own), None)
        if allies:
            allies.annotators.append(annotator)
        else:
            sides.append(Side([annotator], decided and own == difference.side_in(draft)))
    return Dispute(difference, sides, decided)


class Disputes:
    def __init__(self, agreed: Adjudication, version: Version) -> None:
        votes = agreed.votes(version.number)
        last_vote = max((vote.edit for vote in votes), default=0)
        self._sentence = version.sentence
        self.versions = by_annotator(votes)
        self.outdated = 0 < version.edit < last_vote  # an annotator has changed it since the reviewer did
        places = set()
        for edit in agreed.history(version.number):
            if not edit.undone and edit.id > last_vote:
                places.add(edit.place)
        draft, start = version.sentence.predicates, common_ground(self.versions)
        self.all = []
        for difference in differences(self.versions):
            is_taken = not places.isdisjoint((difference.place, _EVERYWHERE))
            is_edited = difference.side_in(draft) != difference.side_in(start)
            self.all.append(_dispute(difference, draft, version.status == "accepted" or is_taken or is_edited))

    @property
    def undecided(self) -> list[Dispute]:
        return [dispute for dispute in self.all if not dispute.decided]

    def take(self, annotator: str, place: object = None) -> Edit:
        """One annotator's side of the difference at ``place``, or without one their whole version."""
        if place is None and annotator in self.versions:
            return Edit("take a version", self.versions[annotator], annotator, _EVERYWHERE, chosen=frozenset())
        for dispute in self.all:
            difference = dispute.difference
            if difference.place == place and annotator in difference.sides:
                labels = difference.taken(self._sentence.predicates, annotator)
                detail = f"{self._sentence[difference.span]}: {annotator}"
                return Edit("take a side", labels, detail, difference.place, dispute.focus_in(labels) or Focus())
        raise changed_elsewhere()
