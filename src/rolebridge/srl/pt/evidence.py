"""What PT's examples say about a clause: how well each frame fits, and how they would label its arguments."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rolebridge.resources.pt_roles import ADJUNCTS, NUMBERED
from rolebridge.resources.thesaurus import Entry, Slot, Thesaurus
from rolebridge.srl.encoder.labse import Encoder

ARGS = (*NUMBERED, *ADJUNCTS)
CASES = (
    "",
    "が",
    "を",
    "に",
    "は",
    "から",
    "と",
    "で",
    "へ",
    "まで",
    "より",
    "として",
    "について",
    "にとって",
    "に対して",
    "ように",
)
FRAME_FACTS, FIT_FACTS = 14, 14
_NOUN_WIDTH = 256
_LONGEST_FIRST = sorted((*CASES[1:], "には", "とは", "では", "も"), key=len, reverse=True)


def case_id(particle: str) -> int:
    particle = particle if particle in CASES else particle.removesuffix("は").removesuffix("も")
    return CASES.index(particle) if particle in CASES else 0


def split_filler(filler: str) -> tuple[str, str]:
    """敵の軍門に -> (軍門, に)."""
    particle = next((p for p in _LONGEST_FIRST if filler.endswith(p) and filler != p), "")
    noun = re.split("(?<=[^ぁ-ん])の(?=.)", filler.removesuffix(particle))[-1]
    return noun[-6:], particle


@lru_cache(maxsize=1 << 15)
def slot_cases(entry: Entry) -> list[int]:
    """Each slot's case as a sentence would show it. は stands for が unless another slot has が."""
    particles = [split_filler(s.filler)[1] or ("" if s.filler else s.particles[0]) for s in entry.slots]
    return [case_id("が" if p in ("は", "も") and "が" not in particles else p) for p in particles]


def _bits(cases: Sequence[int]) -> int:
    return sum({1 << case for case in cases})


def _identity(entry: Entry) -> tuple[str, int, tuple[Slot, ...]]:
    """Rows that repeat one another under variant spellings have the same identity."""
    return entry.reading or entry.headword, entry.frame, entry.slots


@dataclass(frozen=True, slots=True)
class Evidence:
    frames: list[int]
    frame_facts: np.ndarray  # [frame, FRAME_FACTS]
    fit_facts: np.ndarray  # [frame, argument, FIT_FACTS]
    arg_votes: np.ndarray  # [frame, argument, 3, numbered role]: the frame's rows, the lemma's, the frame's pattern
    role_votes: np.ndarray  # the same for named roles
    nearest: list[Entry | None]  # for each frame


class _Rows(NamedTuple):
    """One frame's rows. A blank row with three blank slots ends them, so that no frame is empty."""

    entries: list[Entry]
    slots: np.ndarray  # [slot, (row, cases as bits, numbered role, named role, is filled)]
    nouns: np.ndarray
    patterns: np.ndarray  # each row's cases as bits
    usual: list[np.ndarray]  # the numbered and the named roles of the frame's description


class Examples:
    """PT's rows as arrays."""

    def __init__(self, thesaurus: Thesaurus, encoder: Encoder, roles: Sequence[str]) -> None:
        self.thesaurus, self.encoder, self.roles = thesaurus, encoder, {role: i for i, role in enumerate(roles)}
        self._frame = lru_cache(maxsize=None)(self._frame_rows)
        self._own = lru_cache(maxsize=1 << 13)(self._own_rows)

    def vectors(self, nouns: Sequence[str]) -> np.ndarray:
        cut = self.encoder.word_vectors(nouns)[:, :_NOUN_WIDTH]
        return cut / np.linalg.norm(cut, axis=1, keepdims=True)

    def _frame_rows(self, frame: int) -> _Rows:
        rows = list({_identity(entry): entry for entry in self.thesaurus.by_frame.get(frame, ())}.values())
        table, nouns, patterns = [], [], []
        for r, entry in enumerate(rows):
            cases = slot_cases(entry)
            patterns.append(_bits([1, *cases]))
            for slot, case in zip(entry.slots, cases, strict=True):
                accepted = _bits([case, *(case_id(p) for p in slot.particles if case_id(p) and p != "は")])
                arg = ARGS.index(slot.arg) if slot.arg in ARGS else -1
                table.append((r, accepted, arg, self.roles.get(slot.role, -1), bool(slot.filler)))
                nouns.append(split_filler(slot.filler)[0] or "-")
        slots = np.array(table + 3 * [(len(rows), 0, -1, -1, False)], np.int64)
        usual = [np.zeros(len(ARGS)), np.zeros(len(self.roles))]
        for numbered, names in self.thesaurus.frames[frame].names.items() if frame in self.thesaurus.frames else ():
            usual[0][[ARGS.index(numbered)] if numbered in ARGS else []] = 1
            usual[1][[self.roles[name] for name in names if name in self.roles]] = 1
        vectors = self.vectors(nouns + 3 * ["-"]) * slots[:, 4:].astype(np.float32)
        return _Rows(rows, slots, vectors, np.array([*patterns, 0], np.int64), usual)

    def _own_rows(self, frame: int, readings: frozenset[str]) -> np.ndarray:
        return np.array([*((e.reading or e.headword) in readings for e in self._frame(frame).entries), False])

    def evidence(
        self,
        frames: Sequence[int],
        readings: set[str],
        arguments: Sequence[tuple[str, int]],
        *,
        without: Entry | None = None,
        hide_lemma: bool = False,
    ) -> Evidence:
        """For arguments as (noun, case). ``readings`` tell the lemma's own rows. Training hides rows.

        All the frames' rows are joined and reduced frame by frame. The first axis of ``chosen``, and
        of what follows from it, is the group: all of a frame's rows, then the lemma's own.
        """
        parts = [self._frame(frame) for frame in frames]
        row_edges, slot_edges = (
            np.cumsum([0, *sizes]) for sizes in zip(*((len(p.patterns), len(p.slots)) for p in parts), strict=True)
        )
        row_frame, slot_frame = (np.repeat(np.arange(len(parts)), np.diff(e)) for e in (row_edges, slot_edges))
        slots, patterns = np.concatenate([p.slots for p in parts]), np.concatenate([p.patterns for p in parts])
        slot_row = slots[:, 0] + row_edges[slot_frame]
        own = np.concatenate([self._own(frame, frozenset(readings)) for frame in frames])
        shown = ~own if hide_lemma else np.ones(len(own), bool)
        shown[row_edges[1:] - 1] = False
        if without is not None:
            shown &= [e is None or _identity(e) != _identity(without) for p in parts for e in (*p.entries, None)]
        chosen = np.stack([shown, shown & own])

        def by_row(values: np.ndarray, how: np.ufunc = np.add) -> np.ndarray:
            return how.reduceat(values.astype(float), row_edges[:-1], axis=-1)

        def by_slot(values: np.ndarray, how: np.ufunc = np.add) -> np.ndarray:
            return how.reduceat(values.astype(float), slot_edges[:-1], axis=-1)

        vectors, cases = self.vectors([noun for noun, _ in arguments]), np.array([c for _, c in arguments], np.int64)
        # [argument, slot]. Not by BLAS, whose threads would compete with torch's for so small a product.
        similarity = np.maximum(np.hstack([np.einsum("ad,sd->as", vectors, p.nouns) for p in parts]), 0)
        fits = (slots[:, 1] >> cases[:, None] & 1).astype(bool)
        matched = np.zeros((len(cases), len(patterns)))
        for row, values in zip(matched, fits * (0.5 + similarity), strict=True):
            np.maximum.at(row, slot_row, values.astype(float))
        differing = patterns ^ _bits([1, *cases.tolist()])
        # Whether a verb takes を decides what its が is, so that difference weighs most.
        unlike = np.bitwise_count(differing) + 2.0 * (differing >> 2 & 1)
        closeness = matched.sum(0) / max(len(cases), 1) - 0.1 * unlike

        count = by_row(chosen)
        some, divisor = count > 0, np.maximum(count, 1)
        best = by_row(np.where(chosen, closeness, -99), np.maximum)
        firsts = by_row(np.where(chosen & (closeness == best[:, row_frame]), np.arange(len(own)), len(own)), np.minimum)
        covered = by_row(chosen & (matched > 0).all(0))
        means = (by_row(chosen * closeness), by_row(chosen & (unlike == 0)), covered)
        frame_facts = np.stack([some, np.log1p(count) / 3, best * some, *(m / divisor for m in means), covered > 0])

        in_group = chosen[:, None, slot_row]
        usable = fits & in_group
        uses = by_slot(usable)
        ranked = np.sort(similarity * usable + 2.0 * slot_frame) - 2.0 * slot_frame  # within each frame
        near = ranked[..., slot_edges[1:, None] - np.arange(1, 4)]
        mean = by_slot(similarity * usable) / np.maximum(by_slot(usable & (slots[:, 4] > 0)), 1)
        anywhere = by_slot(similarity * in_group, np.maximum)
        fit_facts = np.stack(
            [uses > 0, uses / divisor[:, None], near[..., 0], near.mean(-1), near[..., 0] > 0.98, anywhere, 2 * mean]
        )

        weights = usable * np.exp(4 * similarity - 1.2 * unlike[slot_row])
        weights /= by_slot(weights)[..., slot_frame] + 0.05
        votes = []
        for layer in (0, 1):
            usual = np.stack([p.usual[layer] for p in parts])
            table = np.zeros((len(parts), len(cases), 3, usual.shape[1]))
            group, argument, slot = (usable & (slots[:, 2 + layer] >= 0)).nonzero()
            np.add.at(
                table, (slot_frame[slot], argument, group, slots[slot, 2 + layer]), weights[group, argument, slot]
            )
            table[:, :, 2] = usual[:, None]
            votes.append(table.astype(np.float32))
        nearest = (np.where(some[1], firsts[1], firsts[0]) - row_edges[:-1]).astype(int)
        return Evidence(
            list(frames),
            frame_facts.T.reshape(len(parts), FRAME_FACTS).astype(np.float32),
            fit_facts.T.reshape(len(parts), len(cases), FIT_FACTS).astype(np.float32),
            votes[0],
            votes[1],
            [p.entries[row] if known else None for p, row, known in zip(parts, nearest, some[0], strict=True)],
        )
