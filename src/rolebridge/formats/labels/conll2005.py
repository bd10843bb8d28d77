"""CoNLL-2005 propositions: the word, the predicate, then a column of brackets for each predicate.

The shared task's own props files lack the first column; their words come from a second file.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import IO

from rolebridge.annotation import Record
from rolebridge.annotation.roles import short_role
from rolebridge.errors import InputError
from rolebridge.formats.labels import brackets, columns
from rolebridge.formats.text import PathLike


def read(path: PathLike, *, lang: str, encoding: str = "utf-8", words: PathLike | None = None) -> Iterator[Record]:
    word_blocks = columns.read_blocks(words, encoding, conllu=False) if words else None
    for number, block in enumerate(columns.read_blocks(path, encoding, conllu=False), 1):
        with block.reading("CoNLL-2005"):
            rows = block.rows
            if word_blocks:
                forms = next(word_blocks, block).rows
                if forms is rows or len(forms) != len(rows):
                    raise ValueError(f"{words} has no sentence of this length at this place")
                rows = [[form[0], *row] for form, row in zip(forms, rows, strict=True)]
            elif len(rows[0]) < 2 or "*" in rows[0][1]:
                raise InputError(f"{path} has propositions but no words. Name the words file with --words.")
            sentence, predicates = columns.build_sentence(lang, [{"FORM": row[0]} for row in rows]), []
            for column, index in enumerate((i for i, row in enumerate(rows) if row[1] != "-"), 2):
                spans = brackets.read_column([row[column] for row in rows])
                labelled = ((role, a, b) for role, a, b in spans if not (role == "V" and a <= index <= b))
                arguments = [
                    columns.build_argument(sentence, role, block.where, extent=(a, b)) for role, a, b in labelled
                ]
                predicates.append(columns.build_predicate(sentence, index, rows[index][1], arguments))
        yield Record(str(number), columns.with_predicates(sentence, predicates))


def write(records: Iterable[Record], out: IO[str]) -> None:
    for record in records:
        rows = [["_".join(word.split()) or "_", "-"] for word in record.target.words]
        for proposition in columns.propositions(record.target):
            rows[proposition.index][1] = proposition.roleset
            spans = (
                (short_role(role), a, b) for role, a, b in columns.flat_spans(proposition, f"Sentence {record.id}")
            )
            for row, label in zip(rows, brackets.write_column(spans, len(rows)), strict=True):
                row.append(label)
        out.write("".join("\t".join(row) + "\n" for row in rows) + "\n")
