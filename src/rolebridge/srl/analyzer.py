"""Text to tokens, encoder states, trees and clauses, in any language. The only caller of the encoder."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from rolebridge.annotation import Sentence
from rolebridge.formats.text import printable
from rolebridge.languages import ud1
from rolebridge.languages.detection import in_script
from rolebridge.languages.registry import language
from rolebridge.languages.ud import base
from rolebridge.resources import Resources
from rolebridge.srl.analysis import Analysis, Unusable
from rolebridge.srl.batching import by_key, where
from rolebridge.srl.encoder.labse import MAX_PIECES, NAME, PROCESSOR, Encoder, Pieces, piece_count, resolve_device
from rolebridge.srl.encoder.states import HeldStates, States, StateStore
from rolebridge.srl.networks.japanese_parser import JapaneseParser
from rolebridge.srl.networks.parser import Parser

MAX_CHARACTERS = 5000


def _tokenized(given: Sentence, own_tokens: bool) -> Sentence:
    rules = language(given.lang)
    if len(given.text) > MAX_CHARACTERS:
        raise Unusable(f"the {rules.name} text has {len(given.text):,} characters; the limit is {MAX_CHARACTERS:,}")
    if printable(given.text) != given.text:
        raise Unusable(f"the {rules.name} text holds a lone surrogate, which is no character")
    if not (own_tokens and given.tokens):
        given = replace(given, tokens=rules.model_tokens(given))
    if not given.tokens:
        raise Unusable(f"the {rules.name} text is empty")
    return given


def _unusable(given: Sentence, problem: str) -> Analysis:
    given = replace(given, text=printable(given.text))
    return Analysis(given, given, problem=problem)


def _in_its_script(analysis: Analysis) -> Analysis:
    if not analysis.usable or in_script(analysis.sentence.text, analysis.sentence.lang):
        return analysis
    return _unusable(analysis.given, f"the text is not in {analysis.language.name}")


def _with_clauses(analysis: Analysis) -> Analysis:
    """At the user's predicates, if there are any. In English the labeler finds the predicates."""
    rules = analysis.language
    sentence = rules.with_lemmas(analysis.sentence)
    marked = [index for p in sentence.predicates if (index := sentence.head_index(p.span)) is not None]
    at = marked if marked or rules.is_source else None
    return replace(analysis, sentence=sentence, clauses=rules.find_clauses(sentence, at))


class Analyzer:
    """With a ``store``, the analyses keep their states there instead of in memory."""

    def __init__(self, resources: Resources, *, device: str = PROCESSOR, store: StateStore | None = None) -> None:
        self.resources = resources
        self.device = resolve_device(device)
        self._encoder = resources.once(("encoder", self.device), lambda: Encoder(resources, self.device))
        self._store = store

    @property
    def version(self) -> str:
        return f"{NAME}-{self._encoder.precision}"

    @property
    def parser(self) -> Parser:
        return self.resources.model(Parser.kind, Parser.load)

    def word_vectors(self, words: Sequence[str]) -> np.ndarray:
        """Unit vectors of words out of context."""
        return self._encoder.word_vectors(words)

    def _pieces(self, sentence: Sentence) -> Pieces:
        pieces = self._encoder.pieces(sentence.words)
        if (count := piece_count(pieces)) > MAX_PIECES:
            name = language(sentence.lang).name
            raise Unusable(f"the {name} text has {count:,} word pieces; the encoder's limit is {MAX_PIECES}")
        return pieces

    def _states(self, sentences: Sequence[Pieces]) -> Sequence[States]:
        if self._store:
            return self._store.keep(sentences, self._encoder)
        return list(map(HeldStates, self._encoder.encode(sentences)))

    def encode(self, sentences: Sequence[Sentence], *, own_tokens: bool = False) -> list[Analysis]:
        """Tokens and states alone. With ``own_tokens``, the user's stay as they are in every language."""
        analyses: list[Analysis] = []
        pieces: dict[int, Pieces] = {}
        for i, given in enumerate(sentences):
            try:
                sentence = _tokenized(given, own_tokens)
                pieces[i] = self._pieces(sentence)
                analyses.append(Analysis(given, sentence))
            except Unusable as problem:
                analyses.append(_unusable(given, str(problem)))
        for i, states in zip(pieces, self._states(list(pieces.values())), strict=True):
            analyses[i] = replace(analyses[i], encoded=states)
        return analyses

    def analyze(self, sentences: Sequence[Sentence]) -> list[Analysis]:
        """An analysis for each sentence. One that has to be skipped comes with its ``problem``."""
        analyses = list(map(_in_its_script, self.encode(sentences)))
        return where(analyses, lambda analysis: analysis.usable, self._parse)

    def _parse(self, analyses: Sequence[Analysis]) -> list[Analysis]:
        return by_key(analyses, lambda analysis: analysis.language.parser, self._parse_with)

    def _parse_with(self, parser: str, analyses: Sequence[Analysis]) -> list[Analysis]:
        if parser == JapaneseParser.kind:  # it finds the clauses too, in order to give their sites cases
            return self.resources.model(parser, JapaneseParser.load).parse(analyses)
        return list(map(_with_clauses, by_key(analyses, lambda analysis: analysis.sentence.parsed, self._trees)))

    def _trees(self, given: bool, analyses: Sequence[Analysis]) -> list[Analysis]:
        if given:
            return [replace(a, sentence=self._in_our_relations(a.sentence)) for a in analyses]
        return [replace(a, sentence=a.language.repair(a.sentence)) for a in self.parser.parse(analyses)]

    def _in_our_relations(self, sentence: Sentence) -> Sentence:
        """The labelers were trained on our parser's trees: UD v2, without a treebank's own subtypes (obl:arg)."""
        if ud1.is_v1(sentence):
            sentence = ud1.to_v2(sentence)
        tokens = []
        for token in sentence.tokens:
            if token.dep not in self.parser.config["relations"]:
                token = replace(token, dep=base(token))
            tokens.append(token)
        return replace(sentence, tokens=tuple(tokens))
