"""A file becomes a corpus. One without labels gets them from the commands' own code first."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from rolebridge.annotation import UNDETERMINED
from rolebridge.errors import InputError
from rolebridge.formats.labels.detection import TEXT, detect_format
from rolebridge.formats.labels.registry import read_records
from rolebridge.formats.text import compression
from rolebridge.projection.settings import ProjectSettings
from rolebridge.resources import Resources
from rolebridge.srl.settings import LabelSettings
from rolebridge.workbench.store import Store
from rolebridge.workbench.store.corpora import Corpus
from rolebridge.workbench.store.names import for_a_file

Content = Literal["labels", "pairs", "sentences"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Source:
    path: Path
    content: Content = "labels"
    lang: str | None = None  # None: what the file says, or else detected; for pairs, that of `project`
    encoding: str = "utf-8"
    columns: str = ""  # of pairs


@dataclass(frozen=True, slots=True)
class Imported:
    corpus: Corpus
    warning: str | None = None  # that almost no pair got a label


@contextmanager
def uploaded(name: str, content: bytes) -> Iterator[Path]:
    """As a temporary file, which messages call by its own name."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, for_a_file(name).lstrip(".") or "upload")
        path.write_bytes(content)
        try:
            yield path
        except InputError as error:
            raise InputError(str(error).replace(str(path), name)) from None


def _corpus_name(path: Path) -> str:
    """news.jsonl.gz is news."""
    if compression(path):
        path = path.with_suffix("")
    return path.stem


def _label(source: Source, output: Path, resources: Resources, sample: bool) -> str | None:
    """Returns the run's warning."""
    from rolebridge.runs.corpus import ParallelText  # these load torch, which a labelled file does not need
    from rolebridge.runs.label import label_file
    from rolebridge.runs.project import project_file

    if source.content == "sentences":
        settings = LabelSettings(lang=source.lang, sample=sample)
        return label_file(source.path, output, settings, encoding=source.encoding, resources=resources).warning
    lang = source.lang or ProjectSettings().lang
    pairs = ParallelText(paths=(source.path,), lang=lang, encoding=source.encoding, columns=source.columns or None)
    return project_file(pairs, output, ProjectSettings(lang=lang, sample=sample), resources=resources).warning


def import_file(
    store: Store, source: Source, resources: Resources, *, sample: bool = False, name: str | None = None
) -> Imported:
    name = name or _corpus_name(source.path)
    if source.content == "labels":
        if detect_format(source.path, source.encoding) == TEXT:
            raise InputError(f"{source.path} holds no labels. Import it as parallel text or as sentences.")
        records = read_records(source.path, lang=source.lang or UNDETERMINED, encoding=source.encoding)
        return Imported(store.corpora.add(name, records, source.lang))
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "labelled.jsonl")
        warning = _label(source, output, resources, sample)
        return Imported(store.corpora.add(name, read_records(output), source.lang), warning)
