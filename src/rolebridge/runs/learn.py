"""`rolebridge learn`: from a file of pairs to a folder of tables."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from rolebridge.errors import InputError
from rolebridge.formats.output import check_folder
from rolebridge.formats.text import PathLike
from rolebridge.projection.draft import Draft
from rolebridge.projection.projector import Projector
from rolebridge.projection.settings import ProjectSettings
from rolebridge.projection.tables import learn_tables
from rolebridge.resources import Resources
from rolebridge.resources.tables import FILE, Tables, load_tables
from rolebridge.runs.corpus import ParallelText
from rolebridge.runs.job import Progress, batches
from rolebridge.runs.project import inputs_of, settings_for
from rolebridge.runs.survey import Corpus, opened
from rolebridge.srl.batching import BATCH_SIZE
from rolebridge.srl.encoder.labse import PROCESSOR


def _is_ours(path: Path) -> bool:
    try:
        load_tables(path.parent)
    except InputError:
        return False
    return True


def _drafts(projector: Projector, pairs: ParallelText, total: int, progress: Progress | None) -> Iterator[Draft]:
    done = 0
    for batch in batches(pairs, BATCH_SIZE):
        yield from projector.draft(batch)
        done += len(batch)
        if progress:
            progress(done, total)


def learn(
    corpus: Corpus,
    folder: PathLike,
    settings: ProjectSettings | None = None,
    *,
    from_scratch: bool = False,
    resources: Resources | None = None,
    device: str = PROCESSOR,
    overwrite: bool = False,
    progress: Progress | None = None,
) -> Tables:
    """Count the lexicon and, for Japanese with the PT filter on, the PT correspondences.

    The counts are added to the shipped ones, or to those of ``settings.tables``, unless ``from_scratch``.
    """
    settings, resources = settings_for(corpus, settings), resources or Resources()
    check_folder(folder, [FILE], _is_ours, overwrite)
    with opened(corpus, settings.lang) as (pairs, survey):
        check_folder(folder, [FILE], _is_ours, overwrite, *inputs_of(pairs, settings, resources))
        projector = Projector(settings, resources=resources, device=device)
        known = Tables(projector.lang) if from_scratch else projector.tables
        tables = learn_tables(_drafts(projector, pairs, survey.total, progress), known, projector.propbank)
    tables.save(folder)
    return tables
