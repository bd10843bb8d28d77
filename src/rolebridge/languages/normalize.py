"""The form of a text that tokenisers and the encoder see, with the way back to the original."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from rolebridge.annotation import Span

_VOICING_MARKS = "\uff9e\uff9f"  # half-width dakuten: letters to Unicode, yet they combine
_JOINERS = "\u200c\u200d"  # part of the spelling in Indic and Arabic scripts
_MAY_COMBINE = re.compile(
    "[^ -\u02ff\u2018-\u201d\u3001-\u3029\u3041-\u3096\u30a1-\u9fff]"
)  # all but Latin, kana and kanji
_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")


@dataclass(frozen=True, slots=True)
class Normalized:
    text: str
    origins: tuple[Span, ...]  # for each character, the original characters that it came from

    def original(self, start: int, end: int) -> Span:
        return self.origins[start][0], self.origins[end - 1][1]


def _invisible(char: str) -> bool:
    selector = "\ufe00" <= char <= "\ufe0f" or "\U000e0100" <= char <= "\U000e01ef"
    return selector or (unicodedata.category(char) in ("Cf", "Cc", "Cs") and char not in _JOINERS)


def normalize(text: str, *, keep_spaces: bool = True) -> Normalized:
    """NFKC with plain quotes, single spaces and no invisible characters."""
    simple = text.isprintable() and "  " not in text and text[:1] != " " and (keep_spaces or " " not in text)
    if simple and unicodedata.is_normalized("NFKC", text) and not _MAY_COMBINE.search(text):
        return Normalized(text.translate(_QUOTES), tuple(zip(range(len(text)), range(1, len(text) + 1), strict=True)))
    clusters: list[tuple[str, Span]] = []
    for i, char in enumerate(text):
        if char.isspace():
            if keep_spaces and clusters and clusters[-1][0] != " ":
                clusters.append((" ", (i, i + 1)))
        elif _invisible(char):
            continue
        elif clusters and clusters[-1][0] != " " and (unicodedata.combining(char) or char in _VOICING_MARKS):
            letters, (start, _) = clusters[-1]
            clusters[-1] = (letters + char, (start, i + 1))
        else:
            clusters.append((char, (i, i + 1)))
    pieces, origins = [], []
    for letters, span in clusters:
        folded = unicodedata.normalize("NFKC", letters).translate(_QUOTES)
        # A character that expands (… or ㍿) stays whole, so that no two tokens share it.
        piece = folded if len(folded) <= len(letters) else letters
        pieces.append(piece)
        origins += [span] * len(piece)
    return Normalized("".join(pieces), tuple(origins))


@lru_cache(maxsize=1 << 15)
def plain(word: str) -> str:
    return word if word.isascii() and word.isprintable() else normalize(word).text
