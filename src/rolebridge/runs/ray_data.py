"""A job's batches on Ray Data. A batch travels as one row of JSON."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

import msgspec
import pyarrow
import ray
import torch

from rolebridge.annotation import Record
from rolebridge.errors import InputError, ResourceError
from rolebridge.runs.job import Recipe
from rolebridge.runs.private_ray import private_ray
from rolebridge.srl.encoder.labse import PROCESSOR, resolve_device

_COLUMN = "batch"


def _as_row(items: list[Any]) -> pyarrow.Table:
    return pyarrow.table({_COLUMN: [msgspec.json.encode(items)]})


def _items(rows: pyarrow.Table, kind: type) -> list[Any]:
    items = []
    for content in rows[_COLUMN].to_pylist():
        items += msgspec.json.decode(content, type=list[kind])  # type: ignore[valid-type]
    return items


class Worker:
    """A Ray actor. It loads the models once."""

    def __init__(self, recipe: Recipe[Any], device: str, expected: dict[str, str | None]) -> None:
        torch.set_num_threads(1)
        self.item, self.job = recipe.item, recipe.make(device)
        self.differing = [name for name, value in self.job.versions().items() if value != expected[name]]

    def __call__(self, rows: pyarrow.Table) -> pyarrow.Table:
        if self.differing:
            raise ResourceError(
                f"A worker has another {self.differing[0]} than this machine. Install the same on every node."
            )
        return _as_row(self.job(_items(rows, self.item)))


@contextmanager
def _cluster(address: str) -> Iterator[None]:
    try:
        ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
    except (ConnectionError, ValueError, ray.exceptions.RayError) as error:
        raise InputError(f"Could not join Ray at {address}: {error}. Check --address.") from None
    try:
        yield
    finally:
        ray.shutdown()


def connected(address: str | None, workers: int) -> AbstractContextManager[None]:
    """To the Ray that the program has started itself, or the cluster at an address, or a private one."""
    if ray.is_initialized():
        return nullcontext()
    if address:
        return _cluster(address)
    return private_ray(workers)


def run_on_ray(
    recipe: Recipe[Any], versions: dict[str, str | None], batches: Iterable[list[Any]], *, workers: int, device: str
) -> Iterator[list[Record]]:
    context = ray.data.DataContext.get_current()
    context.execution_options.preserve_order = True
    context.enable_progress_bars = False
    logging.getLogger("ray.data").setLevel(logging.ERROR)
    on_gpu = resolve_device(device) != PROCESSOR
    try:
        blocks: list[Any] = [ray.put(_as_row(batch)) for batch in batches]
        if not blocks:
            return
        results = ray.data.from_arrow_refs(blocks).map_batches(
            Worker,
            fn_constructor_args=(recipe.for_elsewhere(), "cuda" if on_gpu else PROCESSOR, versions),
            compute=ray.data.ActorPoolStrategy(size=workers),
            batch_size=None,
            batch_format="pyarrow",
            num_cpus=1,
            num_gpus=int(on_gpu),
        )
        for rows in results.iter_batches(batch_size=None, batch_format="pyarrow"):
            yield _items(rows, Record)
    except ray.exceptions.RayError as error:
        cause = str(error).strip().splitlines()[-1]
        raise ResourceError(f"Ray failed: {cause} The same command goes on from here.") from None
