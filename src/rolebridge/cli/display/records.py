"""Projected pairs as tables, with both layers side by side."""

from __future__ import annotations

from collections.abc import Sequence

from rich.table import Table
from rich.text import Text

from rolebridge.annotation import Argument, Predicate, Record, Sentence
from rolebridge.cli.display.summary import show_summary
from rolebridge.cli.display.terminal import chip, note, out, table
from rolebridge.formats.labels.colours import PREDICATE
from rolebridge.projection.reasons import WITH_ITS_PREDICATE
from rolebridge.resources.propbank import Roleset
from rolebridge.resources.pt_roles import gloss
from rolebridge.runs.summary import Summary
from rolebridge.workbench.search import Search

_COLUMN_RATIOS = {"English": 1, "Japanese": 1, "PropBank": 2, "PT": 2}


def _english(label: Predicate | Argument, english: Sentence) -> Text:
    return Text(english[label.source]) if label.source else Text()


def _predicate_cells(predicate: Predicate, roleset: Roleset | None, search: Search) -> tuple[Text, Text]:
    propbank, pt = chip(predicate.roleset or "", PREDICATE), Text("no frame", "dim")
    if roleset:
        propbank += f" {roleset.name}"
    if frame := search.thesaurus.frames.get(predicate.pt_frame or 0):
        pt = Text(f"{frame.id} {frame.path[-1]}", "bold")
    return propbank, pt


def _argument_cells(argument: Argument, roleset: Roleset | None) -> tuple[Text, Text]:
    propbank, pt = chip(argument.role or ""), Text()
    if roleset:
        propbank += f" {roleset.describe(argument.role or '')}"
    if argument.pt_arg:
        pt = chip(argument.pt_arg) + f" {argument.pt_role} {gloss(argument.pt_role or '')}"
    return propbank, pt


def _labels(english: Sentence, target: Sentence, search: Search) -> Table:
    labels = table(*_COLUMN_RATIOS)
    labels.expand, labels.show_edge = True, False
    for column, ratio in zip(labels.columns, _COLUMN_RATIOS.values(), strict=True):
        column.ratio = ratio
    for predicate in target.predicates:
        if not predicate.roleset:
            continue
        roleset = search.propbank.get(predicate.roleset)
        word = Text(target[predicate.span], "bold")
        labels.add_row(_english(predicate, english), word, *_predicate_cells(predicate, roleset, search))
        for argument in predicate.arguments:
            phrase = Text(target[argument.span])
            labels.add_row(_english(argument, english), phrase, *_argument_cells(argument, roleset))
    return labels


def _show_record(record: Record, search: Search) -> None:
    english = record.source or record.target
    out.rule(style="dim")
    out.print(Text(f"{record.id}. {english.text}\n{' ' * len(record.id)}  {record.target.text}", "bold"))
    labels = _labels(english, record.target, search)
    out.print(labels if labels.rows else Text("Nothing is projected.", "dim"))
    for dropped in record.dropped:
        if not dropped.reason.startswith(WITH_ITS_PREDICATE):
            label = " ".join(filter(None, (dropped.roleset, dropped.role)))
            line = f'{label} "{english[dropped.span or dropped.predicate]}" ({dropped.filter}): {dropped.reason}'
            out.print(Text.assemble(("dropped ", "red"), (line, "dim")))


def show_records(records: Sequence[Record], search: Search) -> None:
    summary = Summary()
    for record in records:
        summary.add(record)
        _show_record(record, search)
    show_summary(summary)
    if search.thesaurus.version.startswith("sample"):
        note(
            "The frames and glosses above are from the sample's own small thesaurus, "
            "not PT's or PropBank's. `rolebridge data fetch` gets those."
        )
