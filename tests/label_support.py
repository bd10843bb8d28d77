"""Made-up labelled sentences, and their way through a file."""

import io
from pathlib import Path

from rolebridge import Argument, LongUnit, Predicate, Record, Sentence, Token, read_records, write_records

INPUTS = Path(__file__).with_name("inputs") / "other"

ENGLISH = Sentence(
    "en",
    "Aya bought it.",
    (
        Token((0, 3), "Aya", "PROPN", 1, "nsubj"),
        Token((4, 10), "buy", "VERB", None, "root", feats="Tense=Past"),
        Token((11, 13), "it", "PRON", 1, "obj"),
        Token((13, 14), ".", "PUNCT", 1, "punct"),
    ),
    (Predicate((4, 10), roleset="buy.01", origin="predicted"),),
)
JAPANESE = Sentence(
    "ja",
    "本を買った",
    (
        Token((0, 1), "本", "NOUN", 2, "obj"),
        Token((1, 2), "を", "ADP", 0, "case"),
        Token((2, 4), "買う", "VERB", None, "root", feats="InflForm=連用形-促音便|InflType=五段-ワア行"),
        Token((4, 5), "た", "AUX", 2, "aux"),
    ),
    (
        Predicate(
            (2, 4),
            roleset="buy.01",
            pt_frame=71,
            origin="projected",
            source=(4, 10),
            arguments=(Argument((0, 2), (0, 1), "ARG1", origin="projected", source=(11, 13)),),
        ),
    ),
    (
        LongUnit((0, 1), "本", "NOUN", 2, "dobj"),
        LongUnit((1, 2), "を", "ADP", 0, "pobj"),
        LongUnit((2, 4), "買う", "VERB", None, "root"),
        LongUnit((4, 5), "た", "AUX", 2, "aux"),
    ),
)
PAIR = Record("p1", JAPANESE, ENGLISH, ((1, 2), (2, 0)))


def written(records, format):
    write_records(records, out := io.StringIO(), format)
    return out.getvalue()


def saved(path, content):
    path.write_text(content, encoding="utf-8", newline="")
    return path


def through(records, format, folder):
    if format == "conll2005":
        saved(folder / "file.words", written(records, "conll2005-words"))
    return list(read_records(saved(folder / "file", written(records, format)), lang="ja"))


def labels(sentence):
    """Each predicate's word and roleset, with the role and the text of each argument."""
    found = []
    for predicate in sentence.predicates:
        arguments = [(argument.role, sentence[argument.span]) for argument in predicate.arguments]
        found.append((sentence[predicate.span], predicate.roleset, arguments))
    return found
