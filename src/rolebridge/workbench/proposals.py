"""An annotator's proposal for a word that no frame fits, and its way into the local extension of PT."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from filelock import FileLock

from rolebridge.annotation import Predicate, Sentence
from rolebridge.errors import InputError
from rolebridge.resources.thesaurus import (
    FIRST_LOCAL_FRAME,
    Entry,
    Frame,
    Slot,
    Thesaurus,
    read_thesaurus,
    write_thesaurus,
)
from rolebridge.workbench.search import particle_of

_PARTICLES = {"ga": "が", "o": "を", "ni": "に"}


def draft_proposal(sentence: Sentence, predicate: Predicate, frame: int | None, title: str) -> dict[str, Any]:
    """The predicate's PT roles become the slots of a new example, in an existing ``frame`` or a new one."""
    if frame is None and not title.strip():
        raise InputError("Give the new frame a name, or the number of the PT frame that the word should join.")
    slots = []
    for a in predicate.arguments:
        if (a.pt_arg and not a.pt_arg.startswith("ArgM")) or a.pt_arg == "ArgM-PRX":
            # PT's examples are in the active voice; a passive's particles would teach the wrong cases.
            particle = "" if predicate.voice else _PARTICLES.get(a.case or "") or particle_of(sentence, a)
            slots.append([particle, sentence[a.head] + particle, a.pt_arg, a.pt_role or ""])
    word = predicate.lemma or sentence[predicate.span]
    return {"headword": word, "frame": frame, "title": title.strip(), "slots": slots, "sentence": sentence.text}


def proposed_entry(content: dict[str, Any], frame: int = 0) -> Entry:
    slots = tuple(Slot(*slot) for slot in content["slots"])
    return Entry(content["headword"], "", frame, "".join(slot.filler for slot in slots) + content["headword"], slots)


def accept_proposal(content: dict[str, Any], thesaurus: Thesaurus, extension: Path) -> int:
    """Add the entry to the extension, and return its frame. Accepting it twice adds it once."""
    extension.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{extension}.lock"):
        local = read_thesaurus(extension) if extension.exists() else Thesaurus([], [], "")
        entry, path = proposed_entry(content), ("ローカル", content["title"])
        frame = thesaurus.frames.get(content["frame"]) or next(
            (f for f in local.frames.values() if f.path == path), None
        )
        if frame is None:
            number = max([FIRST_LOCAL_FRAME - 1, *local.frames]) + 1
            frame = Frame(number, path, {}, {slot.arg: [slot.role] for slot in entry.slots if slot.role})
        entries = list(dict.fromkeys([*local.entries, entry._replace(frame=frame.id)]))
        write_thesaurus(Thesaurus([*local.frames.values(), frame], entries, ""), extension)
    return frame.id
