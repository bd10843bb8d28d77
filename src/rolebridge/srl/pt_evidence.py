"""What PT's examples say about a clause: how well each frame fits, and how they would label its arguments."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from rolebridge.resources.pt_roles import ADJUNCTS, NUMBERED
from rolebridge.resources.thesaurus import Entry, Slot, Thesaurus
from rolebridge.srl.encoder import Encoder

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


class Examples:
    """PT's rows as arrays."""

    def __init__(self, thesaurus: Thesaurus, encoder: Encoder, roles: Sequence[str]) -> None:
        self.thesaurus, self.encoder, self.roles = thesaurus, encoder, {role: i for i, role in enumerate(roles)}
        self._frame = lru_cache(maxsize=None)(self._frame_arrays)
        self._own = lru_cache(maxsize=1 << 13)(self._own_rows)

    def vectors(self, nouns: Sequence[str]) -> np.ndarray:
        cut = self.encoder.word_vectors(nouns)[:, :_NOUN_WIDTH]
        return cut / np.linalg.norm(cut, axis=1, keepdims=True)

    def _frame_arrays(self, frame: int) -> tuple[list[Entry], np.ndarray, np.ndarray, np.ndarray, list[np.ndarray]]:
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
        slots = np.array(table, np.int64).reshape(-1, 5)
        usual = [np.zeros(len(ARGS)), np.zeros(len(self.roles))]
        for numbered, names in self.thesaurus.frames[frame].names.items() if frame in self.thesaurus.frames else ():
            usual[0][[ARGS.index(numbered)] if numbered in ARGS else []] = 1
            usual[1][[self.roles[name] for name in names if name in self.roles]] = 1
        return rows, slots, self.vectors(nouns) * slots[:, 4:].astype(np.float32), np.array(patterns, np.int64), usual

    def _own_rows(self, frame: int, readings: frozenset[str]) -> np.ndarray:
        return np.array([(entry.reading or entry.headword) in readings for entry in self._frame(frame)[0]], bool)

    def evidence(
        self,
        frames: Sequence[int],
        readings: set[str],
        arguments: Sequence[tuple[str, int]],
        *,
        without: Entry | None = None,
        hide_lemma: bool = False,
    ) -> Evidence:
        """For arguments as (noun, case). ``readings`` tell the lemma's own rows. Training hides rows."""
        vectors, cases = self.vectors([noun for noun, _ in arguments]), np.array([c for _, c in arguments], np.int64)
        shape, pattern = (len(frames), len(arguments)), _bits([1, *cases.tolist()])
        evidence = Evidence(
            list(frames),
            np.zeros((len(frames), FRAME_FACTS), np.float32),
            np.zeros((*shape, FIT_FACTS), np.float32),
            np.zeros((*shape, 3, len(ARGS)), np.float32),
            np.zeros((*shape, 3, len(self.roles)), np.float32),
            [None] * len(frames),
        )
        for f, frame in enumerate(frames):
            rows, slots, nouns, patterns, usual = self._frame(frame)
            evidence.arg_votes[f, :, 2], evidence.role_votes[f, :, 2] = usual
            own = self._own(frame, frozenset(readings))
            shown = ~own if hide_lemma else np.ones(len(rows), bool)
            if without is not None:
                shown &= np.array([_identity(entry) != _identity(without) for entry in rows], bool)
            similarity = np.maximum(nouns @ vectors.T, 0)  # [slot, argument]
            fits = (slots[:, 1:2] >> cases & 1).astype(bool)
            matched = np.zeros((len(rows), len(arguments)))
            np.maximum.at(matched, slots[:, 0], fits * (0.5 + similarity))
            unlike = np.bitwise_count(patterns ^ pattern).astype(float)
            # Whether a verb takes を decides what its が is, so that difference weighs most.
            unlike += 2 * ((patterns ^ pattern) >> 2 & 1)
            closeness = matched.sum(1) / max(len(arguments), 1) - 0.1 * unlike
            for group, chosen in enumerate((shown, shown & own)):
                if not chosen.any():
                    continue
                count, best = chosen.sum(), np.flatnonzero(chosen)[closeness[chosen].argmax()]
                evidence.nearest[f] = rows[best]
                covered = (matched[chosen] > 0).all(1)
                facts = (
                    1,
                    np.log1p(count) / 3,
                    closeness[best],
                    closeness[chosen].mean(),
                    (unlike[chosen] == 0).mean(),
                    covered.mean(),
                    covered.any(),
                )
                evidence.frame_facts[f, 7 * group : 7 * group + 7] = facts
                usable = fits & chosen[slots[:, 0], None]
                near = np.sort(np.vstack([similarity * usable, np.zeros((3, len(arguments)))]), 0)[-3:]
                anywhere = (similarity * chosen[slots[:, 0], None]).max(0, initial=0)
                filled = (usable & (slots[:, 4:] > 0)).sum(0).clip(1)
                mean = (similarity * usable).sum(0) / filled
                columns = (
                    usable.any(0),
                    usable.sum(0) / count,
                    near[-1],
                    near.mean(0),
                    near[-1] > 0.98,
                    anywhere,
                    2 * mean,
                )
                evidence.fit_facts[f, :, 7 * group : 7 * group + 7] = np.stack(columns, -1)
                weights = usable * np.exp(4 * similarity - 1.2 * unlike[slots[:, 0], None])
                weights /= weights.sum(0) + 0.05
                for votes, column in ((evidence.arg_votes, 2), (evidence.role_votes, 3)):
                    labelled = (slots[:, column] >= 0) & usable.any(1)
                    np.add.at(votes[f, :, group].T, slots[labelled, column], weights[labelled].astype(np.float32))
        return evidence
