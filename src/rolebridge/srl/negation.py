"""A negation must count once.

The network learned from translations, in which "nicht möglich" is often "impossible". So a negated word may get its
opposite's roleset beside ARGM-NEG, which reverses the meaning. The sentence without its negation shows where it has.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rolebridge.annotation import Argument, Predicate
from rolebridge.annotation.roles import NEGATION
from rolebridge.srl.analysis import Analysis
from rolebridge.srl.analyzer import Analyzer
from rolebridge.srl.labeler import Labeler, LabelledClause
from rolebridge.srl.network.lexicon import entry_of
from rolebridge.srl.rolesets import Hints, Option
from rolebridge.srl.settings import DIGITS

# A roleset is a word's own, and is not checked, if training had the two together this often, or in this share of uses.
_USUAL_COUNT, _USUAL_SHARE = 40, 0.67
_LEAST_KEPT = 0.2  # of its confidence, what a roleset keeps without the negation unless it came from there
_LEAST_OWN = 0.3  # the confidence from which the word's roleset without the negation is believed


@dataclass(frozen=True, slots=True)
class _Suspect:
    sentence: int
    clause: int
    analysis: Analysis  # with that clause alone
    negations: set[int]  # words


def _negating(predicate: Predicate) -> list[Argument]:
    return [argument for argument in predicate.arguments if argument.role == NEGATION]


def _negating_words(analysis: Analysis, predicate: Predicate) -> set[int]:
    words: set[int] = set()
    for argument in _negating(predicate):
        words.update(analysis.sentence.indices(argument.head))
    return words - set(analysis.sentence.indices(predicate.span))


def _confidence(roleset: str | None, options: Sequence[Option]) -> float:
    return next((option.confidence for option in options if option.roleset == roleset), 0.0)


def _came_from_negation(roleset: str | None, negated: Sequence[Option], affirmed: Sequence[Option]) -> bool:
    if not affirmed or affirmed[0].confidence < _LEAST_OWN:
        return False
    return _confidence(roleset, affirmed) < _LEAST_KEPT * _confidence(roleset, negated)


def _without_negation(labelled: LabelledClause) -> LabelledClause:
    arguments = tuple(argument for argument in labelled.predicate.arguments if argument.role != NEGATION)
    return replace(labelled, predicate=replace(labelled.predicate, arguments=arguments))


@dataclass(frozen=True, slots=True)
class NegationCheck:
    analyzer: Analyzer
    labeler: Labeler
    hints: Hints | None

    def _has_unusual_roleset(self, lang: str, predicate: Predicate) -> bool:
        network = self.labeler.network
        if predicate.roleset is None:
            return False
        seen = network.lexicon.seen(lang, entry_of(lang, predicate.lemma, predicate.kind))
        together = seen.get(network.inventory.roleset_ids[predicate.roleset], 0)
        return together <= min(_USUAL_COUNT, _USUAL_SHARE * sum(seen.values()))

    def _suspects(self, analyses: Sequence[Analysis], found: Sequence[Sequence[LabelledClause]]) -> Iterator[_Suspect]:
        for i, analysis in enumerate(analyses):
            for k, labelled in enumerate(found[i]):
                predicate = labelled.predicate
                if predicate.kind == "noun" or not _negating(predicate):
                    continue
                words = _negating_words(analysis, predicate)
                if words and self._has_unusual_roleset(analysis.sentence.lang, predicate):
                    yield _Suspect(i, k, replace(analysis, clauses=(labelled.clause,)), words)

    def _with_own_roleset(self, analysis: Analysis, labelled: LabelledClause, own: Option) -> LabelledClause:
        [[again]] = self.labeler.label([replace(analysis, clauses=(replace(labelled.clause, roleset=own.roleset),))])
        if not _negating(again.predicate):
            again = labelled
        predicate = replace(again.predicate, roleset=own.roleset, confidence=round(own.confidence, DIGITS))
        return LabelledClause(replace(again.clause, roleset=None), predicate)

    def checked(
        self, analyses: Sequence[Analysis], found: Sequence[Sequence[LabelledClause]]
    ) -> list[list[LabelledClause]]:
        """The labels of single sentences outside English. A roleset that was settled stays, and ARGM-NEG goes."""
        suspects, checked = list(self._suspects(analyses, found)), list(map(list, found))
        negated = [suspect.analysis for suspect in suspects]
        affirmed = self.analyzer.without_words(negated, [suspect.negations for suspect in suspects])
        options = self.labeler.options([*negated, *affirmed], self.hints)
        for suspect, [before], [after] in zip(suspects, options, options[len(suspects) :], strict=False):
            labelled = checked[suspect.sentence][suspect.clause]
            if not _came_from_negation(labelled.predicate.roleset, before, after):
                continue
            if labelled.clause.roleset:
                labelled = _without_negation(labelled)
            else:
                labelled = self._with_own_roleset(suspect.analysis, labelled, after[0])
            checked[suspect.sentence][suspect.clause] = labelled
        return checked
