"""The commands that run models over a corpus."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

import rolebridge
from rolebridge.cli import options as o
from rolebridge.projection.settings import FILTERS, MIN_CONFIDENCE, LabelSettings, ProjectSettings

if TYPE_CHECKING:
    from rolebridge.training.rounds import Round


def _display() -> Any:
    from rolebridge.cli import display

    return display


def _filters(off: list[str] | None) -> tuple[str, ...]:
    names = {name.strip().lower() for value in off or () for name in value.split(",")}
    ProjectSettings(filters=tuple(names - {"all"}))  # refuses an unknown name
    return tuple(name for name in FILTERS if not names & {name, "all"})


def project(
    pairs: o.Pairs,
    output: o.Output,
    lang: o.Lang = "ja",
    min_confidence: Annotated[
        float, Option(help="Drop labels below this: higher is more precise, and yields less.")
    ] = MIN_CONFIDENCE,
    no_filter: o.NoFilter = None,
    complete: Annotated[bool, Option("--complete", help="Fill the gaps with the target language's labeler.")] = False,
    model: o.Model = None,
    tables: Annotated[str | None, Option(help="A folder from `learn`, in place of the shipped tables.")] = None,
    propbank: o.PropBank = None,
    aligner: o.Aligner = "encoder",
    tokenized: o.Tokenized = False,
    alignments: o.Alignments = None,
    source_labels: o.SourceLabels = None,
    target_trees: o.TargetTrees = None,
    swap: o.Swap = False,
    columns: o.Columns = None,
    encoding: o.Encoding = "utf-8",
    engine: o.Engine = "local",
    address: o.Address = None,
    workers: o.Workers = 2,
    device: o.Device = "auto",
    batch_size: o.BatchSize = 256,
    overwrite: o.Overwrite = False,
) -> None:
    """Project English PropBank labels onto their translations."""
    settings = ProjectSettings(
        lang=lang,
        filters=_filters(no_filter),
        min_confidence=min_confidence,
        aligner=aligner,
        tables=tables,
        propbank=propbank,
        complete=complete,
        model=model,
    )
    corpus = rolebridge.ParallelText(
        paths=tuple(pairs),
        encoding=encoding,
        tokenized=tokenized,
        swap=swap,
        columns=columns,
        alignments=alignments,
        source_labels=source_labels,
        target_trees=target_trees,
    )
    runner = rolebridge.Engine(name=engine, device=device, batch_size=batch_size, address=address, workers=workers)
    with _display().progress("Projecting", resumable=True) as update:
        summary = rolebridge.project_file(corpus, output, settings, engine=runner, overwrite=overwrite, progress=update)
    _display().show_summary(summary, output)


def label(
    text_file: Annotated[str, Argument(help="A sentence a line, or CoNLL-U; - is standard input.")],
    output: Annotated[Path, Option("--output", "-o", help="Where to write; - is standard output.")] = Path("-"),
    lang: Annotated[
        str | None, Option(help="The text's language. By default it is detected for each sentence.")
    ] = None,
    model: o.Model = None,
    min_confidence: Annotated[float, Option(help="Leave out labels below this.")] = 0.0,
    predicates_given: Annotated[
        bool, Option("--predicates-given", help="Label the positions of the input's own predicates.")
    ] = False,
    tokenized: o.Tokenized = False,
    format: o.Format = None,
    encoding: o.Encoding = "utf-8",
    engine: o.Engine = "local",
    address: o.Address = None,
    workers: o.Workers = 2,
    device: o.Device = "auto",
    batch_size: o.BatchSize = 256,
    overwrite: o.Overwrite = False,
) -> None:
    """Label plain text, with no translation beside it."""
    settings = LabelSettings(lang=lang, model=model, min_confidence=min_confidence, predicates_given=predicates_given)
    runner = rolebridge.Engine(name=engine, device=device, batch_size=batch_size, address=address, workers=workers)
    with _display().progress("Labelling", resumable=True) as update:
        summary = rolebridge.label_file(
            text_file,
            output,
            settings,
            format=format,
            encoding=encoding,
            tokenized=tokenized,
            engine=runner,
            overwrite=overwrite,
            progress=update,
        )
    _display().show_summary(summary, output)


def align(
    pairs: o.Pairs,
    output: o.Output,
    lang: o.Lang = "ja",
    tokenized: o.Tokenized = False,
    tokens: Annotated[Path | None, Option(help="Also write the tokens that the links count.")] = None,
    aligner: o.Aligner = "encoder",
    columns: o.Columns = None,
    encoding: o.Encoding = "utf-8",
    device: o.Device = "auto",
    overwrite: o.Overwrite = False,
) -> None:
    """Write word links in Pharaoh format: 0-based, first column first, a line a pair."""
    corpus = rolebridge.ParallelText(paths=tuple(pairs), encoding=encoding, tokenized=tokenized, columns=columns)
    with _display().progress("Aligning") as update:
        skipped = rolebridge.align_file(
            corpus,
            output,
            lang=lang,
            aligner=aligner,
            tokens=tokens,
            device=device,
            overwrite=overwrite,
            progress=update,
        )
    for number, reason in list(skipped.items())[:10]:
        _display().note(f"Pair {number} has an empty line of links: {reason}.")
    _display().note(f"Wrote {output}; {len(skipped):,} pairs were skipped.")


def learn(
    pairs: o.Pairs,
    output: o.Output,
    lang: o.Lang = "ja",
    no_filter: Annotated[list[str] | None, Option(help="pt: learn the lexicon alone, without the thesaurus.")] = None,
    propbank: o.PropBank = None,
    aligner: o.Aligner = "encoder",
    tokenized: o.Tokenized = False,
    alignments: o.Alignments = None,
    source_labels: o.SourceLabels = None,
    target_trees: o.TargetTrees = None,
    swap: o.Swap = False,
    columns: o.Columns = None,
    encoding: o.Encoding = "utf-8",
    device: o.Device = "auto",
    overwrite: o.Overwrite = False,
) -> None:
    """Learn the lexicon and the PT correspondences, for `project --tables`."""
    settings = ProjectSettings(lang=lang, filters=_filters(no_filter), aligner=aligner, propbank=propbank)
    corpus = rolebridge.ParallelText(
        paths=tuple(pairs),
        encoding=encoding,
        tokenized=tokenized,
        swap=swap,
        columns=columns,
        alignments=alignments,
        source_labels=source_labels,
        target_trees=target_trees,
    )
    with _display().progress("Learning") as update:
        tables = rolebridge.learn(corpus, output, settings, device=device, overwrite=overwrite, progress=update)
    _display().note(
        f"Wrote {output}: {len(tables.lexicon):,} words and {len(tables.frames):,} PT frames, "
        f"from {tables.pairs:,} pairs."
    )


def bootstrap(
    projected: Annotated[list[Path], Argument(help="Records from `project`, and any corrected ones.")],
    output: o.Output,
    lang: Annotated[
        list[str] | None, Option(help="The language that the records must be in. Repeat it for a shared model.")
    ] = None,
    rounds: Annotated[int, Option(help="The most rounds to train.")] = 4,
    seed: o.Seed = 0,
    states: Annotated[Path | None, Option(help="A file that keeps the encoder's states for later runs.")] = None,
    device: o.Device = "auto",
    overwrite: o.Overwrite = False,
) -> None:
    """Train a labeler of the target language from projected records."""

    def show(result: Round) -> None:
        _display().note(
            f"Round {result.number}: {result.sentences:,} sentences, {result.labels:,} labels; "
            f"held-out roleset accuracy {result.roleset_accuracy:.3f}, argument F1 {result.argument_f1:.3f}"
        )

    with _display().progress("Training", resumable=True) as update:
        rolebridge.bootstrap(
            projected,
            output,
            languages=lang or (),
            rounds=rounds,
            seed=seed,
            overwrite=overwrite,
            device=device,
            states=states,
            on_round=show,
            progress=update,
        )
    _display().note(f"Wrote {output}. Use it with `rolebridge label TEXT --model {output}`.")
