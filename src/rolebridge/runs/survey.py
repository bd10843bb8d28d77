"""One quick read of the input, before any model runs."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from typing import Any

from rolebridge.annotation import Pair, Record
from rolebridge.errors import InputError
from rolebridge.formats.text import PathLike, rereadable
from rolebridge.languages.detection import check_pairs
from rolebridge.languages.registry import language
from rolebridge.runs.corpus import ParallelText

Corpus = ParallelText | PathLike | Sequence[PathLike]


@dataclass(frozen=True, slots=True)
class Survey:
    """What one quick read of the input shows, before any model runs."""

    total: int
    digest: str
    sample: list[Any]


def survey(items: Iterable[Pair | Record], where: str) -> Survey:
    total, digest, sample, problem = 0, hashlib.sha256(), list[Any](), None
    for item in items:
        total += 1
        digest.update(repr(item).encode(errors="replace"))
        trouble = item.problem if isinstance(item, Pair) else item.reason
        problem = problem or trouble
        sample += [item] if len(sample) < 200 and not trouble else []
    if not sample:
        raise InputError(f"{where} holds nothing to work on: {problem or 'it is empty'}. Check the file and --lang.")
    return Survey(total, digest.hexdigest(), sample)


@contextmanager
def opened(corpus: Corpus, lang: str, *, check: bool = True) -> Iterator[tuple[ParallelText, Survey]]:
    if not isinstance(corpus, ParallelText):
        corpus = ParallelText(paths=(corpus,) if isinstance(corpus, str | os.PathLike) else tuple(corpus))
    where = " and ".join("standard input" if str(path) == "-" else str(path) for path in corpus.paths)
    with ExitStack() as stack:
        paths = tuple(
            path if str(path).startswith("hf:") else stack.enter_context(rereadable(path)) for path in corpus.paths
        )
        corpus = replace(corpus, paths=paths, lang=language(lang).code)
        found = survey(corpus, where)
        if check:
            check_pairs(
                [pair.source.text for pair in found.sample],
                [pair.target.text for pair in found.sample],
                corpus.lang,
                where,
            )
        yield corpus, found
