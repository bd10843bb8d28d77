"""How far two annotators agree on the sentences that both have accepted."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from rolebridge.annotation import Record, Sentence, Span
from rolebridge.srl.scoring import Score

LAYERS = ("roleset", "pt_frame", "role", "pt_arg", "pt_role")  # fields of a predicate or of an argument


@dataclass(frozen=True, slots=True)
class Agreement:
    sentences: int
    layers: dict[str, float | None]  # F1 of exact matches; None where neither used the layer
    differences: list[tuple[Sentence, Sentence]]


def _labels(sentence: Sentence, layer: str) -> set[tuple[Span, Span, object]]:
    found = set()
    for predicate in sentence.predicates:
        for label in predicate.labels:
            if value := getattr(label, layer, None):
                found.add((predicate.span, label.span, value))
    return found


def _f1(pairs: list[tuple[Sentence, Sentence]], layer: str) -> float | None:
    score = Score()
    for first, second in pairs:
        ours, theirs = _labels(first, layer), _labels(second, layer)
        score += Score(len(ours & theirs), len(ours), len(theirs))
    if not (score.found or score.wanted):
        return None
    return score.f1


def agreement(first: Mapping[int, Record], second: Mapping[int, Record]) -> Agreement:
    pairs, differences = [], []
    for number, record in first.items():
        if number not in second:
            continue
        ours, theirs = record.target, second[number].target
        pairs.append((ours, theirs))
        if any(_labels(ours, layer) != _labels(theirs, layer) for layer in LAYERS):
            differences.append((ours, theirs))
    return Agreement(len(pairs), {layer: _f1(pairs, layer) for layer in LAYERS}, differences)
