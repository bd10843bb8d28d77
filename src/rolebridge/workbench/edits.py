"""What a person can do to a sentence's labels. Each function gives the result, and saves nothing."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from rolebridge.annotation import Argument, Kind, Predicate, Record, Sentence, Span, contains, overlaps
from rolebridge.languages.ud import Tree
from rolebridge.workbench.words import lemma_at

Label = TypeVar("Label", Predicate, Argument)
RoleLayer = Literal["role", "pt_arg", "pt_role"]


@dataclass(frozen=True, slots=True)
class Edit:
    action: str  # as the history shows it
    predicates: tuple[Predicate, ...]  # all of the sentence's, afterwards


def _edited(label: Label) -> Label:
    return replace(label, origin="edited", confidence=1.0)


def corrected(record: Record) -> Record:
    """Accepting a sentence vouches for all of its labels, and for the absence of any other."""
    predicates = []
    for predicate in record.target.predicates:
        predicates.append(replace(_edited(predicate), arguments=tuple(map(_edited, predicate.arguments))))
    return replace(record, target=replace(record.target, predicates=tuple(predicates)), corrected=True)


def _swapped(labels: tuple[Label, ...], old: Label | None, new: Label | None) -> tuple[Label, ...]:
    """In the order of the text. Without ``old`` it adds a label, and without ``new`` it removes one."""
    result = list(labels)
    if old:
        result.remove(old)
    if new:
        result.append(_edited(new))
    return tuple(sorted(result, key=lambda label: label.span))


def free_tokens(sentence: Sentence, *predicates: Predicate) -> list[int]:
    """The tokens outside these predicates' own words."""
    taken = set()
    for predicate in predicates:
        taken.update(sentence.indices(predicate.span))
    return sorted(set(range(len(sentence.tokens))) - taken)


# Predicates


def add_predicate(sentence: Sentence, index: int) -> Edit:
    token = sentence.tokens[index]
    kind: Kind = "adjective" if token.pos == "ADJ" else "verb"
    new = Predicate(token.span, kind, lemma=lemma_at(sentence, token.span))
    return Edit("add a predicate", _swapped(sentence.predicates, None, new))


def remove_predicate(sentence: Sentence, predicate: Predicate) -> Edit:
    return Edit("remove a predicate", _swapped(sentence.predicates, predicate, None))


def move_predicate(sentence: Sentence, predicate: Predicate, span: Span) -> Edit | None:
    """None if another predicate stands there."""
    for other in _swapped(sentence.predicates, predicate, None):
        if overlaps(other.span, span):
            return None
    moved = replace(predicate, span=span, lemma=lemma_at(sentence, span), source=None)
    return Edit("move a predicate", _swapped(sentence.predicates, predicate, moved))


def set_roleset(sentence: Sentence, predicate: Predicate, roleset: str | None) -> Edit:
    return Edit("change the roleset", _swapped(sentence.predicates, predicate, replace(predicate, roleset=roleset)))


def set_frame(sentence: Sentence, predicate: Predicate, frame: int | None) -> Edit:
    changed = replace(predicate, pt_frame=frame, pt_example=None)
    return Edit("change the frame", _swapped(sentence.predicates, predicate, changed))


# Arguments


def _with_argument(
    sentence: Sentence, predicate: Predicate, old: Argument | None, new: Argument | None
) -> tuple[Predicate, ...]:
    changed = replace(predicate, arguments=_swapped(predicate.arguments, old, new))
    return _swapped(sentence.predicates, predicate, changed)


def add_argument(sentence: Sentence, predicate: Predicate, index: int) -> Edit:
    """A new argument starts as the chosen word with its dependents."""
    own = min(sentence.indices(predicate.span), default=index)
    new = Argument(sentence.cover(*Tree(sentence).extent(index, own)), sentence.tokens[index].span)
    return Edit("add an argument", _with_argument(sentence, predicate, None, new))


def remove_argument(sentence: Sentence, predicate: Predicate, argument: Argument) -> Edit:
    return Edit("remove an argument", _with_argument(sentence, predicate, argument, None))


def move_argument(sentence: Sentence, predicate: Predicate, argument: Argument, span: Span) -> Edit:
    """It keeps its head, and the head's case, while the span holds that word."""
    moved = replace(argument, span=span, source=None)
    index = sentence.head_index(span)
    if index is not None and not contains(span, argument.head):
        moved = replace(moved, head=sentence.tokens[index].span, case=None)
    return Edit("change span, head", _with_argument(sentence, predicate, argument, moved))


def set_role(sentence: Sentence, predicate: Predicate, argument: Argument, layer: RoleLayer, role: str | None) -> Edit:
    changed = replace(argument, **{layer: role})  # type: ignore[arg-type]
    return Edit(f"change {layer}", _with_argument(sentence, predicate, argument, changed))
