"""The commands that read labelled files."""

from __future__ import annotations

import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

import rolebridge
from rolebridge.cli import options as o

if TYPE_CHECKING:
    from rolebridge.srl.scoring import Report, Score


def _score_fields(scores: dict[str, Score]) -> dict[str, Any]:
    fields = {}
    for name, score in scores.items():
        rounded = {"P": round(score.precision, 3), "R": round(score.recall, 3), "F1": round(score.f1, 3)}
        fields[name] = rounded | asdict(score)
    return fields


def _report_fields(report: Report, seed: int) -> dict[str, Any]:
    confusions = []
    for (wanted, found), count in report.confusions.items():
        confusions.append({"reference": wanted, "output": found, "count": count})
    return {
        "sentences": report.sentences,
        "sentences_missing": report.sentences_missing,
        "convention": report.convention,
        "verbs_only": report.verbs_only,
        "seed": seed,
        "rolebridge": rolebridge.__version__,
        **_score_fields(report.measures),
        "roles": _score_fields(report.roles),
        "confusions": confusions,
    }


def evaluate(
    reference: Annotated[Path, Argument(help="The right labels, in any format that `convert` reads.")],
    output: Annotated[Path, Argument(help="The labels to score.")],
    convention: Annotated[
        str, Option(help="rolebridge (whole rolesets, end to end), conll2005 or conll2009.")
    ] = "rolebridge",
    verbs_only: Annotated[
        bool | None,
        Option("--verbs-only/--all-predicates", help="Score verbs only, without ARGM-NEG, ARGM-MOD and the like."),
    ] = None,
    by_role: Annotated[bool, Option("--by-role", help="Break the errors down by role.")] = False,
    as_json: Annotated[bool, Option("--json", help="Print everything as one JSON object.")] = False,
    format: o.Format = None,
    words: o.Words = None,
    encoding: o.Encoding = "utf-8",
    seed: o.Seed = 0,
) -> None:
    """Score labels against a reference, with 95% bootstrap confidence intervals."""
    from rolebridge.cli.display.report import show_report

    report = rolebridge.evaluate(
        reference,
        output,
        convention=convention.lower(),
        verbs_only=verbs_only,
        format=format,
        words=words,
        encoding=encoding,
        seed=seed,
    )
    if as_json:
        print(json.dumps(_report_fields(report, seed)))
    else:
        show_report(report, by_role)


def _conversion_note(output: Path, to: str) -> str:
    from rolebridge.formats.labels import brat, conll2005, dataset
    from rolebridge.formats.labels.registry import FORMATS
    from rolebridge.formats.output import is_standard_output, is_stream

    notes = [f"Wrote {output}."]
    if is_standard_output(output):
        notes = []
    if to == "conll2005" and is_stream(output):
        notes.append("The words and rolesets are not in these propositions: --to conll2005-words writes them.")
    elif to == "conll2005":
        notes.append(f"The words and rolesets are in {conll2005.words_path(output)}: keep the two files together.")
    losses = {name: format.loses for name, format in FORMATS.items()} | {"datasets": dataset.LOSES, "brat": brat.LOSES}
    if loses := losses.get(to):
        notes.append(f"This format cannot hold {loses}.")
    return " ".join(notes)


def convert(
    source: Annotated[Path, Argument(metavar="IN", help="A labelled file; - is standard input.")],
    output: o.Output,
    to: Annotated[
        str,
        Option(
            help="jsonl, up2, up1, conll2005, conll2005-words, conll2008, conll2009, conll2012, bio, conllu, "
            "csv, tsv, html, brat or datasets."
        ),
    ],
    format: o.Format = None,
    lang: Annotated[
        str | None, Option(help="The language, for formats that do not say. By default it is detected.")
    ] = None,
    words: o.Words = None,
    english: Annotated[bool, Option("--english", help="Take the English side of projected pairs.")] = False,
    units: Annotated[
        str,
        Option(
            help="Japanese words: short or long; or long with function words as heads, and arguments on the main verb "
            "(head-final-1) or on its last auxiliary (head-final-2)."
        ),
    ] = "short",
    encoding: o.Encoding = "utf-8",
    seed: o.Seed = 0,
    overwrite: o.Overwrite = False,
) -> None:
    """Convert labels between formats."""
    from rolebridge.cli.display.terminal import note

    rolebridge.convert(
        source,
        output,
        to,
        format=format,
        lang=lang,
        encoding=encoding,
        words=words,
        english=english,
        units=units,
        seed=seed,
        overwrite=overwrite,
    )
    if message := _conversion_note(output, to.lower()):
        note(message)
