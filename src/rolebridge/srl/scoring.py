"""Precision, recall and F1 of labels against a reference, with bootstrap confidence intervals."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from rolebridge.annotation import Argument, Predicate, Sentence, Span, contains, on_text, overlaps
from rolebridge.errors import InputError

CONVENTIONS = ("rolebridge", "conll2005", "conll2009")
CHOICE = "|"  # a reference may accept several rolesets or roles: "ARG2|ARGM-LOC"
_UNSCORED = ("ARGM-NEG", "ARGM-MOD", "ARGM-LVB", "ARGM-PRR", "ARGM-ADJ", "R-", "C-")
_EDGE_MARKS = "、。,.!?「」『』 \u3000\uff01\uff1f\uff0c\uff0e"
_SLACK = 6  # characters by which a predicate may be longer than the reference's

Tally = Counter[tuple[str, str]]  # (measure or role, "right" | "found" | "wanted")


@dataclass(frozen=True, slots=True)
class Score:
    right: int
    found: int
    wanted: int
    intervals: tuple[tuple[float, float], ...] = ()  # 95%, for precision, recall and F1

    @property
    def precision(self) -> float:
        return self.right / max(self.found, 1)

    @property
    def recall(self) -> float:
        return self.right / max(self.wanted, 1)

    @property
    def f1(self) -> float:
        return 2 * self.right / max(self.found + self.wanted, 1)


@dataclass(frozen=True, slots=True)
class Report:
    measures: dict[str, Score]
    roles: dict[str, Score]
    confusions: dict[tuple[str, str], int]  # (reference role, output role) on the same argument
    sentences: int
    sentences_missing: int
    convention: str
    verbs_only: bool


def accepts(wanted: str | None, found: str | None) -> bool:
    return wanted is not None and found is not None and (found == wanted or found in wanted.split(CHOICE))


def same_predicate(found: Span, wanted: Span) -> bool:
    return overlaps(found, wanted) and found[1] - found[0] <= wanted[1] - wanted[0] + _SLACK


def same_head(found: Argument, wanted: Argument) -> bool:
    return contains(wanted.span, found.head) and overlaps(wanted.head, found.span)


def _trimmed(text: str, span: Span) -> Span:
    piece = text[span[0] : span[1]]
    start = span[1] - len(piece.lstrip(_EDGE_MARKS))
    return start, start + len(piece.strip(_EDGE_MARKS))


def _joined(arguments: Sequence[Argument]) -> list[tuple[Argument, list[Span]]]:
    """CoNLL-2005 counts an argument and its C- continuations as one."""
    whole: list[tuple[Argument, list[Span]]] = []
    for argument in sorted(arguments, key=lambda a: a.span):
        first = next((spans for a, spans in reversed(whole) if f"C-{a.role}" == argument.role), None)
        if first is not None:
            first.append(argument.span)
        elif argument.role not in ("V", "C-V"):
            whole.append((argument, [argument.span]))
    return whole


def _count(
    tally: Tally,
    measure: str,
    found: Sequence[Argument],
    wanted: Sequence[Argument],
    test: Callable[[Argument, Argument], bool],
    by_role: bool,
) -> None:
    left, wrong = list(wanted), []
    for argument in found:
        hit = next((w for w in left if accepts(w.role, argument.role) and test(argument, w)), None)
        if hit:
            left.remove(hit)
            tally[measure, "right"] += 1
        else:
            wrong.append(argument)
        if by_role:
            tally.update(
                (f"role {argument.role}", key) for key in (("right", "found", "wanted") if hit else ("found",))
            )
    tally.update({(measure, "found"): len(found), (measure, "wanted"): len(wanted)})
    for missed in left if by_role else ():
        role = (missed.role or "").partition(CHOICE)[0]
        tally[f"role {role}", "wanted"] += 1
        tally.update((f"confused {role}", a.role or "") for a in wrong if test(a, missed))


def _count_whole(tally: Tally, found: Sequence[Argument], wanted: Sequence[Argument]) -> None:
    extents = {id(a): spans for side in (found, wanted) for a, spans in _joined(side)}
    ours, theirs = ([a for a in side if id(a) in extents] for side in (found, wanted))
    _count(tally, "argument", ours, theirs, lambda f, w: extents[id(f)] == extents[id(w)], True)


def _pairs(reference: Sentence, output: Sentence, verbs_only: bool) -> list[tuple[Predicate | None, Predicate | None]]:
    def scored(sentence: Sentence) -> list[Predicate]:
        return [p for p in sentence.predicates if p.roleset and (p.kind == "verb" or not verbs_only)]

    left, pairs = scored(reference), list[tuple[Predicate | None, Predicate | None]]()
    for predicate in scored(output):
        hit = next((p for p in left if same_predicate(predicate.span, p.span)), None)
        pairs.append((predicate, hit))
        if hit:
            left.remove(hit)
    return pairs + [(None, missed) for missed in left]


def tally_sentence(
    reference: Sentence, output: Sentence, convention: str = "rolebridge", verbs_only: bool = False
) -> Tally:
    tally: Tally = Counter()
    text = reference.text
    for found, wanted in _pairs(reference, output, verbs_only):
        ours, theirs = (
            [a for a in p.arguments if a.role and not (verbs_only and a.role.startswith(_UNSCORED))] if p else []
            for p in (found, wanted)
        )
        if convention == "conll2005":
            if wanted:  # that scorer passes over predicates that the reference lacks
                _count_whole(tally, ours, theirs)
            continue
        sense = "roleset" if convention == "rolebridge" else "semantic"
        for measure in (sense, "predicate") if convention == "rolebridge" else (sense,):
            tally.update({(measure, "found"): int(found is not None), (measure, "wanted"): int(wanted is not None)})
        if convention == "conll2009":
            if found and wanted:  # only the sense number counts: buy.01 equals sell.01
                numbers = {roleset.rpartition(".")[2] for roleset in (wanted.roleset or "").split(CHOICE)}
                tally[sense, "right"] += (found.roleset or "").rpartition(".")[2] in numbers
            _count(tally, sense, ours, theirs, lambda f, w: overlaps(f.head, w.head), True)
            continue
        if found and wanted:
            tally.update({("predicate", "right"): 1, (sense, "right"): int(accepts(wanted.roleset, found.roleset))})
        _count(tally, "argument_head", ours, theirs, same_head, True)
        _count(
            tally, "argument_exact", ours, theirs, lambda f, w: _trimmed(text, f.span) == _trimmed(text, w.span), False
        )
    return tally


def summed(counts: np.ndarray, resamples: int = 1000, seed: int = 0) -> Score:
    """A score from ``[sentence, (right, found, wanted)]``, with intervals from resampling the sentences."""
    score = Score(*counts.sum(0).tolist())
    if not resamples:
        return score
    generator = np.random.default_rng(seed)
    right, found, wanted = np.array(
        [counts[generator.integers(len(counts), size=len(counts))].sum(0) for _ in range(resamples)]
    ).T
    ratios = (right / found.clip(1), right / wanted.clip(1), 2 * right / (found + wanted).clip(1))
    return replace(
        score, intervals=tuple((float(low), float(high)) for low, high in np.percentile(ratios, [2.5, 97.5], axis=1).T)
    )


def _letters(text: str) -> str:
    return "".join(text.split())


def score(
    reference: Iterable[Sentence],
    output: Iterable[Sentence],
    *,
    convention: str = "rolebridge",
    verbs_only: bool = False,
    resamples: int = 1000,
    seed: int = 0,
) -> Report:
    """Sentences are joined by their text; a text that recurs is joined in order of appearance."""
    if convention not in CONVENTIONS:
        raise InputError(f"Unknown convention {convention!r}. Choose from {', '.join(CONVENTIONS)}.")
    gold = list(reference)
    texts, by_text = {_letters(sentence.text) for sentence in gold}, defaultdict(list)
    for sentence in output:
        if (letters := _letters(sentence.text)) in texts:
            by_text[letters].append(sentence)
    if not by_text:
        raise InputError(
            "The reference and the output share no sentence. Check that the output was made from the reference's text."
        )
    tallies, missing = [], 0
    for sentence in gold:
        waiting = by_text[_letters(sentence.text)]
        missing += not waiting
        match = (on_text(waiting.pop(0), sentence.text) if waiting else None) or Sentence(sentence.lang, sentence.text)
        tallies.append(tally_sentence(sentence, match, convention, verbs_only))
    total: Tally = Counter()
    for tally in tallies:
        total.update(tally)
    names = {
        "rolebridge": ("predicate", "roleset", "argument_head", "argument_exact"),
        "conll2005": ("argument",),
        "conll2009": ("semantic",),
    }
    keys = ("right", "found", "wanted")
    measures = {
        name: summed(np.array([[t[name, key] for key in keys] for t in tallies]), resamples, seed)
        for name in names[convention]
    }
    roles = {
        name[5:]: Score(total[name, "right"], total[name, "found"], total[name, "wanted"])
        for name, _ in sorted(total)
        if name.startswith("role ")
    }
    confusions = {(name[9:], other): n for (name, other), n in total.most_common() if name.startswith("confused ")}
    return Report(measures, roles, confusions, len(gold), missing, convention, verbs_only)
