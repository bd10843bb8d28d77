"""Hindi: a noun and its light verb are one predicate (काम करना, "work"), and the verbs after it are helpers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from rolebridge.annotation import Sentence, Token, ancestors
from rolebridge.annotation.clauses import Clause
from rolebridge.languages import wordlists
from rolebridge.languages.general import dictionary_form
from rolebridge.languages.interface import Language
from rolebridge.languages.scripts import DEVANAGARI
from rolebridge.languages.ud import Tree, absorb, base, is_verbal

_LISTS = wordlists.load("hindi")
_POSTPOSITIONS = _LISTS.words("postpositions")
_HELPER_VERBS = _LISTS.words("helper_verbs")
_LIGHT_VERBS = _LISTS.words("light_verbs")
_BEFORE_LIGHT_VERB = _LISTS.words("before_light_verb")
_DO = "करना"
_OF_OR_DID = "की"
_INFINITIVE_ENDING = "ना"


class Hindi(Language):
    script = DEVANAGARI

    def repair(self, sentence: Sentence) -> Sentence:
        """The parser never saw Hindi: it hangs ने on the word after it, and takes a light verb's noun for the verb."""
        tokens, words = list(sentence.tokens), sentence.words
        for i in range(1, len(tokens)):
            if _follows_mistaken_noun(tokens, words, i):
                _demote(tokens, i - 1, under=i, dep="compound", pos="NOUN")
                tokens[i] = replace(tokens[i], pos="VERB")
            elif _is_postposition(tokens, words, i):
                _demote(tokens, i, under=_noun_before(tokens, words, i), dep="case", pos="ADP")
        return replace(sentence, tokens=tuple(tokens))

    def refine(self, tree: Tree, clause: Clause) -> Clause | None:
        if clause.index == 0:
            return clause
        after_verb = is_verbal(tree.tokens[clause.index - 1])
        if clause.lemma in _HELPER_VERBS and after_verb and tree.tokens[clause.index].dep != "root":
            return None
        noun = _noun_of_light_verb(tree, clause)
        if noun is None:
            return clause
        if noun + 1 == clause.index:
            clause = replace(clause, span=tree.sentence.cover(noun, clause.index))
        return absorb(clause, noun, f"{tree.words[noun]} {clause.lemma}")


def _follows_mistaken_noun(tokens: Sequence[Token], words: Sequence[str], index: int) -> bool:
    """Whether this is "do", after a word that was tagged as a verb and has no infinitive."""
    if tokens[index - 1].pos != "VERB" or dictionary_form(words[index], "hi") != _DO:
        return False
    return not dictionary_form(words[index - 1], "hi").endswith(_INFINITIVE_ENDING)


def _is_postposition(tokens: Sequence[Token], words: Sequence[str], index: int) -> bool:
    if words[index] not in _POSTPOSITIONS or tokens[index - 1].pos == "PUNCT":
        return False
    if words[index] != _OF_OR_DID:
        return True
    ends_clause = index + 1 == len(tokens) or tokens[index + 1].pos in ("PUNCT", "AUX")
    return not ends_clause and tokens[index].head is not None


def _noun_before(tokens: Sequence[Token], words: Sequence[str], postposition: int) -> int:
    before = postposition - 1
    if before > 0 and tokens[before].dep == "case" and words[before] in _POSTPOSITIONS:  # के लिए, "for"
        return tokens[before].head or 0
    return before


def _demote(tokens: list[Token], index: int, *, under: int, dep: str, pos: str) -> None:
    """Make a word a leaf under another, which takes over its dependents and, if need be, its place."""
    if index in ancestors(tokens, under):
        tokens[under] = replace(tokens[under], head=tokens[index].head, dep=tokens[index].dep)
    for i, token in enumerate(tokens):
        if token.head == index:
            tokens[i] = replace(token, head=under)
    tokens[index] = replace(tokens[index], head=under, dep=dep, pos=pos)


def _noun_of_light_verb(tree: Tree, clause: Clause) -> int | None:
    at = clause.index - 1
    if at > 0 and tree.words[at] in _BEFORE_LIGHT_VERB:
        at -= 1
    noun = tree.tokens[at]
    if clause.kind != "verb" or noun.pos not in ("NOUN", "ADJ", "VERB") or noun.head != clause.index:
        return None
    if clause.lemma == _DO or (clause.lemma in _LIGHT_VERBS and base(noun) in ("compound", "xcomp")):
        return at
    return None


HINDI = Hindi("hi", "Hindi")
