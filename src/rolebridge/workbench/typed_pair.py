"""A sentence and its translation, typed in either order."""

from __future__ import annotations

from dataclasses import dataclass

from rolebridge.languages.detection import check_pairs, detect, other_language
from rolebridge.languages.english import ENGLISH
from rolebridge.languages.registry import language
from rolebridge.projection.settings import ProjectSettings


@dataclass(frozen=True, slots=True)
class TypedPair:
    english: str
    translation: str
    lang: str  # of the translation


def typed_pair(first: str, second: str, lang: str | None, where: str) -> TypedPair:
    """``lang`` is the language that the visitor chose, if any. Refuses two texts that cannot be such a pair."""
    english, translation = second, first
    if other_language([second], ENGLISH.code) or language(detect(first)).is_source:
        english, translation = first, second
    if lang is None or language(lang).is_source:
        lang = detect(translation)
    if language(lang).is_source:  # both look English, which the check says if it is sure
        lang = ProjectSettings().lang
    check_pairs([english], [translation], lang, where)
    return TypedPair(english, translation, lang)
