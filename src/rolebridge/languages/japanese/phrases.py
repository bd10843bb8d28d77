"""Cutting a sentence into phrases (bunsetsu): runs of content words, each with the function words that follow it."""

from __future__ import annotations

from collections.abc import Sequence

from rolebridge.annotation import Sentence
from rolebridge.languages.japanese import expressions
from rolebridge.languages.japanese.content_words import Content, read_content
from rolebridge.languages.japanese.function_words import read_part
from rolebridge.languages.japanese.units import OPENING, Part, Phrase, Word
from rolebridge.languages.normalize import plain


def read_words(sentence: Sentence) -> list[Word]:
    words = []
    for text, token in zip(sentence.words, sentence.tokens, strict=True):
        words.append(Word.of("".join(plain(text).split()), token))
    return words


def split_phrases(words: Sequence[Word]) -> list[Phrase]:
    """Phrases that hold every word once. They have no governors yet."""
    phrases: list[Phrase] = []
    first = 0
    while first < len(words):
        opens_sentence = not phrases or phrases[-1].closes_sentence
        phrases.append(_read_phrase(words, first, opens_sentence))
        first = phrases[-1].last + 1
    return phrases


def _read_phrase(words: Sequence[Word], first: int, opens_sentence: bool) -> Phrase:
    start = first
    marks = []
    while start + 1 < len(words) and words[start].is_mark:
        marks.append(Part(start, start, "punct", OPENING))
        start += 1
    content = _connective(words, start, opens_sentence or bool(marks)) or read_content(words, start)
    phrase = Phrase(first, start, content.end, content.head, content.category, marks)
    at = phrase.end + 1
    while at < len(words) and (part := read_part(words, phrase, at)):
        phrase.parts.append(part)
        at = part.last + 1
    return phrase


def _connective(words: Sequence[Word], start: int, opens_sentence: bool) -> Content | None:
    found = expressions.match("connectives", words, start)
    if not found:
        return None
    # Inside a sentence, ところで is "at the place" and 従って is "following".
    if not opens_sentence and (not words[start].is_a("副詞", "動詞") or found.name == "したがって"):
        return None
    return Content(start, found.last, start, expressions.part_of_speech(found))
