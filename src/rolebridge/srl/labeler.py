"""PropBank labels from a trained network."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

import numpy as np
import torch
from torch import Tensor

from rolebridge.annotation import Argument, Predicate, Sentence, Span, overlaps
from rolebridge.annotation.clauses import Analysis, Clause
from rolebridge.annotation.roles import is_core
from rolebridge.languages.ud import Tree
from rolebridge.resources.cache import bundled
from rolebridge.srl.networks.examples import Example, token_features
from rolebridge.srl.networks.labeler import Network, Place, places
from rolebridge.srl.networks.layers import NEVER, batches

# Outside English, the network's probability is that of the very verb that one translator chose, but a
# synonym is right too. A roleset counts as right if any of this many translators would choose it.
_TRANSLATIONS = 3

Hints = Callable[[Sentence, Clause], dict[str, float]]


class Labeler(Network):
    @property
    def languages(self) -> list[str]:
        """Those that it was trained on, English last."""
        return sorted(self.config["counts"], key=lambda lang: lang == "en")

    def _probabilities(self, scores: Tensor, name: str) -> Tensor:
        return (scores / self.config["temperatures"].get(name, 1.0)).softmax(-1)

    @torch.inference_mode()
    def label(
        self,
        analyses: Sequence[Analysis],
        states: Sequence[Tensor],
        *,
        find_predicates: bool = False,
        hints: Hints | None = None,
        rolesets: Sequence[dict[int, str]] = (),
    ) -> list[tuple[Predicate, ...]]:
        """One predicate for each clause of each analysis.

        With ``find_predicates`` the network chooses the clauses, which it has learned for English
        only. ``rolesets`` fixes, for each sentence, the rolesets of some clauses, by token index.
        """
        results: list[tuple[Predicate, ...]] = [()] * len(analyses)
        for group in batches([len(rows) for rows in states], 2000):
            chosen, rows = [analyses[i] for i in group], [states[i] for i in group]
            x = self.trunk(rows, [token_features(analysis.sentence) for analysis in chosen])
            beliefs = self.is_predicate(x).softmax(-1)[..., 1].tolist() if find_predicates else None
            if beliefs:
                chosen = [_with_clauses(a.sentence, row) for a, row in zip(chosen, beliefs, strict=True)]
            examples = [Example.of(analysis) for analysis in chosen]
            if hints:
                for example in examples:
                    example.hints = [hints(example.analysis.sentence, clause) for clause in example.analysis.clauses]
            batch = places(examples)
            fixed = [rolesets[group[p.row]].get(p.clause.index) if rolesets else None for p in batch]
            for place, predicate in zip(batch, self._predicates(x, rows, batch, fixed) if batch else (), strict=True):
                belief = beliefs[place.row][place.clause.index] if beliefs else 1.0
                results[group[place.row]] += (replace(predicate, confidence=round(predicate.confidence * belief, 4)),)
        return results

    def _predicates(
        self, x: Tensor, states: Sequence[Tensor], batch: Sequence[Place], fixed: Sequence[str | None]
    ) -> list[Predicate]:
        candidates, scores = self.sense_scores(x, states, batch)
        senses: list[tuple[int | None, float]] = []
        for ids, row, roleset in zip(candidates, self._probabilities(scores, "roleset").tolist(), fixed, strict=True):
            best = max(zip(ids, row[1:], strict=False), key=lambda pair: pair[1], default=(None, row[0]))
            senses.append((self.senses.ids[roleset], 1.0) if roleset in self.senses.ids else best)
        hidden, scores = self.role_scores(x, batch, [roleset for roleset, _ in senses])
        table = self._probabilities(scores, "role")
        picks, offset = [], 0
        for place in batch:
            rows = table[offset : offset + len(place.clause.sites)]
            picks.append([(offset + k, k, role, p) for k, role, p in self._assign(rows)])
            offset += len(rows)
        english = [
            (row, place, k)
            for place, own in zip(batch, picks, strict=True)
            for row, k, _, _ in own
            if place.example.lang == "en"
        ]
        edges = {}
        if english:
            scores = self.edge_scores(
                x, hidden[[row for row, _, _ in english]], [(p, p.clause.sites[k].index) for _, p, k in english]
            )
            edges = {row: values for (row, _, _), values in zip(english, scores.numpy().copy(), strict=True)}
        predicates = []
        for place, (roleset_id, belief), own in zip(batch, senses, picks, strict=True):
            clause, arguments = place.clause, list[Argument]()
            for row, k, role, p in own:
                site, taken = clause.sites[k], [argument.span for argument in arguments]
                if any(overlaps(site.head if row in edges else site.span, span) for span in taken):
                    continue
                span = (
                    _span(place.example.analysis.sentence, site.index, edges[row], taken) if row in edges else site.span
                )
                arguments.append(Argument(span, site.head, role, confidence=round(p, 4), origin="predicted"))
            roleset = None if roleset_id is None else self.senses.rolesets[roleset_id]
            belief = belief if place.example.lang == "en" else 1 - (1 - belief) ** _TRANSLATIONS
            ordered = tuple(sorted(arguments, key=lambda argument: argument.span))
            predicates.append(
                Predicate(
                    clause.span, clause.kind, roleset, None, belief, "predicted", ordered, clause.lemma, clause.voice
                )
            )
        return predicates

    def _assign(self, table: Tensor) -> list[tuple[int, str, float]]:
        """(site, role, probability), likeliest first, with each core role used once."""
        rows = table.numpy()
        sites, roles = ((rows > 0.12) & (rows[:, :1] < 0.6)).nonzero()
        choices = sorted(zip(rows[sites, roles].tolist(), sites.tolist(), roles.tolist(), strict=True), reverse=True)
        picked: list[tuple[int, str, float]] = []
        for p, k, r in choices:
            role = self.roles[r]
            if (
                role
                and p > 0.6 * rows[k, 0]
                and not any(k == site or (role == other and is_core(role)) for site, other, _ in picked)
            ):
                picked.append((k, role, p))
        return picked


@cache
def _shipped(name: str) -> Labeler:
    return Labeler.load(bundled("models", name))


def shipped_labeler(lang: str) -> Labeler:
    """English and Japanese have a model each. One more serves every other language."""
    return _shipped(lang if lang in ("en", "ja") else "multilingual")


def _with_clauses(sentence: Sentence, beliefs: Sequence[float]) -> Analysis:
    tree = Tree(sentence)
    return Analysis(sentence, tuple(tree.clause(i) for i in range(len(sentence.tokens)) if beliefs[i] > 0.5))


def _span(sentence: Sentence, head: int, edges: np.ndarray, taken: Sequence[Span]) -> Span:
    """The best first and last token that keep clear of the arguments already placed."""
    for span in taken:
        inside = sentence.indices(span)
        edges[slice(inside[-1] + 1) if inside[0] < head else slice(inside[0], None)] = 2 * NEVER
    return sentence.cover(*edges.argmax(0).tolist())
