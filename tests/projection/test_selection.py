from dataclasses import replace

import pytest
from drafts import BOUGHT_LINKS, bought, draft, english, japanese_analysis, kept, reasons
from hypothesis import given
from hypothesis import strategies as st

from rolebridge import Evidence, Filter
from rolebridge.annotation import Argument
from rolebridge.projection.completion import completed
from rolebridge.projection.filters import DuplicatesFilter
from rolebridge.projection.selection import Selector
from rolebridge.projection.tables import learn_tables
from rolebridge.resources.tables import Tables
from rolebridge.srl.labeler import LabelledClause


def test_a_label_names_its_english_source():
    of = bought()
    (labelled,) = Selector((), 0).select(of).kept.values()
    assert [of.source.sentence[label.source] for label in labelled.predicate.labels] == ["bought", "Ken", "a book"]


def test_two_english_predicates_never_share_a_word():
    source = english(
        "went/VERB/0/root and/CCONJ/3/cc bought/VERB/1/conj", ("went", "go.02", {}), ("bought", "buy.01", {})
    )
    of = draft(source, japanese_analysis("本を買った", [1]), {"went": ("買っ", 0.4), "bought": "買っ"})
    selection = Selector((), 0).select(of)
    assert kept(selection, of) == {"buy.01": {}}
    assert reasons(selection) == [(None, "alignment", "another English predicate has taken the word")]


STRENGTHS = st.floats(0, 1)


@given(STRENGTHS, STRENGTHS, STRENGTHS, st.sampled_from(["健", "店", "本"]), STRENGTHS)
def test_every_english_label_is_kept_or_dropped_once(verb, subject, thing, word, least):
    of = bought(links={"bought": ("買っ", verb), "Ken": ("健", subject), "book": (word, thing)})
    selection = Selector([DuplicatesFilter()], least).select(of)
    labels = [label for labelled in selection.kept.values() for label in labelled.predicate.labels]
    accounted = [label.source for label in labels] + [d.span or d.predicate for d in selection.dropped]
    assert sorted(accounted) == sorted(label.span for label in of.source.sentence.labels)
    assert all(round(least, 4) <= label.confidence <= 1 for label in labels)


class NoTopics(Filter):
    name = "no-topics"

    def veto_argument(self, placement, placed, draft):
        return "a topic" if placement.site.marker == "は" else None


class Doubt(Filter):
    name = "doubt"

    def __init__(self, log_odds):
        self.log_odds = log_odds

    def weigh_predicate(self, candidate, draft):
        return Evidence(self.log_odds, "doubted")


def test_a_filter_of_the_users_vetoes_under_its_own_name():
    selection = Selector([NoTopics()], 0).select(bought())
    assert kept(selection, bought()) == {"buy.01": {"本を": "ARG1"}}
    assert reasons(selection) == [("ARG0", "no-topics", "a topic")]


@pytest.mark.parametrize(("log_odds", "dropped"), [(-1, []), (-9, ["doubt"] * 3), (float("-inf"), ["doubt"] * 3)])
def test_an_objection_drops_a_label_only_when_all_the_evidence_is_weak(log_odds, dropped):
    assert [d.filter for d in Selector([Doubt(log_odds)], 0).select(bought()).dropped] == dropped


def test_completion_fills_only_gaps_and_only_with_likely_labels():
    of = bought(links={"bought": "買っ", "book": "本"})
    selection = Selector((), 0).select(of)
    (projected,) = selection.kept.values()
    guesses = zip(projected.clause.sites, [("ARG0", 0.9), ("ARGM-LOC", 0.3), ("ARG2", 0.9)], strict=True)
    arguments = tuple(Argument(s.span, s.head, role, confidence=p, origin="predicted") for s, (role, p) in guesses)
    guess = LabelledClause(projected.clause, replace(projected.predicate, roleset="get.01", arguments=arguments))
    assert kept(completed(selection, [guess]), of) == {"buy.01": {"健は": "ARG0", "本を": "ARG1"}}


def test_learning_adds_weighted_counts_and_passes_over_skipped_pairs():
    drafts = [
        bought(),
        bought(links=BOUGHT_LINKS | {"bought": ("買っ", 0.55)}),
        replace(bought(), candidates=(), problem="x"),
    ]
    known = Tables("ja", 10, {"買う": {"buy.01": 3.0, "get.01": 1.0}})
    tables = learn_tables(drafts, known, None)
    assert (tables.pairs, tables.lexicon) == (12, {"買う": {"buy.01": 4.5, "get.01": 1.0}})
    assert known.lexicon["買う"]["buy.01"] == 3.0
