"""Running a job's batches, in this process or on Ray Data. Either way the records come in order."""

from __future__ import annotations

import hashlib
import json
import logging
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import torch

from rolebridge import __version__
from rolebridge.annotation import Pair, Record
from rolebridge.errors import InputError, ResourceError
from rolebridge.formats.labels import jsonl
from rolebridge.projection.projector import Projector
from rolebridge.projection.settings import LabelSettings, ProjectSettings
from rolebridge.resources.thesaurus import extension_path
from rolebridge.srl.annotator import BATCH_SIZE, Annotator, chunks
from rolebridge.srl.encoder import labse as encoder

Job = Projector | Annotator


@dataclass(frozen=True, kw_only=True)
class Engine:
    """How a run is carried out. The labels do not depend on it, but for the device's precision."""

    name: str = "local"
    device: str = "auto"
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

    def run(self, job: Job, items: Iterable[Any]) -> Iterator[list[Record]]:
        batches = chunks(items, self.batch_size)
        return _on_ray(self, job, batches) if self.name == "ray" else map(job, batches)


def _digest(path: Path) -> str | None:
    return hashlib.sha256(path.read_bytes()).hexdigest()[:12] if path.exists() else None


def versions(job: Job) -> dict[str, str | None]:
    """Everything besides the settings that the labels depend on."""
    model = _digest(Path(job.settings.model, "model.safetensors")) if job.settings.model else None
    found = {"rolebridge": __version__, "encoder": f"{encoder.NAME}-{job.encoder.precision}", "model": model}
    if isinstance(job, Annotator):
        return found | {
            "thesaurus": "sample" if job.settings.sample else "20210305",
            "thesaurus_extension": _digest(extension_path()),
        }
    return found | {
        "tables": job.filters.tables.version,
        "thesaurus": job.dual_roles.thesaurus.version if job.dual_roles else None,
        "propbank": job.filters.propbank.version if job.filters.propbank else None,
    }


def _pack(item: Pair | Record) -> str:
    if isinstance(item, Record):
        return jsonl.to_line(item)
    record = jsonl.to_dict(Record(item.id, item.target, item.source, item.alignment or (), reason=item.problem))
    return json.dumps(record | {"linked": item.alignment is not None, "labelled": item.labelled})


def _unpack(text: str) -> Pair | Record:
    record = jsonl.from_dict(data := json.loads(text))
    if record.source is None:
        return record
    return Pair(
        record.id,
        record.source,
        record.target,
        record.alignment if data["linked"] else None,
        record.reason,
        data["labelled"],
    )


class Worker:
    """A Ray actor. It loads the models once."""

    def __init__(self, settings: ProjectSettings | LabelSettings, device: str, expected: dict[str, str | None]) -> None:
        torch.set_num_threads(1)
        self.job: Job = (
            Projector(settings, device=device)
            if isinstance(settings, ProjectSettings)
            else Annotator(settings, device=device)
        )
        self.differing = [name for name, value in versions(self.job).items() if value != expected[name]]

    def __call__(self, batch: dict[str, Any]) -> dict[str, list[str]]:
        if self.differing:
            raise ResourceError(
                f"A worker has another {self.differing[0]} than this machine. Install the same on every node."
            )
        return {"item": [jsonl.to_line(record) for record in self.job([_unpack(item) for item in batch["item"]])]}  # type: ignore[misc]


@contextmanager
def _joined(address: str) -> Iterator[None]:
    import ray

    try:
        ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
    except (ConnectionError, ValueError) as error:
        raise InputError(f"Could not join Ray at {address}: {error}. Check --address.") from None
    try:
        yield
    finally:
        ray.shutdown()


def _on_ray(engine: Engine, job: Job, batches: Iterator[list[Any]]) -> Iterator[list[Record]]:
    try:
        import pyarrow
        import ray

        from rolebridge.runs.private_ray import private_ray
    except ImportError:
        raise ResourceError("Ray is not installed. Install rolebridge with its `ray` extra.") from None
    stack = ExitStack()
    if not ray.is_initialized():
        stack.enter_context(_joined(engine.address) if engine.address else private_ray(engine.workers))
    try:
        context = ray.data.DataContext.get_current()
        context.execution_options.preserve_order, context.enable_progress_bars = True, False
        logging.getLogger("ray.data").setLevel(logging.ERROR)
        blocks: list[Any] = [ray.put(pyarrow.table({"item": list(map(_pack, batch))})) for batch in batches]
        if not blocks:
            return
        paths = {
            name: str(Path(value).resolve())
            for name in ("model", "tables", "propbank")
            if (value := getattr(job.settings, name, None))
        }
        on_gpu = job.encoder.precision != "int8"
        results = ray.data.from_arrow_refs(blocks).map_batches(
            Worker,
            fn_constructor_args=(replace(job.settings, **paths), "cuda" if on_gpu else "cpu", versions(job)),  # type: ignore[arg-type]
            compute=ray.data.ActorPoolStrategy(size=engine.workers),
            batch_size=None,
            num_cpus=1,
            num_gpus=int(on_gpu),
        )
        for batch in results.iter_batches(batch_size=None):
            yield [jsonl.from_dict(json.loads(line)) for line in batch["item"]]
    except ray.exceptions.RayError as error:
        raise ResourceError(
            f"Ray failed: {str(error).strip().splitlines()[-1]} The same command goes on from here."
        ) from None
    finally:
        stack.close()
