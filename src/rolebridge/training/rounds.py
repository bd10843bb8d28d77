"""One round of bootstrapping: choose the examples, train, score on the held-out part, calibrate."""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

import torch

from rolebridge.annotation import Predicate
from rolebridge.annotation.clauses import FrameReading
from rolebridge.srl.annotator import chunks
from rolebridge.srl.encoder.cached import CachedEncoder
from rolebridge.srl.labeler import Hints, Labeler
from rolebridge.srl.networks.examples import Example
from rolebridge.srl.networks.labeler import places
from rolebridge.srl.networks.layers import IGNORE, cross_entropy
from rolebridge.training.english_examples import count_rolesets
from rolebridge.training.loop import fit
from rolebridge.training.supervision import Referee, completeness, filled

_FIRST_SHARE = 0.7  # of the sentences, most complete first, that the first round trains on


@dataclass(frozen=True, slots=True)
class Round:
    number: int
    sentences: int
    labels: int
    roleset_accuracy: float  # on the held-out part's own labels
    argument_f1: float

    @property
    def merit(self) -> float:
        return self.roleset_accuracy + 2 * self.argument_f1


@dataclass(kw_only=True)
class Trainer:
    encoder: CachedEncoder
    train: list[Example]
    held_out: list[Example]
    english: list[Example]
    readings: dict[bytes, list[FrameReading]]  # Japanese: each clause's likeliest reading, by example key
    referee: Referee | None
    hints: Hints | None
    seed: int
    shared: bool = False  # by several languages, and by those that it has never seen

    def _predict(self, model: Labeler, examples: Sequence[Example], keep_rolesets: bool) -> list[tuple[Predicate, ...]]:
        results = []
        for batch in chunks(examples, 512):
            known = [
                {c.index: a.roleset for c, a in zip(e.analysis.clauses, e.answers, strict=True) if a.roleset}
                for e in batch
            ]
            states = [self.encoder.read(example.key) for example in batch]
            results += model.label(
                [e.analysis for e in batch], states, hints=self.hints, rolesets=known if keep_rolesets else ()
            )
        return results

    def _examples(self, model: Labeler, number: int) -> list[Example]:
        if number == 1:
            ranked = sorted(self.train, key=lambda e: (-max(a.weight for a in e.answers), -completeness(e.answers)))
            corrected = sum(any(a.weight > 1 for a in e.answers) for e in ranked)
            return ranked[: max(corrected, math.ceil(_FIRST_SHARE * len(ranked)))]
        examples = []
        for example, predicted in zip(self.train, self._predict(model, self.train, True), strict=True):
            readings: Sequence[FrameReading | None] = self.readings.get(example.key) or [None] * len(predicted)
            columns = zip(example.answers, example.analysis.clauses, predicted, readings, strict=True)
            examples.append(replace(example, answers=[filled(*column, self.referee) for column in columns]))
        return examples

    def score(self, model: Labeler) -> tuple[float, float]:
        """Sites whose answer is unknown count neither way."""
        senses, right, total = [], 0, 0
        for example, predicates in zip(self.held_out, self._predict(model, self.held_out, False), strict=True):
            for answer, clause, predicate in zip(example.answers, example.analysis.clauses, predicates, strict=True):
                senses += [predicate.roleset == answer.roleset] if answer.roleset else []
                found = {argument.head: argument.role for argument in predicate.arguments}
                known = [
                    (role, found.get(site.head))
                    for role, site in zip(answer.roles, clause.sites, strict=True)
                    if role is not None
                ]
                right += sum(wanted == got for wanted, got in known)
                total += sum(bool(wanted) + bool(got) for wanted, got in known)
        return sum(senses) / max(len(senses), 1), 2 * right / max(total, 1)

    @torch.inference_mode()
    def calibrate(self, model: Labeler) -> None:
        """Temperature scaling: the softness at which the held-out labels are likeliest."""
        grid = torch.arange(0.7, 2.5, 0.05).tolist()
        losses = {"roleset": torch.zeros(len(grid)), "role": torch.zeros(len(grid))}
        for examples in chunks(self.held_out, 64):
            states = [self.encoder.read(example.key) for example in examples]
            x = model.trunk(states, [example.token_features for example in examples])
            if batch := [p for p in places(examples) if p.example.answers[p.number].roleset in model.senses.ids]:
                answers = [p.example.answers[p.number] for p in batch]
                rolesets = [model.senses.ids[answer.roleset or ""] for answer in answers]
                candidates, sense_scores = model.sense_scores(x, states, batch)
                senses = [ids.index(r) + 1 if r in ids else 0 for ids, r in zip(candidates, rolesets, strict=True)]
                roles = [
                    IGNORE if role is None else model.role_ids.get(role, IGNORE) for a in answers for role in a.roles
                ]
                for name, scores, targets in (
                    ("roleset", sense_scores, senses),
                    ("role", model.role_scores(x, batch, rolesets)[1], roles),
                ):
                    floor = scores.amax(-1, keepdim=True) - 15  # one impossible label must not decide it
                    losses[name] += torch.stack(
                        [
                            cross_entropy(scores.maximum(floor) / t, torch.tensor(targets, dtype=torch.long))
                            for t in grid
                        ]
                    )
        model.config["temperatures"] = {name: round(grid[int(loss.argmin())], 2) for name, loss in losses.items()}

    def run(self, model: Labeler, number: int) -> Round:
        """Train the model in place."""
        examples = self._examples(model, number)
        english = random.Random(self.seed + number).sample(
            self.english, min(len(self.english), max(200, len(examples) // (3 if self.shared else 5)))
        )
        model.set_counts(model.config["counts"] | count_rolesets(self.train, model.senses.rolesets))
        fit(
            model,
            examples + english,
            lambda batch: model.loss(batch, [self.encoder.read(example.key) for example in batch]),
            lambda example: len(example.token_features),
            epochs=(2 if number == 1 else 1) + (len(examples) < 20_000),
            seed=self.seed + number,
            rate=1.5e-3 if number == 1 else 8e-4,
        )
        self.calibrate(model)
        labels = sum(bool(label) for e in examples for answer in e.answers for label in (answer.roleset, *answer.roles))
        return Round(number, len(examples), labels, *(round(value, 4) for value in self.score(model)))
