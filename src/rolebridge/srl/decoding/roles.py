"""A predicate's arguments from the labeler's probabilities: each core role once, and no two spans overlapping."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rolebridge.annotation import Sentence, Span, overlaps
from rolebridge.annotation.clauses import Clause
from rolebridge.annotation.roles import is_core
from rolebridge.languages.quotations import with_partners

# Tuned on the development sets.
_LEAST_ROLE = 0.12  # the probability below which a role is never given
_MOST_NO_ROLE = 0.6  # the probability of "no role" from which a site gets none
_LEAST_AGAINST_NO_ROLE = 0.6  # a role's probability, over that of "no role"
# Outside English, training showed the network a noun's complement only as a site of some verb, and so with no role.
_COMPLEMENTS = ("nmod", "compound")
_IDLE_COMPLEMENT = 0.2  # the factor that corrects its odds of having no role, or of being a mere modifier


@dataclass(frozen=True, slots=True)
class Pick:
    site: int  # its place among the clause's sites
    role: str
    probability: float


def corrected(table: np.ndarray, roles: Sequence[str], clause: Clause, *, english: bool) -> np.ndarray:
    """A clause's probabilities ``[site, role]``, with what grammar knows and the network does not."""
    table = table.copy()
    for row, site in zip(table, clause.sites, strict=True):
        if site.function_word:
            core = list(map(is_core, roles))
            row[0] += row[core].sum()
            row[core] = 0
        elif clause.kind == "noun" and not english and site.path.startswith(_COMPLEMENTS):
            row[[not role or role == "ARGM-ADJ" for role in roles]] *= _IDLE_COMPLEMENT
            row /= row.sum()
    return table


def assign_roles(table: np.ndarray, roles: Sequence[str], *, doubtful: bool = False) -> list[Pick]:
    """From probabilities ``[site, role]``, whose first role is "none". The likeliest pick comes first.

    With ``doubtful``, a site gets a role even where "none" is likelier.
    """
    no_role = np.zeros(len(table)) if doubtful else table[:, 0]
    sites, columns = ((table > _LEAST_ROLE) & (no_role[:, None] < _MOST_NO_ROLE)).nonzero()
    options = zip(table[sites, columns].tolist(), sites.tolist(), columns.tolist(), strict=True)
    picks: list[Pick] = []
    for probability, site, column in sorted(options, reverse=True):
        role = roles[column]
        if not role or probability <= _LEAST_AGAINST_NO_ROLE * no_role[site]:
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
    first, last = edges.argmax(0).tolist()
    whole = sentence.cover(*with_partners(sentence, first, last))
    return sentence.cover(first, last) if any(overlaps(whole, span) for span in taken) else whole
