"""One call for one sentence or pair. For many, keep a ``Projector`` or an ``Annotator``.

These functions keep the last few jobs that they made, or every call would load the models again.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from rolebridge.annotation import UNDETERMINED, Predicate, Record, Sentence, Span
from rolebridge.errors import InputError
from rolebridge.projection.projector import Projector
from rolebridge.projection.settings import ProjectSettings
from rolebridge.resources import Resources
from rolebridge.resources.folders import bundled
from rolebridge.runs.corpus import ParallelText
from rolebridge.runs.documents import Document
from rolebridge.runs.label import in_their_languages
from rolebridge.srl.annotator import Annotator
from rolebridge.srl.batching import BATCH_SIZE, chunks
from rolebridge.srl.settings import LabelSettings

_KEPT_JOBS = 16


@lru_cache(maxsize=4)
def _first_equal(resources: Resources) -> Resources:
    """The one that has the models loaded."""
    return resources


def default_resources() -> Resources:
    return _first_equal(Resources())


@lru_cache(maxsize=_KEPT_JOBS)
def _projector(settings: ProjectSettings, resources: Resources, extension: object) -> Projector:
    return Projector(settings, resources=resources)


@lru_cache(maxsize=_KEPT_JOBS)
def _annotator(settings: LabelSettings, resources: Resources, extension: object) -> Annotator:
    return Annotator(settings, resources=resources)


def projector(settings: ProjectSettings, resources: Resources | None = None) -> Projector:
    """A kept projector for these settings, made anew when the local extension of PT changes."""
    resources = resources or default_resources()
    return _projector(settings, resources, resources.extension_stamp())


def annotator(settings: LabelSettings, resources: Resources | None = None) -> Annotator:
    resources = resources or default_resources()
    return _annotator(settings, resources, resources.extension_stamp())


def project(
    english: str, translation: str, settings: ProjectSettings | None = None, *, resources: Resources | None = None
) -> Record:
    return next(projector(settings or ProjectSettings(), resources).project([(english, translation)]))


def label(
    text: str,
    settings: LabelSettings | None = None,
    *,
    predicates: Sequence[Span] | None = None,
    resources: Resources | None = None,
) -> Record:
    """``predicates`` gives their positions as character spans; their rolesets are still chosen."""
    given = []
    for start, end in predicates or ():
        if not 0 <= start < end <= len(text):
            raise InputError(
                f"The predicate's span {(start, end)} is not in the text. Spans are [start, end) in characters."
            )
        given.append(Predicate((start, end)))
    settings = replace(settings or LabelSettings(), predicates_given=predicates is not None)
    return next(annotator(settings, resources).label([Sentence(UNDETERMINED, text, predicates=tuple(given))]))


def label_document(
    text: str, settings: LabelSettings | None = None, *, resources: Resources | None = None
) -> Iterator[Record]:
    """Running text, to a record for each sentence, lazily. Their ``offsets`` index ``text``."""
    job = annotator(replace(settings or LabelSettings(), predicates_given=False), resources)
    document = Document.of_text(text, job.lang)
    for batch in chunks(document if job.lang else in_their_languages(document), BATCH_SIZE):
        yield from job(batch)


def sample_pairs() -> ParallelText:
    return ParallelText(paths=(bundled("sample", "pairs.tsv"),))


def demo(resources: Resources | None = None) -> list[Record]:
    """The embedded sample, projected: with PT if it is at hand, else with the sample's own small thesaurus."""
    settings = ProjectSettings(sample=not (resources or default_resources()).frames_at_hand())
    return list(projector(settings, resources).project(sample_pairs()))
