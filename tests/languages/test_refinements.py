"""What each language adds to the shared parser's tree."""

import pytest
from written_trees import parsed

from rolebridge.annotation import Token
from rolebridge.languages.registry import language


def clauses(lang, written):
    rules = language(lang)
    sentence = rules.with_lemmas(rules.repair(parsed(lang, written)))
    found = [clause for clause in rules.find_clauses(sentence) if not clause.tentative]
    return {clause.lemma: [sentence[site.span] for site in clause.sites] for clause in found}


@pytest.mark.parametrize(
    ("lang", "written", "expected"),
    [
        ("de", "Er/PRON/2/nsubj steht/VERB/0/root auf/ADP/2/compound:prt", {"aufstehen": ["Er"]}),
        ("de", "Er/PRON/2/nsubj steht/VERB/0/root auf/ADV/2/advmod ./PUNCT/2/punct", {"aufstehen": ["Er"]}),
        ("fr", "Je/PRON/3/nsubj me/PRON/3/obj lève/VERB/0/root", {"se lever": ["Je"]}),
        ("fr", "Il/PRON/3/nsubj me/PRON/3/obj voit/VERB/0/root", {"voir": ["Il", "me"]}),
        ("fr", "Il/PRON/3/nsubj a/VERB/3/dep mangé/VERB/0/root", {"manger": ["Il", "a"]}),
        ("es", "Me/PRON/2/obj levanto/VERB/0/root", {"levantarse": []}),
        ("es", "Me/PRON/2/obj ve/VERB/0/root", {"ver": ["Me"]}),
        ("es", "la/DET/2/det ley/NOUN/0/root aprobada/ADJ/2/amod", {"aprobar": ["la ley"]}),
        ("ru", "ограбленный/ADJ/2/amod магазин/NOUN/0/root", {"ограбить": ["магазин"]}),
        ("hi", "वह/PRON/2/nsubj काम/VERB/0/root करता/AUX/2/aux", {"काम करना": ["वह"]}),
        ("hi", "राम/PROPN/3/nsubj ने/ADV/3/advmod देखा/VERB/0/root", {"देखना": ["राम ने"]}),
        ("zh", "我們/PRON/2/nsubj 學習/VERB/0/root", {"学习": ["我們"]}),
    ],
)
def test_the_whole_predicate_and_its_sites(lang, written, expected):
    assert clauses(lang, written) == expected


def test_an_auxiliary_gets_a_clause_where_the_user_asks_for_one():
    french = language("fr")
    sentence = french.with_lemmas(parsed("fr", "Il/PRON/3/nsubj a/VERB/3/dep mangé/VERB/0/root"))
    assert [clause.lemma for clause in french.find_clauses(sentence, at=[1])] == ["avoir"]


def test_arabic_clitics_are_tokens():
    text = "وكتبها الولد"
    assert [text[slice(*token.span)] for token in language("ar").tokenize(text)] == ["و", "كتب", "ها", "الولد"]


@pytest.mark.parametrize(
    ("word", "pos", "feats", "lemma"),
    [
        ("found", "VERB", "Tense=Past", "find"),
        ("found", "VERB", "VerbForm=Inf", "found"),
        ("singing", "VERB", "VerbForm=Ger", "sing"),
        ("zorbed", "VERB", "Tense=Past", "zorb"),
        ("mice", "NOUN", "Number=Plur", "mouse"),
        ("'s", "AUX", "", "be"),
        ("Jones", "PROPN", "", "Jones"),
    ],
)
def test_english_lemmas(word, pos, feats, lemma):
    assert language("en").lemma(word, Token((0, len(word)), pos=pos, feats=feats)) == lemma
