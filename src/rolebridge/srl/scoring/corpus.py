"""Scoring many sentences: joining the output to the reference, and summing their counts."""

from __future__ import annotations

import warnings
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from rolebridge.annotation import Sentence, on_text
from rolebridge.errors import DataWarning, InputError
from rolebridge.srl.scoring.conventions import CONVENTIONS, DEFAULT_CONVENTION
from rolebridge.srl.scoring.counts import Score, Tally, summed
from rolebridge.srl.scoring.scope import choose_scope


@dataclass(frozen=True, slots=True)
class Report:
    measures: dict[str, Score]
    roles: dict[str, Score]
    confusions: dict[tuple[str, str], int]  # (reference role, output role) on the same argument
    sentences: int
    sentences_missing: int
    convention: str
    verbs_only: bool


def _spaced(text: str) -> str:
    """The CoNLL-2005 and 2009 formats write a space inside a word as an underscore."""
    return text.replace("_", " ")


def _letters(sentence: Sentence) -> str:
    return "".join(_spaced(sentence.text).split())


def _on_reference(output: Sentence, reference: Sentence) -> Sentence | None:
    respaced = replace(output, text=_spaced(output.text))
    return on_text(output, reference.text) or on_text(respaced, _spaced(reference.text))


def _join(reference: Sequence[Sentence], output: Iterable[Sentence]) -> list[Sentence | None]:
    """For each sentence of the reference, the output's on the same text."""
    waiting = {_letters(sentence): deque[Sentence]() for sentence in reference}
    for sentence in output:
        if (letters := _letters(sentence)) in waiting:
            waiting[letters].append(sentence)
    if not any(waiting.values()):
        raise InputError(
            "The reference and the output share no sentence. Check that the output was made from the reference's text."
        )
    joined: list[Sentence | None] = []
    for sentence in reference:
        if candidates := waiting[_letters(sentence)]:
            joined.append(_on_reference(candidates.popleft(), sentence))
        else:
            joined.append(None)
    return joined


def _measure(tallies: Sequence[Tally], name: str, resamples: int, seed: int) -> Score:
    counts = []
    for tally in tallies:
        own = tally.measures[name]
        counts.append((own.right, own.found, own.wanted))
    return summed(np.array(counts), resamples, seed)


def _warn_of_lemmas(tallies: Sequence[Tally]) -> None:
    if count := sum(tally.other_lemmas for tally in tallies):
        message = f"{count:,} predicates have another lemma than in the reference, so their arguments count as missed."
        warnings.warn(message, DataWarning, stacklevel=3)


def score(
    reference: Iterable[Sentence],
    output: Iterable[Sentence],
    *,
    convention: str = DEFAULT_CONVENTION,
    verbs_only: bool | None = None,
    resamples: int = 1000,
    seed: int = 0,
) -> Report:
    """Sentences are joined by their text; a text that recurs is joined in order of appearance.

    ``verbs_only`` is on by default for a reference that lists its acceptable labels.
    """
    if convention not in CONVENTIONS:
        raise InputError(f"Unknown convention {convention!r}. Choose from {', '.join(CONVENTIONS)}.")
    chosen, gold = CONVENTIONS[convention], list(reference)
    joined = _join(gold, output)
    scope = choose_scope(gold, filter(None, joined), verbs_only)
    tallies, roles, confusions = [], defaultdict[str, Score](Score), Counter[tuple[str, str]]()
    for wanted, match in zip(gold, joined, strict=True):
        found = match or Sentence(wanted.lang, wanted.text)
        tally = chosen.count(found, wanted, scope)
        tallies.append(tally)
        confusions.update(tally.confusions)
        for role, counts in tally.roles.items():
            roles[role] += counts
    _warn_of_lemmas(tallies)
    measures = {}
    for name in chosen.measures:
        if chosen.reports_empty or any(tally.measures[name].wanted for tally in tallies):
            measures[name] = _measure(tallies, name, resamples, seed)
    by_role, confused = dict(sorted(roles.items())), dict(confusions.most_common())
    return Report(measures, by_role, confused, len(gold), joined.count(None), convention, scope.verbs_only)
