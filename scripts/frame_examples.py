"""PT's example sentences as training and test data for the frame model."""

from __future__ import annotations

import random
import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from corpora import encode_all, japanese_sentence
from torch import Tensor

from rolebridge.resources.thesaurus import Entry, Slot, Thesaurus
from rolebridge.srl.analysis import Analysis
from rolebridge.srl.analyzer import Analyzer
from rolebridge.srl.pt.evidence import Examples
from rolebridge.srl.pt.query import NO_FRAME, Inventories, Query
from rolebridge.srl.pt.slots import Filler, cased_slots, split_filler

SPLITS = 13 * ["train"] + ["dev"] + 6 * ["test"]
RIVALS = 3  # a word with fewer frames gets so many more to choose from, of words that share its frame
FRAMELESS_SHARE = 0.15  # of the rows, which are also shown as a word that PT lacks


@dataclass(frozen=True, slots=True)
class Row:
    entry: Entry
    slots: list[Slot]  # those that the example fills
    fillers: list[Filler]
    states: Tensor  # the verb's, then each filler's


@dataclass(frozen=True, slots=True)
class Lesson:
    row: Row
    query: Query


@dataclass(frozen=True, slots=True)
class Prediction:
    frame: int
    numbered: list[str]  # for each filler
    named: list[str]


def split_of(entry: Entry) -> str:
    """All the rows of a word, in every spelling, fall in the same split."""
    return SPLITS[zlib.crc32(entry.word.encode()) % len(SPLITS)]


def frames_of(thesaurus: Thesaurus, entry: Entry) -> list[int]:
    return sorted({other.frame for other in thesaurus.by_headword[entry.headword]})


def filled_slots(entry: Entry) -> list[tuple[Slot, int]]:
    """With their cases, in the example's order."""
    filled = [(slot, case) for slot, case in cased_slots(entry) if slot.filler]
    return sorted(filled, key=lambda cased: entry.example.find(cased[0].filler))


def example_text(entry: Entry) -> str:
    """The example with this row's spelling of the verb."""
    return "".join(slot.filler for slot, _ in filled_slots(entry)) + f"{entry.headword}。"


def token_at(analysis: Analysis, offset: int) -> int:
    return next(iter(analysis.sentence.indices((offset, offset + 1))), 0)


def read_row(entry: Entry, analysis: Analysis) -> Row:
    slots, fillers, heads, end = [], [], [], 0
    for slot, case in filled_slots(entry):
        noun, particle = split_filler(slot.filler)
        end += len(slot.filler)
        slots.append(slot)
        fillers.append(Filler(noun, case))
        heads.append(token_at(analysis, end - len(particle) - 1))
    states = analysis.states[[token_at(analysis, end), *heads]]  # a copy, so the other words' are not kept
    return Row(entry, slots, fillers, states)


def read_rows(entries: Sequence[Entry], analyzer: Analyzer) -> list[Row]:
    sentences = [japanese_sentence(example_text(entry)) for entry in entries]
    return list(map(read_row, entries, encode_all(sentences, analyzer)))


def rows_of_word(thesaurus: Thesaurus, entry: Entry) -> list[Entry]:
    """Under every spelling."""
    if entry.reading:
        return thesaurus.by_reading.get(entry.reading, [])
    return thesaurus.by_headword.get(entry.headword, [])


def query(inventories: Inventories, examples: Examples, row: Row, frames: Sequence[int], *, hide_word: bool) -> Query:
    entry = row.entry
    hidden = rows_of_word(examples.thesaurus, entry) if hide_word else [entry]
    evidence = examples.evidence(frames, examples.thesaurus.by_headword.get(entry.headword, []), row.fillers, hidden)
    return inventories.query(entry.headword, row.states, row.fillers, evidence)


def has_sibling(thesaurus: Thesaurus, entry: Entry) -> bool:
    """Whether the word has a different row in the same frame."""
    return any(e.frame == entry.frame and e.slots != entry.slots for e in thesaurus.by_headword[entry.headword])


def lessons(inventories: Inventories, examples: Examples, rows: Sequence[Row]) -> list[Lesson]:
    """Each row as a new word would meet it, and, where its word has other rows of its frame, as a known one."""
    known, chance = examples.thesaurus, random.Random(0)
    rivals: dict[int, list[int]] = defaultdict(list)
    one_spelling = {}
    for row in rows:
        rivals[row.entry.frame] += frames_of(known, row.entry)
        one_spelling[row.entry.reading, row.entry.frame, row.entry.slots] = row
    found = []
    for row in one_spelling.values():
        frames = frames_of(known, row.entry)
        candidates = set(frames)
        if len(frames) < RIVALS:
            candidates.update(chance.choices(rivals[row.entry.frame], k=RIVALS))
        found.append(Lesson(row, query(inventories, examples, row, sorted(candidates), hide_word=True)))
        if has_sibling(known, row.entry):
            found.append(Lesson(row, query(inventories, examples, row, frames, hide_word=False)))
        if chance.random() < FRAMELESS_SHARE:
            found.append(Lesson(row, query(inventories, examples, row, [NO_FRAME], hide_word=True)))
    return found
