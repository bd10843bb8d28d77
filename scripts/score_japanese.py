"""The shipped Japanese models against references: alignment, landing sites, labels and calibration."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

import matplotlib.pyplot as plt
import numpy as np
import reference
from corpora import EVALUATION, IMAGES, RESOURCES
from measures import overlap

import rolebridge
from rolebridge import Annotator, Argument, LabelSettings, Predicate, Projector, ProjectSettings, Record, Sentence
from rolebridge.annotation.clauses import Clause
from rolebridge.languages.japanese.language import JAPANESE
from rolebridge.srl.scoring import Score, accepts, same_head, same_predicate, score

TUNED_PAIRS = 200  # the first of KFTT's, on which the aligner's constants were set
UNMARKED_ROLES = ("ARGM-NEG", "ARGM-MOD", "ARGM-ADJ")  # the reference has none of these
BINS = 8

Outcome = tuple[float, bool]  # a label's confidence, and whether it is right


def error_rate(scores: Sequence[Score]) -> float:
    """With sure links only, the alignment error rate is what F1 lacks."""
    return 100 * (1 - sum(scores, Score()).f1)


def alignment_error() -> str:
    pairs = []
    for line in (EVALUATION / "kftt" / "jaen.src-tgt").read_text("utf-8").splitlines():
        first, _, second = line.partition(" ||| ")
        pairs.append((first, second))
    golds = (EVALUATION / "kftt" / "jaen.gold").read_text("utf-8").splitlines()
    scores = []
    for aligned, gold in zip(rolebridge.align(pairs, tokenized=True, resources=RESOURCES), golds, strict=True):
        scores.append(overlap({f"{i + 1}-{j + 1}" for i, j in aligned.links}, set(gold.split())))
    whole, untuned = error_rate(scores), error_rate(scores[TUNED_PAIRS:])
    return f"KFTT AER: {whole:.1f} on all pairs, {untuned:.1f} on those not tuned on"


def has_site(argument: Argument, predicate: Predicate, clauses: Sequence[Clause]) -> bool:
    for clause in clauses:
        if not same_predicate(clause.span, predicate.span):
            continue
        if any(same_head(Argument(site.span, site.head), argument) for site in clause.sites):
            return True
    return False


def coverage(projector: Projector) -> str:
    found = []
    for gold, draft in zip(reference.sentences(), projector.draft(reference.pairs()), strict=True):
        for predicate in gold.predicates:
            for argument in predicate.arguments:
                found.append(has_site(argument, predicate, draft.target.clauses))
    return f"Reference arguments among the landing sites: {np.mean(found):.3f}"


@dataclass(slots=True)
class Outcomes:
    rolesets: list[Outcome] = field(default_factory=list)
    arguments: list[Outcome] = field(default_factory=list)

    def add(self, predicate: Predicate, gold: Sentence) -> None:
        matches = (wanted for wanted in gold.predicates if same_predicate(predicate.span, wanted.span))
        match = next(matches, Predicate(predicate.span))  # one without labels accepts none
        self.rolesets.append((predicate.confidence, accepts(match.roleset, predicate.roleset)))
        for found in predicate.arguments:
            if found.role and found.role not in UNMARKED_ROLES:
                right = any(accepts(wanted.role, found.role) and same_head(found, wanted) for wanted in match.arguments)
                self.arguments.append((found.confidence, right))


def outcomes(records: Sequence[Record]) -> dict[str, list[Outcome]]:
    scored = Outcomes()
    for gold, record in zip(reference.sentences(), records, strict=True):
        for predicate in record.target.predicates:
            if predicate.roleset and predicate.kind == "verb":
                scored.add(predicate, gold)
    return {"Rolesets": scored.rolesets, "Arguments": scored.arguments}


def binned(marks: Sequence[Outcome]) -> np.ndarray:
    """``[bin, (mean confidence, share right)]``."""
    ordered = np.array(sorted(marks, key=lambda mark: mark[0]))
    return np.array([part.mean(0) for part in np.array_split(ordered, BINS)])


def plot_reliability(runs: dict[str, list[Record]]) -> None:
    figure, axes = plt.subplots(1, len(runs), figsize=(9, 3.8), layout="constrained")
    for axis, (title, records) in zip(axes, runs.items(), strict=True):
        axis.plot([0, 1], [0, 1], ":", color="grey")
        for name, marks in outcomes(records).items():
            bins = binned(marks)
            confidence, right = bins.T
            error = np.abs(confidence - right).mean()
            axis.plot(confidence, right, "o-", label=f"{name} (calibration error {error:.2f})")
            print(f"{title}, {name}: calibration error {error:.3f}", bins.round(2).tolist())
        axis.set(title=title, xlabel="Confidence", ylabel="Share right")
        axis.legend(loc="lower right")
    figure.suptitle("Japanese reference set (model-labelled), in eight bins of equal size", fontsize=10)
    figure.savefig(IMAGES / "reliability.png", dpi=110)


def up2_agreement(annotator: Annotator) -> str:
    records = rolebridge.read_records(EVALUATION / "up2" / "ja_gsd-up-test.conllup", lang=JAPANESE.code)
    gold = [record.target for record in records]
    labelled = annotator.label(sentence.text for sentence in gold)
    report = score(gold, (record.target for record in labelled), verbs_only=True, resamples=0)
    return f"Agreement with UP 2.0 Japanese (P / R): {reference.precision_recall(report)}"


def main() -> None:
    annotator = Annotator(LabelSettings(lang=JAPANESE.code), resources=RESOURCES)
    projector = Projector(resources=RESOURCES)
    completer = Projector(ProjectSettings(complete=True), resources=RESOURCES)
    runs = {
        "label": list(annotator.label(sentence.text for sentence in reference.sentences())),
        "project": list(projector.project(reference.pairs())),
        "project --complete": list(completer.project(reference.pairs())),
    }
    for name, records in runs.items():
        report = reference.report(records)
        print(f"| `{name}` P / R | {reference.precision_recall(report)} |\n| F1 | {reference.f1_row(report)} |")
    plot_reliability({"label": runs["label"], "project": runs["project"]})
    print(coverage(projector))
    print(alignment_error())
    print(up2_agreement(annotator))


if __name__ == "__main__":
    main()
