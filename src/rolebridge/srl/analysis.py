"""All that is known of a sentence before it is labelled."""

from __future__ import annotations

from dataclasses import dataclass

from torch import Tensor

from rolebridge.annotation import Sentence, Span
from rolebridge.annotation.clauses import Clause
from rolebridge.languages.interface import Language
from rolebridge.languages.registry import language
from rolebridge.srl.encoder.states import NO_STATES, States


class Unusable(Exception):
    """A sentence or a pair that has to be skipped. The message is the record's reason."""


@dataclass(frozen=True, slots=True)
class Part:
    """A stretch of a text that was encoded on its own: a sentence, or the marker or speaker's tag that leads one."""

    span: Span
    tokens: range
    encoded: States
    is_lead: bool = False


@dataclass(frozen=True, slots=True)
class Analysis:
    given: Sentence  # as it came, perhaps with the user's tokens, tree or predicates
    sentence: Sentence  # on the tokens that the models see
    encoded: States = NO_STATES
    clauses: tuple[Clause, ...] = ()
    problem: str | None = None  # why it has no states, tree or clauses
    parts: tuple[Part, ...] = ()  # none where the text is one sentence, and was analysed as it stands

    @property
    def language(self) -> Language:
        return language(self.sentence.lang)

    @property
    def states(self) -> Tensor:
        """The encoder's states, ``[token, width]``."""
        return self.encoded.tensor()

    @property
    def usable(self) -> bool:
        return self.problem is None

    @property
    def length(self) -> int:
        return len(self.sentence.tokens)
