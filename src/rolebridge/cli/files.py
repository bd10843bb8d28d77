"""The commands that read labelled files."""

from __future__ import annotations

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import rolebridge
from rolebridge.cli import options as o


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
    from rolebridge.cli import display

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
    if not as_json:
        return display.show_report(report, by_role)
    measures, roles = (
        {
            name: {"P": round(s.precision, 3), "R": round(s.recall, 3), "F1": round(s.f1, 3)} | asdict(s)
            for name, s in scores.items()
        }
        for scores in (report.measures, report.roles)
    )
    facts = {name: getattr(report, name) for name in ("sentences", "sentences_missing", "convention", "verbs_only")}
    confusions = [{"reference": a, "output": b, "count": count} for (a, b), count in report.confusions.items()]
    print(
        json.dumps(
            facts
            | {"seed": seed, "rolebridge": rolebridge.__version__}
            | measures
            | {"roles": roles, "confusions": confusions}
        )
    )


def convert(
    source: Annotated[Path, Argument(metavar="IN", help="A labelled file; - is standard input.")],
    output: o.Output,
    to: Annotated[str, Option(help="jsonl, up2, up1, conll2009, conll2005, bio, conllu, html or datasets.")],
    format: o.Format = None,
    lang: Annotated[
        str | None, Option(help="The language, for formats that do not say. By default it is detected.")
    ] = None,
    words: o.Words = None,
    english: Annotated[bool, Option("--english", help="Take the English side of projected pairs.")] = False,
    units: Annotated[
        str, Option(help="Japanese words: short, long, or head-final (long, with function words as heads).")
    ] = "short",
    encoding: o.Encoding = "utf-8",
    seed: o.Seed = 0,
    overwrite: o.Overwrite = False,
) -> None:
    """Convert labels between formats."""
    from rolebridge.cli import display
    from rolebridge.formats.labels.registry import FORMATS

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
    loses = (
        FORMATS[to.lower()].loses
        if to.lower() in FORMATS
        else "trees, long units, links, dropped labels and skipped records"
    )
    display.note(f"Wrote {output}." + (f" This format cannot hold {loses}." if loses else ""))
