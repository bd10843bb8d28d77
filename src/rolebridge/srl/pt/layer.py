"""PT's frame and roles beside a predicate's PropBank labels."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from rolebridge.annotation import Argument, Predicate, Sentence
from rolebridge.annotation.clauses import Clause, Site
from rolebridge.annotation.frames import FrameChoice
from rolebridge.resources.confidence import ConfidenceModel
from rolebridge.resources.tables import Tables
from rolebridge.resources.thesaurus import Thesaurus
from rolebridge.srl.analyzer import Analyzer
from rolebridge.srl.labeler import DIGITS, LabelledClause
from rolebridge.srl.pt.added import word_of_clause
from rolebridge.srl.pt.adverbials import with_plain_adverbials
from rolebridge.srl.pt.chooser import FrameChooser
from rolebridge.srl.pt.rules import role_facts

_SURFACE_CASES = {"ga": "ga", "topic": "ga", "o": "o", "ni": "ni"}


def _in_order(arguments: Iterable[Argument]) -> tuple[Argument, ...]:
    return tuple(sorted(arguments, key=lambda argument: argument.span))


def _with_pt_arguments(clause: Clause, predicate: Predicate, choice: FrameChoice, model: ConfidenceModel) -> Predicate:
    """An argument for each phrase that has a role in PT alone."""
    arguments = list(predicate.arguments)
    for site in clause.sites:
        role = choice.roles.get(site.index)
        if role and all(argument.head != site.head for argument in arguments):
            confidence = round(model.confidence(role_facts(role)), DIGITS)
            arguments.append(Argument(site.span, site.head, confidence=confidence, origin="predicted"))
    return replace(predicate, arguments=tuple(arguments))


def _with_roles(clause: Clause, predicate: Predicate, choice: FrameChoice) -> Predicate:
    """Without the duplicates filter, several arguments may have one head. All of them stay."""
    arguments = list(predicate.arguments)
    for site in clause.sites:
        role = choice.roles.get(site.index)
        for i, argument in enumerate(arguments):
            if argument.head == site.head:
                arguments[i] = replace(argument, case=_SURFACE_CASES.get(site.case))
                if role:
                    arguments[i] = replace(arguments[i], pt_arg=role.numbered, pt_role=role.named)
    return replace(predicate, pt_frame=choice.frame, pt_example=choice.example, arguments=_in_order(arguments))


def _native_arguments(predicate: Predicate, noun: Site, confidence: float) -> tuple[Argument, ...]:
    arguments = [replace(a, role=None, origin="predicted", source=None) for a in predicate.arguments if a.pt_arg]
    idiom = Argument(noun.span, noun.head, pt_arg="ArgM-PRX", pt_role="連語", case="o", origin="predicted")
    return _in_order([*arguments, replace(idiom, confidence=confidence)])


class PtLayer:
    def __init__(self, thesaurus: Thesaurus, tables: Tables, analyzer: Analyzer) -> None:
        self.thesaurus, self.tables = thesaurus, tables
        self.chooser = FrameChooser(thesaurus, analyzer)
        self._confidences = analyzer.resources.confidences()
        self._suggestions = lru_cache(maxsize=1 << 13)(tables.suggestions)

    def hints(self, sentence: Sentence, clause: Clause) -> dict[str, float]:
        """A verb that the labeler never saw borrows rolesets from the other verbs of its PT frames."""
        return self._suggestions(clause.lemma, tuple(sorted(word_of_clause(self.thesaurus, sentence, clause).frames)))

    def add(self, sentence: Sentence, labelled: LabelledClause, *, complete: bool) -> list[Predicate]:
        """With ``complete``, arguments that have only PT's roles are added, and so are plain adverbials.

        A light verb gives two predicates: the noun with the PropBank layer, and する with PT's.
        """
        clause = labelled.clause
        choice = self.tables.best_frame(clause, labelled.predicate.roleset)
        if choice is None:
            return [labelled.predicate]
        predicate = labelled.predicate
        if complete:
            predicate = with_plain_adverbials(clause, predicate, choice, self._confidences.plain_adverbial)
            predicate = _with_pt_arguments(clause, predicate, choice, self._confidences.pt_role)
        whole = _with_roles(clause, predicate, choice)
        if clause.light_verb is None or clause.noun is None:
            return [whole]
        noun = replace(whole, arguments=tuple(argument for argument in whole.arguments if argument.role))
        confidence = round(choice.probability, DIGITS)
        verb = replace(
            whole,
            span=sentence.tokens[clause.light_verb].span,
            roleset=None,
            confidence=confidence,
            origin="predicted",
            arguments=_native_arguments(whole, clause.noun, confidence),
            source=None,
        )
        return [noun, verb]
