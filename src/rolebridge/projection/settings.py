"""The settings of a projection or a labelling run. They are saved in its manifest."""

from __future__ import annotations

from dataclasses import dataclass

from rolebridge.errors import InputError

FILTERS = ("non-translation", "predicate-type", "lexicon", "duplicates", "pt")
MIN_CONFIDENCE = 0.25


@dataclass(frozen=True, kw_only=True)
class ProjectSettings:
    lang: str = "ja"
    filters: tuple[str, ...] = FILTERS
    min_confidence: float = MIN_CONFIDENCE
    aligner: str = "encoder"
    tables: str | None = None  # a folder from `learn`, in place of the shipped tables
    propbank: str | None = None  # a folder of frame files, in place of PropBank 3.4
    complete: bool = False  # fill the gaps with the target language's labeler
    model: str | None = None  # a folder from `bootstrap`, in place of the shipped labeler
    sample: bool = False  # use the embedded sample's small thesaurus, and download no frames

    def __post_init__(self) -> None:
        if unknown := set(self.filters) - set(FILTERS):
            raise InputError(f"Unknown filter {min(unknown)!r}. Choose from {', '.join(FILTERS)}.")
        _check_confidence(self.min_confidence)
        if self.model and not self.complete:
            raise InputError("A model only fills the gaps of a projection. Pass --complete with --model.")


@dataclass(frozen=True, kw_only=True)
class LabelSettings:
    lang: str | None = None  # None: the model's language, or else detected for each sentence
    model: str | None = None
    min_confidence: float = 0.0
    predicates_given: bool = False  # label the positions of the input's own predicates, and no others
    sample: bool = False

    def __post_init__(self) -> None:
        _check_confidence(self.min_confidence)


def _check_confidence(value: float) -> None:
    if not 0 <= value <= 1:
        raise InputError(f"The least confidence must lie between 0 and 1, not {value}.")
