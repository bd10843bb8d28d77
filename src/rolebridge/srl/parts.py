"""One analysis of a text from those of its sentences, and the sentences out of it again."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import TypeVar

import torch
from torch import Tensor

from rolebridge.annotation import LongUnit, Sentence, Span, Token, contains
from rolebridge.annotation.clauses import Clause
from rolebridge.srl.analysis import Analysis, Part
from rolebridge.srl.encoder.states import States
from rolebridge.srl.windows import STAY, Move, Window

R = TypeVar("R")
Word = TypeVar("Word", Token, LongUnit)


@dataclass(frozen=True, slots=True)
class _JoinedStates:
    parts: tuple[Part, ...]

    def tensor(self) -> Tensor:
        return torch.cat([part.encoded.tensor() for part in self.parts])


def _states(parts: Sequence[Part]) -> States:
    return parts[0].encoded if len(parts) == 1 else _JoinedStates(tuple(parts))


@dataclass(frozen=True, slots=True)
class Piece:
    """A part on its own, on its way through the analyzer."""

    window: Window
    analysis: Analysis
    is_lead: bool = False


def _root(words: Sequence[Word]) -> int:
    return next((i for i, word in enumerate(words) if word.head is None), 0)


def _one_tree(pieces: Sequence[Piece], trees: Sequence[Sequence[Word]]) -> list[Word]:
    """Later sentences hang on the first by parataxis, and a lead on the sentence that it leads."""
    firsts = [0]
    for tree in trees:
        firsts.append(firsts[-1] + len(tree))
    roots = [first + _root(tree) for first, tree in zip(firsts, trees, strict=False)]
    top = roots[int(pieces[0].is_lead)]
    words = []
    for k, piece in enumerate(pieces):
        move = piece.window.outwards(firsts[k])
        for word in trees[k]:
            word = replace(word, span=move.span(word.span), head=move.index(word.head))
            if word.head is None and word.dep and piece.is_lead:
                word = replace(word, head=roots[k + 1], dep="punct" if word.pos == "PUNCT" else "dep")
            elif word.head is None and word.dep and roots[k] != top:
                word = replace(word, head=top, dep="parataxis")
            words.append(word)
    return words


def _tokens(pieces: Sequence[Piece], text: str) -> tuple[Token, ...]:
    """Where the text has a ligature or an invisible character, the form has the word that the models saw."""
    tokens = _one_tree(pieces, [piece.analysis.sentence.tokens for piece in pieces])
    words = [word for piece in pieces for word in piece.analysis.sentence.words]
    for i, token in enumerate(tokens):
        if words[i] != text[token.span[0] : token.span[1]]:
            tokens[i] = replace(token, form=words[i])
    return tuple(tokens)


def joined(given: Sentence, pieces: Sequence[Piece]) -> Analysis:
    parts, first = [], 0
    clauses: list[Clause] = []
    for piece in pieces:
        analysis = piece.analysis
        parts.append(Part(piece.window.span, range(first, first + analysis.length), analysis.encoded, piece.is_lead))
        if not piece.is_lead:
            clauses += map(piece.window.outwards(first).clause, analysis.clauses)
        first += analysis.length
    units = _one_tree(pieces, [piece.analysis.sentence.long_units for piece in pieces])
    sentence = replace(given, tokens=_tokens(pieces, given.text), long_units=tuple(units))
    return Analysis(given, sentence, _states(parts), tuple(clauses), parts=tuple(parts))


@dataclass(frozen=True, slots=True)
class Excerpt:
    """Some neighbouring parts of a text as if they stood alone, and the way back into the text."""

    analysis: Analysis
    back: Move = STAY


def _inner_tokens(tokens: Sequence[Token], window: Window, own: range) -> tuple[Token, ...]:
    inner = []
    for token in tokens[own.start : own.stop]:
        start, end = window.inner(token.span)
        token = replace(token, span=(start, end))
        if token.form == window.text[start:end]:
            token = replace(token, form="")
        if token.head is not None and token.head in own:
            token = replace(token, head=token.head - own.start)
        elif token.head is not None:
            token = replace(token, head=None, dep="root")
        inner.append(token)
    return tuple(inner)


def excerpt(analysis: Analysis, parts: Sequence[Part]) -> Excerpt:
    """With the clauses and labels that the text has by now. It has no long units, which no model reads."""
    whole = analysis.sentence
    span: Span = (parts[0].span[0], parts[-1].span[1])
    own = range(parts[0].tokens.start, parts[-1].tokens.stop)
    window = Window.of(whole.text, span)
    move = window.inwards(own.start)
    predicates = tuple(move.predicate(p) for p in whole.predicates if contains(span, (p.span[0], p.span[0] + 1)))
    clauses = tuple(move.clause(clause) for clause in analysis.clauses if clause.index in own)
    sentence = Sentence(whole.lang, window.text, _inner_tokens(whole.tokens, window, own), predicates)
    alone = Analysis(Sentence(whole.lang, window.text), sentence, _states(parts), clauses)
    return Excerpt(alone, window.outwards(own.start))


def sentences_of(analysis: Analysis) -> list[Excerpt]:
    if not analysis.parts:
        return [Excerpt(analysis)]
    return [excerpt(analysis, [part]) for part in analysis.parts if not part.is_lead]


def by_sentence(
    analyses: Sequence[Analysis],
    process: Callable[[list[Analysis]], Sequence[Sequence[R]]],
    moved: Callable[[Move, R], R],
) -> list[list[R]]:
    """Process the sentences of all the texts together. Each text gets its sentences' results, ``moved`` into it."""
    texts = list(map(sentences_of, analyses))
    results = iter(process([sentence.analysis for text in texts for sentence in text]))
    gathered = []
    for text in texts:
        own: list[R] = []
        for sentence, found in zip(text, islice(results, len(text)), strict=True):
            own += found if sentence.back is STAY else [moved(sentence.back, each) for each in found]
        gathered.append(own)
    return gathered


def with_clauses_by_sentence(
    analyses: Sequence[Analysis], step: Callable[[list[Analysis]], Sequence[Analysis]]
) -> list[Analysis]:
    """For a step that changes clauses and nothing else."""
    found = by_sentence(analyses, lambda sentences: [each.clauses for each in step(sentences)], Move.clause)
    return [replace(analysis, clauses=tuple(clauses)) for analysis, clauses in zip(analyses, found, strict=True)]
