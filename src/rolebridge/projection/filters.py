"""From a draft to a record: each English label is kept with a confidence, or dropped with a reason."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from math import exp, log, log1p

from rolebridge.annotation import Argument, Dropped, Predicate, Span, overlaps
from rolebridge.annotation.clauses import Clause, FrameReading, Site
from rolebridge.annotation.roles import is_core
from rolebridge.projection.transfer import Candidate, Draft, Landing, is_helper
from rolebridge.resources.propbank import PropBank
from rolebridge.resources.tables import Tables

# A confidence is a sum of evidence in log-odds. Its weights, and these thresholds, were tuned on the
# Japanese development set.
LEAST_SIMILARITY = 0.6
LEAST_STRENGTH = 0.1
LEAST_ODDS = -1.1  # below this, the filter that spoke against a label drops it, whatever the least confidence
LEAST_ROLE_PROBABILITY = 0.15

Objection = tuple[str, str]  # a filter and its reason; details follow a colon


def _probability(odds: float) -> float:
    return 1 / (1 + exp(-odds))


@dataclass(frozen=True, slots=True)
class Verdict:
    candidate: Candidate
    confidence: float
    objection: Objection | None = None
    reading: FrameReading | None = None


@dataclass(frozen=True, slots=True)
class Projected:
    predicates: dict[int, Predicate]  # by clause number
    readings: dict[int, FrameReading]
    dropped: tuple[Dropped, ...]


@dataclass(frozen=True, kw_only=True)
class Filters:
    enabled: Collection[str]
    min_confidence: float
    tables: Tables
    propbank: PropBank | None = None

    def _type_objection(self, draft: Draft, candidate: Candidate, clause: Clause) -> str | None:
        if is_helper(candidate, draft):
            return "an auxiliary or a light verb has no meaning to carry over"
        kind, copular = candidate.source.kind, (candidate.source.roleset or "").startswith("be.")
        if (clause.kind == "copula" and not copular) or (kind == "copula" and clause.kind == "adjective"):
            return f"a different type of predicate: {kind} against {clause.kind}"
        complements = (
            landing.sites[0][0] for landing in candidate.landings if landing.source.role == "ARG2" and landing.sites
        )
        if kind == "copula" and clause.kind == "verb" and any(site.case == "ga" for site in complements):
            return (
                "a different type of predicate: "
                "the copula's complement is this verb's subject"
            )  # "is popular", 人気がある
        return None

    def _role_probability(
        self, landing: Landing, site: Site, roleset: str, reading: FrameReading | None
    ) -> float | None:
        if reading is None or self.propbank is None or site.tie == "negation":
            return None
        if reading.roles.get(site.index, ("",))[0] == "ArgA" and landing.source.role == "ARGA":
            return None
        return self.tables.role_probability(landing.source.role or "", roleset, reading, site.index, self.propbank)

    def _converse(self, candidate: Candidate, clause: Clause, reading: FrameReading) -> bool:
        """Whether the English agent and another party have changed places, as in "borrow" and 貸す."""
        cases = {
            landing.source.role: reading.cases.get(landing.sites[0][0].index)
            for landing in candidate.landings
            if landing.sites and landing.sites[0][1] > 0.5 and landing.sites[0][0].category == "person"
        }
        return (
            not clause.voice
            and cases.get("ARG0") in ("に", "から")
            and "が" in (cases.get("ARG1"), cases.get("ARG2"), cases.get("ARG3"))
        )

    def _lexicon_evidence(self, roleset: str, lemma: str) -> float:
        """Seeing the two together counts for them; seeing each often without the other counts against."""
        counts, seen = self.tables.lexicon.get(lemma, {}), self.tables.roleset_counts[roleset]
        expected = 0.45 * log1p(sum(counts.values())) + 0.6 * log1p(seen) - 0.22 * log1p(self.tables.pairs)
        return 1.15 * log1p(counts.get(roleset, 0)) - expected

    def _frame_evidence(self, roleset: str, lemma: str, readings: Sequence[FrameReading]) -> float:
        """Whether the other words of the word's PT frames have this meaning. PT's silence counts for nothing."""
        if not any(str(reading.frame) in self.tables.frames for reading in readings):
            return 0.0
        return 2.5 * max(self.tables.support(roleset, reading.frame, lemma) for reading in readings) - 1.3

    def _judge(self, draft: Draft, candidate: Candidate) -> Verdict:
        clause, source = draft.target.clauses[candidate.number], candidate.source
        if "predicate-type" in self.enabled and (reason := self._type_objection(draft, candidate, clause)):
            return Verdict(candidate, 0.0, ("predicate-type", reason))
        roleset, reading, objection = source.roleset or "", None, None
        odds = (
            0.2 + 2.2 * (candidate.strength - 0.5) + 3 * (source.confidence - 0.9) + 1.2 * (source.kind == clause.kind)
        )
        against: list[tuple[float, Objection]] = []
        if "lexicon" in self.enabled:
            odds += (evidence := self._lexicon_evidence(roleset, clause.lemma))
            against.append((evidence, ("lexicon", f"seldom a translation of the word: {clause.lemma}")))
        if "pt" in self.enabled and draft.readings:
            readings = draft.readings[candidate.number]
            reading = self.tables.best_reading(readings, roleset, clause.lemma)
            odds += (evidence := self._frame_evidence(roleset, clause.lemma, readings))
            against.append((evidence, ("pt", f"no PT frame of the word has this meaning: {clause.lemma}")))
            if self._converse(candidate, clause, reading):
                objection = "pt", f"the roles run the other way in the PT frame: {clause.lemma}"
        if candidate.strength < LEAST_STRENGTH:
            objection = "alignment", "not expressed by a predicate in the translation"
        elif not objection and odds < LEAST_ODDS and against and min(against)[0] < -0.5:
            objection = min(against)[1]
        return Verdict(candidate, _probability(odds), objection, reading)

    def _options(self, verdict: Verdict, landing: Landing) -> Iterator[tuple[float, Site, Objection | None]]:
        for rank, (site, strength) in enumerate(landing.sites):
            odds = (
                2
                + 4.5 * (strength - 0.85)
                + 2.5 * (landing.source.confidence - 0.95)
                + 1.2 * (verdict.confidence - 0.8)
            )
            odds -= (
                1.2 * (rank > 0) + 0.6 * landing.borrowed + 2 * (1 - site.belief) * (site.tie in ("shared", "relative"))
            )
            fit = self._role_probability(landing, site, verdict.candidate.source.roleset or "", verdict.reading)
            odds += 0 if fit is None else 1.1 * (log(fit + 0.02) + 0.7)
            if fit is not None and verdict.reading and fit < LEAST_ROLE_PROBABILITY and odds < LEAST_ODDS:
                arg, named, _ = verdict.reading.roles[site.index]
                yield _probability(odds), site, ("pt", f"the role does not fit its PT slot: {arg} {named}")
            else:
                yield _probability(odds), site, None

    def _arguments(self, verdict: Verdict, dropped: list[Dropped]) -> tuple[Argument, ...]:
        source, landings = verdict.candidate.source, verdict.candidate.landings
        options = [(k, *option) for k, landing in enumerate(landings) for option in self._options(verdict, landing)]
        placed: dict[int, Argument] = {}
        refused: dict[int, tuple[Objection, Span]] = {}
        for k, confidence, site, objection in sorted(options, key=lambda option: -option[1]):
            role = landings[k].source.role
            if not objection and confidence < self.min_confidence:
                objection = "confidence", f"below the least confidence: {confidence:.2f}"
            if not objection and "duplicates" in self.enabled:
                if any(overlaps(site.span, other.span) for other in placed.values()):
                    objection = "duplicates", "a surer label has taken the phrase"
                elif is_core(role) and any(other.role == role for other in placed.values()):
                    objection = "duplicates", "a surer phrase has taken the role"
            if objection:
                refused.setdefault(k, (objection, site.span))
            elif k not in placed:
                placed[k] = Argument(site.span, site.head, role, confidence=round(confidence, 4), origin="projected")
        for k, landing in enumerate(landings):
            if k not in placed and not landing.borrowed:
                objection, target = refused.get(k, (("alignment", "not expressed in the translation"), None))
                dropped.append(
                    Dropped(*objection, source.roleset, source.span, landing.source.role, landing.source.span, target)
                )
        carried = {(landing.source.span, landing.source.role) for landing in landings}
        for argument in (a for a in source.arguments if (a.span, a.role) not in carried):
            reason = "a relative pronoun, continuation or light verb belongs to English grammar"
            dropped.append(Dropped("alignment", reason, source.roleset, source.span, argument.role, argument.span))
        return tuple(sorted(placed.values(), key=lambda argument: argument.span))

    def apply(self, draft: Draft) -> Projected:
        unrelated = "non-translation" in self.enabled and draft.alignment.similarity < LEAST_SIMILARITY
        kept: dict[int, Verdict] = {}
        refused: dict[Span, tuple[Objection, Span | None]] = {}
        verdicts = [] if unrelated else [self._judge(draft, candidate) for candidate in draft.candidates]
        for verdict in sorted(verdicts, key=lambda verdict: -verdict.confidence):
            number, span, objection = verdict.candidate.number, verdict.candidate.source.span, verdict.objection
            if not objection and number in kept:
                objection = (
                    "alignment",
                    f"another English predicate has taken the word: {kept[number].candidate.source.roleset}",
                )
            if not objection and verdict.confidence < self.min_confidence:
                objection = "confidence", f"below the least confidence: {verdict.confidence:.2f}"
            if objection:
                refused.setdefault(span, (objection, draft.target.clauses[number].span))
            elif all(other.candidate.source.span != span for other in kept.values()):
                kept[number] = verdict
        dropped, predicates = list[Dropped](), {}
        for source in draft.source.predicates:
            if chosen := next((v for v in kept.values() if v.candidate.source.span == source.span), None):
                clause, arguments = draft.target.clauses[chosen.candidate.number], self._arguments(chosen, dropped)
                predicates[chosen.candidate.number] = Predicate(
                    clause.span,
                    clause.kind,
                    source.roleset,
                    None,
                    round(chosen.confidence, 4),
                    "projected",
                    arguments,
                    clause.lemma,
                    clause.voice,
                )
                continue
            general = (
                "alignment",
                "not expressed by a predicate in the translation"
                if source.roleset
                else "PropBank has no roleset for the word",
            )
            objection, target = refused.get(
                source.span, (("non-translation", "the sentences differ in meaning") if unrelated else general, None)
            )
            dropped.append(Dropped(*objection, source.roleset, source.span, target=target))
            whole = replace(dropped[-1], reason="its predicate was dropped", target=None)
            dropped += [replace(whole, role=argument.role, span=argument.span) for argument in source.arguments]
        return Projected(predicates, {number: v.reading for number, v in kept.items() if v.reading}, tuple(dropped))
