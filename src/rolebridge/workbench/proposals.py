"""An annotator's proposal for a word that no frame fits, and its way into the local extension of PT."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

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
from rolebridge.workbench.examples import example_slots

_LOCAL_BRANCH = "ローカル"  # the top of the hierarchy for new frames


@dataclass(frozen=True, slots=True)
class Proposal:
    """The database stores these fields by name."""

    headword: str
    frame: int | None  # an existing one
    title: str  # or else the name of a new one
    slots: tuple[Slot, ...]
    sentence: str

    def entry(self, frame: int = 0) -> Entry:
        example = "".join(slot.filler for slot in self.slots) + self.headword
        return Entry(self.headword, "", frame, example, self.slots)


def draft_proposal(
    sentence: Sentence, predicate: Predicate, thesaurus: Thesaurus, frame: int | None, title: str
) -> Proposal:
    """The predicate's PT roles become the slots of a new example, in an existing ``frame`` or a new one."""
    if frame is None and not title.strip():
        raise InputError("Give the new frame a name, or the number of the PT frame that the word should join.")
    if frame is not None and frame not in thesaurus.frames:
        raise InputError(f"There is no frame {frame}. Find its number on the Thesaurus page.")
    headword = predicate.lemma or sentence[predicate.span]
    return Proposal(headword, frame, title.strip(), example_slots(sentence, predicate, thesaurus), sentence.text)


def _frame_for(proposal: Proposal, thesaurus: Thesaurus, local: Thesaurus) -> Frame:
    if proposal.frame is not None:
        if proposal.frame not in thesaurus.frames:
            raise InputError(f"The thesaurus in use has no frame {proposal.frame}. Reject this, and propose it anew.")
        return thesaurus.frames[proposal.frame]
    path = (_LOCAL_BRANCH, proposal.title)
    for frame in local.frames.values():
        if frame.path == path:
            return frame
    number = max([FIRST_LOCAL_FRAME - 1, *local.frames]) + 1
    return Frame(number, path, {}, {slot.arg: [slot.role] for slot in proposal.slots if slot.role})


def accept_proposal(proposal: Proposal, thesaurus: Thesaurus, extension: Path) -> int:
    """Add the entry to the extension, and return its frame. Accepting it twice adds it once."""
    extension.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{extension}.lock"):
        local = Thesaurus([], [], "")
        if extension.exists():
            local = read_thesaurus(extension)
        frame = _frame_for(proposal, thesaurus, local)
        entries = list(dict.fromkeys([*local.entries, proposal.entry(frame.id)]))
        write_thesaurus(Thesaurus([*local.frames.values(), frame], entries, ""), extension)
    return frame.id
