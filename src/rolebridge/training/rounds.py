"""One round of bootstrapping: fill the gaps, train the heads on cached states, calibrate, and score."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from torch import Tensor

from rolebridge.annotation import Sentence
from rolebridge.resources.confidence import ConfidenceModel
from rolebridge.srl.analysis import Analysis
from rolebridge.srl.batching import BATCH_SIZE, chunks
from rolebridge.srl.labeler import Labeler
from rolebridge.srl.network.heads import Words
from rolebridge.srl.network.network import Network
from rolebridge.training.assessment import assess
from rolebridge.training.batches import Batch, collate
from rolebridge.training.filling import Referee
from rolebridge.training.lessons import Lesson, LessonMaker
from rolebridge.training.loop import fit
from rolebridge.training.losses import label_loss
from rolebridge.training.projected_lessons import with_second_opinion

_FIRST_RATE, _LATER_RATE = 4e-4, 2e-4  # the heads are good already, and projected labels are noisy
_SMALL_CORPUS = 20_000  # with fewer sentences, a round takes two epochs
_CORRECTED_COPIES = 3  # in an epoch, of a sentence that a person went through
_TARGETS_AN_ENGLISH, _LEAST_ENGLISH = 5, 200  # English sentences are mixed in: one for so many of the target's
_ARGUMENT_WEIGHT = 2  # in a round's merit, beside 1 for rolesets
_SCORED_AT_A_TIME = 32  # sentences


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


@dataclass(frozen=True, slots=True)
class Example:
    analysis: Analysis  # for its states
    lesson: Lesson


def is_checked(sentence: Sentence) -> bool:
    return any(predicate.origin == "edited" for predicate in sentence.predicates)


def _count_labels(examples: Sequence[Example]) -> int:
    return sum(1 + len(each.arguments) for example in examples for each in example.lesson.propositions)


def _batch(network: Network, examples: Sequence[Example]) -> tuple[Words, Batch]:
    batch = collate([example.lesson for example in examples], network.lexicon).to(network.heads.device)
    return network.heads.padded([example.analysis.states for example in examples]), batch


@dataclass(frozen=True, kw_only=True)
class Trainer:
    train: list[Analysis]  # sentences with what their records teach
    held_out: list[Example]
    english: list[Example]
    maker: LessonMaker
    referee: Referee | None
    rolesets: ConfidenceModel
    seed: int

    def _examples(self, network: Network, number: int) -> Iterator[Example]:
        """From the second round on, the network has learned the language's words, and may give rolesets too."""
        labeler = Labeler(network, self.rolesets)
        for some in chunks(self.train, BATCH_SIZE):
            sentences = with_second_opinion(some, labeler, self.referee, rolesets=number > 1)
            for analysis, sentence in zip(some, sentences, strict=True):
                yield Example(analysis, self.maker.of_labels(sentence, counted=True))

    def _english_sample(self, targets: int, number: int) -> list[Example]:
        size = min(len(self.english), max(_LEAST_ENGLISH, targets // _TARGETS_AN_ENGLISH))
        return random.Random(self.seed + number).sample(self.english, size)

    def run(self, network: Network, number: int) -> Round:
        """Train the network's heads in place."""

        def loss(examples: Sequence[Example]) -> Tensor:
            return label_loss(network.heads, *_batch(network, examples))

        examples = list(self._examples(network, number))
        checked = [example for example in examples if is_checked(example.analysis.sentence)]
        network.heads.norm.requires_grad_(False)  # the tree head, which is not trained here, reads through it
        fit(
            network.heads,
            examples + checked * (_CORRECTED_COPIES - 1) + self._english_sample(len(examples), number),
            loss,
            lambda example: example.analysis.length,
            epochs=1 + (len(examples) < _SMALL_CORPUS),
            seed=self.seed + number,
            rate=_FIRST_RATE if number == 1 else _LATER_RATE,
        )
        figures = assess(network.heads, (_batch(network, some) for some in chunks(self.held_out, _SCORED_AT_A_TIME)))
        network.temperatures = figures.temperatures
        accuracy, f1 = round(figures.rolesets.recall, 4), round(figures.roles.f1, 4)
        return Round(number, len(examples), _count_labels(examples), accuracy, f1)
