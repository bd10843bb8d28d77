"""The languages' word lists and tables, which are TOML files in ``data/``."""

from __future__ import annotations

import re
import tomllib
from dataclasses import dataclass
from importlib import resources
from typing import Any


@dataclass(frozen=True, slots=True)
class WordLists:
    """One file, or one section of it."""

    entries: dict[str, Any]

    def section(self, name: str) -> WordLists:
        return WordLists(self.entries[name])

    def words(self, name: str) -> frozenset[str]:
        return frozenset(self.entries[name])

    def ordered(self, name: str) -> tuple[str, ...]:
        """For a list whose order counts, or that is given to ``startswith`` or ``endswith``."""
        return tuple(self.entries[name])

    def table(self, name: str) -> dict[str, Any]:
        return self.entries[name]

    def by_word(self, name: str) -> dict[str, Any]:
        """A table of lists, turned round: for each word, the key of the first list that holds it."""
        keys: dict[str, str] = {}
        for key, words in self.entries[name].items():
            for word in words:
                keys.setdefault(word, key)
        return keys

    def pattern(self, name: str, followed_by: str = "") -> re.Pattern[str]:
        """A pattern that matches any of a list of regular expressions."""
        return re.compile(f"(?:{'|'.join(self.entries[name])}){followed_by}")


def load(name: str) -> WordLists:
    """The file ``data/NAME.toml``."""
    path = resources.files("rolebridge.languages").joinpath(f"data/{name}.toml")
    return WordLists(tomllib.loads(path.read_text(encoding="utf-8")))
