import itertools
import random

import pytest
from written_trees import japanese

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
