"""Russian: lemmas from pymorphy, which takes a participle back to its verb."""

from __future__ import annotations

from functools import cache, lru_cache
from typing import Any

from rolebridge.annotation import Sentence, Token
from rolebridge.languages.general import participles_as_verbs
from rolebridge.languages.interface import Language

_VERBAL = ("VERB", "INFN", "PRTF", "PRTS", "GRND")


@cache
def _analyzer() -> Any:
    import pymorphy3

    return pymorphy3.MorphAnalyzer()


@lru_cache(maxsize=1 << 15)
def _readings(word: str) -> list[tuple[str, bool]]:
    """Each lemma that the word may have, likeliest first, and whether it is a verb."""
    return [(reading.normal_form, str(reading.tag.POS) in _VERBAL) for reading in _analyzer().parse(word)]


def _lemma(word: str, token: Token) -> str:
    verbal = token.pos in ("VERB", "AUX")
    return next((lemma for lemma, is_verb in _readings(word) if is_verb == verbal), _readings(word)[0][0])


def _repair(sentence: Sentence) -> Sentence:
    return participles_as_verbs(sentence, lambda word: _readings(word)[0][1])


RUSSIAN = Language("ru", "Russian", lemmatizer=_lemma, repairer=_repair)
