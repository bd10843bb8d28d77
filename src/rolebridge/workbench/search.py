"""One search over PT's examples and over a labelled corpus."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import jaconv

from rolebridge.annotation import Argument, Sentence
from rolebridge.annotation.roles import long_role
from rolebridge.languages.general import dictionary_form
from rolebridge.languages.japanese.language import JAPANESE
from rolebridge.languages.japanese.phrases import read_words, split_phrases
from rolebridge.languages.japanese.sites import find_clauses
from rolebridge.languages.japanese.tokens import tokenize
from rolebridge.languages.normalize import plain
from rolebridge.resources import Resources
from rolebridge.resources.propbank import PropBank, Roleset
from rolebridge.resources.pt_roles import gloss, plain_role
from rolebridge.resources.tables import Tables
from rolebridge.resources.thesaurus import Entry, Frame, Slot, Thesaurus

MAX_QUERY = 100


@dataclass(frozen=True, kw_only=True)
class Query:
    """Every part that is filled in must hold. The role and the particle must hold of one argument."""

    word: str = ""  # Japanese, in any form; or an English verb or roleset
    roleset: str = ""  # an English verb or roleset, to combine with a Japanese word
    frame: int | None = None
    role: str = ""  # numbered (Arg1, ARGM-CAU) or named (原因, cause)
    particle: str = ""


@dataclass(frozen=True, slots=True)
class FrameMatch:
    frame: Frame
    entries: list[Entry]
    rolesets: dict[str, float]  # that projection linked to the frame, commonest first


@dataclass(frozen=True, slots=True)
class WordFrames:
    frames: list[FrameMatch]
    rolesets: list[Roleset]


def japanese_forms(word: str) -> list[str]:
    """The dictionary forms that a Japanese word may have: 買いました -> 買う, 決定 -> 決定する."""
    sentence = Sentence("ja", word, tokenize(word))
    words = read_words(sentence)
    clauses = find_clauses(sentence, split_phrases(words), words)
    lemmas = [clause.lemma for clause in clauses if clause.kind != "copula"]
    return list(dict.fromkeys([word, *lemmas, *(w.lexeme for w in words[:1] if w.form), f"{word}する", f"{word}だ"]))


def role_matches(wanted: str, *labels: str | None) -> bool:
    wanted = wanted.strip()
    spellings = (
        s
        for label in labels
        if label
        for s in (label, long_role(label), plain_role(label), gloss(label), gloss(plain_role(label)))
    )
    return not wanted or bool({wanted.lower(), long_role(wanted).lower()} & {s.lower() for s in spellings})


def particle_of(sentence: Sentence, argument: Argument) -> str:
    """What follows the argument's head within its phrase."""
    return sentence.text[argument.head[1] : argument.span[1]].strip("、。」』） 　")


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
        forms = [word, f"{dictionary_form(first.lower(), 'en')} {rest}"] if first else []
        return list({roleset.id: roleset for form in forms for roleset in self.propbank.lookup(form)}.values())

    def japanese(self, word: str) -> list[Entry]:
        forms = japanese_forms(word)
        found = [entry for form in forms[:3] for entry in self.thesaurus.by_reading.get(jaconv.hira2kata(form), ())]
        return list(dict.fromkeys(self.thesaurus.lookup(*forms) + found))

    def linked(self, frame: int) -> dict[str, float]:
        """In the sample's thesaurus, whose frames no table knows, the links are those of its words."""
        counts: Counter[str] = Counter(self.tables.frames.get(str(frame), {}))
        for word in () if counts else {entry.headword for entry in self.thesaurus.by_frame.get(frame, ())}:
            counts.update(self.tables.lexicon.get(word, {}))
        return dict(counts.most_common())

    @cached_property
    def _frames_of(self) -> dict[str, dict[int, float]]:
        index: dict[str, dict[int, float]] = {}
        for frame in self.thesaurus.frames:
            counts = self.linked(frame)
            for roleset, count in counts.items():
                if count >= 0.05 * max(counts.values()):
                    index.setdefault(roleset, {})[frame] = count
        return index

    def _words(self, query: Query) -> tuple[str, str]:
        """The Japanese and the English part of a query."""
        word, english = plain(query.word[:MAX_QUERY]).strip(), query.roleset[:MAX_QUERY].strip()
        return ("", word) if word.isascii() and not english else (word, english)

    def frames(self, query: Query) -> list[FrameMatch]:
        word, english = self._words(query)
        weights: Counter[int] = Counter()
        for roleset in self.english(english):
            weights.update(self._frames_of.get(roleset.id, {}))

        def fits(slot: Slot) -> bool:
            return role_matches(query.role, slot.arg, slot.role) and query.particle.strip() in ("", *slot.particles)

        found: dict[int, list[Entry]] = {}
        any_slot = not (query.role.strip() or query.particle.strip())
        for entry in self.japanese(word) if word else self.thesaurus.entries:
            if (
                query.frame in (None, entry.frame)
                and (not english or entry.frame in weights)
                and (any_slot or any(map(fits, entry.slots)))
            ):
                found.setdefault(entry.frame, []).append(entry)
        order = sorted(found, key=lambda frame: (-weights[frame], -len(found[frame]), frame))
        return [FrameMatch(self.thesaurus.frames[frame], found[frame], self.linked(frame)) for frame in order]

    def word(self, word: str) -> WordFrames:
        japanese, english = self._words(Query(word=word))
        counts: Counter[str] = Counter()
        for form in japanese_forms(japanese) if japanese else ():
            counts = counts or Counter(self.tables.lexicon.get(form, {}))
        translations = [
            self.propbank[r] for r, n in counts.most_common(5) if r in self.propbank and n > 0.05 * counts.total()
        ]
        return WordFrames(self.frames(Query(word=word)) if word.strip() else [], translations or self.english(english))

    def corpus_terms(self, query: Query) -> tuple[list[str] | None, list[str] | None]:
        """The lemmas and the rolesets that a corpus's predicate may have; None for any."""
        word, english = self._words(query)
        lemmas = [*japanese_forms(word), *{entry.headword for entry in self.japanese(word)}] if word else None
        return lemmas, [english, *(roleset.id for roleset in self.english(english))] if english else None


def frames(word: str, *, propbank: str | None = None, resources: Resources | None = None) -> WordFrames:
    """A word's PT frames and PropBank rolesets. Those of the other language are the ones that projection linked."""
    return Search.load(resources or Resources(), propbank=propbank).word(word)
