"""Train the tagger and parser that every language but Japanese shares."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from corpora import EVALUATION, RESOURCES, encode_all, storing_analyzer
from measures import tree_accuracy

from rolebridge import Sentence, Token, read_records
from rolebridge.languages.ud1 import to_v2
from rolebridge.srl.analyzer import Analyzer
from rolebridge.srl.networks.parser import Parser
from rolebridge.training.cards import write_card
from rolebridge.training.corpora.ewt import load_ewt
from rolebridge.training.loop import fit

FOLDER = RESOURCES.model_folder(Parser.kind)
LANGUAGES = ("de", "fr", "es", "zh")
LEAST_FEATS_COUNT, LEAST_RELATION_COUNT = 3, 20  # rarer ones cannot be learned


def treebank(lang: str, split: str) -> list[Sentence]:
    records = read_records(EVALUATION / "up1" / f"{lang}-up-{split}.conllu.gz", format="up1", lang=lang)
    return [to_v2(record.target) for record in records]


def accuracy(parser: Parser, analyzer: Analyzer, gold: Sequence[Sentence]) -> str:
    parsed = parser.parse(encode_all(gold, analyzer))
    result = tree_accuracy(gold, (analysis.sentence for analysis in parsed))
    return f"{result.upos:.1f} | {result.uas:.1f} | {result.las:.1f}"


def tokens_of(sentences: Iterable[Sentence]) -> list[Token]:
    return [token for sentence in sentences for token in sentence.tokens]


def frequent(values: Iterable[str], least: int) -> list[str]:
    return sorted(value for value, count in Counter(values).items() if count >= least)


def train(analyzer: Analyzer) -> Parser:
    english, dev = load_ewt("train", RESOURCES), load_ewt("dev", RESOURCES)[::4]
    sentences = list(english)
    for lang in LANGUAGES:
        sentences += treebank(lang, "dev")
    tokens = tokens_of(sentences)
    parser = Parser(
        tags=sorted({token.pos for token in tokens}),
        feats=frequent((token.feats for token in tokens_of(english)), LEAST_FEATS_COUNT),
        relations=frequent((token.dep for token in tokens), LEAST_RELATION_COUNT),
    )
    fit(
        parser,
        encode_all(sentences, analyzer),
        parser.loss,
        lambda analysis: analysis.length,
        epochs=14,
        after_epoch=lambda epoch: print(epoch, accuracy(parser, analyzer, dev), flush=True),
    )
    return parser


def score_table(parser: Parser, analyzer: Analyzer) -> str:
    rows = ["| Data | UPOS | UAS | LAS |", "|---|---|---|---|"]
    rows.append(f"| EWT test | {accuracy(parser, analyzer, load_ewt('test', RESOURCES))} |")
    for lang in LANGUAGES:
        rows.append(f"| UP 1.0 {lang} test | {accuracy(parser, analyzer, treebank(lang, 'test'))} |")
    return "\n".join(rows)


def main() -> None:
    analyzer = storing_analyzer()
    parser = train(analyzer)
    parser.save(FOLDER)
    table = score_table(parser, analyzer)
    print(table)
    write_card(
        FOLDER,
        "Tagger and parser",
        data="UD English EWT 2.16 (train), and the UD trees of the German, French, Spanish and Chinese "
        "dev files of Universal Propositions 1.0, rewritten in UD v2.",
        licence="CC BY-SA 4.0 (EWT) and CDLA-Sharing-1.0 (Universal Propositions, IBM Research), over the "
        "licences of the UD treebanks that it annotates.",
        command="`python scripts/train_parser.py`",
        scores=f"On the treebanks' own tokens, punctuation included.\n\n{table}",
    )


if __name__ == "__main__":
    main()
