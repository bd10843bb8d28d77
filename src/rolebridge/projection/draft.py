"""All that the models say about a pair. The filters make a record of it without running a model."""

from __future__ import annotations

from dataclasses import dataclass

from rolebridge.annotation import Argument, Link, Pair, Predicate
from rolebridge.annotation.clauses import Clause, Site
from rolebridge.srl.analysis import Analysis


@dataclass(frozen=True, slots=True)
class Landing:
    """A site on which an English argument may land."""

    site: Site
    strength: float  # of the alignment, from 0 to 1


@dataclass(frozen=True, slots=True)
class ArgumentCandidate:
    source: Argument
    landings: tuple[Landing, ...]  # best first; none if the translation does not express it
    borrowed: bool = False  # it belongs to the English verb above: "made" or "wants" in "wants to go"


@dataclass(frozen=True, slots=True)
class PredicateCandidate:
    """An English predicate on one target clause."""

    source: Predicate
    clause: Clause
    strength: float  # of the alignment, from 0 to 1
    arguments: tuple[ArgumentCandidate, ...] = ()

    @property
    def roleset(self) -> str:
        return self.source.roleset or ""


@dataclass(frozen=True, slots=True)
class Placement:
    """One English argument on one site of its predicate's clause."""

    predicate: PredicateCandidate
    argument: ArgumentCandidate
    landing: Landing

    @property
    def role(self) -> str:
        return self.argument.source.role or ""

    @property
    def site(self) -> Site:
        return self.landing.site


@dataclass(frozen=True, slots=True)
class Draft:
    pair: Pair
    source: Analysis  # its sentence has the English labels
    target: Analysis
    links: tuple[Link, ...] = ()  # between the tokens of the two analyses
    similarity: float = 0.0  # how alike the two sentences are in meaning
    candidates: tuple[PredicateCandidate, ...] = ()
    problem: str | None = None  # why the pair is skipped; it then has no links and no candidates
