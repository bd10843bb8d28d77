"""How many worker processes this machine has room for."""

from __future__ import annotations

import multiprocessing
from collections.abc import Iterator
from pathlib import Path

import loky
import psutil

WORKER_MEMORY = 1200 * 2**20  # bytes: a worker at its peak, with something to spare
_CONTROL_GROUPS = Path("/sys/fs/cgroup")
_OWN_GROUPS = Path("/proc/self/cgroup")  # a line is "id:controllers:path"
# By a line's controllers, the name of the limit's file: version 2 names none.
_LIMIT_FILES = {"": "memory.max", "memory": "memory.limit_in_bytes"}


def _limit_files() -> Iterator[Path]:
    """Those of this process's Linux control group and the groups above it, as Docker and Slurm set them."""
    if not _OWN_GROUPS.exists():
        return
    for line in _OWN_GROUPS.read_text(errors="replace").splitlines():
        _, controllers, path = line.split(":", 2)
        if controllers in _LIMIT_FILES:
            group = Path(path.lstrip("/"))
            for folder in (group, *group.parents):
                yield _CONTROL_GROUPS / controllers / folder / _LIMIT_FILES[controllers]


def available_memory() -> int:
    """psutil sees the whole machine's memory, even from inside a container."""
    available, own = psutil.virtual_memory().available, psutil.Process().memory_info().rss
    for file in _limit_files():
        try:
            available = min(available, int(file.read_bytes()) - own)
        except (OSError, ValueError):  # no such file, or "max"
            continue
    return available


def room_for_workers() -> int:
    """loky counts the cores that affinity and a control group's quota allow."""
    if multiprocessing.current_process().name != "MainProcess":
        return 1  # the user's program has shared out the cores itself
    return max(1, min(loky.cpu_count(), available_memory() // WORKER_MEMORY))
