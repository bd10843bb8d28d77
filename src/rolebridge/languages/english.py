"""English: lemmas by part of speech, and kinds of predicate."""

from __future__ import annotations

from functools import cache
from typing import Any

from rolebridge.annotation import Token
from rolebridge.languages.interface import Language

_CONTRACTED = {"'m": "be", "'re": "be", "'ve": "have", "n't": "not", "ca": "can", "wo": "will", "'ll": "will"}
_TABLES = {"VERB": "verb", "AUX": "verb", "NOUN": "noun", "ADJ": "adj"}


@cache
def _wordnet() -> tuple[dict[str, set[str]], Any, Any]:
    from spacy.util import load_language_data, registry

    files = registry.lookups.get("en")
    index, exceptions, rules = (load_language_data(files[f"lemma_{name}"]) for name in ("index", "exc", "rules"))
    return {pos: set(words) for pos, words in index.items()}, exceptions, rules  # type: ignore[union-attr]


def lemmas(word: str, pos: str, inflected: bool = True) -> list[str]:
    """The dictionary forms that a word can have as this part of speech, likeliest first."""
    word, table = word.lower(), _TABLES.get(pos)
    if word in _CONTRACTED or table is None:
        return [_CONTRACTED.get(word, word)]
    if table == "verb" and word in ("'s", "s", "'d"):
        return ["have", "would"] if word == "'d" else ["be", "have"]
    index, exceptions, rules = _wordnet()
    stems = [word.removesuffix(old) + new for old, new in rules[table] if word.endswith(old) and word != old]
    if word.endswith("inging"):  # singe and swinge keep their e (singeing), so singing is "sing"
        stems.sort(key=len)
    regular = [stem for stem in stems if stem in index[table]]
    derived = regular[:1] if word.endswith("inging") and regular else [*exceptions[table].get(word, ()), *regular]
    itself = [word] if word in index[table] else []
    known = derived + itself if inflected else itself + derived
    # For a word that no dictionary has, strip the ending: zorbed -> zorb.
    return list(dict.fromkeys(known or (sorted(stems, key=len) if inflected else []) or [word]))


def lemma(word: str, token: Token) -> str:
    inflected = any(mark in token.feats for mark in ("Tense=Past", "VerbForm=Part", "VerbForm=Ger", "Degree=Cmp"))
    inflected |= "Degree=Sup" in token.feats or (word.endswith("s") and not word.endswith("ss"))
    if token.pos == "NOUN":
        inflected = "Number=Plur" in token.feats
    return word if token.pos == "PROPN" or word == "I" else lemmas(word, token.pos, inflected)[0]


class English(Language):
    is_source = True
    labeler = "en"

    def morphology(self, token: Token) -> str:
        return token.feats


ENGLISH = English("en", "English", lemmatizer=lemma)
