"""Hindi: a noun and its light verb are one predicate (काम करना, "work"), and the verbs after it are helpers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from rolebridge.annotation import Sentence, Token, ancestors
from rolebridge.annotation.clauses import Clause
from rolebridge.languages import wordlists
from rolebridge.languages.general import dictionary_form
from rolebridge.languages.hindi_postpositions import attach_by_postposition, is_postposition, noun_before
from rolebridge.languages.interface import Language
from rolebridge.languages.repairs import as_auxiliary, demote
from rolebridge.languages.scripts import DEVANAGARI
from rolebridge.languages.ud import Tree, absorb, base, is_verbal

_LISTS = wordlists.load("hindi")
_HELPER_VERBS = _LISTS.words("helper_verbs")
_LIGHT_VERBS = _LISTS.words("light_verbs")
_BEFORE_LIGHT_VERB = _LISTS.words("before_light_verb")
_FORMS_OF_DO = _LISTS.words("forms_of_do")
_BE, _PLACES = _LISTS.words("be"), _LISTS.words("places_and_owners")
_AFTER_INFINITIVE = _LISTS.words("after_infinitive")
_DO = "करना"
_HELPER_RELATIONS = ("xcomp", "dep", "compound")
_INFINITIVE_ENDING, _HABITUAL_ENDING = "ना", "ता"
_UNFINISHED = ("ने", "ना", "नी", "कर", "के")  # an infinitive, or "having done": the verb after it is one of its own


class Hindi(Language):
    script = DEVANAGARI
    support_verbs = _LIGHT_VERBS

    def repair(self, sentence: Sentence) -> Sentence:
        """The parser never saw Hindi: it hangs ने on the word after it, and misses the head of a row of verbs."""
        tokens, words = list(sentence.tokens), sentence.words
        for i in range(1, len(tokens)):
            if is_postposition(tokens, words, i):
                demote(tokens, i, under=noun_before(tokens, words, i), dep="case", pos="ADP")
            elif (noun := _noun_of_light_verb(tokens, words, i)) is not None:
                _join_light_verb(tokens, noun, i)
            elif (verb := _helped_verb(tokens, words, i)) is not None:
                _join_helper(tokens, verb, i)
        attach_by_postposition(tokens, words)
        return replace(sentence, tokens=tuple(tokens))

    def lemma(self, word: str, token: Token) -> str:
        if is_verbal(token):
            return _verb(word)
        return super().lemma(word, token)

    def refine(self, tree: Tree, clause: Clause) -> Clause | None:
        if clause.index == 0:
            return clause
        after_verb = is_verbal(tree.tokens[clause.index - 1])
        if clause.lemma in _HELPER_VERBS and after_verb and base(tree.tokens[clause.index]) in _HELPER_RELATIONS:
            return None
        if clause.kind == "verb" and clause.lemma in _BE and not _says_where(clause):
            return replace(clause, kind="copula")
        at = _word_before(tree.words, clause.index)
        noun = tree.tokens[at]
        if clause.kind != "verb" or noun.pos not in ("NOUN", "ADJ") or noun.head != clause.index:
            return clause
        if clause.lemma == _DO or (clause.lemma in _LIGHT_VERBS and base(noun) in ("compound", "xcomp")):
            clause = replace(clause, index=at, span=noun.span, light_verb=clause.index)
            return absorb(clause, at, f"{tree.words[at]} {clause.lemma}")
        return clause

    def supports(self, tree: Tree, verb: Clause, noun: int) -> bool:
        return verb.lemma in self.support_verbs and noun == _word_before(tree.words, verb.index)


def _says_where(clause: Clause) -> bool:
    """With a place or an owner, "be" is "there is" or "have": मेरे *पास* गाय है, "I have a cow"."""
    return any(site.tie == "direct" and _PLACES.intersection(site.marker.split()) for site in clause.sites)


def _verb(word: str) -> str:
    """The infinitive of a word that is taken for a verb. The dictionary files some bare stems as nouns: समझ."""
    if word in _FORMS_OF_DO:
        return _DO
    lemma = dictionary_form(word, "hi")
    if lemma.endswith(_INFINITIVE_ENDING) or lemma in _HELPER_VERBS:
        return lemma
    if _is_stem(word):
        return word + _INFINITIVE_ENDING
    return lemma


def _word_before(words: Sequence[str], verb: int) -> int:
    if verb > 1 and words[verb - 1] in _BEFORE_LIGHT_VERB:
        return verb - 2
    return verb - 1


def _noun_of_light_verb(tokens: Sequence[Token], words: Sequence[str], index: int) -> int | None:
    """Any noun or adjective before "do"; before another light verb, a word that was wrongly tagged as a verb."""
    lemma, at = _verb(words[index]), _word_before(words, index)
    if lemma != _DO and lemma not in _LIGHT_VERBS:
        return None
    if tokens[at].pos == "VERB" and not _is_verb_form(words[at]):
        return at
    if lemma == _DO and tokens[at].pos in ("NOUN", "ADJ") and tokens[index].pos != "NOUN":
        return at
    return None


def _is_verb_form(word: str) -> bool:
    """Some nouns end as an infinitive does: आलोचना "criticism"."""
    lemma = _verb(word)
    return lemma in _HELPER_VERBS or _is_stem(lemma.removesuffix(_INFINITIVE_ENDING))


def _is_stem(word: str) -> bool:
    return dictionary_form(word + _HABITUAL_ENDING, "hi") == word + _INFINITIVE_ENDING


def _join_light_verb(tokens: list[Token], noun: int, verb: int) -> None:
    """The noun's phrases become the verb's: *बस का* इंतज़ार करना, "wait for the bus"."""
    is_below = base(tokens[verb]) in ("aux", "case", "mark", "cop")
    if is_below and verb not in ancestors(tokens, noun):
        tokens[verb] = replace(tokens[verb], head=noun)
    demote(tokens, noun, under=verb, dep="compound", pos="ADJ" if tokens[noun].pos == "ADJ" else "NOUN")
    tokens[verb] = replace(tokens[verb], pos="VERB")


def _helped_verb(tokens: Sequence[Token], words: Sequence[str], index: int) -> int | None:
    """The verb to which a word only adds aspect or mood: पी *लिया* "drank up", रोने *लगी* "began to cry"."""
    lemma, before = _verb(words[index]), index - 1
    if not is_verbal(tokens[index]) or not is_verbal(tokens[before]) or not _is_verb_form(words[before]):
        return None
    if words[before].endswith(_UNFINISHED) and words[before] != "कर":
        helps = lemma in _AFTER_INFINITIVE
    else:
        helps = lemma in _HELPER_VERBS
    if not helps:
        return None
    if base(tokens[before]) == "aux" and (head := tokens[before].head) is not None and head < before:
        return head
    return None if base(tokens[before]) in ("aux", "cop") else before


def _join_helper(tokens: list[Token], verb: int, helper: int) -> None:
    if base(tokens[helper]) != "aux" or tokens[helper].head != verb:
        as_auxiliary(tokens, helper, of=verb)


HINDI = Hindi("hi", "Hindi")
