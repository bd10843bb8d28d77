"""A sentence as a labeler sees it: its features and, for training, the answers that are known."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from rolebridge.annotation import Sentence
from rolebridge.annotation.clauses import Clause
from rolebridge.srl.analysis import Analysis
from rolebridge.srl.networks.features import OTHER_LANGUAGE, feature_language, site_features, token_features

NO_ROLE = ""

Hints = Callable[[Sentence, Clause], dict[str, float]]  # rolesets to consider for a clause, with their shares


@dataclass(slots=True)
class Answer:
    """What is known of one clause. A role of None is unknown, which is not the same as NO_ROLE."""

    roleset: str | None = None
    roles: list[str | None] = field(default_factory=list)  # for each site
    extents: dict[int, tuple[int, int]] = field(default_factory=dict)  # English: site -> first and last token
    weight: float = 1.0
    counted: bool = True  # false for a roleset that the labeler gave itself, which its lexicon leaves out


@dataclass(frozen=True, slots=True)
class Question:
    """One clause, as it is put to the network."""

    clause: Clause
    features: np.ndarray  # a row for each site
    hints: dict[str, float]
    answer: Answer


@dataclass(frozen=True, slots=True)
class Example:
    analysis: Analysis
    features: np.ndarray  # a row for each token
    questions: tuple[Question, ...]

    @classmethod
    def of(
        cls,
        analysis: Analysis,
        *,
        hints: Hints | None = None,
        answer: Callable[[Clause], Answer] = lambda clause: Answer(),
        anonymous: bool = False,
    ) -> Example:
        """An ``anonymous`` example hides its language, to train the features that unknown languages use."""
        sentence = analysis.sentence
        rules = OTHER_LANGUAGE if anonymous else feature_language(sentence)
        questions = []
        for clause in analysis.clauses:
            suggested = hints(sentence, clause) if hints else {}
            questions.append(Question(clause, site_features(sentence, clause, rules), suggested, answer(clause)))
        return cls(analysis, token_features(sentence, rules), tuple(questions))

    @property
    def answers(self) -> list[Answer]:
        return [question.answer for question in self.questions]


@dataclass(frozen=True, slots=True)
class Place:
    """A clause in a batch."""

    row: int
    analysis: Analysis
    question: Question
    english: bool

    @property
    def clause(self) -> Clause:
        return self.question.clause

    @property
    def answer(self) -> Answer:
        return self.question.answer


def places(examples: Sequence[Example]) -> list[Place]:
    found = []
    for row, example in enumerate(examples):
        english = example.analysis.language.is_source
        for question in example.questions:
            found.append(Place(row, example.analysis, question, english))
    return found
