"""A sentence as a grid, with a row for each phrase and a column for each predicate."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from rolebridge.annotation import Argument, Predicate, Sentence, Span, Token, overlaps
from rolebridge.workbench.words import has_thesaurus

_FUNCTION_WORDS = ("AUX", "ADP", "SCONJ", "PART", "PUNCT", "SYM")


@dataclass(frozen=True, slots=True)
class Cell:
    predicate: Predicate  # of its column
    label: Predicate | Argument | None = None  # None for an empty cell
    height: int = 1  # in rows


@dataclass(frozen=True, slots=True)
class Row:
    phrase: Span
    cells: list[Cell]  # without those that reach down from a row above


@dataclass(frozen=True, slots=True)
class Grid:
    predicates: list[Predicate]
    rows: list[Row]


def _light_noun(predicates: Sequence[Predicate], idioms: Sequence[Span]) -> Predicate | None:
    for predicate in predicates:
        if predicate.roleset and any(overlaps(predicate.span, idiom) for idiom in idioms):
            return predicate
    return None


def merged_predicates(sentence: Sentence) -> list[Predicate]:
    """A light verb's noun and its する as one predicate, so that both layers stand together."""
    predicates = list(sentence.predicates)
    for verb in sentence.predicates:
        idioms = [argument.span for argument in verb.arguments if argument.pt_arg == "ArgM-PRX"]
        noun = _light_noun(predicates, idioms)
        if verb.roleset or noun is None:
            continue
        arguments = list(noun.arguments)
        heads = {argument.head for argument in arguments}
        for argument in verb.arguments:
            if argument.head not in heads and argument.span not in idioms:
                arguments.append(argument)
        whole = replace(noun, span=(noun.span[0], verb.span[1]), arguments=tuple(arguments))
        predicates[predicates.index(noun)] = whole
        predicates.remove(verb)
    return predicates


def _may_start_phrase(sentence: Sentence, token: Token) -> bool:
    if has_thesaurus(sentence):  # Japanese function words follow their phrase's content
        return token.pos not in _FUNCTION_WORDS and token.dep != "fixed"
    return token.pos != "PUNCT"


def phrases(sentence: Sentence, labelled: Sequence[Span]) -> list[Span]:
    """The text, cut where a label starts and at the first content word after one ends."""
    starts = [token.span[0] for token in sentence.tokens if _may_start_phrase(sentence, token)]
    cuts = {0}
    for start, end in labelled:
        cuts.add(start)
        cuts.add(next((at for at in starts if at >= end), 0))
    return list(pairwise([*sorted(cuts), len(sentence.text)]))


def _column(predicate: Predicate, rows: Sequence[Span]) -> dict[int, Cell]:
    """Cells by their top row. Where labels overlap, a later one gets the first stretch of rows that is left."""
    cells = dict.fromkeys(range(len(rows)), Cell(predicate))
    free = set(cells)
    for label in predicate.labels:
        wanted = {k for k in free if overlaps(rows[k], label.span)}
        if not wanted:
            continue
        top = below = min(wanted)
        while below in wanted:
            free.remove(below)
            del cells[below]
            below += 1
        cells[top] = Cell(predicate, label, below - top)
    return cells


def grid(sentence: Sentence) -> Grid:
    predicates = merged_predicates(sentence)
    labels = replace(sentence, predicates=tuple(predicates)).labels
    spans = phrases(sentence, [label.span for label in labels])
    rows = [Row(span, []) for span in spans]
    for predicate in predicates:
        for top, cell in _column(predicate, spans).items():
            rows[top].cells.append(cell)
    return Grid(predicates, rows)
