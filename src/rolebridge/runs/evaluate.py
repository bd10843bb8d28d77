"""Scoring a labelled file against a reference. It needs no model."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from rolebridge.annotation import UNDETERMINED, Record, Sentence
from rolebridge.errors import InputError
from rolebridge.formats.labels import conll2005
from rolebridge.formats.labels.propositions import in_propbank_layer
from rolebridge.formats.labels.registry import LabelFile, check_standard_input, open_labels
from rolebridge.formats.text import PathLike
from rolebridge.srl.scoring import DEFAULT_CONVENTION, Report, score


def _has_labels(sentences: Iterable[Sentence], convention: str) -> bool:
    with_pt = convention == DEFAULT_CONVENTION
    for sentence in sentences:
        for predicate in sentence.predicates:
            if in_propbank_layer(predicate) or (with_pt and predicate.pt_frame is not None):
                return True
    return False


@dataclass(frozen=True, slots=True)
class _Labelled:
    """A file's labelled sentences. They are read afresh each time, so that none has to stay in memory."""

    records: Callable[[], Iterable[Record]]

    def __iter__(self) -> Iterator[Sentence]:
        for record in self.records():
            if record.status == "ok":
                yield record.target


def _output_records(output: LabelFile, reference: LabelFile) -> Iterator[Record]:
    """An output without words of its own borrows the reference's, but never the rolesets that stand beside them."""
    if output.words:
        return output.records()
    if output.format == "conll2005":
        return conll2005.read(
            output.path, lang=UNDETERMINED, encoding=output.encoding, words=reference.words, rolesets=False
        )
    return replace(output, words=reference.words).records()


def evaluate(
    reference: PathLike,
    output: PathLike,
    *,
    convention: str = DEFAULT_CONVENTION,
    verbs_only: bool | None = None,
    format: str | None = None,
    encoding: str = "utf-8",
    words: PathLike | None = None,
    resamples: int = 1000,
    seed: int = 0,
) -> Report:
    """`rolebridge evaluate`. ``format`` and ``words`` describe the reference.

    ``verbs_only`` is on by default for a reference that lists its acceptable labels.
    """
    check_standard_input(reference, output, words)
    with open_labels(reference, format, encoding, words) as gold, open_labels(output, None, encoding) as found:
        sentences = _Labelled(gold.records)
        if not _has_labels(sentences, convention):
            raise InputError(
                f"{reference} has no PropBank labels to score against. Give the reference first, then the output."
            )
        outputs = _Labelled(partial(_output_records, found, gold))
        return score(sentences, outputs, convention=convention, verbs_only=verbs_only, resamples=resamples, seed=seed)
