from dataclasses import replace

import pytest
from drafts import BOUGHT_LINKS, KEN_BOUGHT, bought, draft, english, japanese_analysis

from rolebridge.annotation import Argument
from rolebridge.projection.english import with_heads_and_spans
from rolebridge.srl.analysis import Analysis


def landings(of, candidate):
    return {
        argument.source.role: [of.target.sentence[landing.site.span] for landing in argument.landings]
        for argument in candidate.arguments
    }


def test_an_argument_lands_on_the_whole_phrase_with_its_particle():
    (candidate,) = (of := bought()).candidates
    assert (candidate.clause.lemma, candidate.strength) == ("買う", 0.95)
    assert landings(of, candidate) == {"ARG0": ["健は"], "ARG1": ["本を"]}


def test_an_argument_without_a_link_has_nowhere_to_land():
    (candidate,) = (of := bought(links={"bought": "買っ", "book": "本"})).candidates
    assert landings(of, candidate) == {"ARG0": [], "ARG1": ["本を"]}


@pytest.mark.parametrize("options", [{"links": BOUGHT_LINKS | {"bought": ("買っ", 0.05)}}, {"roleset": None}])
def test_a_faint_or_nameless_predicate_is_no_candidate(options):
    assert bought(**options).candidates == ()


def test_an_articles_link_counts_for_less_than_its_nouns():
    (candidate,) = (of := bought(links=BOUGHT_LINKS | {"a": "店"})).candidates
    assert landings(of, candidate)["ARG1"] == ["本を", "店で"]


def test_a_link_to_suru_counts_for_its_noun():
    source = english("Ken/PROPN/2/nsubj studied/VERB/0/root", ("studied", "study.01", {}))
    (candidate,) = draft(source, japanese_analysis("健は勉強した", [1]), {"studied": "し"}).candidates
    assert candidate.clause.lemma == "勉強する"


def test_not_lands_on_the_negative_ending_without_a_link():
    source = english(
        "Ken/PROPN/4/nsubj did/AUX/4/aux not/PART/4/advmod go/VERB/0/root", ("go", "go.02", {"not": "ARGM-NEG"})
    )
    (candidate,) = (of := draft(source, japanese_analysis("健は行かなかった", [1]), {"go": "行か"})).candidates
    assert landings(of, candidate) == {"ARGM-NEG": ["なかっ"]}


def test_a_causative_borrows_its_causer_from_the_english_verb_above():
    source = english(
        "Mother/NOUN/2/nsubj made/VERB/0/root Ken/PROPN/2/obj run/VERB/2/xcomp",
        ("made", "make.02", {"Mother": "ARG0", "Ken run": "ARG1"}),
        ("run", "run.02", {"Ken": "ARG0"}),
    )
    of = draft(source, japanese_analysis("母は健を走らせた", [2, 2]), {"Mother": "母", "Ken": "健", "run": "走ら"})
    (candidate,) = of.candidates
    assert landings(of, candidate) == {"ARG0": ["健を"], "ARGA": ["母は"]}
    assert [argument.borrowed for argument in candidate.arguments] == [False, True]


def test_a_continuation_lands_with_its_argument_and_not_by_itself():
    of = bought(roles={"Ken": "ARG1", "a book": "C-ARG1"}, links={"bought": "買っ", "book": "本"})
    assert landings(of, of.candidates[0]) == {"ARG1": ["本を"]}


def test_a_format_of_heads_gets_its_spans_from_the_tree():
    sentence = english(KEN_BOUGHT, ("bought", "buy.01", {"book": "ARG1"}))
    (argument,) = with_heads_and_spans(Analysis(sentence, sentence)).sentence.predicates[0].arguments
    assert (sentence[argument.span], sentence[argument.head]) == ("a book", "book")


@pytest.mark.parametrize("phrase", ["a book", "book"])
def test_a_format_of_spans_keeps_them_and_gets_its_heads_from_the_tree(phrase):
    sentence = english(KEN_BOUGHT, ("bought", "buy.01", {phrase: "ARG1"}))
    span = sentence.predicates[0].arguments[0].span
    sentence = replace(sentence, predicates=(replace(sentence.predicates[0], arguments=(Argument(span, span),)),))
    given = replace(sentence, tokens=tuple(replace(token, head=None, dep="") for token in sentence.tokens))
    (argument,) = with_heads_and_spans(Analysis(given, sentence)).sentence.predicates[0].arguments
    assert (sentence[argument.span], sentence[argument.head]) == (phrase, "book")
