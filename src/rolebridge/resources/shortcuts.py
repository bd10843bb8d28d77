"""One call for one resource, from the default places."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from rolebridge.formats.text import PathLike
from rolebridge.resources.propbank import PropBank
from rolebridge.resources.resources import FRAME_FILE_NAMES, Resources
from rolebridge.resources.thesaurus import Thesaurus


def load_thesaurus(*, sample: bool = False) -> Thesaurus:
    """PT as its makers published it."""
    return Resources().thesaurus(sample=sample)


def load_propbank(folder: PathLike | None = None) -> PropBank:
    """PropBank 3.4, or the frame files in a folder of the user's."""
    return Resources().propbank(folder)


def fetch_data(names: Iterable[str] = FRAME_FILE_NAMES) -> list[Path]:
    """Fetch resources by name; by default those that projecting and labelling need."""
    return Resources().fetch(names)
