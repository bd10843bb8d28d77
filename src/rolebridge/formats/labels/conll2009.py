"""CoNLL-2009: fourteen columns, then a column of argument heads for each predicate."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import IO

from rolebridge.annotation import Record
from rolebridge.annotation.roles import short_role
from rolebridge.formats.labels import columns, conllu
from rolebridge.formats.text import PathLike

_GOLD = {"LEMMA": 2, "UPOS": 4, "FEATS": 6, "HEAD": 8, "DEPREL": 10}  # each is followed by its predicted twin


def read(path: PathLike, *, lang: str, encoding: str = "utf-8") -> Iterator[Record]:
    for number, block in enumerate(columns.read_blocks(path, encoding), 1):
        with block.reading("CoNLL-2009"):
            rows = [
                {"FORM": r[1]} | {name: r[at] if r[at] != "_" else r[at + 1] for name, at in _GOLD.items()}
                for r in block.rows
            ]
            sentence, predicates = columns.build_sentence(lang, rows), []
            for column, index in enumerate((i for i, row in enumerate(block.rows) if row[13] != "_"), 14):
                arguments = columns.head_arguments(sentence, [row[column] for row in block.rows], index, block.where)
                predicates.append(columns.build_predicate(sentence, index, block.rows[index][13], arguments))
        yield Record(str(number), columns.with_predicates(sentence, predicates))


def write(records: Iterable[Record], out: IO[str]) -> None:
    for record in records:
        words = conllu.word_rows(record.target)
        rows = [[*w[:2], *(w[at] for at in (2, 3, 5, 6, 7) for _ in range(2)), "_", "_"] for w in words]
        for proposition in columns.propositions(record.target):
            rows[proposition.index][12:14] = "Y", proposition.roleset
            for row, label in zip(
                rows, columns.head_column(proposition, len(rows), f"Sentence {record.id}"), strict=True
            ):
                row.append(short_role(label))
        out.write("".join("\t".join(row) + "\n" for row in rows) + "\n")
