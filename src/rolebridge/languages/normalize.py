"""The form of a text that tokenisers and the encoder see, with the way back to the original."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from rolebridge.annotation import Span
from rolebridge.languages.general import CACHED_WORDS

_VOICING_MARKS = "\uff9e\uff9f"  # half-width dakuten: letters to Unicode, yet they combine
_JOINERS = "\u200c\u200d"  # part of the spelling in Indic and Arabic scripts
_INVISIBLE_CATEGORIES = ("Cf", "Cc", "Cs")  # format and control characters, and lone surrogates
# Anything but Latin letters, common punctuation, kana and kanji.
_MAY_COMBINE = re.compile("[^ -\u02ff\u2018-\u201d\u3001-\u3029\u3041-\u3096\u30a1-\u9fff]")
_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")


@dataclass(frozen=True, slots=True)
class Normalized:
    text: str
    origins: tuple[Span, ...]  # for each character, the original characters that it came from

    def original(self, start: int, end: int) -> Span:
        return self.origins[start][0], self.origins[end - 1][1]

    def substitute(self, pattern: re.Pattern[str], replacement: Callable[[re.Match[str]], str]) -> Normalized:
        """Like ``re.sub``. What replaces a match comes from all of that match."""
        pieces: list[str] = []
        origins: list[Span] = []
        done = 0
        for match in pattern.finditer(self.text):
            new = replacement(match)
            pieces += [self.text[done : match.start()], new]
            origins += self.origins[done : match.start()]
            origins += [self.original(*match.span())] * len(new)
            done = match.end()
        if not pieces:
            return self
        return Normalized("".join(pieces) + self.text[done:], (*origins, *self.origins[done:]))


def normalize(text: str) -> Normalized:
    """NFKC with plain quotes, single spaces and no invisible characters."""
    if _is_normal(text):
        starts, ends = range(len(text)), range(1, len(text) + 1)
        return Normalized(text.translate(_QUOTES), tuple(zip(starts, ends, strict=True)))
    pieces, origins = [], []
    for letters, span in _clusters(text):
        piece = unicodedata.normalize("NFKC", letters).translate(_QUOTES)
        # A character that expands (… or ㍿) stays whole, so that no two tokens share it.
        if len(piece) > len(letters):
            piece = letters
        pieces.append(piece)
        origins += [span] * len(piece)
    return Normalized("".join(pieces), tuple(origins))


@lru_cache(maxsize=CACHED_WORDS)
def plain(word: str) -> str:
    if word.isascii() and word.isprintable():
        return word
    return normalize(word).text


def _is_normal(text: str) -> bool:
    """A quick test that most texts pass: nothing to change but their quotes."""
    if not text.isprintable() or "  " in text or text.startswith(" "):
        return False
    return unicodedata.is_normalized("NFKC", text) and not _MAY_COMBINE.search(text)


def _clusters(text: str) -> list[tuple[str, Span]]:
    """Each visible character with the marks that combine with it, and one space for each run of white space."""
    clusters: list[tuple[str, Span]] = []
    after_letter = False
    for i, char in enumerate(text):
        if char.isspace():
            if after_letter:
                clusters.append((" ", (i, i + 1)))
            after_letter = False
        elif _is_invisible(char):
            continue
        elif after_letter and (unicodedata.combining(char) or char in _VOICING_MARKS):
            letters, (start, _) = clusters[-1]
            clusters[-1] = (letters + char, (start, i + 1))
        else:
            clusters.append((char, (i, i + 1)))
            after_letter = True
    return clusters


def _is_invisible(char: str) -> bool:
    if "\ufe00" <= char <= "\ufe0f" or "\U000e0100" <= char <= "\U000e01ef":  # variation selectors
        return True
    return unicodedata.category(char) in _INVISIBLE_CATEGORIES and char not in _JOINERS
