"""The slots of PT's examples as cases and nouns, so that they can be compared with a sentence's phrases."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rolebridge.resources.pt_roles import ADJUNCTS, NUMBERED
from rolebridge.resources.thesaurus import Entry, Slot

ARGS = (*NUMBERED, *ADJUNCTS)  # the frame model's numbered roles, in order
# The frame model knows a case by its place in this list. The first stands for any other.
CASES = ("", *"が を に は から と で へ まで より として について にとって に対して ように".split())  # noqa: SIM905
ANY_CASE = 0
SUBJECT, OBJECT = CASES.index("が"), CASES.index("を")
NOUN_LENGTH = 6  # the characters at a noun's end that are compared
_PARTICLE = re.compile(rf"(?:{'|'.join(CASES[1:])}|には|とは|では|も)\Z")  # the leftmost match is the longest
_POSSESSIVE = re.compile("(?<=[^ぁ-ん])の(?=.)")


class Filler(NamedTuple):
    """A phrase in a slot."""

    noun: str
    case: int


def case_id(particle: str) -> int:
    if particle not in CASES:
        particle = particle.removesuffix("は").removesuffix("も")
    return CASES.index(particle) if particle in CASES else ANY_CASE


def case_bits(cases: Iterable[int]) -> int:
    """A set of cases as one number."""
    return sum({1 << case for case in cases})


def split_filler(filler: str) -> tuple[str, str]:
    """敵の軍門に -> (軍門, に)."""
    found = _PARTICLE.search(filler, 1)
    particle = found[0] if found else ""
    noun = _POSSESSIVE.split(filler.removesuffix(particle))[-1]
    return noun[-NOUN_LENGTH:], particle


def _shown_particle(slot: Slot) -> str:
    if slot.filler:
        return split_filler(slot.filler)[1]
    return slot.particles[0]


@lru_cache(maxsize=1 << 15)
def cased_slots(entry: Entry) -> tuple[tuple[Slot, int], ...]:
    """Each slot with its case as a sentence would show it. は stands for が unless another slot has が."""
    particles = list(map(_shown_particle, entry.slots))
    cased = []
    for slot, particle in zip(entry.slots, particles, strict=True):
        if particle in ("は", "も") and "が" not in particles:
            particle = "が"
        cased.append((slot, case_id(particle)))
    return tuple(cased)


def slot_cases(entry: Entry) -> list[int]:
    return [case for _, case in cased_slots(entry)]
