"""What a projected record teaches. Projection leaves labels out, so a missing label is unknown, not negative."""

from __future__ import annotations

from dataclasses import dataclass, replace

from rolebridge.annotation import Predicate, Record, Sentence, contains, overlaps
from rolebridge.annotation.clauses import Analysis, Clause, FrameReading, Site
from rolebridge.languages.ud import base
from rolebridge.resources.propbank import PropBank
from rolebridge.resources.tables import Tables
from rolebridge.srl.networks.examples import NO_ROLE, Answer

CORRECTED_WEIGHT = 3.0
_SURE_ROLESET, _SURE_ROLE = 0.936, 0.85


def is_corrected(record: Record) -> bool:
    """Someone has gone through the sentence, so what it leaves unlabelled is negative."""
    return bool(record.target.predicates) and all(p.origin in ("edited", "given") for p in record.target.predicates)


def teaches(record: Record) -> bool:
    return record.status == "ok" and any(p.roleset and p.origin != "predicted" for p in record.target.predicates)


def _source_of(record: Record, predicate: Predicate) -> Predicate | None:
    lost = {dropped.predicate for dropped in record.dropped if dropped.role is None}
    if record.source is None:
        return None
    own = record.target.indices(predicate.span)
    linked = [record.source.tokens[i].span for i, j in record.alignment if j in own]
    same = [p for p in record.source.predicates if p.roleset == predicate.roleset and p.span not in lost]
    return max(same, key=lambda p: p.span in linked, default=None)


def _is_own_phrase(sentence: Sentence, site: Site) -> bool:
    """A verb's own noun phrases and adverbs are its arguments, whatever the English does."""
    if sentence.lang == "ja":
        return site.category not in ("verb", "clause", "adjective")
    token = sentence.tokens[site.index]
    # A pronoun may be a reflexive or a relative one, which projection leaves unlabelled on purpose.
    return base(token) in ("nsubj", "obj", "iobj", "obl", "advmod") and token.pos != "PRON"


def _is_negative(record: Record, sentence: Sentence, source: Predicate | None, site: Site) -> bool:
    """Whether the English shows that an unlabelled site is no argument."""
    if site.tie == "negation" or (site.tie == "direct" and _is_own_phrase(sentence, site)):
        return False
    own = record.target.indices(site.head)
    linked = [record.source.tokens[i].span for i, j in record.alignment if j in own] if record.source else []
    if source is None or not linked:
        return site.tie == "distant" or (site.tie == "shared" and site.belief < 0.1)
    extents = [a.span if site.tie in ("direct", "complement") else a.head for a in source.arguments]
    return not any(contains(extent, span) for extent in (*extents, source.span) for span in linked)


def _answer(record: Record, sentence: Sentence, clause: Clause) -> Answer:
    usable = (p for p in record.target.predicates if p.roleset and p.origin != "predicted")
    predicate = next((p for p in usable if overlaps(p.span, clause.span)), None)
    if predicate is None:
        return Answer(None, [None] * len(clause.sites))
    corrected = predicate.origin != "projected"
    arguments = sorted(
        (a for a in predicate.arguments if a.role and a.origin != "predicted"), key=lambda a: a.confidence
    )
    roles: list[str | None] = [None] * len(clause.sites)
    for argument in arguments:
        inside = [k for k, site in enumerate(clause.sites) if overlaps(site.head, argument.span)]
        for k in inside:
            roles[k] = roles[k] or NO_ROLE
        if fitting := [k for k in inside if overlaps(clause.sites[k].span, argument.head)]:
            _, _, best = max(
                (overlaps(clause.sites[k].head, argument.head), clause.sites[k].span == argument.span, k)
                for k in fitting
            )
            roles[best] = (argument.role or "").partition("|")[0]
    source = None if corrected else _source_of(record, predicate)
    for k, site in enumerate(clause.sites):
        if roles[k] is None and (corrected or _is_negative(record, sentence, source, site)):
            roles[k] = NO_ROLE
    return Answer((predicate.roleset or "").partition("|")[0], roles, weight=CORRECTED_WEIGHT if corrected else 1.0)


def answers(record: Record, analysis: Analysis) -> list[Answer]:
    return [_answer(record, analysis.sentence, clause) for clause in analysis.clauses]


def completeness(known: list[Answer]) -> float:
    """The share of a sentence's predicates and sites that have an answer."""
    values = [value for answer in known for value in (answer.roleset, *answer.roles)]
    return sum(value is not None for value in values) / max(len(values), 1)


@dataclass(frozen=True, slots=True)
class Referee:
    """PT's opinion of a label that the labeler proposes. Silence is consent."""

    tables: Tables
    propbank: PropBank

    def allows_roleset(self, roleset: str, reading: FrameReading) -> bool:
        return self.tables.frame_share(roleset, reading.frame) != 0

    def allows_role(self, role: str, roleset: str, reading: FrameReading, site: Site) -> bool:
        fit = self.tables.role_probability(role, roleset, reading, site.index, self.propbank)
        return fit is None or fit > 0.15


def filled(
    answer: Answer, clause: Clause, predicted: Predicate, reading: FrameReading | None, referee: Referee | None
) -> Answer:
    """An answer with its gaps filled where the labeler is confident and PT agrees."""
    roleset = answer.roleset or predicted.roleset
    vetoed = referee and reading and roleset and not referee.allows_roleset(roleset, reading)
    if roleset is None or (answer.roleset is None and (predicted.confidence < _SURE_ROLESET or vetoed)):
        return answer
    roles, proposed = list(answer.roles), {a.head: a.role for a in predicted.arguments if a.confidence > _SURE_ROLE}
    for k, site in enumerate(clause.sites):
        role = proposed.get(site.head)
        if role and roles[k] is None and (role.startswith("ARGM") or role not in roles):
            roles[k] = role if not (referee and reading) or referee.allows_role(role, roleset, reading, site) else None
    return replace(answer, roleset=roleset, roles=roles, counted=answer.roleset is not None)
