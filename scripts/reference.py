"""The Japanese reference set. It is model-labelled, and serves to develop and to report, never to train."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

from corpora import REFERENCE, REFERENCE_PAIRS

from rolebridge.annotation import Pair, Record, Sentence
from rolebridge.formats.labels import jsonl
from rolebridge.runs.corpus import ParallelText
from rolebridge.srl.scoring import Report, Score, score


@cache
def sentences() -> list[Sentence]:
    return [record.target for record in jsonl.read(REFERENCE)]


def pairs() -> list[Pair]:
    return list(ParallelText(paths=(REFERENCE_PAIRS,)))


def report(records: Iterable[Record], resamples: int = 1000) -> Report:
    return score(sentences(), (record.target for record in records), verbs_only=True, resamples=resamples)


def precision_recall(result: Report) -> str:
    return " | ".join(f"{s.precision:.3f} / {s.recall:.3f}" for s in result.measures.values())


def with_interval(value: Score) -> str:
    return f"{value.f1:.3f} ({value.intervals[2][0]:.2f}-{value.intervals[2][1]:.2f})"


def f1_row(result: Report) -> str:
    return " | ".join(map(with_interval, result.measures.values()))
