"""A predicate's roles from the network's probabilities: one for a word at most, and each core role once."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rolebridge.annotation.roles import is_core
from rolebridge.srl.places import Place

# Tuned on the development sets.
_LEAST_ROLE = 0.12  # the probability below which a role is never given
_MOST_NO_ROLE = 0.6  # the probability of "no role" from which a word gets none
_LEAST_AGAINST_NO_ROLE = 0.6  # a role's probability, over that of "no role"


@dataclass(frozen=True, slots=True)
class Pick:
    word: int
    role: str
    probability: float
    edges: np.ndarray | None = None  # the log probabilities [(first, last), word] of its span's edges


def possible_roles(table: np.ndarray, roles: Sequence[str], place: Place) -> np.ndarray:
    """A clause's probabilities ``[word, role]``, without padding and without what grammar rules out."""
    table = table[: place.analysis.length].copy()
    table[place.analysis.sentence.indices(place.clause.span), 1:] = 0
    for site in place.clause.sites:
        if site.function_word:
            core = list(map(is_core, roles))
            table[site.index, 0] += table[site.index, core].sum()
            table[site.index, core] = 0
    return table


def assign_roles(table: np.ndarray, roles: Sequence[str], *, doubtful: bool = False) -> list[Pick]:
    """From probabilities ``[word, role]``, whose first role is "none". The likeliest pick comes first.

    With ``doubtful``, a word gets a role even where "none" is likelier.
    """
    no_role = np.zeros(len(table)) if doubtful else table[:, 0]
    least = np.maximum(_LEAST_ROLE, _LEAST_AGAINST_NO_ROLE * no_role)[:, None]
    words, columns = ((table[:, 1:] > least) & (no_role[:, None] < _MOST_NO_ROLE)).nonzero()
    options = zip(table[words, columns + 1].tolist(), words.tolist(), columns.tolist(), strict=True)
    picks: list[Pick] = []
    for probability, word, column in sorted(options, reverse=True):
        role = roles[column + 1]
        if not any(pick.word == word or (pick.role == role and is_core(role)) for pick in picks):
            picks.append(Pick(word, role, probability))
    return picks
