from dataclasses import replace

import pytest
from workbench_support import bought, sample_search, span_of
from written_trees import japanese

from rolebridge import InputError
from rolebridge.workbench import choices, edits
from rolebridge.workbench.words import has_thesaurus, lemma_at

SENTENCE = bought().target
(BUY,) = SENTENCE.predicates
TEACHER, BOOK = BUY.arguments


def at(part):
    return span_of(SENTENCE.text, part)


def test_a_changed_role_keeps_its_source_and_leaves_the_others_alone():
    (changed,) = edits.set_role(SENTENCE, BUY, BOOK, "role", "ARG2").predicates
    assert changed.arguments == (TEACHER, replace(BOOK, role="ARG2", origin="edited"))
    assert (changed.origin, changed.confidence, changed.source) == ("edited", 1.0, BUY.source)


def test_a_moved_argument_loses_its_source_and_keeps_its_head_while_it_can():
    shorter = edits.move_argument(SENTENCE, BUY, BOOK, at("本")).predicates[0].arguments[1]
    assert (shorter.head, shorter.case, shorter.source) == (at("本"), "o", None)
    elsewhere = edits.move_argument(SENTENCE, BUY, TEACHER, at("本を")).predicates[0].arguments[1]
    assert (elsewhere.role, elsewhere.head, elsewhere.case, elsewhere.source) == ("ARG0", at("本"), None, None)


def test_a_moved_predicate_loses_its_source_and_cannot_cover_another():
    (moved,) = edits.move_predicate(SENTENCE, BUY, at("本")).predicates
    assert (moved.lemma, moved.source) == ("本", None)
    both = replace(SENTENCE, predicates=edits.add_predicate(SENTENCE, 2).predicates)
    assert [(p.span, p.source) for p in both.predicates] == [(at("本"), None), (BUY.span, BUY.source)]
    assert edits.move_predicate(both, BUY, at("本を買っ")) is None


def test_a_new_argument_is_the_word_with_its_dependents():
    without = edits.remove_argument(SENTENCE, BUY, TEACHER).predicates
    new = edits.add_argument(replace(SENTENCE, predicates=without), without[0], 0).predicates[0].arguments[0]
    assert (new.span, new.head, new.role, new.source) == (at("先生は"), at("先生"), None, None)


@pytest.mark.parametrize(
    ("text", "word", "lemma"),
    [
        ("本を買った。", "買っ", "買う"),
        ("明日決定する", "決定", "決定する"),
        ("本を買う", "買う", "買う"),
        ("静かな町", "静か", "静かだ"),
    ],
)
def test_a_new_predicate_gets_its_dictionary_form(text, word, lemma):
    assert lemma_at(japanese(text)[0], span_of(text, word)) == lemma


def test_a_record_in_an_unknown_language_has_no_pt_layer():
    assert [has_thesaurus(replace(SENTENCE, lang=lang)) for lang in ("ja", "de", "und")] == [True, False, False]


def test_a_typed_roleset_must_be_in_propbank():
    search = sample_search()
    assert choices.rolesets(search, BUY)[0] == "buy.01"
    choices.check_roleset(search, BUY, "buy.99")
    search.propbank.version = "3.4"
    with pytest.raises(InputError, match=r"no roleset buy\.99\. It has buy\.01"):
        choices.check_roleset(search, BUY, "buy.99")
