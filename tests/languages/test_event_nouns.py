import pytest
from support import predicate, roles
from written_trees import parsed

from rolebridge import LabelSettings, label
from rolebridge.languages.registry import language


def nouns(lang, written, at=None):
    rules = language(lang)
    sentence = rules.with_lemmas(parsed(lang, written))
    return sentence, {sentence[c.span]: c for c in rules.find_clauses(sentence, at) if c.kind == "noun"}


def phrases(sentence, clause):
    return [sentence[site.span] for site in clause.sites if site.tie != "distant"]


SALE = "Verkauf/NOUN/4/nsubj des/DET/3/det Hofs/NOUN/1/nmod ärgert/VERB/0/root Ute/PROPN/4/obj"


def test_every_common_noun_is_tentative_and_has_sites_only_inside_its_phrase():
    sentence, found = nouns("de", SALE)
    assert {word: clause.tentative for word, clause in found.items()} == {"Verkauf": True, "Hofs": True}
    assert [sentence[site.span] for site in found["Verkauf"].sites] == ["des Hofs"]


def test_a_noun_that_the_user_marks_is_not_tentative():
    sentence, found = nouns("de", SALE, at=[0])
    assert not found["Verkauf"].tentative
    assert phrases(sentence, found["Verkauf"]) == ["des Hofs"]


def test_the_subject_of_a_copula_is_not_its_nouns():
    sentence, found = nouns("fr", "Ceci/PRON/3/nsubj est/AUX/3/cop vol/NOUN/0/root de/ADP/5/case vélo/NOUN/3/nmod")
    assert phrases(sentence, found["vol"]) == ["de vélo"]


def test_joined_nouns_share_the_complement_of_the_last():
    written = "Kauf/NOUN/0/root und/CCONJ/3/cc Verkauf/NOUN/1/conj von/ADP/5/case Öl/NOUN/3/nmod"
    sentence, found = nouns("de", written)
    assert phrases(sentence, found["Kauf"]) == phrases(sentence, found["Verkauf"]) == ["von Öl"]


@pytest.mark.parametrize(("verb", "support", "sites"), [("fait", 1, ["Luc"]), ("aime", None, [])])
def test_only_a_light_verb_lends_its_phrases_to_its_object(verb, support, sites):
    sentence, found = nouns("fr", f"Luc/PROPN/2/nsubj {verb}/VERB/0/root promenade/NOUN/2/obj")
    assert found["promenade"].support_verb == support
    assert phrases(sentence, found["promenade"]) == sites


@pytest.mark.encoder
@pytest.mark.parametrize(
    ("lang", "text", "noun", "roleset", "argument"),
    [
        ("de", "Die Zerstörung der Stadt erschreckte den König.", "Zerstörung", "destroy.01", "der Stadt"),
        ("es", "La destrucción de la ciudad asustó al rey.", "destrucción", "destroy.01", "de la ciudad"),
        ("ru", "Продажа машины удивила соседа.", "Продажа", "sell.01", "машины"),
        ("it", "La distruzione della città spaventò il re.", "distruzione", "destroy.01", "della città"),
    ],
)
def test_an_event_noun_is_labelled_and_the_other_nouns_are_not(lang, text, noun, roleset, argument):
    sentence = label(text, LabelSettings(lang=lang)).target
    assert [sentence[p.span] for p in sentence.predicates if p.kind == "noun"] == [noun]
    assert predicate(sentence, noun).roleset == roleset
    assert roles(sentence, noun) == {argument: "ARG1"}


@pytest.mark.encoder
@pytest.mark.parametrize(
    ("text", "word"), [("Marie a fait une visite à sa tante.", "visite"), ("Marie a fait un gâteau.", "fait")]
)
def test_a_light_verb_gives_way_to_an_event_noun_alone(text, word):
    sentence = label(text, LabelSettings(lang="fr")).target
    assert [sentence[p.span] for p in sentence.predicates] == [word]
    assert roles(sentence, word)["Marie"] == "ARG0"
