from hypothesis import given
from hypothesis import strategies as st

from rolebridge.annotation import Sentence, from_words
from rolebridge.projection.recent import RecentAnalyses
from rolebridge.srl.analysis import Analysis


def counting(most_words):
    seen = []

    def analyse(sentences):
        seen.extend(sentence.text for sentence in sentences)
        return [
            Analysis(each, from_words("en", each.text), problem=None if each.text else "empty") for each in sentences
        ]

    recent = RecentAnalyses(analyse, most_words)
    return seen, lambda *texts: [each.given.text for each in recent([Sentence("en", text) for text in texts])]


def test_a_sentence_is_analysed_once_within_a_batch_and_across_batches():
    seen, analyse = counting(100)
    assert analyse("a b", "c", "a b") + analyse("c", "d") == ["a b", "c", "a b", "c", "d"]
    assert seen == ["a b", "c", "d"]


def test_the_oldest_are_forgotten_and_unusable_ones_never_kept():
    seen, analyse = counting(3)
    for text in ("a b", "c", "", "d", "c", "a b", ""):
        analyse(text)
    assert seen == ["a b", "c", "", "d", "a b", ""]


@given(st.lists(st.lists(st.sampled_from(["a", "b c", "d e f g", ""]))), st.integers(0, 6))
def test_each_sentence_gets_its_own_analysis_whatever_the_room(batches, most_words):
    _, analyse = counting(most_words)
    assert [analyse(*batch) for batch in batches] == batches
