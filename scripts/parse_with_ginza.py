"""Parse Japanese text with GiNZA, as silver data for train_parsers.py. Needs ginza and ja_ginza."""

from __future__ import annotations

import json

import spacy
from corpora import parallel, work
from spacy.tokens import Doc
from thinc.api import NumpyOps, set_current_ops

from rolebridge.languages.japanese.tokens import tokenize

SIZES = {"tatoeba": 20_000, "jec": 5304, "news": 1997, "kyoto": 7000}


def main() -> None:
    set_current_ops(NumpyOps(use_blis=False))
    nlp = spacy.load("ja_ginza", enable=["tok2vec", "parser"])
    texts = [target for name, size in SIZES.items() for _, target in parallel(name, "ja", size)]
    words = ([text[slice(*token.span)] for token in tokenize(text)] for text in texts)
    docs = (Doc(nlp.vocab, words=row, spaces=[False] * len(row)) for row in words)
    with work("ginza.jsonl").open("w", encoding="utf-8") as out:
        for text, doc in zip(texts, nlp.pipe(docs, batch_size=64), strict=True):
            arcs = [(token.head.i, token.dep_.removesuffix("_bunsetu")) for token in doc]
            out.write(json.dumps({"text": text, "arcs": arcs}, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    main()
