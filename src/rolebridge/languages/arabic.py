"""Arabic: conjunctions, prepositions and object pronouns are split from the word that they are written on."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from rolebridge.annotation import Span
from rolebridge.languages.general import is_word, split
from rolebridge.languages.interface import Language

_BEFORE = [(c, p) for c in ("", "و", "ف") for p in ("", "ب", "ل", "س")]
_AFTER = ("", "هما", "هم", "هن", "ها", "كم", "ني", "ه")


@lru_cache(maxsize=1 << 15)
def _cuts(word: str) -> tuple[int, ...]:
    """The lengths of the word's parts, for the split with the fewest clitics that leaves a known word."""
    options = []
    for conjunction, particle in _BEFORE:
        for pronoun in _AFTER:
            if word.startswith(conjunction + particle) and word.endswith(pronoun):
                stem = word[len(conjunction + particle) : len(word) - len(pronoun)]
                future = particle != "س" or stem.startswith(tuple("يتنأ"))  # س goes before an imperfect verb only
                bare = stem.removeprefix("ال") if len(stem) > 4 else stem
                if (
                    len(stem) >= 3
                    and future
                    and (is_word(stem, "ar") or is_word(bare, "ar") or is_word(stem.removesuffix("ت"), "ar"))
                ):
                    options.append(tuple(len(part) for part in (conjunction, particle, stem, pronoun) if part))
    return min(options, key=len, default=(len(word),))


def _split(text: str) -> Iterator[Span]:
    for start, end in split(text, "ar"):
        for length in _cuts(text[start:end]):
            yield start, start + length
            start += length


ARABIC = Language("ar", "Arabic", splitter=_split, right_to_left=True)
