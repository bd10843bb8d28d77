import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolebridge.languages.normalize import normalize


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("  a \t\u3000b", "a b"),
        ("ｶﾞＡ１", "ガA1"),
        ("cafe\u0301", "café"),
        ("\u201cit\u2019s\u201d", '"it\'s"'),
        ("a\u200bb\ufe0f", "ab"),
        ("क्\u200dष a\u200cb", "क्ष ab"),
        ("می\u200cروم", "می\u200cروم"),
        ("o\ufb03ce", "office"),
        ("か゛は゜あ゛", "がぱあ"),
        ("㍿…", "㍿…"),
    ],
)
def test_what_the_models_see(text, expected):
    assert normalize(text).text == expected


def test_the_way_back_takes_in_the_marks_of_a_letter():
    assert normalize(" \u200bｶﾞs").original(0, 1) == (2, 4)


@given(st.text(max_size=20))
def test_every_character_comes_from_the_text_in_order(text):
    normal = normalize(text)
    assert len(normal.origins) == len(normal.text)
    assert all(0 <= start < end <= len(text) for start, end in normal.origins)
    assert all(a == b or a[1] <= b[0] for a, b in itertools.pairwise(normal.origins))
