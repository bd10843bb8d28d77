"""Russian: lemmas from pymorphy, which takes a participle back to its verb."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from rolebridge.annotation import Sentence, Token
from rolebridge.languages import wordlists
from rolebridge.languages.general import CACHED_WORDS, participles_as_verbs
from rolebridge.languages.interface import Language
from rolebridge.languages.scripts import CYRILLIC
from rolebridge.languages.ud import is_verbal

_LISTS = wordlists.load("russian")
# pymorphy's tags for a finite verb, an infinitive, a long and a short participle, and a gerund.
_VERB_TAGS = ("VERB", "INFN", "PRTF", "PRTS", "GRND")


@dataclass(frozen=True, slots=True)
class _Entry:
    lemma: str
    is_verb: bool


class Russian(Language):
    script = CYRILLIC
    support_verbs = _LISTS.words("support_verbs")

    def lemma(self, word: str, token: Token) -> str:
        entries = _entries(word)
        for entry in entries:
            if entry.is_verb == is_verbal(token):
                return entry.lemma
        return entries[0].lemma

    def repair(self, sentence: Sentence) -> Sentence:
        return participles_as_verbs(sentence, lambda word: _entries(word)[0].is_verb)


@cache
def _dictionary() -> Any:
    import pymorphy3

    return pymorphy3.MorphAnalyzer()


@lru_cache(maxsize=CACHED_WORDS)
def _entries(word: str) -> list[_Entry]:
    """What a word may be a form of, likeliest first: стали is "became" or "of steel"."""
    return [_Entry(parse.normal_form, str(parse.tag.POS) in _VERB_TAGS) for parse in _dictionary().parse(word)]


RUSSIAN = Russian("ru", "Russian")
