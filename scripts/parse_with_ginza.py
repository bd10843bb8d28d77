"""Parse Japanese text with GiNZA, as silver data for train_japanese_parser.py. Needs ginza and ja_ginza."""

from __future__ import annotations

import json

import spacy
from corpora import japanese_sentence, parallel, work
from japanese_examples import GINZA_PARSES
from spacy.tokens import Doc
from spacy.vocab import Vocab
from thinc.api import NumpyOps, set_current_ops

from rolebridge.formats.output import write_text

SIZES = {"tatoeba": 20_000, "jec": 5304, "news": 1997, "kyoto": 7000}


def on_our_tokens(text: str, vocab: Vocab) -> Doc:
    words = japanese_sentence(text).words
    return Doc(vocab, words=words, spaces=[False] * len(words))


def main() -> None:
    set_current_ops(NumpyOps(use_blis=False))
    nlp = spacy.load("ja_ginza", enable=["tok2vec", "parser"])
    texts = []
    for name, size in SIZES.items():
        texts += [japanese for _, japanese in parallel(name, "ja", size)]
    parsed = nlp.pipe((on_our_tokens(text, nlp.vocab) for text in texts), batch_size=64)
    with write_text(work(GINZA_PARSES)) as out:
        for text, doc in zip(texts, parsed, strict=True):
            arcs = [(token.head.i, token.dep_.removesuffix("_bunsetu")) for token in doc]
            out.write(json.dumps({"text": text, "arcs": arcs}, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    main()
