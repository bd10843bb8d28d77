"""A job in a process of its own, whether local or Ray's."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass
from typing import Any, Generic

from rolebridge.runs.environment import collect_garbage_rarely
from rolebridge.runs.job import Job, R, Recipe, Versions

TASKS_A_WORKER = 2  # handed out at a time: one in hand and one waiting


@dataclass(frozen=True)
class Answer(Generic[R]):
    value: R
    warnings: list[Warning | str]

    def opened(self) -> R:
        """The value. The worker's warnings are given again, where the user's filters apply to them."""
        for warning in self.warnings:
            warnings.warn(warning, stacklevel=2)
        return self.value


class Worker:
    """It makes its job for the first task, so that a failure to do so goes back as that task's error."""

    def __init__(self, recipe: Recipe, device: str) -> None:
        collect_garbage_rarely()
        recipe.imported()  # all workers import at once, while only the first goes on to fill the cache
        self._recipe, self._device = recipe, device
        self._job: Job | None = None

    def work(self, expected: Versions | None, function: Callable[..., R], *arguments: Any) -> Answer[R]:
        # Standard output may be carrying the records.
        with warnings.catch_warnings(record=True) as caught, redirect_stdout(sys.stderr):
            if self._job is None:
                self._job = self._recipe.make(self._device, expected)
            value = function(self._job, *arguments)
        return Answer(value, [each.message for each in caught])
