"""The shipped Japanese models against references: alignment, landing sites, labels and calibration."""

from __future__ import annotations

import matplotlib.pyplot as plt
import numpy as np
import reference
from corpora import EVALUATION, ROOT

import rolebridge
from rolebridge import Record, Sentence
from rolebridge.projection.transfer import Draft
from rolebridge.srl.scoring import accepts, same_head, same_predicate, score


def alignment_error() -> str:
    texts, golds = (
        (EVALUATION / "kftt" / name).read_text("utf-8").splitlines() for name in ("jaen.src-tgt", "jaen.gold")
    )
    results = rolebridge.align(
        ((text.partition(" ||| ")[0], text.partition(" ||| ")[2]) for text in texts), tokenized=True
    )
    links = [
        ({f"{i + 1}-{j + 1}" for i, j in result.links}, set(gold.split()))
        for result, gold in zip(results, golds, strict=True)
    ]
    rates = (
        100 - 200 * sum(len(a & b) for a, b in part) / sum(len(a) + len(b) for a, b in part)
        for part in (links, links[200:])
    )
    return "KFTT AER: {:.1f} on all pairs, {:.1f} on those not tuned on".format(*rates)


def coverage() -> str:
    found = []
    for gold, draft in zip(reference.sentences(), rolebridge.Projector().draft(reference.pairs()), strict=True):
        assert isinstance(draft, Draft)
        for predicate in gold.predicates:
            sites = [s for c in draft.target.clauses if same_predicate(c.span, predicate.span) for s in c.sites]
            found += [
                any(same_head(rolebridge.Argument(s.span, s.head), wanted) for s in sites)
                for wanted in predicate.arguments
            ]
    return f"Reference arguments among the landing sites: {np.mean(found):.3f}"


def outcomes(records: list[Record]) -> dict[str, list[tuple[float, bool]]]:
    """Each scored label's confidence, and whether it is right."""
    marks: dict[str, list[tuple[float, bool]]] = {"Rolesets": [], "Arguments": []}
    for gold, record in zip(reference.sentences(), records, strict=True):
        for p in (p for p in record.target.predicates if p.roleset and p.kind == "verb"):
            hit = next((g for g in gold.predicates if same_predicate(p.span, g.span)), None)
            marks["Rolesets"].append((p.confidence, bool(hit and accepts(hit.roleset, p.roleset))))
            for a in (a for a in p.arguments if a.role and a.role not in ("ARGM-NEG", "ARGM-MOD", "ARGM-ADJ")):
                marks["Arguments"].append(
                    (
                        a.confidence,
                        any(accepts(g.role, a.role) and same_head(a, g) for g in (hit.arguments if hit else ())),
                    )
                )
    return marks


def reliability(runs: dict[str, list[Record]]) -> None:
    figure, axes = plt.subplots(1, len(runs), figsize=(9, 3.8), layout="constrained")
    for axis, (title, records) in zip(axes, runs.items(), strict=True):
        axis.plot([0, 1], [0, 1], ":", color="grey")
        for name, marks in outcomes(records).items():
            bins = np.array(
                [part.mean(0) for part in np.array_split(np.array(sorted(marks, key=lambda mark: mark[0])), 8)]
            )
            error = np.abs(bins[:, 0] - bins[:, 1]).mean()
            axis.plot(*bins.T, "o-", label=f"{name} (calibration error {error:.2f})")
            print(f"{title}, {name}: calibration error {error:.3f}", bins.round(2).tolist())
        axis.set(title=title, xlabel="Confidence", ylabel="Share right")
        axis.legend(loc="lower right")
    figure.suptitle("Japanese reference set (model-labelled), in eight bins of equal size", fontsize=10)
    figure.savefig(ROOT / "docs" / "images" / "reliability.png", dpi=110)


def up2_agreement(annotator: rolebridge.Annotator) -> str:
    gold = [r.target for r in rolebridge.read_records(EVALUATION / "up2" / "ja_gsd-up-test.conllup", lang="ja")]
    report = score(
        gold, (r.target for r in annotator.label(Sentence("ja", s.text) for s in gold)), verbs_only=True, resamples=0
    )
    return f"Agreement with UP 2.0 Japanese (P / R): {reference.precision_recall(report)}"


def main() -> None:
    annotator = rolebridge.Annotator(rolebridge.LabelSettings(lang="ja"))
    runs = {"label": list(annotator.label(sentence.text for sentence in reference.sentences()))}
    for name, complete in (("project", False), ("project --complete", True)):
        runs[name] = list(
            rolebridge.Projector(rolebridge.ProjectSettings(complete=complete)).project(reference.pairs())
        )
    for name, records in runs.items():
        report = reference.report(records)
        print(f"| `{name}` P / R | {reference.precision_recall(report)} |\n| F1 | {reference.f1_row(report)} |")
    reliability({name: runs[name] for name in ("label", "project")})
    print(coverage(), alignment_error(), up2_agreement(annotator), sep="\n")


if __name__ == "__main__":
    main()
