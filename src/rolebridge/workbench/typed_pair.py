"""A sentence and its translation, typed in either order."""

from __future__ import annotations

from dataclasses import dataclass

from rolebridge.errors import InputError
from rolebridge.languages.detection import detect, in_script, other_language
from rolebridge.languages.english import ENGLISH
from rolebridge.languages.registry import language


@dataclass(frozen=True, slots=True)
class TypedPair:
    english: str
    translation: str
    lang: str  # of the translation


def _can_be_english(text: str) -> bool:
    """A short sentence is often taken for another language, so only a clear one is ruled out."""
    return in_script(text, ENGLISH.code) and not other_language([text], ENGLISH.code)


def _likeness(text: str) -> tuple[bool, bool]:
    return _can_be_english(text), language(detect(text)).is_source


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
