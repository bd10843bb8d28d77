"""The scores of `evaluate`."""

from __future__ import annotations

from rich.table import Table
from rich.text import Text

from rolebridge.cli.display.terminal import out, table
from rolebridge.srl.scoring import Report

_MOST_CONFUSIONS = 2


def _measures(report: Report) -> Table:
    measures = table("Measure", "Precision", "Recall", "F1")
    for name, score in report.measures.items():
        values = zip((score.precision, score.recall, score.f1), score.intervals, strict=True)
        measures.add_row(name, *(f"{value:.3f} ({low:.2f}-{high:.2f})" for value, (low, high) in values))
    return measures


def _roles(report: Report) -> Table:
    roles = table("Role", "Reference", "Output", "Precision", "Recall", "F1", "Most often labelled instead")
    for role, score in sorted(report.roles.items(), key=lambda item: -item[1].wanted):
        instead = [f"{other} ({count})" for (wanted, other), count in report.confusions.items() if wanted == role]
        figures = f"{score.precision:.3f}", f"{score.recall:.3f}", f"{score.f1:.3f}"
        confusions = Text(", ".join(instead[:_MOST_CONFUSIONS]))
        roles.add_row(Text(role), str(score.wanted), str(score.found), *figures, confusions)
    return roles


def _scope(report: Report) -> str:
    if not report.verbs_only:
        return "all predicates"
    if report.measures.keys() & {"noun_argument", "adjective_argument"}:
        return "verbs apart from other predicates"
    return "verbs only"


def show_report(report: Report, by_role: bool) -> None:
    out.print(_measures(report))
    if by_role:
        out.print(_roles(report))
    out.print(
        f"{report.sentences:,} sentences, {report.sentences_missing:,} of them missing from the output; "
        f"{report.convention} convention, {_scope(report)}; 95% intervals."
    )
