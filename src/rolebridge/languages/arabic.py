"""Arabic: conjunctions, prepositions and object pronouns are split from the word that they are written on."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from rolebridge.annotation import Span
from rolebridge.languages import wordlists
from rolebridge.languages.general import CACHED_WORDS, first_known
from rolebridge.languages.interface import Language
from rolebridge.languages.scripts import ARABIC_LETTERS

_LISTS = wordlists.load("arabic")
_CONJUNCTIONS = ("", *_LISTS.ordered("conjunctions"))
_PARTICLES = ("", *_LISTS.ordered("particles"))
_PRONOUNS = ("", *_LISTS.ordered("pronouns"))
_IMPERFECT_PREFIXES = _LISTS.ordered("imperfect_prefixes")
_FUTURE = "س"
_ARTICLE = "ال"
_FEMININE = "ت"
_SHORTEST_STEM = 3  # the letters of a root


class Arabic(Language):
    script = ARABIC_LETTERS
    support_verbs = _LISTS.words("support_verbs")

    def split(self, text: str) -> Iterator[Span]:
        for start, end in super().split(text):
            for part in _parts(text[start:end]):
                yield start, start + len(part)
                start += len(part)


@lru_cache(maxsize=CACHED_WORDS)
def _parts(word: str) -> tuple[str, ...]:
    """The split with the fewest clitics that leaves a known word."""
    splits = []
    for conjunction, particle, pronoun in product(_CONJUNCTIONS, _PARTICLES, _PRONOUNS):
        if not word.startswith(conjunction + particle) or not word.endswith(pronoun):
            continue
        stem = word[len(conjunction + particle) : len(word) - len(pronoun)]
        if particle == _FUTURE and not stem.startswith(_IMPERFECT_PREFIXES):
            continue
        if _is_known(stem):
            splits.append(tuple(filter(None, (conjunction, particle, stem, pronoun))))
    return min(splits, key=len, default=(word,))


def _is_known(stem: str) -> bool:
    if len(stem) < _SHORTEST_STEM:
        return False
    spellings = [stem, stem.removesuffix(_FEMININE)]
    if len(stem) >= len(_ARTICLE) + _SHORTEST_STEM:
        spellings.append(stem.removeprefix(_ARTICLE))
    return first_known(spellings, "ar") is not None


ARABIC = Arabic("ar", "Arabic", right_to_left=True)
