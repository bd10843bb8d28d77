"""English: lemmas by part of speech, and contractions that another tokeniser has split."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from rolebridge.annotation import Span, Token
from rolebridge.languages import wordlists
from rolebridge.languages.interface import Language
from rolebridge.languages.scripts import LATIN

_LISTS = wordlists.load("english")
_CONTRACTED = _LISTS.table("contracted")
_AMBIGUOUS_VERBS = _LISTS.table("ambiguous_verbs")
_WORDNET_TABLES = _LISTS.table("wordnet_tables")
_INFLECTED_FEATURES = _LISTS.pattern("inflected_features")
_ENDINGS = _LISTS.pattern("contraction_endings").pattern
# The second half of "didn 't" or "didn ' t", but not a letter in quotes: the letter 's'.
_SPLIT_ENDING = re.compile(rf"(?<=\w )' ?{_ENDINGS}\b(?! ?'|-)", re.IGNORECASE)
_ENDING_TOKEN = re.compile(f"['\u2019] ?({_ENDINGS})", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class _Dictionary:
    """WordNet's tables for one part of speech."""

    words: frozenset[str]
    irregular: dict[str, list[str]]  # went: go
    endings: list[list[str]]  # an inflected ending, and what the lemma has in its place


@cache
def _wordnet() -> dict[str, _Dictionary]:
    from spacy.util import load_language_data, registry

    files = registry.lookups.get("en")
    index: Any = load_language_data(files["lemma_index"])
    irregular: Any = load_language_data(files["lemma_exc"])
    endings: Any = load_language_data(files["lemma_rules"])
    tables = set(_WORDNET_TABLES.values())
    return {name: _Dictionary(frozenset(index[name]), irregular[name], endings[name]) for name in tables}


def lemmas(word: str, pos: str, inflected: bool = True) -> list[str]:
    """The dictionary forms that a word can have as this part of speech, likeliest first."""
    word, table = word.lower(), _WORDNET_TABLES.get(pos)
    if word in _CONTRACTED or table is None:
        return [_CONTRACTED.get(word, word)]
    if table == "verb" and word in _AMBIGUOUS_VERBS:
        return list(_AMBIGUOUS_VERBS[word])
    dictionary = _wordnet()[table]
    stems = _stems(word, dictionary)
    found = _known_bases(word, stems, dictionary)
    if word in dictionary.words and inflected:
        found.append(word)
    elif word in dictionary.words:
        found.insert(0, word)
    if not found and inflected:  # for a word that no dictionary has, strip the ending: zorbed -> zorb
        found = sorted(stems, key=len)
    return list(dict.fromkeys(found)) or [word]


def _stems(word: str, dictionary: _Dictionary) -> list[str]:
    stems = []
    for ending, replacement in dictionary.endings:
        if word.endswith(ending) and word != ending:
            stems.append(word.removesuffix(ending) + replacement)
    return stems


def _known_bases(word: str, stems: Sequence[str], dictionary: _Dictionary) -> list[str]:
    """The words of the dictionary of which this one is an inflection."""
    regular = [stem for stem in stems if stem in dictionary.words]
    if regular and word.endswith("inging"):  # singe and swinge keep their e (singeing), so singing is "sing"
        return [min(regular, key=len)]
    return [*dictionary.irregular.get(word, ()), *regular]


def lemma(word: str, token: Token) -> str:
    if token.pos == "PROPN" or word == "I":
        return word
    return lemmas(word, token.pos, _is_inflected(word, token))[0]


def _is_inflected(word: str, token: Token) -> bool:
    if token.pos == "NOUN":
        return "Number=Plur" in token.feats
    return bool(_INFLECTED_FEATURES.search(token.feats)) or (word.endswith("s") and not word.endswith("ss"))


class English(Language):
    script = LATIN
    is_source = True
    labeler = "en"

    def split(self, text: str) -> Iterable[Span]:
        """The ending of a split contraction is one token, where spaCy would cut off its apostrophe."""
        spans = set(super().split(text))
        for ending in _SPLIT_ENDING.finditer(text):
            start, end = ending.span()
            inside = sorted(span for span in spans if span[0] < end and start < span[1])
            spans.difference_update(inside)
            spans.add((inside[0][0], inside[-1][1]))
        return sorted(spans)

    def respell(self, words: Sequence[str]) -> list[str]:
        """Moses cuts "didn 't" where the treebanks, and so the models, have "did n't"."""
        forms = super().respell(words)
        for i in range(1, len(forms)):
            ending = _ENDING_TOKEN.fullmatch(forms[i])
            if not ending:
                continue
            forms[i] = forms[i].replace(" ", "")
            before = forms[i - 1]
            if ending[1] in "tT" and before[1:].endswith(("n", "N")):
                forms[i - 1], forms[i] = before[:-1], before[-1] + forms[i]
        return forms

    def lemma(self, word: str, token: Token) -> str:
        return lemma(word, token)

    def morphology(self, token: Token) -> str:
        return token.feats


ENGLISH = English("en", "English")
