"""French and Spanish: reflexive verbs are verbs of their own, and auxiliaries are not predicates."""

from __future__ import annotations

import re
from dataclasses import replace

from rolebridge.annotation import Sentence, Token
from rolebridge.annotation.clauses import Clause
from rolebridge.languages.general import dictionary_form, is_word, participles_as_verbs
from rolebridge.languages.interface import Language
from rolebridge.languages.ud import Tree

_AGREEING = {"me": ("je", "j'"), "m'": ("je", "j'"), "te": ("tu",), "t'": ("tu",), "nous": ("nous",), "vous": ("vous",)}
_ENDINGS = {"me": ("o", "é", "í", "oy"), "te": ("as", "es", "ás", "ste"), "nos": ("mos",), "os": ("is",)}
_ENCLITICS = re.compile(r"(.{2,}?)(me|te|se|nos|os)?(l[oae]s?)?")
_UNSTRESSED = str.maketrans("áéí", "aei")


def _is_auxiliary(tree: Tree, clause: Clause, lemmas: tuple[str, ...]) -> bool:
    """A form of "have" straight before a participle, whatever the parser made of it."""
    ahead = (token for token in tree.tokens[clause.index + 1 :] if token.pos != "ADV")
    return (
        clause.lemma in lemmas
        and next(ahead, tree.tokens[clause.index]).pos in ("VERB", "AUX")
        and clause.index + 1 < len(tree.tokens)
    )


def _without(clause: Clause, clitic: int, lemma: str) -> Clause:
    return replace(clause, lemma=lemma, sites=tuple(site for site in clause.sites if site.index != clitic))


def _french_lemma(word: str, token: Token) -> str:
    lemma = dictionary_form(word if token.pos == "PROPN" else word.lower(), "fr")
    if token.pos == "VERB" and not lemma.endswith(("r", "re")):  # the dictionary prefers the noun: porte, lève
        stem = lemma.removesuffix("e").removesuffix("é")
        return next((verb for verb in (stem + "er", stem.replace("è", "e") + "er") if is_word(verb, "fr")), lemma)
    return lemma


def _french(tree: Tree, clause: Clause) -> Clause | None:
    if _is_auxiliary(tree, clause, ("avoir",)):
        return None
    words = [tree.words[c].replace("\u2019", "'") for c in tree.children[clause.index]]
    for k, (child, word) in enumerate(zip(tree.children[clause.index], words, strict=True)):
        if (word in ("se", "s'") and tree.tokens[child].pos == "PRON") or set(_AGREEING.get(word, ())) & set(words[:k]):
            return _without(clause, child, f"se {clause.lemma}")
    return clause


def _participle_of(word: str) -> str | None:
    """utilizadas -> utilizar."""
    match = re.fullmatch(r"(.{3,})([ai])d[oa]s?", word)
    endings = ("ar",) if match and match[2] == "a" else ("ir", "er")
    return next((match[1] + ending for ending in endings if is_word(match[1] + ending, "es")), None) if match else None


def _spanish_participles(sentence: Sentence) -> Sentence:
    return participles_as_verbs(sentence, lambda word: _participle_of(word) is not None)


def _spanish_lemma(word: str, token: Token) -> str:
    lemma = dictionary_form(word if token.pos == "PROPN" else word.lower(), "es")
    if token.pos != "VERB" or lemma.endswith(("r", "rse")):
        return lemma
    if verb := _participle_of(word.lower()):
        return verb
    match = _ENCLITICS.fullmatch(word.lower())  # dámelo
    stem = dictionary_form(match[1].translate(_UNSTRESSED), "es") if match else lemma
    return (
        stem if stem.endswith("r") else next((v for v in (lemma[:-1] + "ar", lemma + "r") if is_word(v, "es")), lemma)
    )


def _spanish(tree: Tree, clause: Clause) -> Clause | None:
    if _is_auxiliary(tree, clause, ("haber",)):
        return None
    finite = tree.words[min([clause.index, *tree.having(clause.index, "aux")])]
    for child in tree.children[clause.index]:
        word = tree.words[child]
        if not clause.lemma.endswith("rse") and (word == "se" or finite.endswith(_ENDINGS.get(word, ()))):
            return _without(clause, child, f"{clause.lemma}se")
    return clause


FRENCH = Language("fr", "French", lemmatizer=_french_lemma, refiner=_french)
SPANISH = Language("es", "Spanish", lemmatizer=_spanish_lemma, refiner=_spanish, repairer=_spanish_participles)
