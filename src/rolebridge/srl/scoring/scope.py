"""Which labels of the output and of the reference are scored."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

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
        marked_only = self.verbs_only and not isinstance(predicate, ListedPredicate)
        scored = []
        for argument in predicate.arguments:
            if argument.role and (not marked_only or is_marked(argument.role)):
                scored.append(argument)
        if len(scored) == len(predicate.arguments):
            return predicate
        return replace(predicate, arguments=tuple(scored))


class ScopeFinder:
    """The scope that fits all the sentences that it has seen."""

    def __init__(self, verbs_only: bool | None) -> None:
        self._verbs_only = verbs_only
        self._listed = False
        # A labeler that names no roleset at all, such as AllenNLP's, is still scored on its positions and arguments.
        self._names_rolesets = False
        self.scope = self._fitting()

    def _fitting(self) -> Scope:
        verbs_only = self._listed if self._verbs_only is None else self._verbs_only
        return Scope(verbs_only, needs_roleset=self._listed and self._names_rolesets)

    def see(self, reference: Sentence, output: Sentence | None) -> None:
        if not self._listed and any(isinstance(predicate, ListedPredicate) for predicate in reference.predicates):
            self._listed = True
            self.scope = self._fitting()
        if not self._names_rolesets and output and any(predicate.roleset for predicate in output.predicates):
            self._names_rolesets = True
            self.scope = self._fitting()
