"""The Predicate Thesaurus (PT): frames in a hierarchy, and examples with both role layers."""

from __future__ import annotations

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from rolebridge.errors import InputError
from rolebridge.formats.output import write_text
from rolebridge.formats.text import PathLike
from rolebridge.resources.cache import bundled, data_dir
from rolebridge.resources.downloads import PT_FRAMES, PT_ROWS, Download, compiled, fetch

FORMAT, VERSION = "rolebridge-thesaurus", 1
FIRST_LOCAL_FRAME = 100_001  # PT's own ids end near 1,100
_KATAKANA = {code: code + 0x60 for code in range(0x3041, 0x3097)}


class Slot(NamedTuple):
    particle: str  # alternatives are joined by ・
    filler: str  # with its particle; empty where the example leaves the slot out
    arg: str  # the numbered role; empty where PT gives none
    role: str  # the named role

    @property
    def particles(self) -> list[str]:
        return re.split("[・?]", self.particle)


class Entry(NamedTuple):
    headword: str
    reading: str
    frame: int
    example: str
    slots: tuple[Slot, ...]


class Frame(NamedTuple):
    id: int
    path: tuple[str, ...]  # from the top of the hierarchy down
    descriptions: dict[str, str]  # numbered role -> what it means in this frame
    names: dict[str, list[str]]  # numbered role -> its usual named roles
    synsets: tuple[str, ...] = ()  # WordNet 3.0

    @property
    def title(self) -> str:
        return " › ".join(self.path[-2:])


class Thesaurus:
    def __init__(self, frames: Iterable[Frame], entries: Iterable[Entry], version: str) -> None:
        self.frames = {frame.id: frame for frame in frames}
        self.entries, self.version = list(entries), version
        self.by_headword: dict[str, list[Entry]] = defaultdict(list)
        self.by_reading: dict[str, list[Entry]] = defaultdict(list)
        self.by_frame: dict[int, list[Entry]] = defaultdict(list)
        for entry in self.entries:
            self.by_headword[entry.headword].append(entry)
            self.by_reading[entry.reading].append(entry)
            self.by_frame[entry.frame].append(entry)

    def lookup(self, *spellings: str, reading: str = "") -> list[Entry]:
        """The entries of the first spelling that PT has; for a word in kana, of all that sound like it.

        Where PT reads a spelling in several ways (降る: フル, クダル), ``reading`` chooses.
        """
        for spelling in spellings:
            if entries := self.by_headword.get(spelling):
                return [entry for entry in entries if entry.reading == reading] or entries
        return self.by_reading.get(spellings[0].translate(_KATAKANA), [])

    def extended(self, other: Thesaurus) -> Thesaurus:
        frames = [*other.frames.values(), *self.frames.values()]
        return Thesaurus(frames, self.entries + other.entries, f"{self.version}+{other.version}")


def _text(cell: Any) -> str:
    """A cell without PT's marks of doubt and stray control characters. False is an empty cell."""
    return re.sub(r"_x000.|[？\s]", "", str(cell or "")).strip("_")


def _rows(download: Download, width: int) -> list[Sequence[Any]]:
    import openpyxl

    with fetch(download).open("rb") as stream:
        sheet = openpyxl.load_workbook(stream, read_only=True, data_only=True).worksheets[0]
        return list(sheet.iter_rows(min_row=2, max_col=width, values_only=True))


def _numbered(cell: Any) -> str:
    return _text(cell).replace("_", "-")


def _compile() -> dict[str, Any]:
    frames, entries = {}, []
    for row in _rows(PT_FRAMES, 13):
        if isinstance(row[0], int):
            names: dict[str, list[str]] = defaultdict(list)
            for role, arg in re.findall(r"([^\s_]+)_(Arg[\w-]+)", str(row[1] or ""), re.ASCII):
                names[_numbered(arg)] += _text(role).split("|")
            lines = re.findall(r"(Arg[\w-]+)\s*[:：]\s*(.+)", str(row[5] or ""), re.ASCII)
            path = [_text(cell) for cell in row[7:12] if _text(cell)]
            described = {_numbered(arg): text.strip() for arg, text in lines}
            frames[row[0]] = [row[0], path, described, names, re.findall(r"\d{8}-[a-z]", str(row[12] or ""))]
    for row in _rows(PT_ROWS, 51):
        if row[2] and isinstance(row[45], int) and _text(row[48]) != "×":
            cells = (row[at : at + 4] for at in range(4, 39, 7))
            slots = [[_text(c[2]), _text(c[3]), _numbered(c[1]), _text(c[0])] for c in cells if c[0] or c[1]]
            entries.append([_text(row[2]), _text(row[3]), row[45], _text(row[39]), slots])
            frame = frames.setdefault(row[45], [row[45], [], {}, {}, []])
            frame[1] = frame[1] or [_text(cell) for cell in row[40:45] if _text(cell)]
    return {"frames": list(frames.values()), "entries": entries}


def _from_data(data: dict[str, Any], version: str) -> Thesaurus:
    frames = (
        Frame(int(id_), tuple(path), dict(about), dict(names), tuple(synsets))
        for id_, path, about, names, synsets in data["frames"]
    )
    entries = (
        Entry(word, reading, int(frame), example, tuple(map(Slot._make, slots)))
        for word, reading, frame, example, slots in data["entries"]
    )
    return Thesaurus(frames, entries, version)


def read_thesaurus(path: PathLike) -> Thesaurus:
    content = Path(path).read_bytes()
    try:
        data = json.loads(content)
        if data["format"] != FORMAT or data["version"] > VERSION:
            raise ValueError("another format, or a newer version")
        return _from_data(data, f"local-{hashlib.sha256(content).hexdigest()[:12]}")
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(
            f"{path} is not a thesaurus that this release reads ({error}). Correct it or move it away."
        ) from None


def write_thesaurus(thesaurus: Thesaurus, path: PathLike) -> None:
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    data = {
        "format": FORMAT,
        "version": VERSION,
        "frames": list(thesaurus.frames.values()),
        "entries": thesaurus.entries,
    }
    with write_text(path) as out:
        json.dump(data, out, ensure_ascii=False)


@cache
def published_thesaurus() -> Thesaurus:
    return _from_data(compiled(f"pt-{PT_ROWS.digest[:12]}-1", _compile), "20210305")


@cache
def sample_thesaurus() -> Thesaurus:
    """A few frames of our own writing, for the verbs of the embedded sample. Its ids are not PT's."""
    thesaurus = read_thesaurus(bundled("sample", "thesaurus.json"))
    thesaurus.version = "sample"
    return thesaurus


def extension_path() -> Path:
    return data_dir() / "pt-extension.json"


def extension_stamp() -> tuple[str, int]:
    """Changes whenever the extension does."""
    path = extension_path()
    return str(path), path.stat().st_mtime_ns if path.exists() else 0


def load_thesaurus(*, sample: bool = False) -> Thesaurus:
    """PT, with the entries that a reviewer accepted in the workbench."""
    thesaurus = sample_thesaurus() if sample else published_thesaurus()
    return thesaurus.extended(read_thesaurus(extension_path())) if extension_path().exists() else thesaurus
