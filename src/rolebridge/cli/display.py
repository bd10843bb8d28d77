"""Tables and progress in the terminal. Text goes in as ``Text``, so that nothing in it is read as markup."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from rich import box
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table
from rich.text import Text

from rolebridge.annotation import Predicate, Record, Sentence
from rolebridge.formats.labels.colours import PREDICATE, role_colour
from rolebridge.resources.pt_roles import gloss
from rolebridge.runs.summary import Summary

if TYPE_CHECKING:
    from rolebridge.srl.scoring import Report
    from rolebridge.workbench.search import Search, WordFrames

_out, _err = (
    Console(highlight=False, markup=False, emoji=False),
    Console(stderr=True, highlight=False, markup=False, emoji=False),
)


def note(message: str) -> None:
    _err.print(message, soft_wrap=True)


def _table(*columns: str, title: Text | str | None = None, expand: bool = False) -> Table:
    table = Table(
        box=box.SIMPLE_HEAD, title=title, title_justify="left", title_style="bold", pad_edge=False, expand=expand
    )
    for name in columns:
        table.add_column(name, overflow="fold", ratio=1 if expand else None)
    return table


@contextmanager
def progress(description: str, *, resumable: bool = False) -> Iterator[Callable[[int, int], None]]:
    """A bar on a terminal; in a log, a line every half minute."""
    last = time.monotonic()
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns, console=_err, transient=True, disable=not sys.stderr.isatty(), redirect_stdout=False
    ) as bar:
        task = bar.add_task(description, total=None)

        def update(done: int, total: int) -> None:
            nonlocal last
            bar.update(task, completed=done, total=total)
            if bar.disable and time.monotonic() - last > 30:
                last = time.monotonic()
                note(f"{description}: {done:,} of {total:,}")

        try:
            yield update
        except KeyboardInterrupt:
            note("Stopped." + " The same command goes on from here." * resumable)
            sys.exit(130)


def show_summary(summary: Summary, output: Path | None = None) -> None:
    if summary.dropped_predicates or summary.dropped_arguments:
        table = _table("Dropped by", "Predicates", "Arguments")
        for reason, _ in (summary.dropped_predicates + summary.dropped_arguments).most_common():
            table.add_row(
                Text(reason), f"{summary.dropped_predicates[reason]:,}", f"{summary.dropped_arguments[reason]:,}"
            )
        _err.print(table)
    for reason, count in summary.skipped.most_common():
        note(f"Skipped {count:,}: {reason}")
    if summary.by_transfer:
        note(
            "Labelled by transfer, with a model that was not trained on the language: "
            f"{', '.join(summary.by_transfer)}. `bootstrap` trains one."
        )
    resumed = f" ({summary.resumed:,} from the earlier attempt)" if summary.resumed else ""
    where = f" Wrote {output}." if output and str(output) != "-" else ""
    note(
        f"Kept {summary.predicates:,} predicates and {summary.arguments:,} arguments "
        f"in {summary.records:,} records{resumed}.{where}"
    )


def _chip(label: str, colour: str) -> Text:
    return Text.assemble((f" {label} ", f"black on {colour}"))


def _predicate_rows(record: Record, source: Sentence, predicate: Predicate, search: Search) -> Iterator[Sequence[Text]]:
    def english(span: tuple[int, int], options: Sequence[tuple[int, int]]) -> Text:
        own = record.target.indices(span)
        linked = [i for i, j in record.alignment if j in own]
        return Text(
            source[max(options, key=lambda option: len(set(source.indices(option)) & set(linked)))] if options else ""
        )

    originals = [p for p in source.predicates if p.roleset == predicate.roleset]
    roleset, frame = search.propbank.get(predicate.roleset or ""), search.thesaurus.frames.get(predicate.pt_frame or 0)
    name = _chip(predicate.roleset or "", PREDICATE) + f" {roleset.name if roleset else ''}"
    native = Text(f"{frame.id} {frame.path[-1]}" if frame else "no frame", "bold" if frame else "dim")
    yield (
        english(predicate.span, [p.span for p in originals]),
        Text(record.target[predicate.span], "bold"),
        name,
        native,
    )
    for a in predicate.arguments:
        options = [b.span for p in originals for b in p.arguments if b.role == a.role]
        role = _chip(a.role or "", role_colour(a.role)) + f" {roleset.describe(a.role or '') if roleset else ''}"
        native = (
            _chip(a.pt_arg, role_colour(a.pt_arg)) + f" {a.pt_role} {gloss(a.pt_role or '')}" if a.pt_arg else Text()
        )
        yield english(a.span, options), Text(record.target[a.span]), role, native


def show_records(records: Sequence[Record], search: Search) -> None:
    summary = Summary()
    for record in records:
        summary.add(record)
        source = record.source or record.target
        _out.rule(style="dim")
        _out.print(Text(f"{record.id}. {source.text}\n{' ' * len(record.id)}  {record.target.text}", "bold"))
        table = _table("English", "Japanese", "PropBank", "PT", expand=True)
        table.show_edge, table.columns[2].ratio, table.columns[3].ratio = False, 2, 2
        for predicate in (p for p in record.target.predicates if p.roleset):
            for row in _predicate_rows(record, source, predicate, search):
                table.add_row(*row)
        _out.print(table if table.rows else Text("Nothing is projected.", "dim"))
        for d in (d for d in record.dropped if d.reason != "its predicate was dropped"):
            what = " ".join(filter(None, (d.roleset, d.role)))
            _out.print(
                Text.assemble(
                    ("dropped ", "red"), (f'{what} "{source[d.span or d.predicate]}" ({d.filter}): {d.reason}', "dim")
                )
            )
    show_summary(summary)
    if search.thesaurus.version.startswith("sample"):
        note(
            "The frames and glosses above are from the sample's own small thesaurus, "
            "not PT's or PropBank's. `rolebridge data fetch` gets those."
        )


def show_frames(found: WordFrames) -> None:
    for match in found.frames[:20]:
        frame = match.frame
        _out.print(Text(f"PT frame {frame.id}: {' › '.join(frame.path)}", "bold"))
        for arg in sorted({*frame.descriptions, *frame.names}):
            names = ", ".join(f"{name} {gloss(name)}" for name in frame.names.get(arg, ()))
            _out.print(Text("  ") + _chip(arg, role_colour(arg)) + f" {frame.descriptions.get(arg, '')} ({names})")
        for example in list(dict.fromkeys(entry.example for entry in match.entries))[:3]:
            _out.print(f"  e.g. {example}")
        _out.print(
            "  linked to " + (", ".join(f"{r} ({n:.0f})" for r, n in list(match.rolesets.items())[:4]) or "no roleset"),
            style="dim",
        )
    if len(found.frames) > 20:
        _out.print(f"And the PT frames {', '.join(str(match.frame.id) for match in found.frames[20:])}.")
    for roleset in found.rolesets:
        _out.print(Text(f"PropBank {roleset.id}: {roleset.name}", "bold"))
        for role in roleset.roles:
            _out.print(Text("  ") + _chip(role.label, role_colour(role.label)) + f" {role.description}")


def show_resources() -> None:
    from rolebridge.resources import hub
    from rolebridge.resources.cache import cache_dir
    from rolebridge.resources.downloads import DOWNLOADS

    table = _table("Name", "What", "Licence", "Fetched")
    table.add_row("encoder", hub.ENCODER, "Apache-2.0", "yes" if hub.cached_encoder() else "no")
    for download in DOWNLOADS.values():
        table.add_row(download.name, download.title, download.licence, "yes" if download.path.exists() else "no")
    _out.print(table, f"The cache is {cache_dir()}")


def show_report(report: Report, by_role: bool) -> None:
    table = _table("Measure", "Precision", "Recall", "F1")
    for name, score in report.measures.items():
        values = zip((score.precision, score.recall, score.f1), score.intervals, strict=True)
        table.add_row(name, *(f"{value:.3f} ({low:.2f}-{high:.2f})" for value, (low, high) in values))
    _out.print(table)
    if by_role:
        table = _table("Role", "Reference", "Output", "Precision", "Recall", "F1", "Most often labelled instead")
        for role, s in sorted(report.roles.items(), key=lambda item: -item[1].wanted):
            instead = [f"{other} ({count})" for (wanted, other), count in report.confusions.items() if wanted == role]
            table.add_row(
                Text(role),
                str(s.wanted),
                str(s.found),
                *(f"{v:.3f}" for v in (s.precision, s.recall, s.f1)),
                Text(", ".join(instead[:2])),
            )
        _out.print(table)
    scope = "verbs only" if report.verbs_only else "all predicates"
    _out.print(
        f"{report.sentences:,} sentences, {report.sentences_missing:,} of them missing from the output; "
        f"{report.convention} convention, {scope}; 95% intervals."
    )
