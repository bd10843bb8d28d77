from rolebridge.annotation import Argument, Predicate, Record, Sentence
from rolebridge.projection.reasons import Refusal
from rolebridge.runs.summary import Summary


def test_a_dropped_predicates_arguments_count_under_its_reason():
    arguments = (Argument((0, 3), (0, 3), "ARG0"), Argument((9, 11), (9, 11), "ARG1"))
    predicate = Predicate((4, 8), roleset="sell.01", arguments=arguments)
    dropped = tuple(Refusal("lexicon", "seldom a translation of the word: 買う").of_whole(predicate))
    record = Record("1", Sentence("ja", "買った"), Sentence("en", "Mia sold it"), dropped=dropped)
    summary = Summary()
    summary.add(record)
    reason = "lexicon: seldom a translation of the word"
    assert (summary.dropped_predicates, summary.dropped_arguments) == ({reason: 1}, {reason: 2})
