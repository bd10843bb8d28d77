"""German: a separable verb gets its particle back (er steht früh auf -> aufstehen)."""

from __future__ import annotations

from dataclasses import replace

from rolebridge.annotation import Token
from rolebridge.annotation.clauses import Clause
from rolebridge.languages.general import dictionary_form, is_word
from rolebridge.languages.interface import Language
from rolebridge.languages.ud import Tree

_PARTICLES: tuple[str, ...] = (
    "ab",
    "an",
    "auf",
    "aus",
    "bei",
    "ein",
    "fest",
    "fort",
    "her",
    "hin",
    "los",
    "mit",
    "nach",
    "statt",
)
_PARTICLES += ("teil", "um", "vor", "vorbei", "weg", "weiter", "zu", "zurück", "zusammen")


def _lemma(word: str, token: Token) -> str:
    if token.pos not in ("VERB", "AUX"):
        return dictionary_form(word, "de")
    word = word.lower()
    lemma = dictionary_form(word, "de").lower()
    if not lemma.endswith("n"):  # an imperative read as a noun: kauf, warte
        return next((word + end for end in ("en", "n") if is_word(word + end, "de")), lemma)
    # The dictionary files some plain participles under a separable verb: gegessen under weiteressen.
    stray = next(
        (p for p in _PARTICLES if lemma.startswith(p) and word.startswith("ge") and is_word(lemma[len(p) :], "de")), ""
    )
    return lemma.removeprefix(stray)


def _refine(tree: Tree, clause: Clause) -> Clause:
    def closes(i: int) -> bool:
        return i > clause.index and (i + 1 == len(tree.tokens) or tree.tokens[i + 1].pos in ("PUNCT", "CCONJ"))

    stranded = [c for c in tree.children[clause.index] if tree.words[c] in _PARTICLES and closes(c)]
    particles = tree.having(clause.index, "compound:prt") or stranded
    if not particles:
        return clause
    sites = tuple(site for site in clause.sites if site.index != particles[-1])
    return replace(clause, lemma=tree.words[particles[-1]] + clause.lemma, sites=sites)


GERMAN = Language("de", "German", lemmatizer=_lemma, refiner=_refine)
