"""Chinese in either script: words are found, and lemmas written, in simplified characters."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from rolebridge.annotation import Span, Token
from rolebridge.languages import wordlists
from rolebridge.languages.interface import Language
from rolebridge.languages.normalize import Normalized
from rolebridge.languages.pretokenized import close_up, is_segmented, without_spaces
from rolebridge.languages.scripts import HAN, HAN_RANGES

_LISTS = wordlists.load("chinese")
# One character or mark between spaces: 他 *买* *了* *书* *。*
_STRANDED = re.compile(f"(?<=[{HAN_RANGES}] )[{HAN_RANGES}。，、？！](?!\\S)")


class Chinese(Language):
    script = HAN
    support_verbs = _LISTS.words("support_verbs")

    def normalized(self, text: str) -> Normalized:
        normal = super().normalized(text)
        if is_segmented(text, _STRANDED):
            return without_spaces(normal, text)
        return normal

    def split(self, text: str) -> Iterator[Span]:
        import rjieba

        for word, start, end in rjieba.tokenize(_simplified(text)):
            if not word.isspace():
                yield start, end

    def respell(self, words: Sequence[str]) -> list[str]:
        return [close_up(word) for word in super().respell(words)]

    def lemma(self, word: str, token: Token) -> str:
        return _simplified(word)


@cache
def _converter() -> Any:
    import opencc

    return opencc.OpenCC("t2s")


def _simplified(text: str) -> str:
    converted = _converter().convert(text)
    if len(converted) != len(text):  # the spans would not fit
        return text
    return converted


CHINESE = Chinese("zh", "Chinese")
