"""One call for one sentence or pair. For many, keep a ``Projector`` or an ``Annotator``."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from rolebridge.annotation import Predicate, Record, Sentence, Span
from rolebridge.errors import InputError
from rolebridge.projection.projector import Projector
from rolebridge.projection.settings import LabelSettings, ProjectSettings
from rolebridge.resources.cache import bundled
from rolebridge.resources.downloads import frames_at_hand
from rolebridge.resources.thesaurus import extension_stamp
from rolebridge.runs.corpus import ParallelText
from rolebridge.srl.annotator import Annotator


@lru_cache(maxsize=16)
def _job(settings: ProjectSettings | LabelSettings, extension: object) -> Projector | Annotator:
    return Projector(settings) if isinstance(settings, ProjectSettings) else Annotator(settings)


def projector(settings: ProjectSettings) -> Projector:
    """The process's projector for these settings, made anew when the local extension of PT changes."""
    job = _job(settings, extension_stamp())
    assert isinstance(job, Projector)
    return job


def annotator(settings: LabelSettings) -> Annotator:
    job = _job(settings, extension_stamp())
    assert isinstance(job, Annotator)
    return job


def project(english: str, translation: str, settings: ProjectSettings | None = None) -> Record:
    return next(projector(settings or ProjectSettings()).project([(english, translation)]))


def label(text: str, settings: LabelSettings | None = None, *, predicates: Sequence[Span] | None = None) -> Record:
    """``predicates`` gives their positions as character spans; their rolesets are still chosen."""
    if outside := [span for span in predicates or () if not 0 <= span[0] < span[1] <= len(text)]:
        raise InputError(f"The predicate's span {outside[0]} is not in the text. Spans are [start, end) in characters.")
    sentence = Sentence("und", text, predicates=tuple(Predicate((start, end)) for start, end in predicates or ()))
    return next(
        annotator(replace(settings or LabelSettings(), predicates_given=predicates is not None)).label([sentence])
    )


def sample_pairs() -> ParallelText:
    return ParallelText(paths=(bundled("sample", "pairs.tsv"),))


def demo() -> list[Record]:
    """The embedded sample, projected: with PT if it is at hand, else with the sample's own small thesaurus."""
    return list(projector(ProjectSettings(sample=not frames_at_hand())).project(sample_pairs()))
