"""Raw text to tokens, encoder states, trees and landing sites, in any language."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from torch import Tensor

from rolebridge.annotation import Sentence
from rolebridge.annotation.clauses import Analysis
from rolebridge.languages import ud1
from rolebridge.languages.normalize import plain
from rolebridge.languages.registry import language
from rolebridge.languages.retokenize import heads_on
from rolebridge.languages.ud import Tree, base
from rolebridge.resources.cache import bundled
from rolebridge.srl.encoder.labse import MAX_PIECES, Encoder, Pieces
from rolebridge.srl.networks.japanese_parser import JapaneseParser
from rolebridge.srl.networks.parser import Parser

MAX_CHARACTERS = 5000


class Unusable(Exception):
    """A sentence that has to be skipped. The message is the record's reason."""


@dataclass(frozen=True, slots=True)
class Prepared:
    given: Sentence  # as it came, perhaps with the user's tokens, tree or predicates
    sentence: Sentence  # the tokens that the models see
    pieces: Pieces


def as_given(labelled: Sentence, given: Sentence) -> Sentence:
    """A result on the tokens, and the tree, that the user gave."""
    return language(given.lang).as_given(labelled, given)


@cache
def shipped_parser() -> Parser:
    return Parser.load(bundled("models", "parser"))


@cache
def shipped_japanese_parser() -> JapaneseParser:
    return JapaneseParser.load(bundled("models", "japanese-parser"))


def prepare(given: Sentence, encoder: Encoder) -> Prepared:
    name = language(given.lang).name
    if len(given.text) > MAX_CHARACTERS:
        raise Unusable(f"the {name} text has {len(given.text):,} characters; the limit is {MAX_CHARACTERS:,}")
    sentence = replace(given, tokens=language(given.lang).model_tokens(given))
    if not sentence.tokens:
        raise Unusable(f"the {name} text is empty")
    pieces = encoder.pieces(sentence.words)
    if (length := encoder.length(pieces)) > MAX_PIECES:
        raise Unusable(f"the {name} text has {length:,} word pieces; the encoder's limit is {MAX_PIECES}")
    return Prepared(given, sentence, pieces)


def _in_our_relations(sentence: Sentence) -> Sentence:
    """The labelers were trained on our parser's trees: UD v2, without a treebank's own subtypes (obl:arg)."""
    known = set(shipped_parser().config["relations"])
    tokens = (ud1.to_v2(sentence) if ud1.is_v1(sentence) else sentence).tokens
    return replace(sentence, tokens=tuple(t if t.dep in known else replace(t, dep=base(t)) for t in tokens))


def _analyse_tree(sentence: Sentence) -> Analysis:
    rules = language(sentence.lang)
    tokens = (
        t if t.lemma else replace(t, lemma=rules.lemma(plain(w), t))
        for t, w in zip(sentence.tokens, sentence.words, strict=True)
    )
    tree = Tree(replace(sentence, tokens=tuple(tokens)))
    given = [index for p in sentence.predicates if (index := sentence.head_index(p.span)) is not None]
    # The English labeler finds its own predicates.
    return Analysis(tree.sentence, rules.find_clauses(tree.sentence, given if given or sentence.lang == "en" else None))


def analyze(prepared: Sequence[Prepared], states: Sequence[Tensor]) -> list[Analysis]:
    sentences = [item.sentence for item in prepared]
    analyses: dict[int, Analysis] = {}
    if japanese := [i for i, sentence in enumerate(sentences) if sentence.lang == "ja"]:
        trees = [heads_on(prepared[i].given, sentences[i]) if prepared[i].given.parsed else None for i in japanese]
        parsed = shipped_japanese_parser().parse([sentences[i] for i in japanese], [states[i] for i in japanese], trees)
        analyses = dict(zip(japanese, parsed, strict=True))
    if unparsed := [i for i, sentence in enumerate(sentences) if i not in analyses and not sentence.parsed]:
        results = shipped_parser().parse([sentences[i] for i in unparsed], [states[i] for i in unparsed])
        for i, result in zip(unparsed, results, strict=True):
            sentences[i] = language(result.lang).repair(result)
    for i in set(range(len(sentences))) - {*analyses, *unparsed}:
        sentences[i] = _in_our_relations(sentences[i])
    return [analyses.get(i) or _analyse_tree(sentence) for i, sentence in enumerate(sentences)]
