"""Spanish: reflexive verbs are verbs of their own, participles are verbs, and auxiliaries are not predicates."""

from __future__ import annotations

import re

from rolebridge.annotation import Sentence, Token
from rolebridge.annotation.clauses import Clause
from rolebridge.languages import wordlists
from rolebridge.languages.general import dictionary_form, first_known, participles_as_verbs
from rolebridge.languages.interface import Language
from rolebridge.languages.scripts import LATIN
from rolebridge.languages.ud import Tree, absorb

_LISTS = wordlists.load("spanish")
_REFLEXIVE_WITH_ENDING = _LISTS.table("reflexive_with_ending")
_INFINITIVE_ENDINGS = _LISTS.table("infinitive_endings")
_PARTICIPLE = re.compile(r"(?P<stem>.{3,})(?P<vowel>[ai])d[oa]s?")
_WITH_PRONOUNS = re.compile(r"(?P<verb>.{2,}?)(me|te|se|nos|os)?(l[oae]s?)?")  # dá-me-lo, "give it to me"
_UNSTRESSED = str.maketrans("áéí", "aei")


class Spanish(Language):
    script = LATIN
    support_verbs = _LISTS.words("support_verbs")

    def lemma(self, word: str, token: Token) -> str:
        if token.pos != "PROPN":
            word = word.lower()
        lemma = dictionary_form(word, "es")
        if token.pos != "VERB" or lemma.endswith(("r", "rse")):
            return lemma
        # The dictionary took the verb for a noun or an adjective, or does not know it.
        verb = _verb_of_participle(word) or _verb_under_pronouns(word)
        return verb or first_known((lemma[:-1] + "ar", lemma + "r"), "es") or lemma

    def repair(self, sentence: Sentence) -> Sentence:
        return participles_as_verbs(sentence, lambda word: _verb_of_participle(word) is not None)

    def refine(self, tree: Tree, clause: Clause) -> Clause | None:
        if clause.lemma == "haber" and tree.precedes_verb(clause.index):
            return None
        if clause.lemma.endswith("rse"):
            return clause
        finite = tree.words[min([clause.index, *tree.having(clause.index, "aux")])]
        for child in tree.children[clause.index]:
            word = tree.words[child]
            if word == "se" or finite.endswith(tuple(_REFLEXIVE_WITH_ENDING.get(word, ()))):
                return absorb(clause, child, f"{clause.lemma}se")
        return clause


def _verb_of_participle(word: str) -> str | None:
    """utilizadas -> utilizar."""
    match = _PARTICIPLE.fullmatch(word)
    if not match:
        return None
    return first_known((match["stem"] + ending for ending in _INFINITIVE_ENDINGS[match["vowel"]]), "es")


def _verb_under_pronouns(word: str) -> str | None:
    """dámelo -> dar."""
    match = _WITH_PRONOUNS.fullmatch(word)
    if not match:
        return None
    lemma = dictionary_form(match["verb"].translate(_UNSTRESSED), "es")
    if lemma.endswith("r"):
        return lemma
    return None


SPANISH = Spanish("es", "Spanish")
