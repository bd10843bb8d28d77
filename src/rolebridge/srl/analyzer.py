"""Text to tokens, encoder states, trees and clauses, in any language. The only caller of the encoder."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from torch import Tensor

from rolebridge.annotation import Sentence
from rolebridge.formats.text import printable
from rolebridge.languages import ud1
from rolebridge.languages.detection import in_script
from rolebridge.languages.leads import is_speaker
from rolebridge.languages.registry import language
from rolebridge.languages.ud import base
from rolebridge.resources import Resources
from rolebridge.srl.analysis import Analysis, Unusable
from rolebridge.srl.batching import by_key, where
from rolebridge.srl.cutting import Cut, cuts, name_of, seen_through, windows
from rolebridge.srl.encoder.devices import resolve_device
from rolebridge.srl.encoder.encoder import Encoder
from rolebridge.srl.encoder.labse import MAX_PIECES, Pieces, piece_count
from rolebridge.srl.encoder.states import HeldStates, States, StateStore
from rolebridge.srl.encoder.tuning import UNTUNED, WIDTH
from rolebridge.srl.japanese_parser import JapaneseParser
from rolebridge.srl.network.network import Network
from rolebridge.srl.parser import Parser
from rolebridge.srl.parts import Piece, joined
from rolebridge.srl.settings import MAX_SENTENCE, MAX_TEXT, PROCESSOR
from rolebridge.srl.windows import Window


def _whole_problem(given: Sentence) -> str | None:
    name = language(given.lang).name
    if len(given.text) > MAX_TEXT:
        return f"the {name} text has {len(given.text):,} characters; the limit for a whole text is {MAX_TEXT:,}"
    if printable(given.text) != given.text:
        return f"the {name} text holds a lone surrogate, which is no character"
    return None


def _script_problem(given: Sentence) -> str | None:
    if in_script(given.text, given.lang):
        return None
    return f"the text is not in {language(given.lang).name}"


def _tokenized(given: Sentence, own_tokens: bool) -> Sentence:
    """Like every ``Unusable`` of a piece, the message lacks its subject, which ``_subject`` gives."""
    if len(given.text) > MAX_SENTENCE:
        raise Unusable(f"has {len(given.text):,} characters; the limit is {MAX_SENTENCE:,}")
    if not (own_tokens and given.tokens):
        given = replace(given, tokens=language(given.lang).model_tokens(given))
    if not given.tokens:
        raise Unusable("is empty")
    return given


def _subject(given: Sentence, pieces: Sequence[Piece], k: int) -> str:
    text = f"the {language(given.lang).name} text"
    if sum(not piece.is_lead for piece in pieces) == 1:
        return text
    return f"sentence {sum(not piece.is_lead for piece in pieces[:k]) + 1} of {text}"


def _unusable(given: Sentence, problem: str) -> Analysis:
    given = replace(given, text=printable(given.text))
    return Analysis(given, given, problem=problem)


def _pieces_of(given: Sentence, places: Sequence[Cut], speakers: Collection[Sentence], own_tokens: bool) -> list[Piece]:
    """None for a text that is analysed as it stands."""
    pieces = []
    for cut in places:
        for window in windows(given, cut, speakers):
            seen = seen_through(given, window)
            pieces.append(Piece(window, Analysis(seen, seen), is_lead=window.span[1] < cut.end))
    if len(pieces) == 1 and not pieces[0].window.tidied:
        return []
    kept = sum(piece.analysis.length for piece in pieces)
    if (own_tokens or given.parsed) and kept < len(given.tokens):
        return []
    return pieces


def _put_together(given: Sentence, pieces: Sequence[Piece]) -> Analysis:
    """One sentence that has to be skipped takes the text with it: a gap would pass for a sentence without labels."""
    for k, piece in enumerate(pieces):
        if piece.analysis.problem:
            return _unusable(given, f"{_subject(given, pieces, k)} {piece.analysis.problem}")
    if pieces[0].analysis.given is given:
        return pieces[0].analysis
    return joined(given, pieces)


def _with_clauses(analysis: Analysis) -> Analysis:
    """At the user's predicates, if there are any. In English the labeler finds the predicates."""
    rules = analysis.language
    sentence = rules.with_lemmas(analysis.sentence)
    marked = [index for p in sentence.predicates if (index := sentence.head_index(p.span)) is not None]
    at = marked if marked or rules.is_source else None
    return replace(analysis, sentence=sentence, clauses=rules.find_clauses(sentence, at))


class Analyzer:
    """``network`` takes the place of the shipped one. With a ``store``, states are kept there instead of in memory."""

    def __init__(
        self,
        resources: Resources,
        *,
        device: str = PROCESSOR,
        network: Network | None = None,
        store: StateStore | None = None,
    ) -> None:
        self.resources = resources
        self.device = resolve_device(device)
        self.network = network or Network.shipped(resources, self.device)
        self._encoder = Encoder.of(resources, self.network.tuning, self.device)
        self._store = store

    @property
    def version(self) -> str:
        return self._encoder.version

    def untuned_states(self, analyses: Sequence[Analysis]) -> list[Tensor]:
        """Of single sentences, for a labeler of version 1."""
        encoder = Encoder.of(self.resources, UNTUNED, self.device)
        return encoder.encode([self._word_pieces(analysis.sentence) for analysis in analyses])

    def without_words(self, analyses: Sequence[Analysis], words: Sequence[Collection[int]]) -> list[Analysis]:
        """Single sentences with the states that they would have without some of their words, which get zeros."""
        kept, shortened = [], []
        for analysis, left_out in zip(analyses, words, strict=True):
            kept.append([i for i in range(analysis.length) if i not in left_out])
            pieces = self._word_pieces(analysis.sentence)
            shortened.append([pieces[i] for i in kept[-1]])
        changed = []
        for analysis, rows, encoded in zip(analyses, kept, self._encoder.encode(shortened), strict=True):
            states = encoded.new_zeros(analysis.length, WIDTH)
            states[rows] = encoded
            changed.append(replace(analysis, encoded=HeldStates(states)))
        return changed

    def word_vectors(self, words: Sequence[str]) -> np.ndarray:
        """Unit vectors of words out of context."""
        return self._encoder.labse.word_vectors(words)

    def _word_pieces(self, sentence: Sentence) -> Pieces:
        pieces = self._encoder.labse.pieces(sentence.words)
        if (count := piece_count(pieces)) > MAX_PIECES:
            raise Unusable(f"has {count:,} word pieces; the encoder's limit is {MAX_PIECES}")
        return pieces

    def _states(self, sentences: Sequence[Pieces]) -> Sequence[States]:
        if self._store:
            return self._store.keep(sentences, self._encoder)
        return list(map(HeldStates, self._encoder.encode(sentences)))

    def _encode_each(self, sentences: Sequence[Sentence], own_tokens: bool) -> list[Analysis]:
        analyses: list[Analysis] = []
        pieces: dict[int, Pieces] = {}
        for i, given in enumerate(sentences):
            try:
                sentence = _tokenized(given, own_tokens)
                pieces[i] = self._word_pieces(sentence)
                analyses.append(Analysis(given, sentence))
            except Unusable as problem:
                analyses.append(_unusable(given, str(problem)))
        for i, states in zip(pieces, self._states(list(pieces.values())), strict=True):
            analyses[i] = replace(analyses[i], encoded=states)
        return analyses

    def _analyse_each(self, sentences: Sequence[Sentence]) -> list[Analysis]:
        return where(self._encode_each(sentences, False), lambda analysis: analysis.usable, self._parse)

    def _speakers(self, names: Iterable[Sentence | None]) -> set[Sentence]:
        speakers = set()
        for analysis in self._analyse_each(list(dict.fromkeys(filter(None, names)))):
            if analysis.usable and is_speaker(analysis.sentence.words, analysis.sentence.tokens):
                speakers.add(analysis.given)
        return speakers

    def _piece_by_piece(
        self, texts: Sequence[Sentence], own_tokens: bool, step: Callable[[Sequence[Sentence]], list[Analysis]]
    ) -> list[Analysis]:
        places = list(map(cuts, texts))
        speakers = self._speakers(name_of(text, cut) for text, own in zip(texts, places, strict=True) for cut in own)
        cut_texts = []
        for text, own in zip(texts, places, strict=True):
            whole = Piece(Window((0, len(text.text)), text.text, None), Analysis(text, text))
            cut_texts.append(_pieces_of(text, own, speakers, own_tokens) or [whole])
        results = iter(step([piece.analysis.given for pieces in cut_texts for piece in pieces]))
        analyses = []
        for text, pieces in zip(texts, cut_texts, strict=True):
            analyses.append(_put_together(text, [replace(piece, analysis=next(results)) for piece in pieces]))
        return analyses

    def _run(
        self,
        texts: Sequence[Sentence],
        problems: Sequence[str | None],
        own_tokens: bool,
        step: Callable[[Sequence[Sentence]], list[Analysis]],
    ) -> list[Analysis]:
        sound = [text for text, problem in zip(texts, problems, strict=True) if not problem]
        results = iter(self._piece_by_piece(sound, own_tokens, step))
        return [_unusable(text, why) if why else next(results) for text, why in zip(texts, problems, strict=True)]

    def encode(self, texts: Sequence[Sentence], *, own_tokens: bool = False) -> list[Analysis]:
        """Tokens and states alone. With ``own_tokens``, the user's stay as they are in every language."""
        problems = list(map(_whole_problem, texts))
        return self._run(texts, problems, own_tokens, partial(self._encode_each, own_tokens=own_tokens))

    def analyze(self, texts: Sequence[Sentence]) -> list[Analysis]:
        """An analysis for each text, made sentence by sentence. One that has to be skipped has its ``problem``."""
        problems = [_whole_problem(text) or _script_problem(text) for text in texts]
        return self._run(texts, problems, False, self._analyse_each)

    def _parse(self, analyses: Sequence[Analysis]) -> list[Analysis]:
        return by_key(analyses, lambda analysis: analysis.language.has_cases, self._parse_with)

    def _parse_with(self, has_cases: bool, analyses: Sequence[Analysis]) -> list[Analysis]:
        if has_cases:  # this parser finds the clauses too, in order to give their sites cases
            return JapaneseParser(self.network).parse(analyses)
        return list(map(_with_clauses, by_key(analyses, lambda analysis: analysis.sentence.parsed, self._trees)))

    def _trees(self, given: bool, analyses: Sequence[Analysis]) -> list[Analysis]:
        if given:
            return [replace(a, sentence=self._in_our_relations(a.sentence)) for a in analyses]
        return [replace(a, sentence=a.language.repair(a.sentence)) for a in Parser(self.network).parse(analyses)]

    def _in_our_relations(self, sentence: Sentence) -> Sentence:
        """The rules expect our parser's trees: UD v2, without a treebank's own subtypes (obl:arg)."""
        if ud1.is_v1(sentence):
            sentence = ud1.to_v2(sentence)
        tokens = []
        for token in sentence.tokens:
            if token.dep not in self.network.inventory.relation_ids:
                token = replace(token, dep=base(token))
            tokens.append(token)
        return replace(sentence, tokens=tuple(tokens))
