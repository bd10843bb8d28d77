"""The English side of a pair: labelled by our model, or by the user."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from rolebridge.annotation import Argument, Predicate, Sentence
from rolebridge.languages.english import ENGLISH
from rolebridge.languages.ud import Tree
from rolebridge.projection.recent import RecentAnalyses
from rolebridge.srl.analysis import Analysis
from rolebridge.srl.analyzer import Analyzer
from rolebridge.srl.annotator import Annotator
from rolebridge.srl.batching import where
from rolebridge.srl.settings import LabelSettings


def _marks_heads_only(given: Sentence) -> bool:
    """As CoNLL-2009 and UP 1.0 do: a tree, and one word for each argument."""
    arguments = [label for label in given.labels if isinstance(label, Argument)]
    return given.parsed and all(len(given.indices(argument.span)) == 1 for argument in arguments)


def with_heads_and_spans(analysis: Analysis) -> Analysis:
    """The user's format may mark only an argument's head, or only its span. The tree has the other."""
    sentence, heads_only = analysis.sentence, _marks_heads_only(analysis.given)
    tree = Tree(sentence)

    def whole(argument: Argument, predicate: Predicate) -> Argument:
        head, at = sentence.head_index(argument.head), sentence.head_index(predicate.span)
        if head is None or at is None:
            return argument
        if heads_only:
            return replace(argument, span=sentence.cover(*tree.extent(head, at)))
        return replace(argument, head=sentence.tokens[head].span)

    predicates = []
    for predicate in sentence.predicates:
        arguments = tuple(whole(argument, predicate) for argument in predicate.arguments)
        predicates.append(replace(predicate, arguments=arguments))
    return replace(analysis, sentence=replace(sentence, predicates=tuple(predicates)))


def problem_of_labels(english: Sentence) -> str | None:
    """Why the user's predicates cannot be projected. Each needs a word, and is known by its span."""
    spans = [predicate.span for predicate in english.predicates]
    if not all(map(english.indices, spans)):
        return "an English predicate's span holds no word"
    if len(set(spans)) < len(spans):
        return "two English predicates have the same span"
    return None


def _lacks_a_roleset(analysis: Analysis) -> bool:
    return not all(predicate.roleset for predicate in analysis.sentence.predicates)


class EnglishSide:
    def __init__(self, analyzer: Analyzer) -> None:
        self._finder = Annotator(LabelSettings(lang=ENGLISH.code), analyzer=analyzer)
        self._namer = Annotator(LabelSettings(lang=ENGLISH.code, predicates_given=True), analyzer=analyzer)
        self._analyzer = analyzer
        self._recent = RecentAnalyses(self._analyse_and_label)

    def analyse(self, labelled_by_user: bool, sentences: Sequence[Sentence]) -> list[Analysis]:
        """With our own labels, unless the user gives theirs."""
        if labelled_by_user:
            return self._analyzer.analyze(sentences)
        return self._recent(sentences)

    def _analyse_and_label(self, sentences: Sequence[Sentence]) -> list[Analysis]:
        return where(self._analyzer.analyze(sentences), lambda analysis: analysis.usable, self._label)

    def _label(self, analyses: Sequence[Analysis]) -> list[Analysis]:
        """With doubtful labels too, since the translation may bear them out."""
        labelled = []
        for analysis, clauses in zip(analyses, self._finder.propbank_layer(analyses, doubtful=True), strict=True):
            predicates = tuple(each.predicate for each in clauses)
            labelled.append(replace(analysis, sentence=replace(analysis.sentence, predicates=predicates)))
        return labelled

    def complete(self, analyses: Sequence[Analysis]) -> list[Analysis]:
        """The user's own labels, with what their format could not hold."""
        return where(list(map(with_heads_and_spans, analyses)), _lacks_a_roleset, self._with_rolesets)

    def _with_rolesets(self, analyses: Sequence[Analysis]) -> list[Analysis]:
        named = []
        for analysis, clauses in zip(analyses, self._namer.propbank_layer(analyses), strict=True):
            ours = {labelled.clause.index: labelled.predicate for labelled in clauses}
            predicates = []
            for predicate in analysis.sentence.predicates:
                index = analysis.sentence.head_index(predicate.span)
                if not predicate.roleset and index in ours:
                    predicate = replace(predicate, roleset=ours[index].roleset, confidence=ours[index].confidence)
                predicates.append(predicate)
            named.append(replace(analysis, sentence=replace(analysis.sentence, predicates=tuple(predicates))))
        return named
