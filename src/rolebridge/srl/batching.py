"""Cutting work into batches, and putting the results back in order."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")
K = TypeVar("K", bound=Hashable)

BATCH_SIZE = 256  # inputs handled at a time: enough for sentences of similar length to meet
_NETWORK_TOKENS = 800  # padded tokens that a network takes at a time; more would be mostly padding


def chunks(items: Iterable[T], size: int) -> Iterator[list[T]]:
    iterator = iter(items)
    while chunk := list(islice(iterator, size)):
        yield chunk


def similar_lengths(lengths: Sequence[int], budget: int) -> Iterator[list[int]]:
    """Indices in groups of similar length, each with about ``budget`` tokens once padded."""
    batch: list[int] = []
    for i in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and lengths[i] * (len(batch) + 1) > budget:
            yield batch
            batch = []
        batch.append(i)
    if batch:
        yield batch


def _in_order(items: Sequence[T], groups: Iterable[list[int]], process: Callable[[list[T]], Sequence[R]]) -> list[R]:
    results: dict[int, R] = {}
    for group in groups:
        results.update(zip(group, process([items[i] for i in group]), strict=True))
    return [results[i] for i in range(len(items))]


def by_length(items: Sequence[T], length: Callable[[T], int], process: Callable[[list[T]], Sequence[R]]) -> list[R]:
    """Process items of similar length together, so that a network pads little."""
    return _in_order(items, similar_lengths(list(map(length, items)), _NETWORK_TOKENS), process)


def by_key(items: Sequence[T], key: Callable[[T], K], process: Callable[[K, list[T]], Sequence[R]]) -> list[R]:
    """Process the items that have the same key together."""
    groups = defaultdict(list)
    for i, item in enumerate(items):
        groups[key(item)].append(i)
    return _in_order(items, groups.values(), lambda group: process(key(group[0]), group))


def where(items: Sequence[T], test: Callable[[T], bool], process: Callable[[list[T]], Sequence[T]]) -> list[T]:
    """Process the items that pass a test together. The others stay as they are."""
    return by_key(items, test, lambda passed, group: process(group) if passed else group)
