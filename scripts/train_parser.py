"""Train the tagger and parser that every language but Japanese shares."""

from __future__ import annotations

from collections import Counter

from corpora import EVALUATION, work

from rolebridge.annotation import Sentence
from rolebridge.formats.labels import up1
from rolebridge.languages.ud1 import to_v2
from rolebridge.resources.cache import bundled
from rolebridge.srl.encoder.cached import CachedEncoder
from rolebridge.srl.networks.parser import Parser
from rolebridge.srl.networks.storage import write_card
from rolebridge.training.corpora.ewt import load_ewt
from rolebridge.training.loop import fit

LANGUAGES = ("de", "fr", "es", "zh")


def treebank(lang: str, split: str) -> list[Sentence]:
    return [to_v2(r.target) for r in up1.read(EVALUATION / "up1" / f"{lang}-up-{split}.conllu.gz", lang=lang)]


def accuracy(parser: Parser, encoder: CachedEncoder, gold: list[Sentence]) -> str:
    parsed = parser.parse(gold, encoder.encode_words([sentence.words for sentence in gold]))
    pairs = [pair for a, b in zip(gold, parsed, strict=True) for pair in zip(a.tokens, b.tokens, strict=True)]
    tags = sum(a.pos == b.pos for a, b in pairs)
    attached = [a.dep.partition(":")[0] == b.dep.partition(":")[0] for a, b in pairs if a.head == b.head]
    return " | ".join(f"{100 * count / len(pairs):.1f}" for count in (tags, len(attached), sum(attached)))


def main() -> None:
    encoder = CachedEncoder(work("states.db"))
    train = [*load_ewt("train"), *(sentence for lang in LANGUAGES for sentence in treebank(lang, "dev"))]
    tokens = [token for sentence in train for token in sentence.tokens]
    feats = Counter(token.feats for sentence in load_ewt("train") for token in sentence.tokens)
    relations = Counter(token.dep for token in tokens)
    parser = Parser(
        sorted({token.pos for token in tokens}),
        sorted(value for value, count in feats.items() if count >= 3),
        sorted(value for value, count in relations.items() if count >= 20),
    )
    fit(
        parser,
        list(zip(train, encoder.store([sentence.words for sentence in train]), strict=True)),
        lambda batch: parser.loss([s for s, _ in batch], [encoder.read(key) for _, key in batch]),
        lambda example: len(example[0].tokens),
        epochs=14,
        after_epoch=lambda n: print(n, accuracy(parser, encoder, list(load_ewt("dev")[::4])), flush=True),
    )
    folder = bundled("models", "parser")
    parser.save(folder)
    tests = {"EWT test": list(load_ewt("test"))} | {f"UP 1.0 {lang} test": treebank(lang, "test") for lang in LANGUAGES}
    table = "\n".join(f"| {name} | {accuracy(parser, encoder, gold)} |" for name, gold in tests.items())
    print(table)
    write_card(
        folder,
        "Tagger and parser",
        data="UD English EWT 2.16 (train), and the UD trees of the German, French, Spanish and Chinese "
        "dev files of Universal Propositions 1.0, rewritten in UD v2.",
        licence="CC BY-SA 4.0 (EWT) and CDLA-Sharing-1.0 (Universal Propositions, IBM Research), over the "
        "licences of the UD treebanks that it annotates.",
        command="`python scripts/train_parser.py`",
        scores=(
            "On the treebanks' own tokens, punctuation included.\n\n| Data | UPOS "
            f"| UAS | LAS |\n|---|---|---|---|\n{table}"
        ),
    )


if __name__ == "__main__":
    main()
