"""Phrases that speech adds after the predicate: どこに置いたの、私の眼鏡 "where did you put them, my glasses?"."""

from __future__ import annotations

from collections.abc import Sequence

from rolebridge.languages import wordlists
from rolebridge.languages.japanese.nouns import phrase_kind
from rolebridge.languages.japanese.units import CLOSING, COMMA, Phrase, Word, is_adnominal, modifies_noun
from rolebridge.languages.japanese.verbal_nouns import is_bare_verb

_LISTS = wordlists.load("japanese/trees")
_SPOKEN_ENDINGS = _LISTS.words("spoken_endings")
_POSTPOSED_MARKERS = _LISTS.words("postposed_markers")
_FINAL_FORMS = ("終止形", "連体形", "命令形", "意志推量形")


def attach_postposed(phrases: Sequence[Phrase], words: Sequence[Word]) -> None:
    """Make that predicate the root. These are the only arcs that point left."""
    root = _predicate_before_tail(phrases, words)
    if root is None:
        return
    for phrase in phrases[:root]:
        if phrase.governor is not None:
            phrase.governor = min(phrase.governor, root)
    phrases[root].governor = None
    for phrase in phrases[root + 1 :]:
        if phrase.governor is None or not (phrases[phrase.governor].is_predicative or modifies_noun(phrase, words)):
            phrase.governor = root


def _predicate_before_tail(phrases: Sequence[Phrase], words: Sequence[Word]) -> int | None:
    if not phrases:
        return None
    last = phrases[-1]
    if last.is_predicative or last.marker not in _POSTPOSED_MARKERS:
        return None
    for number in reversed(range(len(phrases) - 1)):
        phrase = phrases[number]
        if phrase.closes_sentence or phrase.has(CLOSING):
            return None
        if phrase.is_predicative and _ends_utterance(phrase, last, words):
            return number
        if phrase.is_predicative and not is_adnominal(phrase, words):
            return None
    return None


def _ends_utterance(phrase: Phrase, last: Phrase, words: Sequence[Word]) -> bool:
    """A plain form before a comma may also modify the noun: 昨年出た、彼の小説 "his novel, published last year"."""
    word = words[phrase.last_word]
    if word.tag == "助詞-終助詞" and word.text not in ("の", "か"):
        return True
    if is_bare_verb(phrase, words):  # 支店を統合へ　来春にも "branches to merge, by spring"
        return words[phrase.last].before_space and bool(last.marker)
    if not phrase.ends_with(COMMA):
        return False
    if word.text in ("の", "か") or word.form in ("命令形", "意志推量形"):
        return True
    if word.form not in _FINAL_FORMS:
        return False
    cannot_be_modified = bool(last.marker) or last.category != "noun" or words[last.head].is_a("代名詞")
    return cannot_be_modified or phrase.has(*_SPOKEN_ENDINGS) or _is_time_adverb(last, words)


def _is_time_adverb(phrase: Phrase, words: Sequence[Word]) -> bool:
    return phrase.start == phrase.end and phrase_kind(phrase, words) == "time"
