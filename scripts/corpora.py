"""What the scripts share: where the data lies, and which pairs train which model."""

from __future__ import annotations

import gzip
import os
import random
from itertools import islice
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Holds data/parallel, data/evaluation and reference, as docs/training.md describes.
DATA = Path(os.environ.get("ROLEBRIDGE_DATA", ROOT.parent / "shared"))
WORK = Path(os.environ.get("ROLEBRIDGE_WORK", ROOT / "work"))
EVALUATION = DATA / "data" / "evaluation"
BENCHMARK = EVALUATION / "benchmark.en-ja.tsv"
REFERENCE = DATA / "reference" / "ja-dev.jsonl"
REFERENCE_PAIRS = DATA / "reference" / "ja-dev.tsv"


def parallel(name: str, lang: str, limit: int | None = None) -> list[tuple[str, str]]:
    """The first pairs of one of the shuffled training corpora."""
    path = DATA / "data" / "parallel" / f"{name}.en-{lang}.tsv.gz"
    with gzip.open(path, "rt", encoding="utf-8", newline="\n") as lines:
        rows = (line.rstrip("\n").split("\t") for line in islice(lines, limit))
        return [(row[0], row[1]) for row in rows]


def work(name: str) -> Path:
    WORK.mkdir(parents=True, exist_ok=True)
    return WORK / name


def training_pairs(lang: str) -> list[tuple[str, str]]:
    """The pairs behind a language's shipped tables and labeler, in a fixed mixed order."""
    if lang == "ja":
        sizes = {"tatoeba": 38_000, "jec": 5304, "news": 1997, "kyoto": 26_000}
        pairs = [pair for name, size in sizes.items() for pair in parallel(name, lang, size)]
    else:
        pairs = parallel("news", lang)
        pairs += parallel("tatoeba", lang, 8000 - len(pairs)) if lang != "ru" else []
    random.Random(0).shuffle(pairs)
    return pairs
