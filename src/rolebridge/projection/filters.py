"""From a draft to a record: each English label is kept with a confidence, or dropped with a reason."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from rolebridge.annotation import Argument, Dropped, Predicate, Span, overlaps
from rolebridge.formats.roles import is_core
from rolebridge.languages.clauses import Clause, FrameReading, Site
from rolebridge.projection.transfer import Candidate, Draft, Landing, is_helper
from rolebridge.resources.propbank import PropBank
from rolebridge.resources.tables import Tables

# The thresholds and exponents were tuned on the Japanese development set.
LEAST_SIMILARITY = 0.6
LEAST_STRENGTH = 0.1
LEAST_LEXICON_SHARE = 0.06
LEAST_FRAME_SHARE = 0.02
LEAST_ROLE_PROBABILITY = 0.06

Objection = tuple[str, str]  # a filter and its reason; details follow a colon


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
            if landing.sites and landing.sites[0][1] > 0.5 and landing.sites[0][0].cues[1] == "person"
        }
        return (
            not clause.voice
            and cases.get("ARG0") in ("に", "から")
            and "が" in (cases.get("ARG1"), cases.get("ARG2"), cases.get("ARG3"))
        )

    def _judge(self, draft: Draft, candidate: Candidate) -> Verdict:
        clause, roleset = draft.target.clauses[candidate.number], candidate.source.roleset or ""
        if "predicate-type" in self.enabled and (reason := self._type_objection(draft, candidate, clause)):
            return Verdict(candidate, 0.0, ("predicate-type", reason))
        # What the alignment alone says, and then what PT adds, is the prior for the lexicon's counts.
        belief, reading, objection = candidate.strength**0.5, None, None
        counts = self.tables.lexicon.get(clause.lemma, {})
        if "pt" in self.enabled and draft.readings:
            readings = draft.readings[candidate.number]
            shares = [self.tables.frame_share(roleset, r.frame) for r in readings]
            reading = self.tables.best_reading(readings, roleset, clause.lemma)
            known = [share for share in shares if share is not None]
            if known and len(known) == len(shares):
                belief *= 0.55 + 0.45 * min(1.0, 3 * max(known))
                informed = all(sum(self.tables.frames[str(r.frame)].values()) > 20 for r in readings)
                if informed and max(known) < LEAST_FRAME_SHARE and candidate.strength < 0.5:
                    objection = "pt", f"no PT frame of the word has this meaning: {clause.lemma}"
            if self._converse(candidate, clause, reading):
                objection = "pt", f"the roles run the other way in the PT frame: {clause.lemma}"
        if "lexicon" in self.enabled and counts:
            most = max(counts.values())
            share = (counts.get(roleset, 0) + 2 * belief**2) / (most + 2)
            belief = belief**0.5 * share**0.4
            if share < LEAST_LEXICON_SHARE:
                objection = "lexicon", f"seldom a translation of the word: {clause.lemma}"
        if candidate.strength < LEAST_STRENGTH and not objection:
            objection = "alignment", "not expressed by a predicate in the translation"
        return Verdict(candidate, belief * candidate.source.confidence**0.5, objection, reading)

    def _options(self, verdict: Verdict, landing: Landing) -> Iterator[tuple[float, Site, Objection | None]]:
        for site, strength in landing.sites:
            confidence = strength**0.7 * landing.source.confidence**0.5 * verdict.confidence**0.4
            confidence *= (0.75 + 0.25 * site.belief if site.tie == "shared" else 1) * (0.85 if landing.borrowed else 1)
            fit = self._role_probability(landing, site, verdict.candidate.source.roleset or "", verdict.reading)
            if fit is not None and verdict.reading and fit < LEAST_ROLE_PROBABILITY:
                arg, named, _ = verdict.reading.roles[site.index]
                yield 0.0, site, ("pt", f"the role does not fit its PT slot: {arg} {named}")
            else:
                yield confidence * (1 if fit is None else min(1.0, 0.1 + fit / 0.7) ** 0.6), site, None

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
