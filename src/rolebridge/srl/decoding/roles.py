"""A predicate's arguments from the labeler's probabilities: each core role once, and no two spans overlapping."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rolebridge.annotation import Sentence, Span
from rolebridge.annotation.roles import is_core

# Tuned on the development sets.
_LEAST_ROLE = 0.12  # the probability below which a role is never given
_MOST_NO_ROLE = 0.6  # the probability of "no role" from which a site gets none
_LEAST_AGAINST_NO_ROLE = 0.6  # a role's probability, over that of "no role"


@dataclass(frozen=True, slots=True)
class Pick:
    site: int  # its place among the clause's sites
    role: str
    probability: float


def without_core_roles(table: np.ndarray, roles: Sequence[str], sites: Sequence[int]) -> np.ndarray:
    """The probabilities ``[site, role]``, where what some sites had for core roles has gone to "none"."""
    core = [column for column, role in enumerate(roles) if is_core(role)]
    table = table.copy()
    for site in sites:
        table[site, 0] += table[site, core].sum()
        table[site, core] = 0
    return table


def assign_roles(table: np.ndarray, roles: Sequence[str]) -> list[Pick]:
    """From probabilities ``[site, role]``, whose first role is "none". The likeliest pick comes first."""
    sites, columns = ((table > _LEAST_ROLE) & (table[:, :1] < _MOST_NO_ROLE)).nonzero()
    options = zip(table[sites, columns].tolist(), sites.tolist(), columns.tolist(), strict=True)
    picks: list[Pick] = []
    for probability, site, column in sorted(options, reverse=True):
        role = roles[column]
        if not role or probability <= _LEAST_AGAINST_NO_ROLE * table[site, 0]:
            continue
        if not any(pick.site == site or (pick.role == role and is_core(role)) for pick in picks):
            picks.append(Pick(site, role, probability))
    return picks


def best_span(sentence: Sentence, head: int, edges: np.ndarray, taken: Sequence[Span]) -> Span:
    """From scores ``[token, (first, last)]``, the best span that keeps clear of those already taken."""
    edges = edges.copy()
    for span in taken:
        inside = sentence.indices(span)
        if inside[0] < head:
            edges[: inside[-1] + 1] = -np.inf
        else:
            edges[inside[0] :] = -np.inf
    return sentence.cover(*edges.argmax(0).tolist())
