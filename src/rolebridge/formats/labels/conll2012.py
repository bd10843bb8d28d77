"""CoNLL-2012, the columns of OntoNotes. Only the words, their tags and the propositions are read."""

from __future__ import annotations

from collections.abc import Iterator

from rolebridge.annotation import Predicate, Record, Sentence
from rolebridge.formats.labels import brackets
from rolebridge.formats.labels.blocks import explained, label_columns, require_width
from rolebridge.formats.labels.sentences import Word, build_predicate, build_sentence, phrase_arguments, with_predicates
from rolebridge.formats.labels.tree_reader import read_tree_blocks
from rolebridge.formats.text import PathLike

_WORD, _TAG, _LEMMA, _SENSE, _FIRST_PREDICATE = 3, 4, 6, 7, 11  # the last column is for coreference
_NOTHING = "-"
_MASKED_WORD = "[WORD]"


def _predicate(sentence: Sentence, rows: list[list[str]], cells: list[str], where: str) -> Predicate:
    phrases = brackets.read_column(cells)
    candidates: list[int] = []
    for phrase in phrases:
        if phrase.label == brackets.VERB:
            candidates += range(phrase.first, phrase.last + 1)
    if not candidates:
        raise ValueError("a column of arguments marks no predicate with (V*)")
    index = next((i for i in candidates if rows[i][_SENSE] != _NOTHING), candidates[0])
    arguments = phrase_arguments(sentence, phrases, index, where)
    lemma, sense = rows[index][_LEMMA], rows[index][_SENSE]
    if lemma == _NOTHING:
        return build_predicate(sentence, index, None, arguments)
    if sense == _NOTHING:
        return build_predicate(sentence, index, None, arguments, lemma)
    return build_predicate(sentence, index, f"{lemma}.{sense}", arguments, lemma)


def _sentence(rows: list[list[str]], lang: str, where: str) -> Sentence:
    require_width(rows, _FIRST_PREDICATE + 1)
    if all(row[_WORD] == _MASKED_WORD for row in rows):
        raise ValueError("it is a skeleton, whose words must first be filled in from OntoNotes")
    sentence = build_sentence(lang, [Word(row[_WORD], xpos=row[_TAG]) for row in rows], where)
    rows = [row[:-1] for row in rows]
    columns = label_columns(rows, _FIRST_PREDICATE, len(rows[0]) - _FIRST_PREDICATE, ())
    return with_predicates(sentence, [_predicate(sentence, rows, cells, where) for cells in columns])


def read(path: PathLike, *, lang: str, encoding: str = "utf-8") -> Iterator[Record]:
    for number, block in enumerate(read_tree_blocks(path, encoding), 1):
        with explained(block.where, "CoNLL-2012"):
            rows = [line.split() for line in block.lines if not line.startswith("#")]
            sentence = _sentence(rows, lang, block.where)
        yield Record(str(number), sentence)
