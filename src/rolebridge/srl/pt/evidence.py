"""What PT's examples say about a clause: how well each frame fits, and how they would label its arguments."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rolebridge.resources.thesaurus import Entry, Slot, Thesaurus
from rolebridge.srl.pt.slots import ARGS, OBJECT, SUBJECT, Filler, case_bits, case_id, cased_slots, split_filler

FRAME_FACTS, FIT_FACTS = 14, 14
VOTERS = 3  # the frame's rows, the word's own rows, and the frame's description
_NOUN_WIDTH = 256  # of a word's vector, the part that is compared
_NEAREST = 3  # the most similar nouns whose mean is a fact
_SAME_NOUN = 0.98  # the cosine above which two nouns count as one
_FAR = -99  # the closeness of a row that is left out
# The columns of a table of slots.
_ROW, _CASE_BITS, _NUMBERED, _NAMED, _FILLED = range(5)


@dataclass(frozen=True, slots=True)
class Evidence:
    frames: list[int]
    frame_facts: np.ndarray  # [frame, FRAME_FACTS]
    fit_facts: np.ndarray  # [frame, argument, FIT_FACTS]
    arg_votes: np.ndarray  # [frame, argument, VOTERS, numbered role]
    role_votes: np.ndarray  # the same for named roles
    nearest: list[Entry | None]  # for each frame
    closeness: np.ndarray  # for each frame, that of the nearest of the word's own rows

    def has_slot(self, frame: int, argument: int) -> bool:
        """Whether any example of the frame has the argument's case. Both are given by their place."""
        return bool(self.fit_facts[frame, argument, 0])


class _Rows(NamedTuple):
    """One frame's rows. A blank row with blank slots ends them, so that no frame is empty."""

    entries: list[Entry]
    slots: np.ndarray  # [slot, column]
    nouns: np.ndarray
    patterns: np.ndarray  # each row's cases as bits
    usual: dict[int, np.ndarray]  # by column: the numbered and the named roles of the frame's description


def _identity(entry: Entry) -> tuple[str, int, tuple[Slot, ...]]:
    """Rows that repeat one another under variant spellings have the same identity."""
    return entry.word, entry.frame, entry.slots


class _Comparison:
    """A clause's arguments against the rows of all its frames, joined, and reduced frame by frame.

    The first axis of ``chosen``, and of what follows from it, is the group: all of a frame's rows, then the word's own.
    """

    def __init__(self, parts: Sequence[_Rows], chosen: np.ndarray, cases: np.ndarray, nouns: np.ndarray) -> None:
        self.parts, self.chosen, self.arguments = parts, chosen, len(cases)
        _, slots, _, patterns, _ = zip(*parts, strict=True)
        self.row_edges, self.slot_edges = np.cumsum([0, *map(len, patterns)]), np.cumsum([0, *map(len, slots)])
        self.row_frame = np.repeat(np.arange(len(parts)), np.diff(self.row_edges))
        self.slot_frame = np.repeat(np.arange(len(parts)), np.diff(self.slot_edges))
        self.slots = np.concatenate(slots)
        self.slot_row = self.slots[:, _ROW] + self.row_edges[self.slot_frame]
        # [argument, slot]. Not by BLAS, whose threads would compete with torch's for so small a product.
        self.similarity = np.maximum(np.hstack([np.einsum("ad,sd->as", nouns, part.nouns) for part in parts]), 0)
        fits = (self.slots[:, _CASE_BITS] >> cases[:, None] & 1).astype(bool)
        self.matched = np.zeros((len(cases), self.row_edges[-1]))  # [argument, row]
        for row, values in zip(self.matched, fits * (0.5 + self.similarity), strict=True):
            np.maximum.at(row, self.slot_row, values.astype(float))
        differing = np.concatenate(patterns) ^ case_bits([SUBJECT, *cases.tolist()])
        # Whether a verb takes を decides what its が is, so that difference weighs most.
        self.unlike = np.bitwise_count(differing) + 2.0 * (differing >> OBJECT & 1)
        self.closeness = self.matched.sum(0) / max(len(cases), 1) - 0.1 * self.unlike
        self.best = self.by_row(np.where(chosen, self.closeness, _FAR), np.maximum)
        self.count = self.by_row(chosen)
        self.in_group = chosen[:, None, self.slot_row]
        self.usable = fits & self.in_group  # [group, argument, slot]

    def by_row(self, values: np.ndarray, how: np.ufunc = np.add) -> np.ndarray:
        return how.reduceat(values.astype(float), self.row_edges[:-1], axis=-1)

    def by_slot(self, values: np.ndarray, how: np.ufunc = np.add) -> np.ndarray:
        return how.reduceat(values.astype(float), self.slot_edges[:-1], axis=-1)

    def frame_facts(self) -> np.ndarray:
        some, divisor = self.count > 0, np.maximum(self.count, 1)
        covered = self.by_row(self.chosen & (self.matched > 0).all(0))
        facts = [
            some,
            np.log1p(self.count) / 3,
            self.best * some,
            self.by_row(self.chosen * self.closeness) / divisor,
            self.by_row(self.chosen & (self.unlike == 0)) / divisor,
            covered / divisor,
            covered > 0,
        ]
        return np.stack(facts).T.reshape(len(self.parts), FRAME_FACTS).astype(np.float32)

    def fit_facts(self) -> np.ndarray:
        uses, similar = self.by_slot(self.usable), self.similarity * self.usable
        ranked = np.sort(similar + 2.0 * self.slot_frame) - 2.0 * self.slot_frame  # within each frame
        near = ranked[..., self.slot_edges[1:, None] - np.arange(1, _NEAREST + 1)]
        filled = self.by_slot(self.usable & (self.slots[:, _FILLED] > 0))
        facts = [
            uses > 0,
            uses / np.maximum(self.count, 1)[:, None],
            near[..., 0],
            near.mean(-1),
            near[..., 0] > _SAME_NOUN,
            self.by_slot(self.similarity * self.in_group, np.maximum),
            2 * self.by_slot(similar) / np.maximum(filled, 1),
        ]
        return np.stack(facts).T.reshape(len(self.parts), self.arguments, FIT_FACTS).astype(np.float32)

    def vote_weights(self) -> np.ndarray:
        """A slot counts for more the more alike its noun and its row's cases are."""
        weights = self.usable * np.exp(4 * self.similarity - 1.2 * self.unlike[self.slot_row])
        return np.asarray(weights / (self.by_slot(weights)[..., self.slot_frame] + 0.05))

    def votes(self, column: int, weights: np.ndarray) -> np.ndarray:
        usual = np.stack([part.usual[column] for part in self.parts])
        table = np.zeros((len(self.parts), self.arguments, VOTERS, usual.shape[1]))
        group, argument, slot = (self.usable & (self.slots[:, column] >= 0)).nonzero()
        cells = (self.slot_frame[slot], argument, group, self.slots[slot, column])
        np.add.at(table, cells, weights[group, argument, slot])
        table[:, :, -1] = usual[:, None]
        return table.astype(np.float32)

    def nearest(self) -> list[Entry | None]:
        """Each frame's nearest row: one of the word's own, if it has any."""
        rows = len(self.row_frame)
        is_best = self.chosen & (self.closeness == self.best[:, self.row_frame])
        of_frame, of_word = self.by_row(np.where(is_best, np.arange(rows), rows), np.minimum)
        places = (np.where(self.count[1] > 0, of_word, of_frame) - self.row_edges[:-1]).astype(int)
        found = zip(self.parts, places, self.count[0], strict=True)
        return [part.entries[place] if count else None for part, place, count in found]


class Examples:
    """PT's rows as arrays. ``roles`` are the named roles that the frame model knows."""

    def __init__(
        self, thesaurus: Thesaurus, word_vectors: Callable[[Sequence[str]], np.ndarray], roles: Sequence[str]
    ) -> None:
        self.thesaurus = thesaurus
        self._word_vectors = word_vectors
        self._numbered = {role: i for i, role in enumerate(ARGS)}
        self._named = {role: i for i, role in enumerate(roles)}
        self._frame = lru_cache(maxsize=None)(self._frame_rows)
        self._own = lru_cache(maxsize=1 << 13)(self._own_rows)

    def _vectors(self, nouns: Sequence[str]) -> np.ndarray:
        cut = self._word_vectors(nouns)[:, :_NOUN_WIDTH]
        return np.asarray(cut / np.linalg.norm(cut, axis=1, keepdims=True))

    def _usual_roles(self, frame: int) -> dict[int, np.ndarray]:
        numbered, named = np.zeros(len(self._numbered)), np.zeros(len(self._named))
        if frame in self.thesaurus.frames:
            for number, names in self.thesaurus.frames[frame].names.items():
                if number in self._numbered:
                    numbered[self._numbered[number]] = 1
                named[[self._named[name] for name in names if name in self._named]] = 1
        return {_NUMBERED: numbered, _NAMED: named}

    def _frame_rows(self, frame: int) -> _Rows:
        entries = list({_identity(entry): entry for entry in self.thesaurus.by_frame.get(frame, ())}.values())
        table, nouns, patterns = [], [], []
        for row, entry in enumerate(entries):
            pattern = case_bits([SUBJECT])
            for slot, case in cased_slots(entry):
                pattern |= case_bits([case])
                listed = [case_id(p) for p in slot.particles if case_id(p) and p != "は"]
                roles = self._numbered.get(slot.arg, -1), self._named.get(slot.role, -1)
                table.append((row, case_bits([case, *listed]), *roles, bool(slot.filler)))
                nouns.append(split_filler(slot.filler)[0] or "-")
            patterns.append(pattern)
        slots = np.array(table + _NEAREST * [(len(entries), 0, -1, -1, False)], np.int64)
        vectors = self._vectors(nouns + _NEAREST * ["-"]) * slots[:, _FILLED:].astype(np.float32)
        return _Rows(entries, slots, vectors, np.array([*patterns, 0], np.int64), self._usual_roles(frame))

    def _own_rows(self, frame: int, words: frozenset[str]) -> np.ndarray:
        return np.array([*(entry.word in words for entry in self._frame(frame).entries), False])

    def _shown_rows(self, frame: int, without: Entry | None) -> np.ndarray:
        entries = self._frame(frame).entries
        shown = np.arange(len(entries) + 1) < len(entries)
        if without is not None:
            shown[:-1] = [_identity(entry) != _identity(without) for entry in entries]
        return shown

    def evidence(
        self,
        frames: Sequence[int],
        words: Collection[str],
        arguments: Sequence[Filler],
        *,
        without: Entry | None = None,
        hide_word: bool = False,
    ) -> Evidence:
        """``words`` are the ``Entry.word`` of the predicate's own rows. Training hides one row, or all of those."""
        own = np.concatenate([self._own(frame, frozenset(words)) for frame in frames])
        shown = np.concatenate([self._shown_rows(frame, without) for frame in frames])
        if hide_word:
            shown &= ~own
        cases = np.array([argument.case for argument in arguments], np.int64)
        nouns = self._vectors([argument.noun for argument in arguments])
        comparison = _Comparison(list(map(self._frame, frames)), np.stack([shown, shown & own]), cases, nouns)
        weights = comparison.vote_weights()
        return Evidence(
            list(frames),
            comparison.frame_facts(),
            comparison.fit_facts(),
            comparison.votes(_NUMBERED, weights),
            comparison.votes(_NAMED, weights),
            comparison.nearest(),
            comparison.best[1],
        )
