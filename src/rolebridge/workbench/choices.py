"""The rolesets, frames and roles that the editor offers for a label."""

from __future__ import annotations

from collections import Counter
from itertools import islice

from rolebridge.annotation import Predicate, Sentence
from rolebridge.errors import InputError
from rolebridge.resources.propbank import MODIFIERS
from rolebridge.resources.pt_roles import ADJUNCTS, NAMED, NUMBERED
from rolebridge.resources.thesaurus import Entry
from rolebridge.workbench.search import Search

PROPBANK_ROLES = ("ARG0", "ARG1", "ARG2", "ARG3", "ARG4", "ARG5", *MODIFIERS)
NUMBERED_ROLES = (*NUMBERED, *ADJUNCTS)
_MOST_OF_WORD, _MOST_OF_FRAME = 12, 6  # rolesets; any other can be typed


def _siblings(search: Search, roleset: str) -> list[str]:
    """buy.05 -> buy.01, buy.05..."""
    return [sibling.id for sibling in search.english(roleset.partition(".")[0])]


def rolesets(search: Search, predicate: Predicate) -> list[str]:
    """Those that projection gave to the word, the siblings of its present one, and those of its frame."""
    of_word = dict(Counter(search.tables.lexicon.get(predicate.lemma, {})).most_common(_MOST_OF_WORD))
    of_frame = islice(search.linked(predicate.pt_frame or 0), _MOST_OF_FRAME)
    return list(dict.fromkeys([*of_word, *_siblings(search, predicate.roleset or ""), *of_frame]))


def check_roleset(search: Search, predicate: Predicate, roleset: str) -> None:
    """Refuse a typed roleset that PropBank lacks. The sample's few rolesets cannot tell."""
    if roleset in search.propbank or search.propbank.version == "sample" or roleset in rolesets(search, predicate):
        return
    message = f"PropBank has no roleset {roleset}."
    if siblings := _siblings(search, roleset):
        message += f" It has {', '.join(siblings)}."
    raise InputError(message)


def frames(search: Search, sentence: Sentence, predicate: Predicate) -> dict[int, list[Entry]]:
    """The frames of the predicate's word, each with the word's examples."""
    found: dict[int, list[Entry]] = {}
    for entry in search.japanese(predicate.lemma or sentence[predicate.span]):
        found.setdefault(entry.frame, []).append(entry)
    return found


def named_roles(search: Search, predicate: Predicate) -> list[str]:
    """All of PT's named roles, with those of the predicate's frame first."""
    usual = []
    for entry in search.thesaurus.by_frame.get(predicate.pt_frame or 0, ()):
        usual += [slot.role for slot in entry.slots if slot.role]
    return list(dict.fromkeys([*usual, *NAMED]))
