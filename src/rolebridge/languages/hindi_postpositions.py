"""Hindi's postpositions, which say more of where a phrase belongs than the shared parser can."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from rolebridge.annotation import Token, ancestors
from rolebridge.languages import wordlists
from rolebridge.languages.ud import base

_LISTS = wordlists.load("hindi")
_POSTPOSITIONS = _LISTS.words("postpositions")
_AFTER_POSSESSIVE = _LISTS.words("after_possessive")
_POSSESSIVES = _LISTS.words("possessives")
_AFTER_DID = _LISTS.words("after_did")
_GENITIVES = _LISTS.words("genitives")
_OBLIQUES = _LISTS.words("obliques")
_OF_OR_DID = "की"
_NOUNS = ("NOUN", "PROPN", "PRON")
_MISTAKEN_RELATIONS = ("nsubj", "obj", "iobj", "nmod", "compound", "det", "appos")


def is_postposition(tokens: Sequence[Token], words: Sequence[str], index: int) -> bool:
    if words[index] in _AFTER_POSSESSIVE:  # के पास "near, with", but पास होना "to pass"
        return words[index - 1] in _POSSESSIVES
    if words[index] not in _POSTPOSITIONS or tokens[index - 1].pos == "PUNCT":
        return False
    if words[index] != _OF_OR_DID:
        return True
    if index + 1 == len(tokens) or words[index + 1] in _AFTER_DID:
        return False
    return tokens[index + 1].pos not in ("PUNCT", "AUX") and tokens[index].head is not None


def noun_before(tokens: Sequence[Token], words: Sequence[str], postposition: int) -> int:
    before = postposition - 1
    if before > 0 and tokens[before].dep == "case" and words[before] in _POSTPOSITIONS:  # के लिए, "for"
        return tokens[before].head or 0
    return before


def attach_by_postposition(tokens: list[Token], words: Sequence[str]) -> None:
    """A phrase in "of" belongs to the noun after it, and one in "in", "from" or the like to a verb."""
    for i in range(1, len(tokens) - 1):
        noun = tokens[i].head
        if tokens[i].dep != "case" or noun is None or tokens[noun].pos not in _NOUNS or tokens[i + 1].dep == "case":
            continue
        if words[i] in _GENITIVES:
            _attach(tokens, noun, _possessed(tokens, i + 1), "nmod")
        elif words[i] in _OBLIQUES | _AFTER_POSSESSIVE and base(tokens[noun]) in _MISTAKEN_RELATIONS:
            _attach(tokens, noun, _verb_above(tokens, noun), "obl")


def _possessed(tokens: Sequence[Token], start: int) -> int | None:
    """The head of the noun phrase that begins here."""
    for i in range(start, len(tokens)):
        token = tokens[i]
        if token.pos in _NOUNS and not (token.head == i + 1 and tokens[i + 1].pos in _NOUNS):
            # The noun of a light verb has left its phrases to that verb.
            return None if token.dep == "compound" else i
        if token.pos not in (*_NOUNS, "ADJ", "DET", "NUM", "ADV"):
            return None
    return None


def _verb_above(tokens: Sequence[Token], noun: int) -> int | None:
    return next((i for i in ancestors(tokens, noun) if tokens[i].pos == "VERB"), None)


def _attach(tokens: list[Token], index: int, head: int | None, dep: str) -> None:
    if head is None:
        return
    if index in ancestors(tokens, head):
        tokens[head] = replace(tokens[head], head=tokens[index].head, dep=tokens[index].dep)
    tokens[index] = replace(tokens[index], head=head, dep=dep)
