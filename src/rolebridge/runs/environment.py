"""Settings of a whole process: its environment variables, its garbage collector, and PyTorch's kernels."""

from __future__ import annotations

import atexit
import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

# Objects made between two collections. At Python's 700, it keeps walking the libraries' and dictionaries' objects.
_COLLECTION_THRESHOLD = 100_000


def collect_garbage_rarely() -> None:
    """Only for a process that is ours alone."""
    gc.set_threshold(_COLLECTION_THRESHOLD)
    atexit.register(gc.freeze)  # the last collection would take half a second to free what the system frees anyway


def keep_no_kernels() -> None:
    """Only for a process that is ours alone, does not train, and has imported its job.

    oneDNN keeps a kernel for each shape of batch. They are strewn over the heap, which then keeps growing.
    """
    if torch := sys.modules.get("torch"):
        torch.backends.mkldnn.enabled = False


@contextmanager
def variables(values: dict[str, str]) -> Iterator[None]:
    """For the processes that a library starts meanwhile."""
    before = {name: os.environ.get(name) for name in values}
    os.environ.update(values)
    try:
        yield
    finally:
        for name, value in before.items():
            if value is None:
                del os.environ[name]
            else:
                os.environ[name] = value
