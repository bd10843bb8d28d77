import pytest
import torch

from rolebridge.projection.pairing import pair_sentences
from rolebridge.srl.analysis import Unusable


def side(text):
    """Each letter is a word, which is like itself and like no other."""
    return [torch.eye(26)[[ord(letter) - ord("a") for letter in sentence]] for sentence in text.split()]


@pytest.mark.parametrize(
    ("source", "target", "beads"),
    [
        ("abc def", "cba fed", [([0], [0]), ([1], [1])]),
        ("abc def ghi", "abcdef gh i", [([0, 1], [0]), ([2], [1, 2])]),
        ("abc xyz def", "abc def uvw", [([0], [0]), ([2], [1])]),
        ("ab ab ab", "ab ab ab", [([0], [0]), ([1], [1]), ([2], [2])]),
    ],
)
def test_sentences_are_paired_with_their_translations(source, target, beads):
    assert [(list(bead.source), list(bead.target)) for bead in pair_sentences(side(source), side(target))] == beads


def test_too_many_sentences_are_refused():
    with pytest.raises(Unusable, match="501 sentences"):
        pair_sentences(side("a " * 501), side("a a"))
