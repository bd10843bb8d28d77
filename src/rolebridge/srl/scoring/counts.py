"""Counts of labels, and the precision, recall and F1 that follow from them."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace

import numpy as np

_INTERVAL = (2.5, 97.5)  # the percentiles of a 95% interval


@dataclass(frozen=True, slots=True)
class Score:
    right: int = 0
    found: int = 0
    wanted: int = 0
    intervals: tuple[tuple[float, float], ...] = ()  # 95%, for precision, recall and F1

    def __add__(self, other: Score) -> Score:
        return Score(self.right + other.right, self.found + other.found, self.wanted + other.wanted)

    @property
    def precision(self) -> float:
        return self.right / max(self.found, 1)

    @property
    def recall(self) -> float:
        return self.right / max(self.wanted, 1)

    @property
    def f1(self) -> float:
        return 2 * self.right / max(self.found + self.wanted, 1)


@dataclass(slots=True)
class Tally:
    """What one sentence adds to a report."""

    measures: defaultdict[str, Score] = field(default_factory=lambda: defaultdict(Score))
    roles: defaultdict[str, Score] = field(default_factory=lambda: defaultdict(Score))
    confusions: Counter[tuple[str, str]] = field(default_factory=Counter)
    other_lemmas: int = 0  # CoNLL-2005: predicates in the right place that are passed over for their lemma


def summed(counts: np.ndarray, resamples: int = 1000, seed: int = 0) -> Score:
    """A score from ``[sentence, (right, found, wanted)]``, with intervals from resampling the sentences."""
    total = Score(*counts.sum(0).tolist())
    if not resamples:
        return total
    generator = np.random.default_rng(seed)
    figures = []
    for _ in range(resamples):
        drawn = counts[generator.integers(len(counts), size=len(counts))]
        sample = Score(*drawn.sum(0).tolist())
        figures.append((sample.precision, sample.recall, sample.f1))
    lows, highs = np.percentile(figures, _INTERVAL, axis=0).tolist()
    return replace(total, intervals=tuple(zip(lows, highs, strict=True)))
