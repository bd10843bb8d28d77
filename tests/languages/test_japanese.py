import itertools
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolebridge.annotation import Sentence
from rolebridge.languages.japanese.phrases import Phrase, read_words, split_phrases
from rolebridge.languages.japanese.sites import find_clauses
from rolebridge.languages.japanese.tokens import tokenize
from rolebridge.languages.japanese.trees import attach_phrases


def clauses(text):
    sentence = Sentence("ja", text, tokenize(text))
    phrases = split_phrases(words := read_words(sentence))
    for k, phrase in enumerate(phrases[:-1]):
        phrase.governor = k + 1
    return [(clause.lemma, clause.voice) for clause in find_clauses(sentence, phrases, words)]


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


def test_spans_index_the_text_as_given():
    text = "𠮷田は\u3000ﾗｰﾒﾝ\u200bを  食べ\ufe0fた。"
    tokens = tokenize(text)
    assert [text[slice(*token.span)] for token in tokens][-5:] == ["ﾗｰﾒﾝ", "を", "食べ", "た", "。"]
    assert tokens[-5].lemma == "ラーメン"


@given(
    st.lists(
        st.sampled_from(
            [*'「」（）()。、はをでとに"・お〜… \u200bｶﾞ𠮷1.', "食べ", "た", "する", "こと", "ない", "て", "いる"]
        ),
        max_size=12,
    )
)
def test_phrases_cover_any_text_once(pieces):
    text = "".join(pieces)
    sentence = Sentence("ja", text, tokenize(text))
    assert all(a.span[1] <= b.span[0] for a, b in itertools.pairwise(sentence.tokens))
    phrases = split_phrases(read_words(sentence))
    assert [i for phrase in phrases for i in range(phrase.first, phrase.last + 1)] == list(range(len(sentence.tokens)))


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
