"""Moving an analysis between two tokenisations of one text."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from rolebridge.annotation import Predicate, Sentence, Span, ancestors, overlaps


def _main_token(sentence: Sentence, span: Span) -> int | None:
    """Of the tokens under a span, the highest in the tree."""
    return min(sentence.indices(span), key=lambda i: len(ancestors(sentence.tokens, i)), default=None)


def heads_on(tree: Sentence, other: Sentence) -> list[int | None]:
    """The heads of ``tree`` on the tokens of ``other``. Tokens that share one word hang on its first."""
    heads: list[int | None] = []
    for i, token in enumerate(other.tokens):
        main = _main_token(tree, token.span)
        chain = [] if main is None else ancestors(tree.tokens, main)
        firsts = (inside[0] for k in chain if (inside := other.indices(tree.tokens[k].span)))
        heads.append(next((first for first in firsts if first != i), None))
    return heads


def _snap(span: Span, sentence: Sentence) -> Span:
    inside = sentence.indices(span)
    return sentence.cover(inside[0], inside[-1]) if inside else span


def snap_labels(predicates: Sequence[Predicate], sentence: Sentence) -> tuple[Predicate, ...]:
    """Labels widened to whole tokens. An argument inside its predicate's own token cannot be shown."""
    moved = []
    for predicate in predicates:
        span = _snap(predicate.span, sentence)
        arguments = (
            replace(a, span=_snap(a.span, sentence), head=_snap(a.head, sentence)) for a in predicate.arguments
        )
        kept = tuple(a for a in arguments if not overlaps(a.head, span) or a.role in ("ARGM-NEG", "ARG2"))
        moved.append(replace(predicate, span=span, arguments=kept))
    return tuple(moved)


def onto_tokens(ours: Sentence, theirs: Sentence) -> Sentence:
    """Our labels on the user's tokens, and our analysis too unless they brought a tree."""
    tokens = theirs.tokens
    if not theirs.parsed:
        heads, filled = heads_on(ours, theirs), []
        root = heads.index(None) if None in heads else 0
        for i, token in enumerate(tokens):
            main = _main_token(ours, token.span)
            model = token if main is None else ours.tokens[main]
            head = None if i == root else root if heads[i] is None else heads[i]
            piece = head is not None and overlaps(tokens[head].span, model.span)
            dep = (
                "root"
                if head is None
                else "goeswith"
                if piece
                else model.dep
                if model.dep not in ("", "root")
                else "dep"
            )
            first = ours.indices(token.span)[:1]
            prefix = ours.text[token.span[0] : model.span[0]] if first != [main] else ""
            filled.append(replace(token, lemma=prefix + model.lemma, pos=model.pos or "X", head=head, dep=dep))
        tokens = tuple(filled)
    return replace(theirs, tokens=tokens, predicates=snap_labels(ours.predicates, theirs), long_units=ours.long_units)
