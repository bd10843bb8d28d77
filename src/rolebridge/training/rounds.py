"""One round of bootstrapping: choose the examples, train, calibrate, and score on the held-out part."""

from __future__ import annotations

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rolebridge.annotation import Predicate
from rolebridge.srl.analysis import Analysis
from rolebridge.srl.batching import BATCH_SIZE, chunks
from rolebridge.srl.labeler import Labeler
from rolebridge.srl.networks.examples import Example, Hints, Question
from rolebridge.srl.scoring import Score
from rolebridge.training.answers import CORRECTED_WEIGHT, Referee, completeness, filled
from rolebridge.training.calibration import calibrate
from rolebridge.training.examples import count_rolesets
from rolebridge.training.loop import fit

_FIRST_SHARE = 0.7  # of the sentences, most complete first, that the first round trains on
_FIRST_RATE, _LATER_RATE = 1.5e-3, 8e-4
_FIRST_EPOCHS, _LATER_EPOCHS = 2, 1
_SMALL_CORPUS = 20_000  # with fewer sentences, a round takes one epoch more
# English sentences are mixed in: one for this many of the target's, and at least the least.
_TARGETS_AN_ENGLISH, _TARGETS_AN_ENGLISH_IF_SHARED, _LEAST_ENGLISH = 5, 3, 200
_ARGUMENT_WEIGHT = 2  # in a round's merit, beside 1 for rolesets


@dataclass(frozen=True, slots=True)
class Round:
    number: int
    sentences: int
    labels: int
    roleset_accuracy: float  # on the held-out part's own labels
    argument_f1: float

    @property
    def merit(self) -> float:
        return self.roleset_accuracy + _ARGUMENT_WEIGHT * self.argument_f1


def _is_corrected(example: Example) -> bool:
    return any(answer.weight == CORRECTED_WEIGHT for answer in example.answers)


def _with_known_rolesets(example: Example) -> Analysis:
    clauses = tuple(replace(question.clause, roleset=question.answer.roleset) for question in example.questions)
    return replace(example.analysis, clauses=clauses)


def _count_labels(examples: Sequence[Example]) -> int:
    count = 0
    for example in examples:
        for answer in example.answers:
            count += sum(map(bool, (answer.roleset, *answer.roles)))
    return count


@dataclass(frozen=True, kw_only=True)
class Trainer:
    train: list[Example]
    held_out: list[Example]
    english: list[Example]
    referee: Referee | None
    hints: Hints | None
    seed: int
    shared: bool = False  # by several languages, and by those that it has never seen

    def _predict(
        self, model: Labeler, examples: Sequence[Example], *, keep_rolesets: bool
    ) -> Iterator[tuple[Example, list[tuple[Question, Predicate]]]]:
        for batch in chunks(examples, BATCH_SIZE):
            analyses = [_with_known_rolesets(example) if keep_rolesets else example.analysis for example in batch]
            for example, clauses in zip(batch, model.label(analyses, hints=self.hints), strict=True):
                yield example, [(q, labelled.predicate) for q, labelled in zip(example.questions, clauses, strict=True)]

    def _most_complete(self) -> list[Example]:
        ranked = sorted(self.train, key=lambda example: (not _is_corrected(example), -completeness(example.answers)))
        return ranked[: max(sum(map(_is_corrected, ranked)), math.ceil(_FIRST_SHARE * len(ranked)))]

    def _with_gaps_filled(self, model: Labeler) -> list[Example]:
        examples = []
        for example, predictions in self._predict(model, self.train, keep_rolesets=True):
            if _is_corrected(example):  # what a person left unlabelled is no gap
                examples.append(example)
                continue
            questions = []
            for question, predicate in predictions:
                answer = filled(question.answer, question.clause, predicate, self.referee)
                questions.append(replace(question, answer=answer))
            examples.append(replace(example, questions=tuple(questions)))
        return examples

    def score(self, model: Labeler) -> tuple[float, float]:
        """The accuracy of rolesets, and the F1 of arguments. What has no known answer counts neither way."""
        rolesets: list[bool] = []
        right = found = wanted = 0
        for _, predictions in self._predict(model, self.held_out, keep_rolesets=False):
            for question, predicate in predictions:
                if question.answer.roleset:
                    rolesets.append(predicate.roleset == question.answer.roleset)
                predicted = {argument.head: argument.role for argument in predicate.arguments}
                for role, site in zip(question.answer.roles, question.clause.sites, strict=True):
                    if role is not None:
                        right += role == predicted.get(site.head)
                        found += site.head in predicted
                        wanted += bool(role)
        return sum(rolesets) / max(len(rolesets), 1), Score(right, found, wanted).f1

    def _english_sample(self, targets: int, number: int) -> list[Example]:
        ratio = _TARGETS_AN_ENGLISH_IF_SHARED if self.shared else _TARGETS_AN_ENGLISH
        size = min(len(self.english), max(_LEAST_ENGLISH, targets // ratio))
        return random.Random(self.seed + number).sample(self.english, size)

    def run(self, model: Labeler, number: int) -> Round:
        """Train the model in place."""
        if number == 1:
            examples, epochs, rate = self._most_complete(), _FIRST_EPOCHS, _FIRST_RATE
        else:
            examples, epochs, rate = self._with_gaps_filled(model), _LATER_EPOCHS, _LATER_RATE
        model.set_counts(model.config["counts"] | count_rolesets(self.train, model.senses.rolesets))
        fit(
            model,
            examples + self._english_sample(len(examples), number),
            model.loss,
            lambda example: example.analysis.length,
            epochs=epochs + (len(examples) < _SMALL_CORPUS),
            seed=self.seed + number,
            rate=rate,
        )
        calibrate(model, self.held_out)
        accuracy, f1 = self.score(model)
        return Round(number, len(examples), _count_labels(examples), round(accuracy, 4), round(f1, 4))
