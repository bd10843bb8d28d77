"""Telling a line that was broken at the margin from one that its writer ended."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice, pairwise

from rolebridge.languages import wordlists
from rolebridge.languages.general import is_word
from rolebridge.languages.leads import lead_end
from rolebridge.languages.scripts import HAN_RANGES, UNSPACED

_LISTS = wordlists.load("sentences")
_PARTICLE = _LISTS.pattern("particles")
_AFTER_HANGING_HYPHEN = _LISTS.words("after_hanging_hyphen")

_WIDE_RANGES = f"\u3000-\u30ff{HAN_RANGES}\uff01-\uff60"
_TWO_COLUMNS = re.compile(f"[{_WIDE_RANGES}\uac00-\ud7a3]")
_WITHOUT_SPACES = re.compile(f"[{_WIDE_RANGES}\uff61-\uff9f\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]")  # to Khmer
_FINISHED = re.compile(r"[.!?。．｡！？।؟۔…:：][\s\"'”“’»«」』)）\]]*$")
_FULL_STOP = re.compile(r"[。｡।۔]|[^\W\d]{3}\.(?:\s|$)")
_INNER_STOP = re.compile(r"[。｡।۔]\W*\w|[^\W\d]{3}\.\s+\w")
_FIRST_WORD = re.compile(f"[^ \t{_WIDE_RANGES}]*")  # a no-break space holds two words together
_LETTERS = re.compile(r"[^\W\d]*")
_BROKEN_WORD = re.compile(r"([^\W\d]*)(?<=\w)[-‐]$")
_COMMAS = tuple(",、，،")
_NEVER_FIRST = tuple("、。，」』）ーっゃゅょんッャュョン")
_HEADINGS = ("# ", "##")  # Markdown's
_SOFT_HYPHEN = "\u00ad"
_EDGE = 60  # characters at a line's end that are looked at

_SAMPLE = 2000  # lines that show how a file is laid out
_NARROWEST, _WIDEST = 20, 200  # columns: nobody wraps text outside these
_MARGIN_QUANTILE = 0.9  # of the lines' widths; an address or a table may stick out
_FULL = 0.85  # of the margin, with the next word: letters differ in width on a page
# In wrapped text most unfinished lines are full, and they are a good part of all lines.
_FULL_OF_UNFINISHED, _FULL_OF_ALL, _TORN_OF_ALL = 0.6, 0.2, 0.15
_LINES_A_STOP = 10  # at most; headlines and unpunctuated sentences have next to no full stops


def _width(line: str) -> int:
    return len(line) + len(_TWO_COLUMNS.findall(line, 0, _WIDEST))


def _first(pattern: re.Pattern[str], line: str) -> str:
    found = pattern.match(line.lstrip()[:_EDGE])
    return found[0] if found else ""


def _is_finished(line: str) -> bool:
    return bool(_FINISHED.search(line[-_EDGE:]))


def _reads_on(line: str, following: str) -> bool:
    """Whether the words themselves show that a sentence goes on in the next line."""
    following = following.lstrip()
    if line.endswith((*_COMMAS, _SOFT_HYPHEN)) or following.startswith(_NEVER_FIRST) or _PARTICLE.match(following):
        return True
    return _first(_LETTERS, following).islower() and not _is_finished(line)


@dataclass(frozen=True, slots=True)
class Layout:
    """The lines that its methods take have no white space at their ends."""

    margin: int | None = None  # in columns; None where the lines are not wrapped
    length: int = 0  # the margin in characters, by which some programs wrap Japanese and Chinese
    torn_line: int | None = None  # if they surely are, the number of one that ends inside a sentence
    has_sentences: bool = True  # False where no mark ends one, so that only the ends of lines part them

    def is_full(self, line: str, following: str) -> bool:
        if self.margin is None:
            return False
        next_word = 1 + len(_first(_FIRST_WORD, following))
        return _width(line) + next_word >= _FULL * self.margin or len(line) + next_word >= self.length

    def joins(self, line: str, following: str, *, in_list: bool) -> bool:
        """Whether two lines belong to one paragraph. A heading is short, and an item of a list has its marker."""
        if not self.has_sentences or line.lstrip().startswith(_HEADINGS):
            return False
        if line.istitle() and not self.torn_line and not _reads_on(line, following):
            return False
        full = self.is_full(line, following)
        if lead_end(following[:_WIDEST]) and (in_list or not full or _is_finished(line)):
            return False
        return full or _reads_on(line, following)


def _is_torn(line: str, following: str) -> bool:
    return _reads_on(line, following) or bool(_INNER_STOP.search(line) or _INNER_STOP.search(following))


def find_layout(all_lines: Iterable[str]) -> Layout:
    lines = [line[: 2 * _WIDEST].rstrip() for line in islice(all_lines, _SAMPLE)]
    filled = list(filter(None, lines))
    if not any(map(_is_finished, filled)) and not any(map(_FULL_STOP.search, filled)):
        return Layout(has_sentences=False)
    with_stops = list(filter(_FULL_STOP.search, filled))
    if not any(map(_is_finished, filled)) or len(with_stops) * _LINES_A_STOP < len(filled):
        return Layout()
    rank = int(_MARGIN_QUANTILE * len(filled))
    margin, length = sorted(map(_width, filled))[rank], sorted(map(len, filled))[rank]
    if not _NARROWEST <= margin <= _WIDEST:
        return Layout()
    unfinished, full, torn = 0, 0, []
    for number, (line, following) in enumerate(pairwise(lines), 1):
        if not line or not following or _is_finished(line) or lead_end(following[:_WIDEST]):
            continue
        unfinished += 1
        if Layout(margin, length).is_full(line, following):
            full += 1
            if _is_torn(line, following):
                torn.append(number)
    if full < _FULL_OF_UNFINISHED * unfinished or full < _FULL_OF_ALL * len(filled):
        return Layout()
    if len(torn) < _TORN_OF_ALL * len(filled):
        return Layout(margin, length)
    return Layout(margin, length, torn[0])


@dataclass(frozen=True, slots=True)
class Seam:
    """How two lines are put together."""

    drops_hyphen: bool = False
    has_space: bool = False


def _is_one_word(start: str, end: str, lang: str) -> bool:
    """Whether a hyphen only broke a word (lib-rary), or belongs to it (well-known)."""
    if not start or not end.islower() or is_word(f"{start}-{end}", lang):
        return False
    return is_word(start + end, lang) or not (is_word(start, lang) and is_word(end, lang))


def seam(line: str, following: str, lang: str) -> Seam:
    """For lines without white space at their ends."""
    if line.endswith(_SOFT_HYPHEN):
        return Seam(drops_hyphen=True)
    if _WITHOUT_SPACES.search(line[-1] + following[0]):
        return Seam()
    if broken := _BROKEN_WORD.search(line[-_EDGE:]):
        end = _first(_LETTERS, following)
        if end in _AFTER_HANGING_HYPHEN:
            return Seam(has_space=True)
        return Seam(drops_hyphen=_is_one_word(broken[1], end, lang))
    if UNSPACED.search(line[-_EDGE:]) and not following[0].isalpha():  # a number that was cut in two
        return Seam()
    return Seam(has_space=True)
