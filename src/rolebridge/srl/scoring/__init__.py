"""Precision, recall and F1 of labels against a reference, with bootstrap confidence intervals."""

from rolebridge.srl.scoring.conventions import CONVENTIONS, DEFAULT_CONVENTION
from rolebridge.srl.scoring.corpus import Report, score
from rolebridge.srl.scoring.counts import Score, summed
from rolebridge.srl.scoring.matching import accepts, same_head, same_predicate

__all__ = [
    "CONVENTIONS",
    "DEFAULT_CONVENTION",
    "Report",
    "Score",
    "accepts",
    "same_head",
    "same_predicate",
    "score",
    "summed",
]
