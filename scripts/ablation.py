"""What each filter adds on the Japanese reference set, with a plot of precision against yield."""

from __future__ import annotations

from dataclasses import replace

import matplotlib.pyplot as plt
import numpy as np
import reference
from corpora import ROOT

import rolebridge
from rolebridge.projection.settings import FILTERS

RECALLS = (0.35, 0.40, 0.45, 0.50, 0.55)


def main() -> None:
    projector = rolebridge.Projector()
    drafts = projector.draft(reference.pairs())

    def report(filters: tuple[str, ...], least: float) -> reference.Report:
        chosen = replace(projector.filters, enabled=filters, min_confidence=least)
        return reference.report((projector.finish(draft, chosen) for draft in drafts), resamples=0)

    steps = {"No filter": ()} | {f"+ {name}": FILTERS[:n] for n, name in enumerate(FILTERS, 1)}
    print("| Filters | Predicate | Roleset | Argument head | Argument exact |\n|---|---|---|---|---|")
    for name, filters in steps.items():
        print(
            f"| {name}{' (all but PT)' * (filters == FILTERS[:-1])} | "
            f"{reference.precision_recall(report(filters, 0))} |"
        )
    least = projector.settings.min_confidence
    for name, filters in (("All but PT", FILTERS[:-1]), ("All", FILTERS)):
        print(f"| {name}, least confidence {least} | {reference.precision_recall(report(filters, least))} |")

    print(f"\n| Argument-head recall | {' | '.join(f'{r:.2f}' for r in RECALLS)} |\n|---{'|---' * len(RECALLS)}|")
    figure, axes = plt.subplots(1, 2, figsize=(9, 3.6), layout="constrained")
    for name, filters, style in (
        ("No filter", (), ":"),
        ("All but PT", FILTERS[:-1], "--"),
        ("All filters", FILTERS, "-"),
    ):
        reports = [report(filters, float(least)) for least in np.arange(0.9, -0.01, -0.025)]
        for axis, measure in zip(axes, ("roleset", "argument_head"), strict=True):
            recall, precision = zip(
                *((r.measures[measure].recall, r.measures[measure].precision) for r in reports), strict=True
            )
            axis.plot(recall, precision, style, label=name)
            axis.set(
                title=measure.replace("_", " ").capitalize(),
                xlabel="Yield (recall)",
                ylabel="Precision",
                xlim=(0.2, 0.75),
                ylim=(0.75, 1),
            )
        print(f"| {name} | {' | '.join(f'{p:.3f}' for p in np.interp(RECALLS, recall, precision, right=np.nan))} |")
    axes[0].legend()
    figure.suptitle("Japanese reference set (model-labelled), as the least confidence varies", fontsize=10)
    figure.savefig(ROOT / "docs" / "images" / "ablation.png", dpi=110)


if __name__ == "__main__":
    main()
