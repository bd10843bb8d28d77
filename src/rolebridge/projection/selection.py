"""From a draft's candidates to labels: each English label is kept with a confidence, or dropped with a reason."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from rolebridge.annotation import Argument, Dropped, Predicate, Span
from rolebridge.projection import confidence
from rolebridge.projection.draft import Draft, Placement, PredicateCandidate
from rolebridge.projection.evidence import Evidence, argument_facts, predicate_facts
from rolebridge.projection.filters import Filter
from rolebridge.srl.labeler import DIGITS, LabelledClause

T = TypeVar("T")

WITH_ITS_PREDICATE = "its predicate was dropped"
# Tuned on the Japanese development set.
_LEAST_STRENGTH = 0.1  # of a predicate's alignment
_LEAST_ODDS = -1.1  # below this, a filter that objects to a label drops it, whatever the least confidence


@dataclass(frozen=True, slots=True)
class _Refusal:
    filter: str
    reason: str
    target: Span | None = None  # where the label would have landed

    def of(self, predicate: Predicate, argument: Argument | None = None) -> Dropped:
        dropped = Dropped(self.filter, self.reason, predicate.roleset, predicate.span, target=self.target)
        if argument:
            return replace(dropped, role=argument.role, span=argument.span)
        return dropped


_NO_PREDICATE = _Refusal("alignment", "not expressed by a predicate in the translation")
_NO_ROLESET = _Refusal("alignment", "PropBank has no roleset for the word")
_NO_ARGUMENT = _Refusal("alignment", "not expressed in the translation")
_ENGLISH_GRAMMAR = _Refusal("alignment", "a relative pronoun, continuation or light verb belongs to English grammar")


@dataclass(frozen=True, slots=True)
class _Verdict(Generic[T]):
    candidate: T
    confidence: float
    refusal: _Refusal | None


@dataclass(frozen=True, slots=True)
class Selection:
    kept: dict[int, LabelledClause]  # by the clause's token
    dropped: tuple[Dropped, ...]


def _surest_first(verdicts: Iterator[_Verdict[T]]) -> list[_Verdict[T]]:
    return sorted(verdicts, key=lambda verdict: -verdict.confidence)


def _drop_whole(predicate: Predicate, refusal: _Refusal) -> Iterator[Dropped]:
    yield refusal.of(predicate)
    for argument in predicate.arguments:
        yield _Refusal(refusal.filter, WITH_ITS_PREDICATE).of(predicate, argument)


@dataclass(frozen=True, slots=True)
class Selector:
    filters: Sequence[Filter]
    min_confidence: float

    def _veto(self, ask: Callable[[Filter], str | None]) -> _Refusal | None:
        for each in self.filters:
            if reason := ask(each):
                return _Refusal(each.name, reason)
        return None

    def _weigh(self, candidate: T, log_odds: float, ask: Callable[[Filter], Evidence]) -> _Verdict[T]:
        """If the sum is low, the filter that objects most strongly drops the label."""
        strongest, refusal = float("inf"), None
        for each in self.filters:
            evidence = ask(each)
            log_odds += evidence.log_odds
            if evidence.objection and evidence.log_odds < strongest:
                strongest, refusal = evidence.log_odds, _Refusal(each.name, evidence.objection)
        if log_odds >= _LEAST_ODDS:
            refusal = None
        return _Verdict(candidate, confidence.probability(log_odds), refusal)

    def _too_unsure(self, verdict: _Verdict[T]) -> _Refusal | None:
        if verdict.confidence < self.min_confidence:
            return _Refusal("confidence", f"below the least confidence: {verdict.confidence:.2f}")
        return None

    def _judge_predicate(self, candidate: PredicateCandidate, draft: Draft) -> _Verdict[PredicateCandidate]:
        if veto := self._veto(lambda each: each.veto_predicate(candidate, draft)):
            return _Verdict(candidate, 0.0, veto)
        log_odds = confidence.PREDICATES.log_odds(predicate_facts(candidate))
        verdict = self._weigh(candidate, log_odds, lambda each: each.weigh_predicate(candidate, draft))
        if candidate.strength < _LEAST_STRENGTH:
            return replace(verdict, refusal=_NO_PREDICATE)
        return verdict

    def _judge_argument(self, placement: Placement, predicate_confidence: float, draft: Draft) -> _Verdict[Placement]:
        log_odds = confidence.ARGUMENTS.log_odds(argument_facts(placement, predicate_confidence))
        return self._weigh(placement, log_odds, lambda each: each.weigh_argument(placement, draft))

    def _judge_arguments(self, chosen: _Verdict[PredicateCandidate], draft: Draft) -> Iterator[_Verdict[Placement]]:
        for argument in chosen.candidate.arguments:
            for landing in argument.landings:
                yield self._judge_argument(Placement(chosen.candidate, argument, landing), chosen.confidence, draft)

    def _refuse_argument(
        self, verdict: _Verdict[Placement], placed: Collection[Argument], draft: Draft
    ) -> _Refusal | None:
        refusal = verdict.refusal or self._too_unsure(verdict)
        return refusal or self._veto(lambda each: each.veto_argument(verdict.candidate, placed, draft))

    def _place_arguments(
        self, chosen: _Verdict[PredicateCandidate], draft: Draft
    ) -> tuple[list[Argument], list[Dropped]]:
        """Each English argument takes its surest site that no filter refuses."""
        placed: dict[Argument, Argument] = {}
        refused: dict[Argument, _Refusal] = {}
        for verdict in _surest_first(self._judge_arguments(chosen, draft)):
            english, site = verdict.candidate.argument.source, verdict.candidate.site
            if english in placed:
                continue
            if refusal := self._refuse_argument(verdict, placed.values(), draft):
                refused.setdefault(english, replace(refusal, target=site.span))
                continue
            sureness = round(verdict.confidence, DIGITS)
            placed[english] = Argument(
                site.span, site.head, english.role, confidence=sureness, origin="projected", source=english.span
            )
        predicate, dropped = chosen.candidate.source, []
        tried = [argument.source for argument in chosen.candidate.arguments if not argument.borrowed]
        for english in tried:
            if english not in placed:
                dropped.append(refused.get(english, _NO_ARGUMENT).of(predicate, english))
        for english in predicate.arguments:
            if english not in tried:
                dropped.append(_ENGLISH_GRAMMAR.of(predicate, english))
        return sorted(placed.values(), key=lambda argument: argument.span), dropped

    def _match_predicates(self, draft: Draft) -> tuple[dict[Span, _Verdict[PredicateCandidate]], dict[Span, _Refusal]]:
        """One English predicate to one clause, surest first. Both results are by the English predicate's span."""
        chosen: dict[Span, _Verdict[PredicateCandidate]] = {}
        refused: dict[Span, _Refusal] = {}
        taken: dict[int, str] = {}
        for verdict in _surest_first(self._judge_predicate(candidate, draft) for candidate in draft.candidates):
            span, clause, refusal = verdict.candidate.source.span, verdict.candidate.clause, verdict.refusal
            if not refusal and clause.index in taken:
                refusal = _Refusal("alignment", f"another English predicate has taken the word: {taken[clause.index]}")
            if refusal := refusal or self._too_unsure(verdict):
                refused.setdefault(span, replace(refusal, target=clause.span))
            elif span not in chosen:
                chosen[span] = verdict
                taken[clause.index] = verdict.candidate.roleset
        return chosen, refused

    def select(self, draft: Draft) -> Selection:
        kept: dict[int, LabelledClause] = {}
        dropped: list[Dropped] = []
        if veto := self._veto(lambda each: each.veto_pair(draft)):
            for english in draft.source.sentence.predicates:
                dropped += _drop_whole(english, veto)
            return Selection(kept, tuple(dropped))
        chosen, refused = self._match_predicates(draft)
        for english in draft.source.sentence.predicates:
            if english.span not in chosen:
                unmatched = _NO_PREDICATE if english.roleset else _NO_ROLESET
                dropped += _drop_whole(english, refused.get(english.span, unmatched))
                continue
            verdict = chosen[english.span]
            arguments, lost = self._place_arguments(verdict, draft)
            dropped += lost
            kept[verdict.candidate.clause.index] = _projected(verdict, arguments)
        return Selection(kept, tuple(dropped))


def _projected(verdict: _Verdict[PredicateCandidate], arguments: Sequence[Argument]) -> LabelledClause:
    clause, english = verdict.candidate.clause, verdict.candidate.source
    predicate = Predicate(
        clause.span,
        clause.kind,
        english.roleset,
        confidence=round(verdict.confidence, DIGITS),
        origin="projected",
        arguments=tuple(arguments),
        lemma=clause.lemma,
        voice=clause.voice,
        source=english.span,
    )
    return LabelledClause(clause, predicate)
