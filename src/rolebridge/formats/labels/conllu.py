"""CoNLL-U, and CoNLL-U Plus as Universal Propositions 2.0 uses it."""

from __future__ import annotations

import json
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO

from rolebridge.annotation import Argument, Record, Sentence
from rolebridge.annotation.roles import short_role
from rolebridge.errors import DataWarning, InputError
from rolebridge.formats.labels import columns
from rolebridge.formats.labels.columns import Block, cell
from rolebridge.formats.text import PathLike

COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
_LABELS = ("UP:PRED", "UP:ARGHEADS", "UP:ARGSPANS")
_OWN_COMMENT = re.compile(r"#\s*(global\.columns|sent_id|text|text_json|lang|skipped)\s*=")


def to_record(block: Block, number: int, sentence: Sentence) -> Record:
    reason = "unlabelled in its source (no-up)" if block.comment("propbank") == "no-up" else block.comment("skipped")
    sentence = replace(sentence, lang=block.comment("lang") or sentence.lang)
    return Record(
        block.comment("sent_id") or str(number), sentence, status="skipped" if reason else "ok", reason=reason
    )


def block_sentence(block: Block, names: Sequence[str], lang: str) -> Sentence:
    if short := next((row for row in block.rows if len(row) < len(names)), None):
        raise ValueError(f"the row that starts {short[0]!r} has {len(short)} columns, not {len(names)}")
    rows = [dict(zip(names, row, strict=False)) for row in block.rows]
    if [row["ID"] for row in rows] != [str(i + 1) for i in range(len(rows))]:
        raise ValueError("the words are not numbered 1, 2, 3...")
    exact = block.comment("text_json")
    return columns.build_sentence(lang, rows, str(json.loads(exact)) if exact else block.comment("text"), block)


def _entries(value: str) -> list[tuple[str, str]]:
    return [entry.rpartition(":")[::2] for entry in value.split("|") if entry not in ("_", "")]


def _arguments(sentence: Sentence, row: dict[str, str], where: str) -> list[Argument]:
    spans, arguments = _entries(row.get("ARGSPANS", "_")), []
    for label, number in _entries(row.get("ARGHEADS", "_")):
        if not (label and number.isdigit()):
            warnings.warn(
                f"{where}: the argument {label or number!r} names no word, and is left out.", DataWarning, stacklevel=2
            )
            continue
        entry = next((entry for entry in spans if entry[0] == label), None)
        extent = None
        if entry:
            spans.remove(entry)
            first, _, last = entry[1].partition("-")
            extent = int(first) - 1, int(last or first) - 1
        arguments.append(columns.build_argument(sentence, label, where, int(number) - 1, extent))
    return arguments


def _treebank(path: PathLike, words: PathLike | None, lang: str, encoding: str) -> dict[str, Sentence]:
    """The sentences that a stand-off file refers to: by default from the UD file named like it."""
    stem = Path(path).name.partition(".")[0].replace("-up-", "-ud-")
    beside = (Path(path).with_name(stem + end) for end in (".conllu", ".conllu.gz"))
    words = words or next((other for other in beside if other.exists() and other != Path(path)), None)
    if words is None:
        raise InputError(f"{path} has labels but no words. Name its UD treebank file with --words.")
    return {record.id: record.target for record in read(words, lang=lang, encoding=encoding)}


def read(path: PathLike, *, lang: str, encoding: str = "utf-8", words: PathLike | None = None) -> Iterator[Record]:
    names: Sequence[str] = COLUMNS
    treebank = None
    for number, block in enumerate(columns.read_blocks(path, encoding), 1):
        if header := block.comment("global.columns"):
            names = [name.rpartition(":")[2].upper() for name in header.split()]
        with block.reading("CoNLL-U"):
            if "FORM" in names:
                sentence = block_sentence(block, names, lang)
            else:
                treebank = treebank or _treebank(path, words, lang, encoding)
                sentence = treebank.get(block.comment("sent_id") or "", Sentence(lang, ""))
                if len(sentence.tokens) != len(block.rows):
                    raise ValueError("the treebank has no sentence of this id and length")
            rows = (dict(zip(names, row, strict=False)) for row in block.rows)
            predicates = [
                columns.build_predicate(
                    sentence, i, row["PRED"].strip("_") or None, _arguments(sentence, row, block.where)
                )
                for i, row in enumerate(rows)
                if "PRED" in row and (row["PRED"] + row.get("ARGHEADS", "")).strip("_")
            ]
        yield to_record(block, number, columns.with_predicates(sentence, predicates))


def word_rows(sentence: Sentence) -> list[list[str]]:
    rows, tokens = [], sentence.tokens
    in_range = {
        k - 1
        for _, line in sentence.conllu_lines
        if (match := re.match(r"(\d+)-(\d+)\t", line))
        for k in range(int(match[1]), int(match[2]) + 1)
    }
    for i, (token, word) in enumerate(zip(tokens, sentence.words, strict=True)):
        touching = i + 1 < len(tokens) and tokens[i + 1].span[0] == token.span[1] and i not in in_range
        head = "" if not token.dep else "0" if token.head is None else str(token.head + 1)
        misc = token.misc or ("SpaceAfter=No" if touching else "")
        values = (word, token.lemma, token.pos, token.tag, token.feats, head, token.dep, token.deps, misc)
        rows.append([str(i + 1), *map(cell, values)])
    return rows


def write_block(record: Record, rows: Sequence[Sequence[str]], out: IO[str]) -> None:
    """Comments, then the rows, with ranges and empty nodes back in their places."""
    sentence = record.target
    out.write(f"# sent_id = {cell(record.id)}\n# lang = {cell(sentence.lang)}\n# text = {cell(sentence.text)}\n")
    if cell(sentence.text) != sentence.text:
        out.write(f"# text_json = {json.dumps(sentence.text)}\n")
    if record.reason:
        out.write(f"# skipped = {cell(record.reason)}\n")
    width = len(rows[0])
    for i in range(len(rows) + 1):
        for index, line in sentence.conllu_lines:
            if index == i and not _OWN_COMMENT.match(line):
                kept = [line] if line.startswith("#") else [*line.split("\t")[:10], *["_"] * width][:width]
                out.write("\t".join(kept) + "\n")
        out.write("\t".join(rows[i] if i < len(rows) else ()) + "\n")


def write_trees(records: Iterable[Record], out: IO[str]) -> None:
    for record in records:
        write_block(record, word_rows(record.target), out)


def write(records: Iterable[Record], out: IO[str]) -> None:
    out.write(f"# global.columns = {' '.join(COLUMNS + _LABELS)}\n")
    for record in records:
        rows = [[*row, "_", "_", "_"] for row in word_rows(record.target)]
        for proposition in columns.propositions(record.target, unnamed=True):
            heads = "|".join(f"{short_role(role)}:{head + 1}" for role, head, _, _ in proposition.arguments)
            spans = "|".join(f"{short_role(role)}:{a + 1}-{b + 1}" for role, _, a, b in proposition.arguments)
            rows[proposition.index][10:] = map(cell, (proposition.roleset, heads, spans))
        write_block(record, rows, out)
