"""English dictionary forms, from LemmInflect's table of the SPECIALIST Lexicon."""

from __future__ import annotations

import gzip
from functools import cache, lru_cache
from importlib import metadata
from pathlib import Path

from rolebridge.languages import general, wordlists

_LISTS = wordlists.load("english")
_ENDINGS = _LISTS.table("endings")
_OWN_ENTRIES = _LISTS.table("entries")
_TABLE = "lemminflect/resources/lemma_lu.csv.gz"  # a row is "saw,verb,see/saw"


@cache
def _table() -> dict[str, str]:
    """Lemmas by "form,category".

    The file is read directly, since importing LemmInflect registers extensions on the user's spaCy tokens.
    """
    packed = Path(str(metadata.distribution("lemminflect").locate_file(_TABLE))).read_bytes()
    table = {}
    for row in gzip.decompress(packed).decode().splitlines():
        key, _, forms = row.rpartition(",")
        table[key] = forms
    return table


def _listed(word: str, category: str) -> list[str]:
    if word in _OWN_ENTRIES[category]:
        return list(_OWN_ENTRIES[category][word])
    forms = _table().get(f"{word},{category}")
    if forms is None:
        return []
    # The table also gives other spellings of a word: "over-come" for "overcome", "pH" for "ph".
    return [form for form in forms.split("/") if form.islower() and ("-" in form) == ("-" in word)]


@lru_cache(maxsize=general.CACHED_WORDS)
def dictionary_forms(word: str, category: str, inflected: bool) -> tuple[str, ...]:
    """Of a lower-case verb, noun or adj, likeliest first. Inflected, "found" is "find" before it is "found"."""
    forms = _listed(word, category) or _listed_stems(word, category)
    if not forms and inflected:
        forms = _guesses(word, category)
    if forms == [word] and category == "noun" and not word.endswith("ss"):
        forms += _listed_stems(word, category)  # "writings" has an entry of its own, and is a plural too
    others = [form for form in forms if form != word]
    if word not in forms:
        return tuple(others) or (word,)
    if inflected:
        return (*others, word)
    return (word, *others)


def _listed_stems(word: str, category: str) -> list[str]:
    return [stem for stem in _stems(word, category) if stem in _listed(stem, category)]


def _guesses(word: str, category: str) -> list[str]:
    """For a form that the table lacks: simplemma's lemma, stems that are words, or else all (zorbed: zorb, zorbe)."""
    stems = _stems(word, category)
    if stems and general.is_word(word, "en"):  # simplemma knows more words, but not their parts of speech
        form = general.dictionary_form(word, "en").lower()
        if form != word:
            return [form]
    known = [stem for stem in stems if general.is_word(stem, "en")]
    return known or sorted(stems, key=len)


def _stems(word: str, category: str) -> list[str]:
    stems = []
    for ending, replacement in _ENDINGS[category]:
        if word.endswith(ending) and word != ending:
            stems.append(word.removesuffix(ending) + replacement)
    return list(dict.fromkeys(stems))
