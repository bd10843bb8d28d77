"""A sentence and its translation, typed in either order."""

from __future__ import annotations

import re
from dataclasses import dataclass

from rolebridge.errors import InputError
from rolebridge.languages.detection import detect, other_language
from rolebridge.languages.english import ENGLISH
from rolebridge.languages.general import is_word
from rolebridge.languages.registry import language

_WORD = re.compile(r"[^\W\d_]+")


@dataclass(frozen=True, slots=True)
class TypedPair:
    english: str
    translation: str
    lang: str  # of the translation


def _english_share(text: str) -> float:
    """Of its words, those in the English dictionary. The detector alone often mistakes a short sentence."""
    words = _WORD.findall(text.lower())
    return sum(is_word(word, ENGLISH.code) for word in words) / max(len(words), 1)


def _can_be_english(text: str) -> bool:
    if not _WORD.search(text) or other_language([text], ENGLISH.code):
        return False
    return language(detect(text)).is_source or _english_share(text) > 1 / 2


def _likeness(text: str) -> tuple[bool, float]:
    return _can_be_english(text), _english_share(text) + language(detect(text)).is_source / 2


def typed_pair(first: str, second: str, lang: str | None) -> TypedPair:
    """``lang`` is the language that the visitor chose, if any. Refuses two texts that cannot be such a pair."""
    english, translation = first, second
    if _likeness(second) > _likeness(first):
        english, translation = second, first
    if not _can_be_english(english):
        raise InputError("Neither side is English. Labels are carried over from English, so give it as one side.")
    if lang is None or language(lang).is_source:
        lang = detect(translation)
    if language(lang).is_source:
        raise InputError("Both sides look like English. Give a translation, or choose its language.")
    if other_language([translation], lang):
        raise InputError(f"The translation is not in {language(lang).name}. Choose its language, or have it detected.")
    return TypedPair(english, translation, lang)
