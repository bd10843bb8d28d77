"""The folder of an unfinished run: one process at a time, and only for the same input and settings."""

from __future__ import annotations

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from rolebridge.errors import InputError
from rolebridge.formats.output import write_text

_IDENTITY, _LOCK = "run.json", "lock"


def _differences(old: dict[str, Any], new: dict[str, Any]) -> Iterator[str]:
    for name, value in new.items():
        before = old.get(name)
        if isinstance(value, dict) and isinstance(before, dict):
            yield from _differences(before, value)
        elif before != value:
            yield "the input has changed" if name == "input" else f"{name} was {before} and is now {value}"


@contextmanager
def claim(folder: Path, identity: dict[str, Any], overwrite: bool) -> Iterator[Path]:
    """Take up the folder, or start it. It is removed when the block ends without an error."""
    identity, saved = json.loads(json.dumps(identity)), folder / _IDENTITY
    if (
        folder.exists()
        and not (folder / _LOCK).exists()
        and not saved.exists()
        and (folder.is_file() or any(folder.iterdir()))
    ):
        raise InputError(f"{folder} is in the way of the run's unfinished work. Move it, or choose another output.")
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / _LOCK)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise InputError(f"Another run is working in {folder}. Wait for it, or choose another output.") from None
    try:
        changes = list(_differences(json.loads(saved.read_text("utf-8")), identity)) if saved.exists() else []
        if changes and not overwrite:
            raise InputError(
                f"{folder} holds an unfinished run, but {'; '.join(changes)}. "
                "Repeat the first command to go on with it, or pass --overwrite to start again."
            )
        for path in (path for path in folder.iterdir() if changes and path.name != _LOCK):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        with write_text(saved) as out:
            json.dump(identity, out)
        yield folder
    finally:
        lock.release()
    shutil.rmtree(folder)
