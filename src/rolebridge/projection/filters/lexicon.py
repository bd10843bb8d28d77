"""Rolesets that seldom translate the word, by the counts of `learn`."""

from __future__ import annotations

from dataclasses import dataclass
from math import log1p

from rolebridge.projection.draft import Draft, PredicateCandidate
from rolebridge.projection.evidence import Evidence
from rolebridge.projection.filters.interface import Filter
from rolebridge.resources.tables import Tables


@dataclass
class LexiconFilter(Filter):
    """Seeing the two together counts for them; seeing each often without the other counts against."""

    name = "lexicon"
    tables: Tables
    # The weights of the counts' logarithms.
    together: float = 1.15
    word: float = -0.45
    roleset: float = -0.6
    corpus: float = 0.22
    objects_below: float = -0.5

    def weigh_predicate(self, candidate: PredicateCandidate, draft: Draft) -> Evidence:
        lemma = candidate.clause.lemma
        counts = self.tables.lexicon.get(lemma, {})
        log_odds = (
            self.together * log1p(counts.get(candidate.roleset, 0))
            + self.word * log1p(sum(counts.values()))
            + self.roleset * log1p(self.tables.roleset_counts[candidate.roleset])
            + self.corpus * log1p(self.tables.pairs)
        )
        if log_odds < self.objects_below:
            return Evidence(log_odds, f"seldom a translation of the word: {lemma}")
        return Evidence(log_odds)
