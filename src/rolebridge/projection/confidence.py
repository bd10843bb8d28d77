"""A projected label's confidence: a sum of evidence in log-odds."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from math import exp

from rolebridge.projection.evidence import Facts

_MOST_ODDS = 50.0  # a filter of the user's may give any number, and exp() overflows


@dataclass(frozen=True, slots=True)
class ConfidenceModel:
    """A logistic model with a named weight for each fact."""

    bias: float
    weights: Mapping[str, float]

    def log_odds(self, facts: Facts) -> float:
        return self.bias + sum(weight * facts[name] for name, weight in self.weights.items())


def probability(log_odds: float) -> float:
    return 1 / (1 + exp(min(-log_odds, _MOST_ODDS)))


# Rounded from a logistic fit on the Japanese development set, as are the filters' own weights.
PREDICATES = ConfidenceModel(0.2, {"alignment": 2.2, "english_confidence": 3.0, "same_kind": 1.2})
ARGUMENTS = ConfidenceModel(
    2.0,
    {
        "alignment": 4.5,
        "english_confidence": 2.5,
        "predicate_confidence": 1.2,
        "second_choice": -1.2,
        "borrowed": -0.6,
        "doubt_of_other_clause": -2.0,
    },
)
