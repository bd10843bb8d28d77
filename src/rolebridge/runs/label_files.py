"""Converting and scoring labelled files. Neither needs a model."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from rolebridge.annotation import Record, Sentence, Token
from rolebridge.errors import InputError
from rolebridge.formats.labels import dataset, jsonl
from rolebridge.formats.labels.registry import FORMATS, detect_format, read_records, with_tokens, write_records
from rolebridge.formats.output import check_output, write_text
from rolebridge.formats.text import PathLike, read_lines, rereadable
from rolebridge.languages.detection import detect
from rolebridge.languages.japanese.long_units import head_final
from rolebridge.languages.registry import language
from rolebridge.srl.scoring import Report, score

WRITABLE = (*FORMATS, "datasets")
UNITS = ("short", "long", "head-final")


def _on_long_units(sentence: Sentence, units: str) -> Sentence:
    """Long-unit words, with their typed dependencies, in place of the tokens."""
    if units == "short" or not sentence.tokens:
        return sentence
    if not sentence.long_units:
        raise InputError(
            f"{sentence.text[:40]!r} has no long units. Only Japanese records that rolebridge analysed have them."
        )
    chosen = head_final(sentence.long_units) if units == "head-final" else sentence.long_units
    tokens = tuple(Token(unit.span, unit.lemma, unit.pos, unit.head, unit.dep) for unit in chosen)
    return replace(sentence, tokens=tokens, conllu_lines=())


def convert(
    path: PathLike,
    output: PathLike,
    to: str,
    *,
    format: str | None = None,
    lang: str | None = None,
    encoding: str = "utf-8",
    words: PathLike | None = None,
    english: bool = False,
    units: str = "short",
    seed: int = 0,
    overwrite: bool = False,
) -> None:
    """`rolebridge convert`. ``english`` takes the English side of projected pairs."""
    if (to := to.lower()) not in WRITABLE or units not in UNITS:
        raise InputError(f"Choose a format from {', '.join(WRITABLE)}, and units from {', '.join(UNITS)}.")
    if to != "datasets":
        check_output(output, overwrite, path)
    elif Path(output).exists() and not overwrite:
        raise InputError(f"{output} exists. Choose another output, or pass --overwrite to replace it.")
    with rereadable(path) as source:
        code = language(lang).code if lang else None

        def records() -> Iterator[Record]:
            nonlocal code
            for record in read_records(source, format=format, lang=code or "und", encoding=encoding, words=words):
                sentence = record.target
                if sentence.lang == "und" and sentence.text.strip():
                    code = code or _language_of(source, format, encoding, words)
                    sentence = replace(sentence, lang=code)
                if english and record.source is None:
                    raise InputError(f"{path}: record {record.id} has no English side. Leave out --english.")
                if english or units != "short":
                    record, sentence = (
                        Record(record.id, sentence, status=record.status, reason=record.reason),
                        record.source if english and record.source else sentence,
                    )
                yield replace(record, target=_on_long_units(sentence, units))

        if to == "datasets":
            return dataset.write(lambda: (r for r in with_tokens(records()) if r.status == "ok"), output, seed)
        with write_text(output) as out:
            write_records(records(), out, to)
        if to == "jsonl":
            jsonl.write_manifest(output, {"converted_from": Path(path).name})


def _language_of(path: PathLike, format: str | None, encoding: str, words: PathLike | None) -> str:
    records = read_records(path, format=format, encoding=encoding, words=words)
    return detect(" ".join(record.target.text for _, record in zip(range(30), records, strict=False)))


def _lists_choices(path: PathLike, encoding: str) -> bool:
    return detect_format(path, encoding) == "jsonl" and any(
        '"rolesets"' in line for _, line in read_lines(path, encoding)
    )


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
    with ExitStack() as stack:
        gold, found = (stack.enter_context(rereadable(path)) for path in (reference, output))
        verbs_only = _lists_choices(gold, encoding) if verbs_only is None else verbs_only
        sentences = [
            r.target for r in read_records(gold, format=format, encoding=encoding, words=words) if r.status == "ok"
        ]
        if not any(predicate.roleset for sentence in sentences for predicate in sentence.predicates):
            raise InputError(
                f"{reference} has no PropBank labels to score against. Give the reference first, then the output."
            )
        outputs = (record.target for record in read_records(found, encoding=encoding, words=words))
        return score(sentences, outputs, convention=convention, verbs_only=verbs_only, resamples=resamples, seed=seed)
