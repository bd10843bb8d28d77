"""Japanese behind the ``Language`` interface."""

from __future__ import annotations

import re
from collections.abc import Sequence

import numpy as np

from rolebridge.annotation import Sentence, Span, Token, overlaps
from rolebridge.annotation.clauses import Clause, Site
from rolebridge.languages.interface import Language
from rolebridge.languages.japanese import romaji, sites, tokens, trees
from rolebridge.languages.japanese.phrases import read_words, split_phrases
from rolebridge.languages.retokenize import onto_tokens

_ARTICLES = ("the", "a", "an")
_ENDING = re.compile("[るたてっいうりれさしくきすむんだな]|する|られ|れる|られる|いる|ます|まし")
_COUNTER = re.compile("[年月日代歳人回]")


class Japanese(Language):
    has_thesaurus = True
    has_cases = True
    negates_by_ending = True
    verbalizers = ("する", "できる")
    parser = "japanese-parser"
    labeler = "ja"

    def tokenize(self, text: str) -> tuple[Token, ...]:
        return tokens.tokenize(text)

    def model_tokens(self, given: Sentence) -> tuple[Token, ...]:
        """The rules and PT need UniDic's units, whatever the user's are."""
        units = self.tokenize(given.text)
        if not given.tokens:
            return units
        if given.parsed and [t.span for t in units] == [t.span for t in given.tokens]:
            return units
        return tokens.tokenize(given.text, keep_spaces=False)

    def as_given(self, labelled: Sentence, given: Sentence) -> Sentence:
        if given.tokens:
            return onto_tokens(labelled, given)
        return labelled

    def morphology(self, token: Token) -> str:
        return token.tag

    def find_clauses(self, sentence: Sentence, at: Sequence[int] | None = None) -> tuple[Clause, ...]:
        """From UniDic's units, with or without a tree. The sites' cases are left to the Japanese parser."""
        words = read_words(sentence)
        phrases = split_phrases(words)
        for phrase, governor in zip(phrases, trees.governors(phrases, [t.head for t in sentence.tokens]), strict=True):
            phrase.governor = governor
        return tuple(c for c in sites.find_clauses(sentence, phrases, words) if at is None or c.index in at)

    def is_at(self, clause: Clause, index: int, span: Span) -> bool:
        return clause.index == index or overlaps(clause.span, span)

    def is_own_phrase(self, sentence: Sentence, site: Site) -> bool:
        return not site.is_clause

    def sound_alike(self, english: Sequence[str], words: Sequence[str]) -> np.ndarray:
        return romaji.sound_alike(english, words)

    def correct_links(self, linked: np.ndarray, english: Sequence[str], words: Sequence[str]) -> None:
        """Articles have no Japanese word, and an ending or a counter goes with the word that it ends."""
        linked[[word.lower() in _ARTICLES for word in english]] = False
        for j in range(1, len(words)):
            before, counted = words[j - 1], words[j - 1].isdigit() and _COUNTER.fullmatch(words[j])
            if counted:
                linked[:, j] = linked[:, j] & [word[:1].isalpha() and len(word) > 2 for word in english]
            ending = _ENDING.fullmatch(words[j]) and before not in "をにがはでとのも、"
            if (counted or ending) and not linked[:, j].any():
                linked[:, j] = linked[:, j - 1]


JAPANESE = Japanese("ja", "Japanese")
