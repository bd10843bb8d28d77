"""The Japanese reference set. It is model-labelled, and serves to develop and to report, never to train."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

from corpora import DATA

from rolebridge import Pair, ParallelText, Record, Sentence, read_records
from rolebridge.projection.filters import PtFilter
from rolebridge.projection.settings import FILTERS
from rolebridge.srl.scoring import Report, Score, score

LABELS = DATA / "reference" / "ja-dev.jsonl"
PAIRS = DATA / "reference" / "ja-dev.tsv"
WITHOUT_PT = tuple(name for name in FILTERS if name != PtFilter.name)  # what PT's gain is measured against


@cache
def sentences() -> list[Sentence]:
    return [record.target for record in read_records(LABELS)]


def pairs() -> list[Pair]:
    return list(ParallelText(paths=(PAIRS,)))


def report(records: Iterable[Record], resamples: int = 1000) -> Report:
    return score(sentences(), (record.target for record in records), verbs_only=True, resamples=resamples)


def precision_recall(result: Report) -> str:
    return " | ".join(f"{value.precision:.3f} / {value.recall:.3f}" for value in result.measures.values())


def with_interval(value: Score) -> str:
    _, _, (low, high) = value.intervals
    return f"{value.f1:.3f} ({low:.2f}-{high:.2f})"


def f1_row(result: Report) -> str:
    return " | ".join(map(with_interval, result.measures.values()))
