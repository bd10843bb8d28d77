"""PropBank's frame files: rolesets, their aliases and their roles."""

from __future__ import annotations

import hashlib
import json
import warnings
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from rolebridge.errors import DataWarning, InputError
from rolebridge.formats.text import PathLike
from rolebridge.resources.cache import bundled
from rolebridge.resources.downloads import PROPBANK, compiled, members

MODIFIERS = {
    "ARGA": "causer",
    "ARGM-ADJ": "adjectival modifier",
    "ARGM-ADV": "adverbial, condition or concession",
    "ARGM-CAU": "cause",
    "ARGM-COM": "companion",
    "ARGM-CXN": "construction",
    "ARGM-DIR": "direction",
    "ARGM-DIS": "connective or address",
    "ARGM-EXT": "extent",
    "ARGM-GOL": "goal",
    "ARGM-LOC": "place",
    "ARGM-LVB": "light verb",
    "ARGM-MNR": "manner",
    "ARGM-MOD": "modal",
    "ARGM-NEG": "negation",
    "ARGM-PRD": "secondary predication",
    "ARGM-PRP": "purpose",
    "ARGM-PRR": "predicating noun",
    "ARGM-REC": "reciprocal",
    "ARGM-TMP": "time",
}


@dataclass(frozen=True, slots=True)
class Role:
    label: str  # ARG0
    description: str
    function: str = ""  # the function tag: PAG, PPT, GOL...
    verbnet: str = ""  # the VerbNet role: agent, theme...


@dataclass(frozen=True, slots=True)
class Roleset:
    id: str
    name: str
    roles: tuple[Role, ...]
    aliases: tuple[tuple[str, str], ...]  # (word, part of speech: v, n, j...)

    def describe(self, label: str) -> str:
        """The roleset's own wording for a role: "thing bought"."""
        label = label.removeprefix("R-").removeprefix("C-")
        return next((role.description for role in self.roles if role.label == label), MODIFIERS.get(label, ""))


class PropBank(Mapping[str, Roleset]):
    """Rolesets by id."""

    def __init__(self, entries: dict[str, Any], version: str) -> None:
        self._entries, self.version = entries, version

    def __getitem__(self, roleset: str) -> Roleset:
        name, roles, aliases = self._entries[roleset]
        return Roleset(roleset, name, tuple(Role(*role) for role in roles), tuple(map(tuple, aliases)))

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    @cached_property
    def _by_word(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for roleset, (_, _, aliases) in self._entries.items():
            for word in {roleset, roleset.rpartition(".")[0], *(alias for alias, _ in aliases)}:
                index[word.lower().replace(" ", "_")].append(roleset)
        return index

    def lookup(self, word: str) -> list[Roleset]:
        """The rolesets of a dictionary form, or the one with this id."""
        return [self[roleset] for roleset in self._by_word.get(word.strip().lower().replace(" ", "_"), ())]


def roleset_elements(files: Mapping[str, bytes], *, warn: bool = True) -> Iterator[ElementTree.Element]:
    for name, data in files.items():
        try:
            yield from (node for node in ElementTree.fromstring(data).iter("roleset") if node.get("id"))
        except (ElementTree.ParseError, LookupError, ValueError) as error:
            if warn:
                warnings.warn(f"{name} is malformed ({error}); its rolesets are left out.", DataWarning, stacklevel=2)


def _entries(files: Mapping[str, bytes]) -> dict[str, Any]:
    entries = {}
    for node in roleset_elements(files):
        roles = []
        for role in node.iter("role"):
            number, function = role.get("n", "").upper(), role.get("f", "").upper()
            links = [link.text or "" for link in role.iter("rolelink") if link.get("resource") == "VerbNet"]
            label = f"ARGM-{function}" if number == "M" else f"ARG{number}"
            roles.append((label, role.get("descr", "").strip(), function, links[-1].lower() if links else ""))
        aliases = [(alias.text.strip(), alias.get("pos", "")) for alias in node.iter("alias") if alias.text]
        entries[node.attrib["id"]] = (node.get("name", "").strip(), roles, aliases)
    return entries


@cache
def load_propbank(folder: PathLike | None = None) -> PropBank:
    """PropBank 3.4, or the frame files in a folder of the user's."""
    if folder is None:
        return PropBank(compiled(f"propbank-{PROPBANK.digest[:12]}-1", lambda: _entries(members(PROPBANK))), "3.4")
    files = {str(path): path.read_bytes() for path in sorted(Path(folder).rglob("*")) if path.suffix.lower() == ".xml"}
    if not files:
        raise InputError(f"{folder} holds no .xml frame files. Name PropBank's frames folder.")
    return PropBank(_entries(files), hashlib.sha256(b"".join(files.values())).hexdigest()[:12])


@cache
def sample_propbank() -> PropBank:
    """Our own short glosses for the rolesets of the embedded sample."""
    glosses = json.loads(bundled("sample", "rolesets.json").read_text(encoding="utf-8"))
    entries = {
        roleset: (gloss, list(roles.items()), [(roleset.rpartition(".")[0], "v")])
        for roleset, (gloss, roles) in glosses.items()
    }
    return PropBank(entries, "sample")
