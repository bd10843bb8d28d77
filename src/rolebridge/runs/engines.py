"""Where a job's batches run: in this process, or on Ray. Either way the records come in order."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any

from rolebridge.annotation import Record
from rolebridge.errors import InputError, ResourceError
from rolebridge.runs.job import Job, Recipe, batches
from rolebridge.srl.batching import BATCH_SIZE
from rolebridge.srl.encoder.labse import PROCESSOR


@dataclass(frozen=True, kw_only=True)
class Engine:
    """How a run is carried out. The labels do not depend on it, but for the device's precision."""

    name: str = "local"
    device: str = PROCESSOR
    batch_size: int = BATCH_SIZE
    address: str | None = None  # of a Ray cluster; None starts Ray on this machine
    workers: int = 2

    def __post_init__(self) -> None:
        if self.name not in ("local", "ray"):
            raise InputError(f"Unknown engine {self.name!r}. Choose local or ray.")
        if self.address and self.name != "ray":
            raise InputError("An address names a Ray cluster. Pass --engine ray with it.")
        if self.batch_size < 1 or self.workers < 1:
            raise InputError("The batch size and the number of workers must be at least 1.")
        if self.name == "ray" and find_spec("ray") is None:
            raise ResourceError("Ray is not installed. Install rolebridge with its `ray` extra.")

    def run(self, job: Job, recipe: Recipe[Any], items: Iterable[Any]) -> Iterator[list[Record]]:
        """``job`` is what the recipe made in this process."""
        work = batches(items, self.batch_size)
        if self.name == "local":
            yield from map(job, work)
            return
        from rolebridge.runs.ray_data import connected, run_on_ray

        with connected(self.address, self.workers):
            yield from run_on_ray(recipe, job.versions(), work, workers=self.workers, device=self.device)
