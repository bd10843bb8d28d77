from written_trees import parsed

from rolebridge.languages import ud1
from rolebridge.languages.ud import Tree


def sites(written, predicate):
    sentence = parsed("en", written)
    found = Tree(sentence).sites(sentence.words.index(predicate))
    return {sentence[site.span]: (site.tie, site.path) for site in found}


def test_a_copula_has_its_noun_without_the_rest_of_the_clause():
    written = "Ken/PROPN/4/nsubj is/AUX/4/cop a/DET/4/det doctor/NOUN/0/root ./PUNCT/4/punct"
    assert sites(written, "is") == {"Ken": ("direct", "cop^nsubj"), "a doctor": ("complement", "cop^")}


def test_the_head_of_a_relative_clause_loses_that_clause_and_its_preposition():
    written = "in/ADP/3/case the/DET/3/det house/NOUN/0/root Ken/PROPN/5/nsubj built/VERB/3/acl:relcl"
    assert sites(written, "built") == {"the house": ("relative", "acl^"), "Ken": ("direct", "nsubj")}


def test_a_subject_is_shared_with_the_clause_below():
    written = "Ken/PROPN/2/nsubj tried/VERB/0/root to/PART/4/mark run/VERB/2/xcomp"
    assert sites(written, "run")["Ken"] == ("shared", "xcomp^nsubj")


def test_an_auxiliary_is_no_predicate_and_shows_the_passive():
    tree = Tree(parsed("en", "It/PRON/3/nsubj was/AUX/3/aux:pass sold/VERB/0/root"))
    assert [(index, tree.voice(index)) for index in tree.predicates()] == [(2, "passive")]


def test_a_v1_tree_becomes_v2():
    old = parsed("en", "buy/VERB/0/root tea/NOUN/1/dobj and/CONJ/2/cc milk/NOUN/2/conj today/NOUN/1/nmod:tmod")
    new = parsed("en", "buy/VERB/0/root tea/NOUN/1/obj and/CCONJ/4/cc milk/NOUN/2/conj today/NOUN/1/obl")
    assert ud1.is_v1(old)
    assert not ud1.is_v1(new)
    assert ud1.to_v2(old) == new


def test_the_head_of_a_relative_clause_is_loosely_tied_to_the_verb_below():
    written = "men/NOUN/0/root who/PRON/3/nsubj try/VERB/1/acl:relcl to/PART/5/mark run/VERB/3/xcomp"
    assert sites(written, "run")["men"] == ("loose", "xcomp^acl^")


def test_a_subject_below_is_within_reach_only_of_a_verb_that_has_none():
    below = "he/PRON/2/nsubj came/VERB/3/advcl left/VERB/0/root"
    assert sites(below, "left")["he"][0] == "loose"
    assert sites(below + " she/PRON/3/nsubj", "left")["he"][0] == "distant"


def test_auxiliaries_and_particles_are_function_words():
    sentence = parsed("en", "He/PRON/3/nsubj has/AUX/3/aux given/VERB/0/root up/ADP/3/compound:prt")
    assert [sentence[site.span] for site in Tree(sentence).sites(2) if site.function_word] == ["has", "up"]


def test_a_phrase_never_holds_its_predicate():
    crossing = "for/ADP/3/case excess/NOUN/0/root speed/NOUN/2/nmod"
    assert list(sites(crossing, "excess")) == ["speed"]
