"""Which labels of the output and of the reference are scored."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain

from rolebridge.annotation import Predicate, Sentence
from rolebridge.annotation.reference import ListedPredicate
from rolebridge.formats.labels.propositions import in_propbank_layer

# What the references that list their acceptable labels leave unmarked.
_UNSCORED = ("ARGM-NEG", "ARGM-MOD", "ARGM-LVB", "ARGM-PRR", "ARGM-ADJ", "R-", "C-")


def is_marked(role: str | None) -> bool:
    """Whether a reference that lists its acceptable labels would have an argument in this role."""
    return bool(role and not role.startswith(_UNSCORED))


def _states_kind(wanted: Predicate) -> bool:
    return isinstance(wanted, ListedPredicate) and wanted.states_kind


@dataclass(frozen=True, slots=True)
class Scope:
    verbs_only: bool
    needs_roleset: bool  # a predicate of the output that has none is passed over

    def covers(self, predicate: Predicate) -> bool:
        """Whether it is of a kind that the main measures count."""
        return predicate.kind == "verb" or not self.verbs_only

    def keeps(self, wanted: Predicate) -> bool:
        """Whether a predicate of the reference is in any measure."""
        return self.covers(wanted) or _states_kind(wanted)

    def may_match(self, found: Predicate, wanted: Predicate) -> bool:
        """Where the reference states the kind, it decides: the 表明 of a headline is its verb, whatever we call it."""
        return self.covers(found) or _states_kind(wanted)

    def found(self, output: Sentence) -> Iterator[Predicate]:
        """The output's PropBank layer, with predicates of every kind."""
        for predicate in filter(in_propbank_layer, output.predicates):
            if predicate.roleset or not self.needs_roleset:
                yield self._with_scored_roles(predicate)

    def wanted(self, reference: Sentence) -> Iterator[Predicate]:
        """The reference's PropBank layer."""
        for predicate in filter(in_propbank_layer, reference.predicates):
            if self.keeps(predicate):
                yield self._with_scored_roles(predicate)

    def _with_scored_roles(self, predicate: Predicate) -> Predicate:
        if self.verbs_only and not isinstance(predicate, ListedPredicate):
            return replace(predicate, arguments=tuple(a for a in predicate.arguments if is_marked(a.role)))
        return replace(predicate, arguments=tuple(a for a in predicate.arguments if a.role))


def _predicates(sentences: Iterable[Sentence]) -> Iterator[Predicate]:
    return chain.from_iterable(sentence.predicates for sentence in sentences)


def choose_scope(reference: Iterable[Sentence], output: Iterable[Sentence], verbs_only: bool | None) -> Scope:
    listed = any(isinstance(predicate, ListedPredicate) for predicate in _predicates(reference))
    if verbs_only is None:
        verbs_only = listed
    # A labeler that names no roleset at all, such as AllenNLP's, is still scored on its positions and arguments.
    names_rolesets = any(predicate.roleset for predicate in _predicates(output))
    return Scope(verbs_only, needs_roleset=listed and names_rolesets)
