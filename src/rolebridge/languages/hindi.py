"""Hindi: a noun and its light verb are one predicate (काम करना, "work"), and the verbs after it are helpers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from rolebridge.annotation import Sentence, Token, ancestors
from rolebridge.annotation.clauses import Clause
from rolebridge.languages import wordlists
from rolebridge.languages.general import dictionary_form
from rolebridge.languages.interface import Language
from rolebridge.languages.repairs import as_auxiliary, demote
from rolebridge.languages.scripts import DEVANAGARI
from rolebridge.languages.ud import Tree, absorb, base, is_verbal

_LISTS = wordlists.load("hindi")
_POSTPOSITIONS = _LISTS.words("postpositions")
_HELPER_VERBS = _LISTS.words("helper_verbs")
_LIGHT_VERBS = _LISTS.words("light_verbs")
_BEFORE_LIGHT_VERB = _LISTS.words("before_light_verb")
_POSSESSIVES = _LISTS.words("possessives")
_FORMS_OF_DO = _LISTS.words("forms_of_do")
_AFTER_DID = _LISTS.words("after_did")
_AFTER_INFINITIVE = _LISTS.words("after_infinitive")
_DO, _NEAR = "करना", "पास"
_HELPER_RELATIONS = ("xcomp", "dep", "compound")
_OF_OR_DID = "की"
_INFINITIVE_ENDING, _HABITUAL_ENDING = "ना", "ता"
_UNFINISHED = ("ने", "ना", "नी", "कर", "के")  # an infinitive, or "having done": the verb after it is one of its own


class Hindi(Language):
    script = DEVANAGARI
    support_verbs = _LIGHT_VERBS

    def repair(self, sentence: Sentence) -> Sentence:
        """The parser never saw Hindi: it hangs ने on the word after it, and misses the head of a row of verbs."""
        tokens, words = list(sentence.tokens), sentence.words
        for i in range(1, len(tokens)):
            if _is_postposition(tokens, words, i):
                demote(tokens, i, under=_noun_before(tokens, words, i), dep="case", pos="ADP")
            elif (noun := _noun_of_light_verb(tokens, words, i)) is not None:
                _join_light_verb(tokens, noun, i)
            elif (verb := _helped_verb(tokens, words, i)) is not None:
                _join_helper(tokens, verb, i)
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
        at = _word_before(tree.words, clause.index)
        noun = tree.tokens[at]
        if clause.kind != "verb" or noun.pos not in ("NOUN", "ADJ") or noun.head != clause.index:
            return clause
        if clause.lemma == _DO or (clause.lemma in _LIGHT_VERBS and base(noun) in ("compound", "xcomp")):
            clause = replace(clause, span=noun.span, light_verb=clause.index)
            return absorb(clause, at, f"{tree.words[at]} {clause.lemma}")
        return clause

    def supports(self, tree: Tree, verb: Clause, noun: int) -> bool:
        return verb.lemma in self.support_verbs and noun == _word_before(tree.words, verb.index)


def _verb(word: str) -> str:
    """The infinitive of a word that is taken for a verb. The dictionary files some bare stems as nouns: समझ."""
    if word in _FORMS_OF_DO:
        return _DO
    lemma = dictionary_form(word, "hi")
    if lemma.endswith(_INFINITIVE_ENDING) or lemma in _HELPER_VERBS:
        return lemma
    if dictionary_form(word + _HABITUAL_ENDING, "hi") == word + _INFINITIVE_ENDING:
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
    return _verb(word).endswith(_INFINITIVE_ENDING) or _verb(word) in _HELPER_VERBS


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


def _is_postposition(tokens: Sequence[Token], words: Sequence[str], index: int) -> bool:
    if words[index] == _NEAR:  # के पास "near, with", but पास होना "to pass"
        return words[index - 1] in _POSSESSIVES
    if words[index] not in _POSTPOSITIONS or tokens[index - 1].pos == "PUNCT":
        return False
    if words[index] != _OF_OR_DID:
        return True
    if index + 1 == len(tokens) or words[index + 1] in _AFTER_DID:
        return False
    return tokens[index + 1].pos not in ("PUNCT", "AUX") and tokens[index].head is not None


def _noun_before(tokens: Sequence[Token], words: Sequence[str], postposition: int) -> int:
    before = postposition - 1
    if before > 0 and tokens[before].dep == "case" and words[before] in _POSTPOSITIONS:  # के लिए, "for"
        return tokens[before].head or 0
    return before


HINDI = Hindi("hi", "Hindi")
