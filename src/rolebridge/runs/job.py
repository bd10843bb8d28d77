"""What a run needs of the work that it carries out."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

from rolebridge.annotation import Pair, Record
from rolebridge.formats.text import MAX_LINE

Progress = Callable[[int, int], None]  # done, total
_FOLDER_SETTINGS = ("model", "tables", "propbank")


class Job(Protocol):
    """``Projector`` and ``Annotator`` are jobs. They know nothing of files, workers, Ray or Streamlit."""

    @property
    def settings(self) -> Any:
        """A frozen dataclass."""

    def __call__(self, batch: Sequence[Any], /) -> list[Record]:
        """A record for each item, whatever its neighbours are."""

    def versions(self) -> dict[str, str | None]:
        """Everything besides the settings that the labels depend on."""


J = TypeVar("J", bound=Job)


@dataclass(frozen=True)
class Recipe(Generic[J]):
    """How to make a job, here or in another process."""

    kind: Callable[..., J]
    item: type  # what its batches hold: Pair or Record
    settings: Any
    options: dict[str, Any] = field(default_factory=dict)

    def make(self, device: str) -> J:
        return self.kind(self.settings, device=device, **self.options)

    def for_elsewhere(self) -> Recipe[J]:
        """With absolute paths, for a process that works in another folder."""
        folders = {}
        for name in _FOLDER_SETTINGS:
            if folder := getattr(self.settings, name, None):
                folders[name] = str(Path(folder).resolve())
        return replace(self, settings=replace(self.settings, **folders))


Item = TypeVar("Item", Pair, Record)


def batches(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    """A batch ends early once it holds much text: a skipped record keeps all of its own, however long."""
    batch, characters = [], 0
    for item in items:
        batch.append(item)
        characters += len(item.target.text)
        if item.source:
            characters += len(item.source.text)
        if len(batch) == size or characters > MAX_LINE:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch
