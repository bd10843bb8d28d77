"""How far two annotators agree on the sentences that both have accepted."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from rolebridge.annotation import Record, Sentence

LAYERS = ("roleset", "pt_frame", "role", "pt_arg", "pt_role")


@dataclass(frozen=True, slots=True)
class Agreement:
    sentences: int
    layers: dict[str, float | None]  # F1 of exact matches; None where neither used the layer
    differences: list[tuple[Sentence, Sentence]]


def _labels(sentence: Sentence, layer: str) -> set[tuple[object, ...]]:
    places = ((p, label) for p in sentence.predicates for label in p.labels)
    return {(p.span, label.span, value) for p, label in places if (value := getattr(label, layer, None))}


def agreement(first: Mapping[int, Record], second: Mapping[int, Record]) -> Agreement:
    pairs = [(record.target, second[key].target) for key, record in first.items() if key in second]
    layers: dict[str, float | None] = {}
    for layer in LAYERS:
        sets = [(_labels(a, layer), _labels(b, layer)) for a, b in pairs]
        total = sum(len(a) + len(b) for a, b in sets)
        layers[layer] = 2 * sum(len(a & b) for a, b in sets) / total if total else None
    differing = [(a, b) for a, b in pairs if any(_labels(a, layer) != _labels(b, layer) for layer in LAYERS)]
    return Agreement(len(pairs), layers, differing)
