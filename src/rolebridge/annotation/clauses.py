"""Landing sites: the places in a sentence where a predicate or an argument can stand."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from rolebridge.annotation import Kind, Sentence, Span

# How a site is tied to its predicate. A "shared" site belongs to a neighbouring clause, a
# "relative" one heads the predicate's relative clause, and a "complement" is a copula's noun.
Tie = Literal["direct", "relative", "shared", "complement", "negation", "distant"]


@dataclass(frozen=True, slots=True)
class Site:
    index: int  # the head token
    span: Span
    head: Span
    tie: Tie = "direct"
    marker: str = ""  # its particles or adposition
    case: str = ""  # Japanese: ga, o, ni, topic (the outer of two subjects), time or oblique
    quoted: bool = False  # Japanese: a quotation in と, as against the と of "if" and of "with"
    belief: float = 1.0  # Japanese: the probability that it is an argument of this predicate at all
    path: str = ""  # the way through the tree from the predicate, as the labelers spell it
    category: str = ""  # Japanese: its part of speech or, for a noun, its kind: person, place, time...
    before_comma: bool = False  # Japanese

    @property
    def is_clause(self) -> bool:
        """Japanese: whether the phrase has a predicate of its own."""
        return self.category in ("verb", "adjective", "clause")


@dataclass(frozen=True, slots=True)
class Clause:
    index: int  # the predicate's token
    span: Span
    kind: Kind
    lemma: str
    voice: str = ""
    sites: tuple[Site, ...] = ()
    light_verb: int | None = None  # the token of する in おしゃべりをする, whose noun is the predicate
    noun: Site | None = None  # and the noun's own phrase, おしゃべりを


@dataclass(frozen=True, slots=True)
class Analysis:
    sentence: Sentence
    clauses: tuple[Clause, ...] = ()


DualRole = tuple[str, str, float]  # numbered, named, confidence


@dataclass(frozen=True, slots=True)
class FrameReading:
    """One way to understand a Japanese clause in the terms of PT."""

    frame: int | None
    probability: float
    example: str | None
    roles: dict[int, DualRole]  # by the site's head token
    cases: dict[int, str]  # and its case once voice is undone
