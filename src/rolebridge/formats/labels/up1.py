"""Universal Propositions 1.0: CoNLL-U with a column of argument heads for each predicate.

English has the roleset in column 11 and labels like ARG0. The other languages have Y in column 9,
the roleset in column 10 and labels like A0.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import IO

from rolebridge.annotation import Record
from rolebridge.annotation.roles import short_role
from rolebridge.formats.labels import columns, conllu
from rolebridge.formats.text import PathLike


def read(path: PathLike, *, lang: str, encoding: str = "utf-8") -> Iterator[Record]:
    for number, block in enumerate(columns.read_blocks(path, encoding), 1):
        with block.reading("UP 1.0"):
            flagged = any(row[8] == "Y" for row in block.rows)
            sentence = conllu.block_sentence(block, conllu.COLUMNS[: 8 if flagged else 10], lang)
            at = 9 if flagged else 10
            indices = [i for i, row in enumerate(block.rows) if row[at:] and row[at] not in ("_", "")]
            predicates = []
            for column, index in enumerate(indices, at + 1):
                arguments = columns.head_arguments(sentence, [row[column] for row in block.rows], index, block.where)
                predicates.append(columns.build_predicate(sentence, index, block.rows[index][at], arguments))
        yield conllu.to_record(block, number, columns.with_predicates(sentence, predicates))


def write(records: Iterable[Record], out: IO[str]) -> None:
    for record in records:
        english = record.target.lang == "en"
        rows = [[*row, "_"] if english else [*row[:8], "_", "_"] for row in conllu.word_rows(record.target)]
        for proposition in columns.propositions(record.target):
            cells = columns.head_column(proposition, len(rows), f"Sentence {record.id}")
            if english:
                rows[proposition.index][10] = proposition.roleset
                cells[proposition.index] = "V" if cells[proposition.index] == "_" else cells[proposition.index]
            else:
                rows[proposition.index][8:10] = "Y", proposition.roleset
            for row, label in zip(rows, cells, strict=True):
                row.append(label if english else short_role(label))
        conllu.write_block(record, rows, out)
