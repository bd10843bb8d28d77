"""A job for input that a program holds in memory, and gives whole or a chunk at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

from rolebridge.runs.engines import WORKER_SHARE, Engine
from rolebridge.runs.job import Batching, Crew, Item, Recipe
from rolebridge.runs.survey import Size

_LONG_INPUT = 2 * WORKER_SHARE  # characters, after which the input is taken to go on
_CHUNKS_TO_COME = 5  # of such an input: the workers that these would repay each get a fair batch of one chunk


def _results(job: Callable[[list[Item]], Iterable[Any]], batch: list[Item]) -> list[Any]:
    return list(job(batch))


class InMemory(ExitStack):
    """Chunks run in this process until worker processes would repay their start. Those last until it is closed.

    Nothing is read ahead, so input that arrives slowly is answered as it comes.
    ``own_job`` gives this process's job, and is not called if the workers take the first chunk.
    """

    def __init__(self, engine: Engine, recipe: Recipe, own_job: Callable[[], Any]) -> None:
        super().__init__()
        self._engine, self._recipe, self._own_job = engine, recipe, own_job
        self._crew: Crew | None = None
        self._characters_done = 0

    def _start_workers_if_repaid(self, chunk: Size) -> None:
        expected = chunk
        if self._characters_done >= _LONG_INPUT:
            expected = Size(chunk.total, chunk.characters * _CHUNKS_TO_COME)
        self._characters_done += chunk.characters
        workers = self._engine.worker_count(self._recipe, expected)
        if workers > 1:
            self._crew = self.enter_context(replace(self._engine, workers=workers).started(self._recipe, chunk))

    def results(self, chunk: Sequence[Item]) -> Iterator[Any]:
        """One for each item, in order."""
        if self._crew is None and chunk:
            self._start_workers_if_repaid(Size.of(chunk))
        if self._crew:
            for results in self._crew.map(_results, chunk):
                yield from results
            return
        job = self._own_job()
        for batch in Batching(self._engine.batch_size).cut(chunk):
            yield from job(batch)
