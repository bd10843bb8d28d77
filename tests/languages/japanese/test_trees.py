import itertools
import random

import pytest
from written_trees import japanese

from rolebridge import LongUnit
from rolebridge.languages.japanese.long_units import head_final, long_units
from rolebridge.languages.japanese.sites import find_clauses
from rolebridge.languages.japanese.trees import FORBIDDEN, attach_phrases, governors, penalties
from rolebridge.languages.japanese.units import Phrase


def test_the_ud_tree_of_a_sentence():
    sentence, phrases, _ = japanese("健は本を読んでいる。", [2, 2])
    assert [(word, token.head, token.dep) for word, token in zip(sentence.words, sentence.tokens, strict=True)] == [
        ("健", 4, "nsubj"),
        ("は", 0, "case"),
        ("本", 4, "obj"),
        ("を", 2, "case"),
        ("読ん", None, "root"),
        ("で", 4, "mark"),
        ("いる", 5, "fixed"),
        ("。", 4, "punct"),
    ]
    assert governors(phrases, [token.head for token in sentence.tokens]) == [2, 2, None]


def test_no_arc_enters_or_leaves_a_quotation():
    _, phrases, words = japanese("彼は「雨が降った」と言った。")
    speaker, rain = penalties(phrases, words)[:2]
    assert speaker[1:] == [FORBIDDEN, FORBIDDEN, 0.0]
    assert rain[2:] == [0.0, FORBIDDEN]


def test_long_units_in_both_styles():
    sentence, phrases, words = japanese("日本語について話した")
    units = long_units(sentence, phrases, words, find_clauses(sentence, phrases, words))
    assert [(sentence[unit.span], unit.head, unit.dep) for unit in units] == [
        ("日本語", 2, "arg"),
        ("について", 0, "pobj"),
        ("話し", None, "root"),
        ("た", 2, "aux"),
    ]
    assert [(unit.head, unit.dep) for unit in head_final(units)] == [
        (1, "pobj"),
        (2, "arg"),
        (3, "aux"),
        (None, "root"),
    ]


# Each word with its tag, head and type: 健は本を読ませたのを知らない。 and 健は優しい医者だった。
READ = (
    "健 PROPN 9 nsubj|は ADP 0 post|本 NOUN 4 dobj|を ADP 2 pobj|読ま VERB 9 ccomp|せ AUX 4 aux|た AUX 4 aux|"
    "の SCONJ 4 mark|を ADP 4 pobj|知ら VERB - root|ない AUX 9 aux|。 PUNCT 9 punct"
)
DOCTOR = (
    "健 PROPN 3 nsubj|は ADP 0 post|優しい ADJ 3 amod|医者 NOUN - root|だっ AUX 3 cop|た AUX 3 aux|。 PUNCT 3 punct"
)


@pytest.mark.parametrize(
    ("written", "on_auxiliary", "heads"),
    [
        (READ, False, [1, 9, 3, 4, 5, 6, 7, 8, 9, 10, None, 10]),
        (READ, True, [1, 10, 3, 6, 5, 6, 7, 8, 10, 10, None, 10]),
        (DOCTOR, False, [1, 3, 3, 4, 5, None, 5]),
        (DOCTOR, True, [1, 5, 3, 4, 5, None, 5]),
    ],
)
def test_arguments_hang_on_the_main_verb_in_one_scheme_and_on_its_last_auxiliary_in_the_other(
    written, on_auxiliary, heads
):
    units = []
    for lemma, tag, head, dep in map(str.split, written.split("|")):
        units.append(LongUnit((0, 1), lemma, tag, None if head == "-" else int(head), dep))
    result = head_final(units, on_auxiliary=on_auxiliary)
    assert [unit.head for unit in result] == heads
    assert [unit.dep for unit in result[:2]] == ["post", "nsubj"]


@pytest.mark.parametrize("seed", range(10))
def test_the_decoder_finds_the_best_head_final_tree(seed):
    chance, size = random.Random(seed), 6
    scores = [[chance.random() for _ in range(size)] for _ in range(size)]
    trees = itertools.product(*(range(i + 1, size) for i in range(size - 1)))
    projective = [t for t in trees if not any(i < j < t[i] < t[j] for i in range(size - 1) for j in range(size - 1))]
    phrases = [Phrase(i, i, i, i, "noun") for i in range(size)]
    attach_phrases(phrases, scores)
    assert tuple(p.governor for p in phrases[:-1]) == max(
        projective, key=lambda t: sum(scores[i][j] for i, j in enumerate(t))
    )
