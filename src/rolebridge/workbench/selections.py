"""Which of a run's records to list: by a roleset, a reason for dropping, an outcome or a query."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from rolebridge.annotation import Argument, Predicate, Record, Sentence
from rolebridge.resources.propbank import MODIFIERS
from rolebridge.resources.pt_roles import ADJUNCTS, NAMED, NUMBERED
from rolebridge.runs.summary import drop_reason
from rolebridge.workbench.query import Query, role_matches
from rolebridge.workbench.search import Search
from rolebridge.workbench.words import japanese_forms, particle_of

_KNOWN_ROLES = (
    *NAMED,
    *NUMBERED,
    *ADJUNCTS,
    *MODIFIERS,
    "ARG0",
    "ARG1",
    "ARG2",
    "ARG3",
    "ARG4",
    "ARG5",
    "ARG6",
    "ARGA",
)


@dataclass(frozen=True, slots=True)
class Selection:
    """A test of a record, with texts that it must hold: one from each group. Only such lines are parsed."""

    test: Callable[[Record], bool]
    needles: Sequence[Sequence[str]] = ()
    shown: Callable[[Record], Record] | None = None  # cuts a record down to what matched


def by_roleset(roleset: str) -> Selection:
    return Selection(lambda record: any(p.roleset == roleset for p in record.target.predicates), [[roleset]])


def by_reason(reason: str) -> Selection:
    """``reason`` is as the summary counts it: the filter's name, a colon and the cause."""
    _, _, cause = reason.partition(": ")
    return Selection(lambda record: reason in map(drop_reason, record.dropped), [[cause]])


def by_outcome(outcome: str) -> Selection:
    """Records with a label that was "kept", or with one that was "dropped"."""
    if outcome == "kept":
        return Selection(lambda record: bool(record.target.predicates))
    return Selection(lambda record: bool(record.dropped))


class _Matcher:
    def __init__(self, query: Query, search: Search) -> None:
        self.query = query
        self.lemmas: list[str] = []  # empty for any
        self.rolesets: list[str] = []
        word, english = query.words()
        if word:
            self.lemmas = [*japanese_forms(word), *{entry.headword for entry in search.japanese(word)}]
        if english:
            self.rolesets = [english, *(roleset.id for roleset in search.english(english))]

    def _fits_argument(self, sentence: Sentence, argument: Argument) -> bool:
        labels = argument.role, argument.pt_arg, argument.pt_role, MODIFIERS.get(argument.role or "")
        if not role_matches(self.query.role, *labels):
            return False
        particle = self.query.particle.strip()
        return not particle or particle_of(sentence, argument) in (particle, f"{particle}は", f"{particle}も")

    def _fits(self, sentence: Sentence, predicate: Predicate) -> bool:
        if self.lemmas and predicate.lemma not in self.lemmas:
            return False
        if self.rolesets and predicate.roleset not in self.rolesets:
            return False
        if self.query.frame not in (None, predicate.pt_frame):
            return False
        if not self.query.asks_for_argument:
            return True
        return any(self._fits_argument(sentence, argument) for argument in predicate.arguments)

    def predicates(self, record: Record) -> tuple[Predicate, ...]:
        return tuple(p for p in record.target.predicates if self._fits(record.target, p))

    def shown(self, record: Record) -> Record:
        target = replace(record.target, predicates=self.predicates(record))
        return replace(record, target=target, source=None, dropped=())

    def needles(self) -> list[list[str]]:
        needles = list(filter(None, (self.lemmas, self.rolesets)))
        if role := self.query.role.strip():
            unqualified = role.partition("(")[0]  # "theme (person)" is a kind of 対象
            spellings = [known for known in _KNOWN_ROLES if role_matches(unqualified, known, MODIFIERS.get(known))]
            needles.append([role, *spellings])
        if self.query.frame:
            needles.append([f": {self.query.frame}", f":{self.query.frame}"])
        return needles


def by_query(query: Query, search: Search) -> Selection:
    matcher = _Matcher(query, search)
    return Selection(lambda record: bool(matcher.predicates(record)), matcher.needles(), matcher.shown)
