"""Hindi: a noun and its light verb are one predicate (काम करना, "work"), and the verbs after it are helpers."""

from __future__ import annotations

from dataclasses import replace

from rolebridge.annotation import Sentence, Token, ancestors
from rolebridge.annotation.clauses import Clause
from rolebridge.languages.general import dictionary_form
from rolebridge.languages.interface import Language
from rolebridge.languages.ud import Tree, base

_POSTPOSITIONS = ("ने", "को", "से", "में", "पर", "का", "की", "के", "तक", "लिए", "द्वारा")
_HELPERS = ("होना", "है", "था", "रहना", "जाना", "सकना", "चुकना", "देना", "लेना", "पाना", "पड़ना", "चाहिए")


def _demote(tokens: list[Token], index: int, head: int, dep: str, pos: str) -> None:
    """Make a word a leaf under another, which takes over its dependents and, if need be, its place."""
    if index in ancestors(tokens, head):
        tokens[head] = replace(tokens[head], head=tokens[index].head, dep=tokens[index].dep)
    tokens[:] = [replace(token, head=head) if token.head == index else token for token in tokens]
    tokens[index] = replace(tokens[index], head=head, dep=dep, pos=pos)


def _repair(sentence: Sentence) -> Sentence:
    """The parser never saw Hindi: it hangs ने or को on the word after it, and takes a light verb's noun for the verb."""
    tokens = list(sentence.tokens)
    lemmas = [dictionary_form(word, "hi") for word in sentence.words]
    for i, word in enumerate(sentence.words):
        if i and lemmas[i] == "करना" and tokens[i - 1].pos == "VERB" and not lemmas[i - 1].endswith("ना"):
            _demote(tokens, i - 1, i, "compound", "NOUN")
            tokens[i] = replace(tokens[i], pos="VERB")
            continue
        # की is also "did", which ends its clause.
        closing = word == "की" and (
            i + 1 == len(tokens) or tokens[i + 1].pos in ("PUNCT", "AUX") or tokens[i].head is None
        )
        if i and word in _POSTPOSITIONS and tokens[i - 1].pos != "PUNCT" and not closing:
            noun = i - 1
            if tokens[noun].dep == "case" and sentence.words[noun] in _POSTPOSITIONS and noun:  # के लिए
                noun = tokens[noun].head or 0
            _demote(tokens, i, noun, "case", "ADP")
    return replace(sentence, tokens=tuple(tokens))


def _refine(tree: Tree, clause: Clause) -> Clause | None:
    if not clause.index:
        return clause
    at = clause.index - 1
    if clause.lemma in _HELPERS and tree.tokens[at].pos in ("VERB", "AUX") and tree.tokens[clause.index].dep != "root":
        return None
    at -= at > 0 and tree.words[at] in ("नहीं", "न", "मत", "भी")
    before = tree.tokens[at]
    bound = clause.lemma == "करना" or (
        clause.lemma in ("होना", "देना", "लेना", "लगना", "रखना") and base(before) in ("compound", "xcomp")
    )
    if not bound or clause.kind != "verb" or before.pos not in ("NOUN", "ADJ", "VERB") or before.head != clause.index:
        return clause
    span = tree.sentence.cover(at, clause.index) if at + 1 == clause.index else clause.span
    sites = tuple(site for site in clause.sites if site.index != at)
    return replace(clause, span=span, lemma=f"{tree.words[at]} {clause.lemma}", sites=sites)


HINDI = Language("hi", "Hindi", refiner=_refine, repairer=_repair)
