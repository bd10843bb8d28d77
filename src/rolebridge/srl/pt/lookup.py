"""Finding a clause's word in PT, under whatever spelling PT has it."""

from __future__ import annotations

from dataclasses import dataclass

from rolebridge.annotation import Sentence, Token
from rolebridge.annotation.clauses import Clause
from rolebridge.languages.japanese.voice import short_causative
from rolebridge.resources.thesaurus import Entry, Thesaurus

_FIRST_KATAKANA = "ァ"  # hiragana come before it
_LEAST_DISTINCT = 4  # kana; a native word this long has few homophones


@dataclass(frozen=True, slots=True)
class Headword:
    published: list[Entry]
    added: list[Entry]  # by a local extension
    voice: str  # the clause's, as seen from these entries

    @property
    def entries(self) -> list[Entry]:
        return self.published + self.added

    @property
    def without_new_senses(self) -> Headword:
        """PT's own entries; for a word that PT lacks, the added ones."""
        if self.published:
            return Headword(self.published, [], self.voice)
        return self

    @property
    def frames(self) -> list[int]:
        return list(dict.fromkeys(entry.frame for entry in self.entries))


def _frames(entries: list[Entry]) -> set[int]:
    return {entry.frame for entry in entries}


def _published(thesaurus: Thesaurus, lemma: str, standard: str, token: Token) -> list[Entry]:
    entries = thesaurus.published(lemma, standard, reading=token.reading)
    if entries and lemma[0] < _FIRST_KATAKANA:
        # A word in kana may be another word than PT's: いらない is 要る, not いる "to be".
        meant = [entry for entry in thesaurus.by_headword.get(standard, ()) if entry.reading == token.reading]
        if meant and _frames(meant).isdisjoint(_frames(entries)):
            return meant
    if not entries and token.lemma == lemma and len(token.reading) >= _LEAST_DISTINCT:
        return thesaurus.by_reading.get(token.reading, [])
    return entries


def look_up(thesaurus: Thesaurus, sentence: Sentence, clause: Clause) -> Headword:
    token = sentence.tokens[clause.index]
    standard = clause.lemma.replace(token.lemma, token.lexeme or token.lemma)
    published, added = _published(thesaurus, clause.lemma, standard, token), thesaurus.added(clause.lemma, standard)
    plain = short_causative(clause.lemma)
    if not published and not added and plain and thesaurus.lookup(plain):
        voice = "+".join(filter(None, ("causative", clause.voice)))
        return Headword(thesaurus.published(plain), thesaurus.added(plain), voice)
    return Headword(published, added, clause.voice)
