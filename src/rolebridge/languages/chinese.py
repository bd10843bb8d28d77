"""Chinese in either script: words are found, and lemmas written, in simplified characters."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import Any

from rolebridge.annotation import Span, Token
from rolebridge.languages.interface import Language


@cache
def _converter() -> Any:
    import opencc

    return opencc.OpenCC("t2s")


def _simplified(text: str) -> str:
    converted = _converter().convert(text)
    return converted if len(converted) == len(text) else text


def _split(text: str) -> Iterator[Span]:
    import rjieba

    return ((start, end) for word, start, end in rjieba.tokenize(_simplified(text)) if not word.isspace())


def _lemma(word: str, token: Token) -> str:
    return _simplified(word)


CHINESE = Language("zh", "Chinese", splitter=_split, lemmatizer=_lemma)
