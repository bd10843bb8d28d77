"""Whole files through a job. A run that is stopped goes on where it was, and never looks finished."""

from __future__ import annotations

import json
import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import redirect_stdout
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import Any

from rolebridge.annotation import Record, Sentence
from rolebridge.errors import InputError
from rolebridge.formats.labels import jsonl
from rolebridge.formats.labels.detection import TEXT, detect_format
from rolebridge.formats.labels.registry import read_records
from rolebridge.formats.output import check_output, write_text
from rolebridge.formats.text import PathLike, printable, read_text_lines, rereadable, undecodable
from rolebridge.languages.detection import other_language
from rolebridge.projection.projector import Projector
from rolebridge.projection.settings import LabelSettings, ProjectSettings
from rolebridge.projection.tables import learn_tables
from rolebridge.projection.transfer import Draft
from rolebridge.resources import tables
from rolebridge.runs.checkpoint import claim
from rolebridge.runs.corpus import ParallelText, tokenized_sentence
from rolebridge.runs.engines import Engine, Job, versions
from rolebridge.runs.summary import Summary
from rolebridge.runs.survey import Corpus, Survey, opened, survey
from rolebridge.srl.annotator import BATCH_SIZE, Annotator, chunks
from rolebridge.srl.encoder.labse import Encoder

Progress = Callable[[int, int], None]  # done, total


def _finished_records(path: Path, summary: Summary) -> None:
    """Count what an earlier attempt wrote, and cut off the line that it was in the middle of."""
    with path.open("a+b") as stream:
        stream.seek(0)
        whole = 0
        for line in stream:
            try:
                summary.add(jsonl.from_dict(json.loads(line[:-1] if line.endswith(b"\n") else b"")))
            except (ValueError, KeyError, TypeError):
                break
            whole += len(line)
        stream.truncate(whole)
    summary.resumed = summary.records


def _run(
    job: Job,
    items: Iterable[Any],
    found: Survey,
    output: PathLike,
    engine: Engine,
    overwrite: bool,
    progress: Progress | None,
) -> Summary:
    summary = Summary()

    def write(stream: Any) -> None:
        for batch in engine.run(job, islice(items, summary.records, None)):
            stream.write("".join(map(jsonl.to_line, batch)).encode())
            stream.flush()
            for record in batch:
                summary.add(record)
            if progress:
                progress(summary.records, found.total)
        if isinstance(job, Annotator):
            summary.by_transfer = [lang for lang in summary.languages if lang not in job.labeler(lang).languages]

    if str(output) == "-":
        stream = sys.stdout.buffer
        with redirect_stdout(sys.stderr):  # Ray prints its notices, which must not come between the records
            write(stream)
        return summary
    identity = {"input": found.digest, "settings": asdict(job.settings), "resources": versions(job)}
    with claim(Path(f"{output}.partial"), identity, overwrite) as work:
        check_output(output, overwrite)  # another run may have finished while the models loaded
        _finished_records(unfinished := work / "records", summary)
        with unfinished.open("ab") as stream:
            write(stream)
            os.fsync(stream.fileno())
        jsonl.write_manifest(output, identity | {"bytes": unfinished.stat().st_size, "summary": summary.to_dict()})
        if str(output).lower().endswith(".gz"):
            with write_text(output) as out, unfinished.open(encoding="utf-8", newline="\n") as lines:
                shutil.copyfileobj(lines, out)
        else:
            os.replace(unfinished, output)
    return summary


def _check_file_output(output: PathLike, overwrite: bool, *inputs: PathLike) -> None:
    if Path(output).is_dir():
        raise InputError(f"{output} is a folder. Give the name of a file.")
    if str(output) != "-":
        check_output(output, overwrite, *inputs)


def project_file(
    corpus: Corpus,
    output: PathLike,
    settings: ProjectSettings | None = None,
    *,
    engine: Engine | None = None,
    overwrite: bool = False,
    progress: Progress | None = None,
    encoder: Encoder | None = None,
) -> Summary:
    """`rolebridge project`. The language is that of ``settings``."""
    settings, engine = (
        settings or ProjectSettings(lang=corpus.lang if isinstance(corpus, ParallelText) else "ja"),
        engine or Engine(),
    )
    _check_file_output(output, overwrite)
    with opened(corpus, settings.lang) as (pairs, found):
        _check_file_output(output, overwrite, *pairs.files)
        return _run(
            Projector(settings, device=engine.device, encoder=encoder),
            pairs,
            found,
            output,
            engine,
            overwrite,
            progress,
        )


def read_sentences(
    path: PathLike, *, format: str | None = None, encoding: str = "utf-8", tokenized: bool = False
) -> Iterator[Record]:
    """The input of `label`: plain text, a sentence a line, or a file with tokens and trees of its own."""
    format = format or detect_format(path, encoding)
    if format != TEXT:
        yield from (Record(r.id, r.target) for r in read_records(path, format=format, encoding=encoding))
        return
    for number, line in read_text_lines(path, encoding):
        if undecodable(line):
            yield Record(
                str(number),
                Sentence("und", printable(line)),
                status="skipped",
                reason=f"line {number} is not {encoding} text",
            )
        elif line.strip():
            yield Record(str(number), tokenized_sentence("und", line) if tokenized else Sentence("und", line))


def label_file(
    path: PathLike,
    output: PathLike,
    settings: LabelSettings | None = None,
    *,
    format: str | None = None,
    encoding: str = "utf-8",
    tokenized: bool = False,
    engine: Engine | None = None,
    overwrite: bool = False,
    progress: Progress | None = None,
) -> Summary:
    """`rolebridge label`."""
    settings, engine, where = (
        settings or LabelSettings(),
        engine or Engine(),
        "Standard input" if str(path) == "-" else str(path),
    )
    _check_file_output(output, overwrite, path)
    with rereadable(path) as source:
        found = survey(read_sentences(source, format=format, encoding=encoding, tokenized=tokenized), where)
        if settings.predicates_given and not any(record.target.predicates for record in found.sample):
            raise InputError(f"{where} marks no predicates. Give a labelled file, or leave out --predicates-given.")
        job = Annotator(settings, device=engine.device)
        if job.lang and (other := other_language([record.target.text for record in found.sample], job.lang)):
            raise InputError(
                f"{where} looks like {other}, not {job.lang}. Pass --lang {other}, "
                "or leave the language to be detected."
            )
        records = read_sentences(source, format=format, encoding=encoding, tokenized=tokenized)
        return _run(job, records, found, output, engine, overwrite, progress)


def learn(
    corpus: Corpus,
    folder: PathLike,
    settings: ProjectSettings | None = None,
    *,
    device: str = "auto",
    overwrite: bool = False,
    progress: Progress | None = None,
    encoder: Encoder | None = None,
) -> tables.Tables:
    """`rolebridge learn`: the lexicon and, for Japanese with the PT filter on, the PT correspondences."""
    settings = settings or ProjectSettings(lang=corpus.lang if isinstance(corpus, ParallelText) else "ja")
    if Path(folder).is_file():
        raise InputError(f"{folder} is a file. Give the name of a folder.")
    if Path(folder).exists():
        check_output(Path(folder, tables.FILE), overwrite)
    with opened(corpus, settings.lang) as (pairs, found):
        projector = Projector(settings, device=device, encoder=encoder)

        def drafts() -> Iterator[Draft]:
            for n, batch in enumerate(chunks(pairs, BATCH_SIZE)):
                yield from (draft for draft in projector.draft(batch) if isinstance(draft, Draft))
                if progress:
                    progress(n * BATCH_SIZE + len(batch), found.total)

        learned = learn_tables(drafts(), projector.lang, projector.filters.propbank)
    learned.save(folder)
    return learned
