"""What serves any language written with spaces: spaCy's tokeniser and simplemma's lemmas."""

from __future__ import annotations

import threading
from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from rolebridge.annotation import Sentence, Span

_LOCK = threading.Lock()
_NEEDS_MORE = ("vi", "ko", "th")  # spaCy's tokenisers for these need further packages


@cache
def _pipeline(lang: str) -> Any:
    import spacy

    try:
        return spacy.blank("xx" if lang in _NEEDS_MORE else lang)
    except ImportError:  # spaCy has no rules for this language
        return spacy.blank("xx")


def split(text: str, lang: str) -> list[Span]:
    with _LOCK, _pipeline(lang).memory_zone():  # or the vocabulary grows with the corpus
        return [(t.idx, t.idx + len(t)) for t in _pipeline(lang).tokenizer(text) if not t.is_space]


@lru_cache(maxsize=1 << 15)
def dictionary_form(word: str, lang: str) -> str:
    import simplemma

    try:
        return simplemma.lemmatize(word, lang=lang, low_memory=True) if word else word
    except ValueError:  # simplemma has no dictionary for this language
        return word.lower()


@lru_cache(maxsize=1 << 15)
def is_word(word: str, lang: str) -> bool:
    import simplemma

    return bool(word) and simplemma.is_known(word, lang=lang, low_memory=True)


def participles_as_verbs(sentence: Sentence, is_verb: Callable[[str], bool]) -> Sentence:
    """PropBank treats "the proposed law" as a use of the verb, where UD often tags an adjective."""
    tokens = (
        replace(token, pos="VERB", dep="acl" if token.dep == "amod" else token.dep)
        if token.pos == "ADJ" and is_verb(word.lower())
        else token
        for token, word in zip(sentence.tokens, sentence.words, strict=True)
    )
    return replace(sentence, tokens=tuple(tokens))
