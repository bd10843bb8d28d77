"""Three ways to count one sentence: our own, and those of the CoNLL-2005 and CoNLL-2009 scorers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from rolebridge.annotation import Argument, Predicate, Sentence, Span, overlaps
from rolebridge.annotation.roles import CHOICE
from rolebridge.formats.labels.blocks import unspaced
from rolebridge.formats.labels.brackets import VERB
from rolebridge.formats.labels.propositions import known_lemma
from rolebridge.formats.labels.sentences import UNKNOWN_SENSE
from rolebridge.srl.scoring.counts import Score, Tally
from rolebridge.srl.scoring.matching import accepts, same_head, same_predicate, trimmed

_CONTINUATION = "C-"


@dataclass(frozen=True, slots=True)
class _Match:
    """A predicate of the output with the reference's. Either may be missing."""

    found: Predicate | None
    wanted: Predicate | None


@dataclass(frozen=True, slots=True)
class _Joined:
    """An argument with its continuations."""

    role: str | None
    spans: list[Span]


_Labelled = TypeVar("_Labelled", Argument, _Joined)


def _matches(output: Sentence, reference: Sentence) -> list[_Match]:
    left, matches = list(reference.predicates), []
    for predicate in output.predicates:
        hit = next((other for other in left if same_predicate(predicate.span, other.span)), None)
        matches.append(_Match(predicate, hit))
        if hit:
            left.remove(hit)
    return matches + [_Match(None, missed) for missed in left]


def _arguments(predicate: Predicate | None) -> Sequence[Argument]:
    return predicate.arguments if predicate else ()


def _count_arguments(
    found: Sequence[_Labelled],
    wanted: Sequence[_Labelled],
    same_place: Callable[[_Labelled, _Labelled], bool],
    by_role: Tally,
) -> Score:
    missed, wrong = list(wanted), []
    for argument in found:
        hit = next((w for w in missed if accepts(w.role, argument.role) and same_place(argument, w)), None)
        if hit:
            missed.remove(hit)
            by_role.roles[argument.role or ""] += Score(1, 1, 1)
        else:
            wrong.append(argument)
            by_role.roles[argument.role or ""] += Score(found=1)
    for argument in missed:
        role = (argument.role or "").partition(CHOICE)[0]
        by_role.roles[role] += Score(wanted=1)
        by_role.confusions.update((role, other.role or "") for other in wrong if same_place(other, argument))
    return Score(len(found) - len(wrong), len(found), len(wanted))


def _count_predicate(match: _Match, right: bool) -> Score:
    return Score(int(right), int(match.found is not None), int(match.wanted is not None))


def _roleset(predicate: Predicate | None) -> str | None:
    return predicate.roleset if predicate else None


def _count_roleset(match: _Match) -> Score:
    found, wanted = _roleset(match.found), _roleset(match.wanted)
    if match.wanted and not wanted:  # the reference does not say which is right
        return Score()
    return Score(int(accepts(wanted, found)), int(bool(found)), int(bool(wanted)))


def _rolebridge(output: Sentence, reference: Sentence) -> Tally:
    def same_span(found: Argument, wanted: Argument) -> bool:
        return trimmed(reference.text, found.span) == trimmed(reference.text, wanted.span)

    tally = Tally()
    for match in _matches(output, reference):
        found, wanted = _arguments(match.found), _arguments(match.wanted)
        tally.measures["predicate"] += _count_predicate(match, bool(match.found and match.wanted))
        tally.measures["roleset"] += _count_roleset(match)
        tally.measures["argument_head"] += _count_arguments(found, wanted, same_head, tally)
        tally.measures["argument_exact"] += _count_arguments(found, wanted, same_span, Tally())
    return tally


def _head_token(sentence: Sentence, span: Span) -> Span:
    index = sentence.head_index(span)
    return span if index is None else sentence.tokens[index].span


def _on_head_tokens(sentence: Sentence) -> Sentence:
    """As the CoNLL formats have it: a predicate on one token, and so each head that a tree shows."""
    predicates = []
    for predicate in sentence.predicates:
        arguments = predicate.arguments
        if sentence.parsed:
            arguments = tuple(replace(a, head=_head_token(sentence, a.head)) for a in arguments)
        span, lemma = _head_token(sentence, predicate.span), known_lemma(sentence, predicate)
        predicates.append(replace(predicate, span=span, lemma=lemma, arguments=arguments))
    return replace(sentence, predicates=tuple(predicates))


def _joined(predicate: Predicate | None) -> list[_Joined]:
    """C-A1 continues the last A1 before it. With none there, it is an A1 itself."""
    whole: list[_Joined] = []
    latest: dict[str, _Joined] = {}
    for argument in sorted(_arguments(predicate), key=lambda a: a.span):
        role = (argument.role or "").removeprefix(_CONTINUATION)
        if role != argument.role and role in latest:
            latest[role].spans.append(argument.span)
        elif role != VERB:
            latest[role] = _Joined(role, [argument.span])
            whole.append(latest[role])
    return whole


def _other_lemma(found: Predicate | None, wanted: Predicate) -> bool:
    return bool(found and found.lemma and wanted.lemma and unspaced(found.lemma) != unspaced(wanted.lemma))


def _conll2005(output: Sentence, reference: Sentence) -> Tally:
    """srl-eval.pl passes over a predicate that the reference lacks, or has under another lemma."""
    tally = Tally()
    for match in _matches(_on_head_tokens(output), _on_head_tokens(reference)):
        if match.wanted is None:
            continue
        found = _joined(match.found)
        if _other_lemma(match.found, match.wanted):
            found = []
            tally.other_lemmas += 1
        tally.measures["argument"] += _count_arguments(
            found, _joined(match.wanted), lambda a, b: a.spans == b.spans, tally
        )
    return tally


def _senses(predicate: Predicate | None) -> set[str]:
    """eval09.pl takes the 1 of buy.01 and of sell.1 alike, and the whole of a name without exactly one dot."""
    if predicate is None:
        return set()
    senses = set()
    for roleset in (predicate.roleset or UNKNOWN_SENSE).split(CHOICE):
        lemma, _, sense = roleset.partition(".")
        if not lemma or not sense or "." in sense:
            sense = roleset
        if sense.isdigit():
            sense = sense.lstrip("0")
        senses.add(sense)
    return senses


def _distinct(predicate: Predicate | None) -> list[Argument]:
    return list({(argument.head, argument.role): argument for argument in _arguments(predicate)}.values())


def _conll2009(output: Sentence, reference: Sentence) -> Tally:
    tally = Tally()
    for match in _matches(_on_head_tokens(output), _on_head_tokens(reference)):
        tally.measures["semantic"] += _count_predicate(match, bool(_senses(match.found) & _senses(match.wanted)))
        tally.measures["semantic"] += _count_arguments(
            _distinct(match.found), _distinct(match.wanted), lambda a, b: overlaps(a.head, b.head), tally
        )
    return tally


@dataclass(frozen=True, slots=True)
class Convention:
    measures: tuple[str, ...]
    count: Callable[[Sentence, Sentence], Tally]  # the output, then the reference


CONVENTIONS = {
    "rolebridge": Convention(("predicate", "roleset", "argument_head", "argument_exact"), _rolebridge),
    "conll2005": Convention(("argument",), _conll2005),
    "conll2009": Convention(("semantic",), _conll2009),
}
