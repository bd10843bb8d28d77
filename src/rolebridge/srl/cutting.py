"""Cutting a text into the pieces that are analysed on their own, without cutting anything of the user's."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from rolebridge.annotation import Sentence, Span, contains, overlaps
from rolebridge.languages.leads import lead_end, marker_end
from rolebridge.languages.sentences import between, sentence_starts, trimmed
from rolebridge.srl.windows import Window


@dataclass(frozen=True, slots=True)
class Cut:
    """A sentence with its lead, if it has one. Each field is a place in the text, and the first three may be equal."""

    start: int
    after_markers: int
    after_name: int  # after what may be a speaker's tag
    end: int


def _label_extents(given: Sentence) -> list[Span]:
    """Each of the user's predicates, from its first label to its last."""
    extents = []
    for predicate in given.predicates:
        spans = [label.span for label in predicate.labels]
        extents.append((min(spans)[0], max(end for _, end in spans)))
    return extents


def _is_inside_token(given: Sentence, at: int) -> bool:
    before = bisect_left(given.tokens, at, key=lambda token: token.span[0])
    return before > 0 and at < given.tokens[before - 1].span[1]


def _with_lead(given: Sentence, span: Span, labelled: Sequence[Span]) -> Cut:
    window = Window.of(given.text, span)
    places = [span[0]]
    for inner in (marker_end(window.text), lead_end(window.text)):
        at = places[-1]
        if inner and any(map(str.isalpha, window.text[inner:])):
            at = window.outer((inner, inner + 1))[0]
        if _is_inside_token(given, at) or any(overlaps((span[0], at), extent) for extent in labelled):
            at = places[-1]
        places.append(at)
    return Cut(places[0], places[1], places[2], span[1])


def cuts(given: Sentence) -> list[Cut]:
    """A tree of the user's says that its text is one sentence."""
    if given.parsed:
        return [Cut(0, 0, 0, len(given.text))]
    labelled = _label_extents(given)
    starts = []
    for at in sentence_starts(given.text, given.lang):
        if not _is_inside_token(given, at) and not any(start < at < end for start, end in labelled):
            starts.append(at)
    return [_with_lead(given, span, labelled) for span in between(given.text, starts)]


def name_of(given: Sentence, cut: Cut) -> Sentence | None:
    """What may be a speaker's tag, for the parser to judge."""
    if cut.after_name == cut.after_markers:
        return None
    return Sentence(given.lang, Window.of(given.text, trimmed(given.text, (cut.after_markers, cut.after_name))).text)


def windows(given: Sentence, cut: Cut, speakers: Collection[Sentence]) -> list[Window]:
    """The lead, if there is one, and the sentence."""
    body = cut.after_name if name_of(given, cut) in speakers else cut.after_markers
    sentence = Window.of(given.text, (body, cut.end))
    if body == cut.start:
        return [sentence]
    return [Window.of(given.text, trimmed(given.text, (cut.start, body))), sentence]


def seen_through(given: Sentence, window: Window) -> Sentence:
    """With the user's tokens and labels that lie there, but for tokens of which nothing is seen."""
    first, end = (bisect_left(given.tokens, at, key=lambda token: token.span[0]) for at in window.span)
    tokens = []
    for token in given.tokens[first:end]:
        span = window.inner(token.span)
        if span[0] < span[1]:
            tokens.append(replace(token, span=span))
    move = window.inwards(first)
    predicates = [move.predicate(p) for p in given.predicates if contains(window.span, trimmed(given.text, p.span))]
    return Sentence(given.lang, window.text, tuple(tokens), tuple(predicates))
