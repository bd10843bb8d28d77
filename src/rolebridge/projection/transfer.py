"""Where each English label could land, and how strongly the alignment says so."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from rolebridge.annotation import Argument, Link, Predicate, Sentence, contains
from rolebridge.annotation.clauses import Analysis, Clause, FrameReading, Site
from rolebridge.languages.ud import base
from rolebridge.projection.aligners import Alignment

_FAINT_PREDICATE, _FAINT_ARGUMENT = 0.06, 0.2
_CAUSING = ("make", "let", "have", "get", "force", "allow", "cause", "compel", "keep", "tell")
_ADJUNCTS = ("ARGM-TMP", "ARGM-LOC", "ARGM-DIS", "ARGM-ADV", "ARGM-CAU", "ARGM-PRP", "ARGM-MNR", "ARGM-NEG")


@dataclass(frozen=True, slots=True)
class Landing:
    """An English argument, and the sites that it may land on, best first."""

    source: Argument
    sites: tuple[tuple[Site, float], ...]
    borrowed: bool = False  # it belongs to the English verb above: "made" or "wants" in "wants to go"


@dataclass(frozen=True, slots=True)
class Candidate:
    """An English predicate on one target clause."""

    source: Predicate
    number: int  # of the clause
    strength: float
    landings: tuple[Landing, ...]


@dataclass(frozen=True, slots=True)
class Draft:
    """All that the models say about a pair. Filters make a record of it without running a model."""

    id: str
    source: Sentence
    target: Analysis
    alignment: Alignment
    candidates: tuple[Candidate, ...]
    readings: Sequence[Sequence[FrameReading]] = ()  # for each Japanese clause
    given: Sentence | None = None  # the target as it came, perhaps with the user's tokens or tree
    given_links: tuple[Link, ...] | None = None


def is_helper(candidate: Candidate, draft: Draft) -> bool:
    """An English auxiliary or light verb, which means nothing by itself."""
    token = draft.source.tokens[draft.source.indices(candidate.source.span)[0]]
    roleset = candidate.source.roleset or ""
    return (
        token.dep.startswith("aux")
        or roleset.endswith(".LV")
        or roleset in ("be.03", "have.01", "have.02", "do.01", "get.03")
    )


class _Transfer:
    def __init__(self, source: Sentence, target: Analysis, strength: np.ndarray) -> None:
        self.source, self.target = source, target
        # Articles, commas and particles link up too freely to show where a phrase went.
        rows, columns = (
            np.array(
                [
                    0.0
                    if t.pos == "PUNCT"
                    else 0.25
                    if base(t) in ("det", "case", "mark", "aux", "fixed", "cc")
                    else 1.0
                    for t in s.tokens
                ]
            )
            for s in (source, target.sentence)
        )
        self.strength, self.weighted = (
            strength,
            np.where(strength > 0.03, strength, 0) * np.sqrt(rows[:, None] * columns),
        )

    def predicate_strength(self, predicate: Predicate, clause: Clause) -> float:
        tokens, rows = self.target.sentence.tokens, self.source.indices(predicate.span)
        columns = self.target.sentence.indices(clause.span) + ([] if clause.light_verb is None else [clause.light_verb])
        own = float(self.strength[rows][:, columns].sum())
        endings = [
            j
            for j in range(columns[-1] + 1, min(columns[-1] + 2, len(tokens)))
            if tokens[j].lemma in ("する", "できる")
        ]
        return min(1.0, own + float(self.strength[rows][:, endings].sum()))

    def site_strength(self, rows: list[int], head: list[int], site: Site) -> float:
        columns = self.target.sentence.indices(site.span)
        table = self.strength if site.tie == "negation" else self.weighted
        shared = float(table[rows][:, columns].sum())
        if shared < 0.02:
            return 0.0
        sent, received = float(table[rows].sum()), float(table[:, columns].sum())
        headed = float(table[head][:, columns].sum()) / (float(table[head].sum()) + 0.1)
        return min(1.0, shared / 0.45) * ((shared / sent + headed) / 2) ** 0.6 * (shared / received) ** 0.4

    def landing(self, argument: Argument, siblings: Sequence[Argument], clause: Clause) -> Landing:
        negations = [site for site in clause.sites if site.tie == "negation"]
        if argument.role == "ARGM-NEG" and self.target.sentence.lang == "ja":  # an ending, which aligns poorly
            return Landing(argument, tuple((site, 0.95) for site in negations))
        parts = [argument, *(other for other in siblings if other.role == f"C-{argument.role}")]
        rows, head = [i for part in parts for i in self.source.indices(part.span)], self.source.indices(argument.head)
        scored = ((s, self.site_strength(rows, head, s)) for s in clause.sites if s.tie not in ("distant", "negation"))
        near = sorted(((site, value) for site, value in scored if value > _FAINT_ARGUMENT), key=lambda pair: -pair[1])
        return Landing(argument, tuple(near[:3]))

    def governors(self, predicate: Predicate) -> list[Predicate]:
        """The English predicates that take this one as their complement."""
        above = self.source.tokens[self.source.indices(predicate.span)[0]].head

        def takes(other: Predicate, argument: Argument) -> bool:
            under = above in self.source.indices(other.span) and contains(argument.span, predicate.span)
            return argument.role in ("ARG1", "ARG2", "ARGM-PRR", "C-ARG1") and (
                under or argument.head == predicate.span
            )

        return [
            other
            for other in self.source.predicates
            if other.kind != "noun" and any(takes(other, a) for a in other.arguments)
        ]

    def borrowed(self, predicate: Predicate, clause: Clause) -> list[Landing]:
        """One Japanese verb often renders two English ones: 食べさせる "make eat", 行きたい "want to go"."""
        landings = []
        for governor in self.governors(predicate):
            causing = "causative" in clause.voice and (governor.roleset or "").partition(".")[0] in _CAUSING
            elsewhere = any(self.predicate_strength(governor, c) > 0.3 for c in self.target.clauses if c is not clause)
            for argument in () if elsewhere else governor.arguments:
                causer = causing and argument.role == "ARG0"
                if causer or (argument.role in _ADJUNCTS and all(a.span != argument.span for a in predicate.arguments)):
                    landing = self.landing(replace(argument, role="ARGA") if causer else argument, (), clause)
                    landings += [replace(landing, borrowed=True)] if landing.sites else []
        return landings


def transfer(source: Sentence, target: Analysis, alignment: Alignment) -> tuple[Candidate, ...]:
    work, candidates = _Transfer(source, target, alignment.strength), []
    for predicate in source.predicates:
        strengths = [(work.predicate_strength(predicate, clause), n) for n, clause in enumerate(target.clauses)]
        for strength, number in sorted(strengths, reverse=True)[:2]:
            if strength > _FAINT_PREDICATE and predicate.roleset:
                clause = target.clauses[number]
                arguments = (
                    a
                    for a in predicate.arguments
                    if a.role and not a.role.startswith(("R-", "C-", "V", "ARGM-LVB", "ARGM-PRR"))
                )
                landings = [work.landing(argument, predicate.arguments, clause) for argument in arguments]
                candidates.append(
                    Candidate(predicate, number, strength, (*landings, *work.borrowed(predicate, clause)))
                )
    return tuple(candidates)
