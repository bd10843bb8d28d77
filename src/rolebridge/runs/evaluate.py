"""Scoring a labelled file against a reference. It needs no model."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rolebridge.annotation import UNDETERMINED, Record, Sentence
from rolebridge.errors import InputError
from rolebridge.formats.labels import conll2005, jsonl
from rolebridge.formats.labels.propositions import in_propbank_layer
from rolebridge.formats.labels.registry import LabelFile, check_standard_input, open_labels
from rolebridge.formats.text import PathLike, read_lines
from rolebridge.srl.scoring import Report, score


def _lists_choices(file: LabelFile) -> bool:
    if file.format != "jsonl":
        return False
    return any('"rolesets"' in line for _, line in read_lines(file.path, file.encoding, limit=jsonl.MAX_RECORD_LINE))


def _labelled(records: Iterable[Record]) -> Iterator[Sentence]:
    for record in records:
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
    convention: str = "rolebridge",
    verbs_only: bool | None = None,
    format: str | None = None,
    encoding: str = "utf-8",
    words: PathLike | None = None,
    resamples: int = 1000,
    seed: int = 0,
) -> Report:
    """`rolebridge evaluate`. ``format`` and ``words`` describe the reference.

    A reference that lists acceptable rolesets labels verbs only, so ``verbs_only`` is on for it by default.
    """
    check_standard_input(reference, output, words)
    with open_labels(reference, format, encoding, words) as gold, open_labels(output, None, encoding) as found:
        if verbs_only is None:
            verbs_only = _lists_choices(gold)
        sentences = list(_labelled(gold.records()))
        if not any(any(map(in_propbank_layer, sentence.predicates)) for sentence in sentences):
            raise InputError(
                f"{reference} has no PropBank labels to score against. Give the reference first, then the output."
            )
        outputs = _labelled(_output_records(found, gold))
        return score(sentences, outputs, convention=convention, verbs_only=verbs_only, resamples=resamples, seed=seed)
