import pytest
from written_trees import japanese

from rolebridge.languages.japanese.sites import find_clauses


def clauses(text):
    return [(clause.lemma, clause.voice) for clause in find_clauses(*japanese(text))]


def sites(text, governors, lemma):
    sentence, phrases, words = japanese(text, governors)
    (clause,) = (clause for clause in find_clauses(sentence, phrases, words) if clause.lemma == lemma)
    return {sentence[site.span]: (site.tie, site.path) for site in clause.sites}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("歴史について話している", [("話す", "")]),
        ("泳ぐことができるかもしれない", [("泳ぐ", "potential")]),
        ("行かなければならない", [("行く", "")]),
        ("読み始めてしまった", [("読む", "")]),
        ("字が読める", [("読む", "potential")]),
        ("野菜を食べさせられた", [("食べる", "causative+passive")]),
        ("辛くて食べられない", [("辛い", ""), ("食べる", "potential")]),
        ("直してもらった", [("直す", "benefactive")]),
        ("町が近代化された", [("近代化する", "passive")]),
        ("毎日勉強をする", [("勉強する", "")]),
        ("静かな町だ", [("静かだ", ""), ("だ", "")]),
    ],
)
def test_predicates_and_their_voice(text, expected):
    assert clauses(text) == expected


def test_a_relative_clause_reaches_its_noun_and_the_topic_above():
    text, governors = "少年は私が買った本を読んだ。", [4, 2, 3, 4]
    assert sites(text, governors, "買う") == {
        "私が": ("direct", ""),
        "本": ("relative", "R"),
        "少年は": ("shared", "NV<"),
    }
    assert sites(text, governors, "読む") == {"少年は": ("direct", ""), "私が買った本を": ("direct", "")}


def test_a_noun_that_the_clause_only_describes_is_no_site():
    assert sites("魚を焼く匂い", None, "焼く") == {"魚を": ("direct", "")}


def test_a_clause_reaches_the_object_of_the_clause_below():
    assert sites("本を買って読んだ", None, "読む") == {"本を買って": ("direct", ""), "本を": ("shared", "v")}


def test_a_copula_has_its_noun_as_a_complement():
    assert sites("健はこの医者だ。", [2, 2], "だ") == {"健は": ("direct", ""), "この医者": ("complement", "complement")}


def test_negation_is_a_site():
    assert sites("健は行かなかった。", None, "行く")["なかっ"] == ("negation", "negation")


def test_an_adjective_used_as_an_adverb_is_no_predicate():
    assert clauses("静かに話す") == [("話す", "")]


def test_the_noun_of_a_light_verb_is_the_predicate():
    sentence, phrases, words = japanese("友達とおしゃべりをする", [2, 2])
    (clause,) = find_clauses(sentence, phrases, words)
    assert (sentence[clause.span], sentence[clause.noun.span]) == ("おしゃべり", "おしゃべりを")
    assert sentence.words[clause.light_verb] == "する"
    assert [sentence[site.span] for site in clause.sites] == ["友達と"]


@pytest.mark.parametrize(
    ("text", "quoted"), [("「行く」と言った", True), ("春になると、咲く", False), ("健と話す", False)]
)
def test_only_the_to_of_speech_is_a_quotation(text, quoted):
    site = find_clauses(*japanese(text))[-1].sites[0]
    assert (site.marker, site.quoted) == ("と", quoted)
