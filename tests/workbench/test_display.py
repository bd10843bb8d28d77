"""The grid, the line-up of languages, a frame's overview and a typed pair."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from workbench_support import bought, labelled, sample_search

from rolebridge import Argument, InputError
from rolebridge.workbench.grid import grid
from rolebridge.workbench.lineup import in_own_languages, line_up
from rolebridge.workbench.overview import overview
from rolebridge.workbench.query import Query
from rolebridge.workbench.typed_pair import TypedPair, typed_pair

SENTENCE = bought().target
SPANS = st.lists(st.integers(0, len(SENTENCE.text)), min_size=2, max_size=2, unique=True).map(sorted).map(tuple)


def test_a_phrase_keeps_its_particles_and_endings():
    rows = grid(SENTENCE).rows
    assert [SENTENCE[row.phrase] for row in rows] == ["先生は", "本を", "買った。"]
    assert [row.cells[0].label for row in rows] == [*SENTENCE.predicates[0].arguments, SENTENCE.predicates[0]]


@given(st.lists(SPANS, max_size=5))
def test_the_grid_has_all_the_text_and_a_full_column_however_labels_overlap(spans):
    predicate = replace(SENTENCE.predicates[0], arguments=tuple(Argument(span, span) for span in spans))
    rows = grid(replace(SENTENCE, predicates=(predicate,))).rows
    assert "".join(SENTENCE[row.phrase] for row in rows) == SENTENCE.text
    covered = [top + k for top, row in enumerate(rows) for cell in row.cells for k in range(cell.height)]
    assert covered == list(range(len(rows)))


def test_a_light_verb_and_its_noun_share_a_column():
    text = "彼が散歩をする。"
    noun = labelled(text, "散歩", "散歩する", "彼/が/ga/ARG0/Arg0/動作主", roleset="walk.01")
    verb = labelled(text, "する", "散歩する", "彼/が/ga//Arg0/動作主", "散歩/を/o//ArgM-PRX/連語")
    (merged,) = grid(replace(noun, predicates=noun.predicates + verb.predicates)).predicates
    assert (noun[merged.span], merged.roleset, len(merged.arguments)) == ("散歩をする", "walk.01", 1)


def test_each_line_has_its_own_language():
    lines = ["先生は本を買った。", "妹が車を売った。", "老师买书", "Der Lehrer kaufte ein Buch"]
    assert [sentence.lang for sentence in in_own_languages(lines)] == ["ja", "ja", "zh", "de"]


def test_the_commonest_roleset_is_lined_up_first():
    sold = labelled("車を売った。", "売っ", "売る", roleset="sell.01")
    first, second = line_up([sold, SENTENCE, bought("車").target])
    assert (first.roleset, first.roles, second.roleset) == ("buy.01", ["ARG0", "ARG1"], "sell.01")
    assert [use.arguments["ARG1"] for use in first.uses] == [["本を"], ["車を"]]


def test_a_frames_words_are_sorted_by_whether_they_take_an_object():
    search = sample_search()
    known = overview(search.frames(Query(word="開けた"))[0], search)
    assert (known.without_object, known.with_object) == (["開く"], ["開ける"])
    assert (known.rolesets[0].id, known.examples[0].headword) == ("open.01", "開ける")


@pytest.mark.parametrize("chosen", [None, "en", "de"])
def test_a_pair_may_be_typed_in_either_order(chosen):
    english, german = "The teacher bought a new book yesterday.", "Der Lehrer kaufte gestern ein neues Buch."
    for texts in ((english, german), (german, english)):
        assert typed_pair(*texts, chosen, "This pair") == TypedPair(english, german, "de")


@pytest.mark.parametrize("texts", [("猫が寝た。", "犬が走った。"), ("The cat slept well.", "The dog ran away.")])
def test_a_pair_has_one_english_side(texts):
    with pytest.raises(InputError, match="English"):
        typed_pair(*texts, None, "This pair")
