"""The names of people, corpora and sentences."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Container

AGREED = ""  # the owner of the reviewers' version, which no person's name can be
LONGEST_NAME = 60
_UNFIT_FOR_FILES = re.compile(r"[\x00-\x1f/\\:*?\"<>|]")


def folded(name: str) -> str:
    """One spelling for all ways to type a name: "A1", " a1" and "Ａ１" are "a1"."""
    lower = unicodedata.normalize("NFKC", name).casefold()
    return " ".join(unicodedata.normalize("NFKC", lower).split())


def for_a_file(name: str) -> str:
    return _UNFIT_FOR_FILES.sub("-", name)


def corpus_name(typed: str) -> str:
    """It goes into the names of files, and stands before a slash in ids."""
    return for_a_file(folded(typed))[:LONGEST_NAME].strip()


class Unused:
    """Hands out names that differ from each other and from those ``taken``: 7, 7-2, 7-3."""

    def __init__(self, taken: Container[str] = ()) -> None:
        self._taken = taken
        self._last_number: dict[str, int] = {}  # of each name that was handed out

    def __contains__(self, name: str) -> bool:
        return name in self._last_number or name in self._taken

    def like(self, wanted: str) -> str:
        name, number = wanted, self._last_number.get(wanted, 1)
        while name in self:
            number += 1
            name = f"{wanted}-{number}"
        self._last_number[name] = 1
        self._last_number[wanted] = number
        return name
