"""PropBank labels from a trained network."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np
import torch
from torch import Tensor

from rolebridge.annotation import Argument, Predicate, overlaps
from rolebridge.annotation.clauses import Clause, Site
from rolebridge.languages.registry import language
from rolebridge.srl.analysis import Analysis
from rolebridge.srl.batching import by_length
from rolebridge.srl.decoding.roles import Pick, assign_roles, best_span, corrected
from rolebridge.srl.networks.examples import Example, Hints, Place, places
from rolebridge.srl.networks.labeler import LabelerNetwork

_LEAST_PREDICATE = 0.5  # the probability above which an English word is a predicate
_LEAST_EVENT = 0.5  # the same for a tentative noun. The network learned this of English nouns alone, and it transfers
_LEAST_DOUBTFUL = 0.03  # and the same for an English word where doubtful labels are wanted
_MERE_MODIFIERS = ("ARGM-ADJ", "ARGM-NEG")  # any noun can have these: "no *serious* case"
_PHRASAL_ODDS = 6  # how much likelier a roleset is where the tree shows its particle
DIGITS = 4  # of a confidence


@dataclass(frozen=True, slots=True)
class LabelledClause:
    clause: Clause
    predicate: Predicate


@dataclass(slots=True)
class _Decision:
    """What has been decided of one clause so far."""

    place: Place
    roleset: str | None
    probability: float
    picks: list[Pick] = field(default_factory=list)
    first_row: int = 0  # of its sites, among those of the batch
    edges: dict[int, np.ndarray] = field(default_factory=dict)  # English: for a picked site, its span's scores

    def site(self, pick: Pick) -> Site:
        return self.place.clause.sites[pick.site]

    def arguments(self) -> tuple[Argument, ...]:
        """A likelier argument keeps its place."""
        arguments: list[Argument] = []
        for pick in self.picks:
            site, taken = self.site(pick), [argument.span for argument in arguments]
            needed = site.head if self.place.english else site.span
            if any(overlaps(needed, span) for span in taken):
                continue
            span = site.span
            if self.place.english:
                span = best_span(self.place.analysis.sentence, site.index, self.edges[pick.site], taken)
            confidence = round(pick.probability, DIGITS)
            arguments.append(Argument(span, site.head, pick.role, confidence=confidence, origin="predicted"))
        return tuple(sorted(arguments, key=lambda argument: argument.span))

    def labelled(self, is_predicate: float) -> LabelledClause:
        clause = self.place.clause
        predicate = Predicate(
            clause.span,
            clause.kind,
            self.roleset,
            confidence=round(self.probability * is_predicate, DIGITS),
            origin="predicted",
            arguments=self.arguments(),
            lemma=clause.lemma,
            voice=clause.voice,
        )
        return LabelledClause(clause, predicate)


class Labeler(LabelerNetwork):
    @property
    def languages(self) -> list[str]:
        """Those that it was trained on, English last."""
        return sorted(self.config["counts"], key=lambda lang: language(lang).is_source)

    @torch.inference_mode()
    def label(
        self,
        analyses: Sequence[Analysis],
        *,
        find_predicates: bool = False,
        hints: Hints | None = None,
        doubtful: bool = False,
    ) -> list[list[LabelledClause]]:
        """Each analysis's clauses with their labels. A clause's own ``roleset`` is kept.

        With ``find_predicates`` the network chooses the clauses, which it has learned for English only.
        A tentative clause is left out unless the network takes it for an event, and finds it an argument.
        ``doubtful`` adds labels that are more likely wrong than right. Each confidence is the network's probability.
        """
        label = partial(self._label_batch, find_predicates=find_predicates, hints=hints, doubtful=doubtful)
        return by_length(analyses, lambda analysis: analysis.length, label)

    def _label_batch(
        self, analyses: Sequence[Analysis], *, find_predicates: bool, hints: Hints | None, doubtful: bool
    ) -> list[list[LabelledClause]]:
        x = self.words([Example.of(replace(analysis, clauses=())) for analysis in analyses])
        is_predicate = self.is_predicate(x).softmax(-1)[..., 1].numpy()
        choose: Callable[[Analysis, np.ndarray], Analysis] = _with_likely_events
        if find_predicates:
            choose = partial(_with_predicates, least=_LEAST_DOUBTFUL if doubtful else _LEAST_PREDICATE)
        examples = [Example.of(analysis, hints=hints) for analysis in map(choose, analyses, is_predicate)]
        results: list[list[LabelledClause]] = [[] for _ in analyses]
        if batch := places(examples):
            decisions = self._choose_rolesets(x, batch)
            self._score_edges(x, self._choose_roles(x, decisions, doubtful), decisions)
            for decision in decisions:
                place, belief = decision.place, 1.0
                if find_predicates or _is_open(place.clause):
                    belief = float(is_predicate[place.row, place.clause.index])
                results[place.row].append(decision.labelled(belief))
        return list(map(_without_idle_clauses, results))

    def _probabilities(self, scores: Tensor, name: str) -> Tensor:
        return (scores / self.config["temperatures"].get(name, 1.0)).softmax(-1)

    def _choose_rolesets(self, x: Tensor, batch: Sequence[Place]) -> list[_Decision]:
        candidates, scores = self.sense_scores(x, batch)
        decisions = []
        for place, ids, row in zip(batch, candidates, self._probabilities(scores, "roleset").tolist(), strict=True):
            none, probabilities = row[0], row[1 : len(ids) + 1]
            if place.clause.roleset in self.senses.ids:
                decisions.append(_Decision(place, place.clause.roleset, 1.0))
            elif ids:
                if place.english:
                    probabilities = self._given_particle(place, ids, probabilities)
                best = probabilities.index(max(probabilities))
                decisions.append(_Decision(place, self.senses.rolesets[ids[best]], probabilities[best]))
            else:
                decisions.append(_Decision(place, None, none))
        return decisions

    def _given_particle(self, place: Place, ids: Sequence[int], probabilities: list[float]) -> list[float]:
        """The network sees little of the tree, and prefers the plain verb's commoner rolesets to a phrasal one."""
        phrasal = self.senses.phrasal(place.analysis.sentence, place.clause)
        weights = np.array([_PHRASAL_ODDS if roleset in phrasal else 1 for roleset in ids]) * probabilities
        if not phrasal or not weights.any():
            return probabilities
        return (weights / weights.sum() * sum(probabilities)).tolist()

    def _choose_roles(self, x: Tensor, decisions: Sequence[_Decision], doubtful: bool) -> Tensor:
        """Returns the sites' hidden vectors."""
        hidden, scores = self.role_scores(x, [d.place for d in decisions], [d.roleset for d in decisions])
        table, row = self._probabilities(scores, "role").numpy(), 0
        for decision in decisions:
            decision.first_row = row
            place = decision.place
            row += len(place.clause.sites)
            own = corrected(table[decision.first_row : row], self.roles, place.clause, english=place.english)
            decision.picks = assign_roles(own, self.roles, doubtful=doubtful)
        return hidden

    def _score_edges(self, x: Tensor, hidden: Tensor, decisions: Sequence[_Decision]) -> None:
        """English spans are learned. Elsewhere a span is the phrase that the tree gives."""
        picked = [(decision, pick) for decision in decisions if decision.place.english for pick in decision.picks]
        if not picked:
            return
        rows, arguments = [], []
        for decision, pick in picked:
            rows.append(decision.first_row + pick.site)
            arguments.append((decision.place, decision.site(pick).index))
        for (decision, pick), scores in zip(picked, self.edge_scores(x, hidden[rows], arguments).numpy(), strict=True):
            decision.edges[pick.site] = scores


def _with_predicates(analysis: Analysis, is_predicate: np.ndarray, least: float) -> Analysis:
    indices = np.flatnonzero(is_predicate[: analysis.length] > least).tolist()
    return replace(analysis, clauses=analysis.language.find_clauses(analysis.sentence, indices))


def _is_open(clause: Clause) -> bool:
    """Whether it is for the labeler to say that the clause has a predicate at all."""
    return clause.tentative and clause.roleset is None


def _with_likely_events(analysis: Analysis, is_predicate: np.ndarray) -> Analysis:
    clauses = []
    for clause in analysis.clauses:
        if not _is_open(clause) or (clause.sites and is_predicate[clause.index] > _LEAST_EVENT):
            clauses.append(clause)
    return replace(analysis, clauses=tuple(clauses))


def _has_own_argument(predicate: Predicate) -> bool:
    return any(argument.role not in _MERE_MODIFIERS for argument in predicate.arguments)


def _without_idle_clauses(labelled: Sequence[LabelledClause]) -> list[LabelledClause]:
    """Without the tentative nouns that got no argument, and the verbs that only support an event noun."""
    kept = [item for item in labelled if _has_own_argument(item.predicate) or not _is_open(item.clause)]
    supporting = {item.clause.support_verb for item in kept}
    return [item for item in kept if item.clause.index not in supporting or item.clause.roleset]
