"""Precision, recall and F1 of labels against a reference, with bootstrap confidence intervals."""

from rolebridge.srl.scoring.comparing import Comparison, Difference, compare_reports
from rolebridge.srl.scoring.conventions import CONVENTIONS, DEFAULT_CONVENTION
from rolebridge.srl.scoring.corpus import Report, score
from rolebridge.srl.scoring.counts import Score, resampled, summed
from rolebridge.srl.scoring.joining import Joined, join
from rolebridge.srl.scoring.matching import accepts, same_head, same_predicate

__all__ = [
    "CONVENTIONS",
    "DEFAULT_CONVENTION",
    "Comparison",
    "Difference",
    "Joined",
    "Report",
    "Score",
    "accepts",
    "compare_reports",
    "join",
    "resampled",
    "same_head",
    "same_predicate",
    "score",
    "summed",
]
