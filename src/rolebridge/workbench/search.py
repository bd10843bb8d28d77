"""Finding PT's frames and PropBank's rolesets, each by a word of either language."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import jaconv

from rolebridge.languages.english import ENGLISH
from rolebridge.languages.general import dictionary_form
from rolebridge.languages.japanese.language import JAPANESE
from rolebridge.resources import Resources
from rolebridge.resources.propbank import PropBank, Roleset
from rolebridge.resources.tables import Tables
from rolebridge.resources.thesaurus import Entry, Frame, Thesaurus
from rolebridge.workbench.query import Query
from rolebridge.workbench.words import japanese_forms

_LEAST_SHARE = 0.05  # a rarer link between a roleset and a frame or word is taken for a fault of alignment
_MOST_TRANSLATIONS = 5
_FORMS_BY_SOUND = 3  # of a word's forms, the likeliest few are also looked up by their reading


@dataclass(frozen=True, slots=True)
class FrameMatch:
    frame: Frame
    entries: list[Entry]
    rolesets: dict[str, float]  # that projection linked to the frame, commonest first


@dataclass(frozen=True, slots=True)
class WordFrames:
    frames: list[FrameMatch]
    rolesets: list[Roleset]


class Search:
    def __init__(self, thesaurus: Thesaurus, propbank: PropBank, tables: Tables) -> None:
        self.thesaurus, self.propbank, self.tables = thesaurus, propbank, tables

    @classmethod
    def load(cls, resources: Resources, *, sample: bool = False, propbank: str | None = None) -> Search:
        return cls(
            resources.thesaurus(sample=sample),
            resources.propbank(propbank, sample=sample),
            resources.tables(JAPANESE.code),
        )

    def english(self, word: str) -> list[Roleset]:
        first, _, rest = word.strip().replace("_", " ").partition(" ")
        if not first:
            return []
        found = {}
        for form in (word, f"{dictionary_form(first.lower(), ENGLISH.code)} {rest}"):
            for roleset in self.propbank.lookup(form):
                found[roleset.id] = roleset
        return list(found.values())

    def japanese(self, word: str) -> list[Entry]:
        forms = japanese_forms(word)
        found = self.thesaurus.lookup(*forms)
        for form in forms[:_FORMS_BY_SOUND]:
            found += self.thesaurus.by_reading.get(jaconv.hira2kata(form), ())
        return list(dict.fromkeys(found))

    def linked(self, frame: int) -> dict[str, float]:
        """The rolesets of a frame. For one that no table knows, as in the sample, they are those of its words."""
        counts: Counter[str] = Counter(self.tables.frames.get(str(frame), {}))
        if not counts:
            for word in dict.fromkeys(entry.headword for entry in self.thesaurus.by_frame.get(frame, ())):
                counts.update(self.tables.lexicon.get(word, {}))
        return dict(counts.most_common())

    @cached_property
    def _frames_of(self) -> dict[str, dict[int, float]]:
        index: dict[str, dict[int, float]] = {}
        for frame in self.thesaurus.frames:
            counts = self.linked(frame)
            least = _LEAST_SHARE * max(counts.values(), default=0)
            for roleset, count in counts.items():
                if count >= least:
                    index.setdefault(roleset, {})[frame] = count
        return index

    def frames(self, query: Query) -> list[FrameMatch]:
        word, english = query.words()
        weights: Counter[int] = Counter()
        for roleset in self.english(english):
            weights.update(self._frames_of.get(roleset.id, {}))
        entries = self.thesaurus.entries
        if word:
            entries = self.japanese(word)
        found: dict[int, list[Entry]] = {}
        for entry in entries:
            if english and entry.frame not in weights:
                continue
            if query.frame in (None, entry.frame) and query.fits_slots(entry):
                found.setdefault(entry.frame, []).append(entry)
        order = sorted(found, key=lambda frame: (-weights[frame], -len(found[frame]), frame))
        return [FrameMatch(self.thesaurus.frames[frame], found[frame], self.linked(frame)) for frame in order]

    def _translations(self, word: str) -> list[Roleset]:
        """The rolesets that projection gave to the likeliest form of a Japanese word."""
        counts: Counter[str] = Counter()
        for form in japanese_forms(word):
            if not counts:
                counts.update(self.tables.lexicon.get(form, {}))
        found = []
        for roleset, count in counts.most_common(_MOST_TRANSLATIONS):
            if roleset in self.propbank and count > _LEAST_SHARE * counts.total():
                found.append(self.propbank[roleset])
        return found

    def word(self, word: str) -> WordFrames:
        if not word.strip():
            return WordFrames([], [])
        query = Query(word=word)
        japanese, english = query.words()
        if japanese:
            return WordFrames(self.frames(query), self._translations(japanese))
        return WordFrames(self.frames(query), self.english(english))


def frames(word: str, *, propbank: str | None = None, resources: Resources | None = None) -> WordFrames:
    """A word's PT frames and PropBank rolesets. Those of the other language are the ones that projection linked."""
    return Search.load(resources or Resources(), propbank=propbank).word(word)
