"""What a record says of each site of a clause, and how a labeler fills the gaps."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rolebridge.annotation import Argument, Predicate, Record, Span, contains, overlaps
from rolebridge.annotation.clauses import Clause, Site
from rolebridge.annotation.roles import CHOICE
from rolebridge.srl.analysis import Analysis
from rolebridge.srl.networks.examples import NO_ROLE, Answer
from rolebridge.srl.pt.correspondence import LEAST_FIT, Correspondence

CORRECTED_WEIGHT = 3.0
_SURE_ROLESET, _SURE_ROLE = 0.6, 0.85  # the probabilities above which the labeler's own label fills a gap
_UNLIKELY_SHARED = 0.1  # the case model's belief below which another clause's phrase is no argument


def _vouched_for(label: Predicate | Argument, record: Record) -> bool:
    return record.corrected or label.origin != "predicted"


def _linked_spans(record: Record, span: Span) -> list[Span]:
    """The English words that are linked to a stretch of the target."""
    if record.source is None:
        return []
    own = record.target.indices(span)
    return [record.source.tokens[i].span for i, j in record.alignment if j in own]


def _english_predicate(record: Record, predicate: Predicate) -> Predicate | None:
    if record.source is None:
        return None
    if predicate.source:
        return next((english for english in record.source.predicates if english.span == predicate.source), None)
    # Records of version 1 do not name it. It is the one with this roleset that was kept, and is linked if any is.
    lost = {dropped.predicate for dropped in record.dropped if dropped.role is None}
    kept = [p for p in record.source.predicates if p.roleset == predicate.roleset and p.span not in lost]
    linked = _linked_spans(record, predicate.span)
    return max(kept, key=lambda english: english.span in linked, default=None)


def _is_negative(record: Record, analysis: Analysis, english: Predicate | None, site: Site) -> bool:
    """Whether the English shows that an unlabelled site is no argument."""
    if site.tie == "negation" or (site.tie == "direct" and analysis.language.is_own_phrase(analysis.sentence, site)):
        return False
    linked = _linked_spans(record, site.head)
    if english is None or not linked:
        return site.tie == "distant" or (site.tie == "shared" and site.belief < _UNLIKELY_SHARED)
    extents = [english.span]
    for argument in english.arguments:
        extents.append(argument.span if site.tie in ("direct", "complement") else argument.head)
    return not any(contains(extent, span) for extent in extents for span in linked)


def _first_choice(label: str | None) -> str:
    return (label or "").partition(CHOICE)[0]


def _roles(sites: Sequence[Site], arguments: Sequence[Argument]) -> list[str | None]:
    """An argument goes to the site that fits it best. The other sites inside it are no arguments."""
    roles: list[str | None] = [None] * len(sites)
    for argument in sorted(arguments, key=lambda argument: argument.confidence):
        fitting = []
        for k, site in enumerate(sites):
            if not overlaps(site.head, argument.span):
                continue
            roles[k] = roles[k] or NO_ROLE
            if overlaps(site.span, argument.head):
                fitting.append((overlaps(site.head, argument.head), site.span == argument.span, k))
        if fitting:
            roles[max(fitting)[-1]] = _first_choice(argument.role)
    return roles


def answer(record: Record, analysis: Analysis, clause: Clause) -> Answer:
    """What the record says of one clause of its target's analysis."""
    usable = (p for p in record.target.predicates if p.roleset and _vouched_for(p, record))
    predicate = next((p for p in usable if overlaps(p.span, clause.span)), None)
    if predicate is None:
        return Answer(None, [None] * len(clause.sites))
    roleset = _first_choice(predicate.roleset)
    roles = _roles(clause.sites, [a for a in predicate.arguments if a.role and _vouched_for(a, record)])
    if record.corrected or predicate.origin == "edited":
        return Answer(roleset, [role or NO_ROLE for role in roles], weight=CORRECTED_WEIGHT)
    english = _english_predicate(record, predicate)
    for k, site in enumerate(clause.sites):
        if roles[k] is None and _is_negative(record, analysis, english, site):
            roles[k] = NO_ROLE
    return Answer(roleset, roles)


def completeness(answers: Sequence[Answer]) -> float:
    """The share of a sentence's predicates and sites that have an answer."""
    values: list[str | None] = []
    for known in answers:
        values += [known.roleset, *known.roles]
    return 1 - values.count(None) / len(values) if values else 0.0


@dataclass(frozen=True, slots=True)
class Referee:
    """PT's opinion of a label that the labeler proposes, by the clause's likeliest frame. Silence is consent."""

    correspondence: Correspondence

    def allows_roleset(self, roleset: str, clause: Clause) -> bool:
        counts = self.correspondence.tables.rolesets_of(clause.frames[0].frame)
        return not counts or roleset in counts

    def allows_role(self, role: str, roleset: str, clause: Clause, site: Site) -> bool:
        fit = self.correspondence.fit(role, roleset, clause.frames[0], site)
        return fit is None or fit > LEAST_FIT


def filled(known: Answer, clause: Clause, predicted: Predicate, referee: Referee | None) -> Answer:
    """An answer with its gaps filled where the labeler is confident and PT agrees."""
    roleset = known.roleset or predicted.roleset
    if roleset is None:
        return known
    if known.roleset is None:
        vetoed = referee is not None and not referee.allows_roleset(roleset, clause)
        if vetoed or predicted.confidence < _SURE_ROLESET:
            return known
    roles = list(known.roles)
    proposed = {argument.head: argument.role for argument in predicted.arguments if argument.confidence > _SURE_ROLE}
    for k, site in enumerate(clause.sites):
        role = proposed.get(site.head)
        if not role or roles[k] is not None or (role in roles and not role.startswith("ARGM")):
            continue
        if referee is None or referee.allows_role(role, roleset, clause, site):
            roles[k] = role
    return replace(known, roleset=roleset, roles=roles, counted=known.roleset is not None)
