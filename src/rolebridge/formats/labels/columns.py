"""What the column formats share: blocks of rows, and sentences made from words."""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from rolebridge.annotation import Argument, Kind, Predicate, Sentence, Span, Token
from rolebridge.annotation.roles import long_role
from rolebridge.errors import DataWarning, InputError
from rolebridge.formats.text import PathLike, read_lines

_KINDS: dict[str, Kind] = {"ADJ": "adjective", "NOUN": "noun", "PROPN": "noun"}


@dataclass
class Block:
    """One sentence's lines. ``extras`` are comments, ranges and empty nodes, by the next word's index."""

    path: PathLike
    line: int
    rows: list[list[str]] = field(default_factory=list)
    extras: list[tuple[int, str]] = field(default_factory=list)

    @property
    def where(self) -> str:
        return f"{self.path}, sentence at line {self.line}"

    def comment(self, key: str) -> str | None:
        pairs = (line[1:].partition("=") for _, line in self.extras if line.startswith("#"))
        return next((value.removeprefix(" ") for name, _, value in pairs if name.strip() == key), None)

    @contextmanager
    def reading(self, name: str) -> Iterator[None]:
        try:
            yield
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            cause = str(error) if isinstance(error, ValueError) else "a column or a field is missing"
            raise InputError(f"{self.where}: {cause}. Correct it, or if this is not {name}, use --from.") from None


def read_blocks(path: PathLike, encoding: str, *, conllu: bool = True) -> Iterator[Block]:
    block = None
    for number, line in read_lines(path, encoding):
        if not line.strip():
            if block and block.rows:
                yield block
                block = None
            continue
        block = block or Block(path, number)
        cells = line.rstrip(" ").split("\t") if conllu and "\t" in line else line.split()
        if conllu and (line.startswith("#") or (cells[0][:1].isdigit() and not cells[0].isdigit())):
            block.extras.append((len(block.rows), line))
        else:
            block.rows.append(cells)
    if block and block.rows:
        yield block


def _locate(text: str, words: Sequence[str], ranges: Mapping[int, tuple[int, str]]) -> list[Span] | None:
    """Each word's span in the text. The words of a range share out its characters."""
    spans: list[Span] = []
    at = 0
    while len(spans) < len(words):
        first = len(spans)
        last, surface = ranges.get(first, (first, words[first]))
        start = text.find(surface, at)
        if start < 0 or text[at:start].strip() or len(surface) <= last - first or last >= len(words):
            return None
        at = start + len(surface)
        for k in range(first, last + 1):
            end = at if k == last else min(start + len(words[k]), at - (last - k))
            spans.append((start, end))
            start = end
    return spans


def build_sentence(
    lang: str, columns: Sequence[Mapping[str, str]], text: str | None = None, block: Block | None = None
) -> Sentence:
    """A sentence from rows keyed by CoNLL-U's column names. Without a fitting text, the words make one."""
    words = [row["FORM"] for row in columns]
    if not all(words):
        raise ValueError("a word is empty")
    ranges = {}
    for index, line in block.extras if block else ():
        cells = line.split("\t")
        if not line.startswith("#") and "-" in cells[0] and len(cells) > 1:
            ranges[index] = (int(cells[0].partition("-")[2]) - 1, cells[1])
    spans = _locate(text, words, ranges) if text else None
    if text is None or spans is None:
        gaps = ["" if "SpaceAfter=No" in row.get("MISC", "") else " " for row in columns]
        text = "".join(word + gap for word, gap in zip(words, gaps, strict=True)).removesuffix(" ")
        spans = _locate(text, words, {}) or []
    tokens = []
    for i, (row, span) in enumerate(zip(columns, spans, strict=True)):
        value = {name: "" if cell == "_" else cell for name, cell in row.items()}
        if not (number := value.get("HEAD") or "0").isdigit() or int(number) > len(words):
            raise ValueError(f"the head of word {i + 1}, {number!r}, is not a word's number")
        if int(number) == i + 1 and block:
            warnings.warn(f"{block.where}: word {i + 1} heads itself; kept as it is.", DataWarning, stacklevel=2)
        lemma, pos, tag, feats, dep, deps, misc = (
            value.get(name, "") for name in ("LEMMA", "UPOS", "XPOS", "FEATS", "DEPREL", "DEPS", "MISC")
        )
        form = "" if text[span[0] : span[1]] == words[i] else words[i]
        head = int(number) - 1 if int(number) else None
        tokens.append(Token(span, lemma, pos, head, dep, tag, feats, form=form, deps=deps, misc=misc))
    return Sentence(lang, text, tuple(tokens), conllu_lines=tuple(block.extras) if block else ())


def build_argument(
    sentence: Sentence, label: str, where: str, head: int | None = None, extent: tuple[int, int] | None = None
) -> Argument:
    """An argument from its head, its first and last tokens, or both."""
    if not all(0 <= i < len(sentence.tokens) for i in (head or 0, *(extent or ()))) or (
        extent and extent[0] > extent[1]
    ):
        raise ValueError(f"{label} points outside the sentence")
    span = sentence.cover(*extent) if extent else sentence.tokens[head or 0].span
    if head is None and sentence.parsed:
        head = sentence.head_index(span)
    return Argument(span, span if head is None else sentence.tokens[head].span, long_role(label, where))


def build_predicate(sentence: Sentence, index: int, roleset: str | None, arguments: Sequence[Argument]) -> Predicate:
    token = sentence.tokens[index]
    kind = "copula" if token.dep == "cop" else _KINDS.get(token.pos, "verb")
    if sentence.lang == "ja" and kind == "noun" and "サ変可能" in token.tag:
        kind = "verb"
    return Predicate(token.span, kind, roleset, arguments=tuple(arguments))


def with_predicates(sentence: Sentence, predicates: Sequence[Predicate]) -> Sentence:
    return replace(sentence, predicates=tuple(predicates))


@dataclass(frozen=True, slots=True)
class Proposition:
    """A predicate's PropBank layer in token indices: (role, head, first, last) for each argument."""

    index: int
    roleset: str
    arguments: tuple[tuple[str, int, int, int], ...]


def _head(sentence: Sentence, span: Span) -> int:
    head = sentence.head_index(span)
    return sentence.indices(span)[0] if head is None else head


def propositions(sentence: Sentence, *, unnamed: bool = False) -> list[Proposition]:
    """With ``unnamed``, a predicate that has roles but no roleset is kept, with an empty one."""
    found = {}
    for predicate in sentence.predicates:
        labelled = predicate.roleset or (unnamed and any(a.role for a in predicate.arguments))
        if labelled and sentence.indices(predicate.span):
            arguments = tuple(
                (a.role, _head(sentence, a.head), inside[0], inside[-1])
                for a in predicate.arguments
                if a.role and sentence.indices(a.head) and (inside := sentence.indices(a.span))
            )
            index = _head(sentence, predicate.span)
            found[index] = Proposition(index, predicate.roleset or "", arguments)
    return [found[index] for index in sorted(found)]


def flat_spans(proposition: Proposition, where: str) -> list[tuple[str, int, int]]:
    """The predicate and its arguments as spans that do not overlap, as brackets and BIO tags need."""
    spans = [("V", proposition.index, proposition.index)]
    for role, _, first, last in proposition.arguments:
        if any(first <= end and start <= last for _, start, end in spans):
            message = f"{where}: {role} of {proposition.roleset} overlaps another span, which this format cannot hold."
            warnings.warn(message, DataWarning, stacklevel=2)
        else:
            spans.append((role, first, last))
    return spans


def head_column(proposition: Proposition, length: int, where: str) -> list[str]:
    cells = ["_"] * length
    for role, head, _, _ in proposition.arguments:
        if cells[head] != "_":
            message = f"{where}: {role} of {proposition.roleset} shares its head, which this format cannot hold."
            warnings.warn(message, DataWarning, stacklevel=2)
        else:
            cells[head] = role
    return cells


def head_arguments(sentence: Sentence, cells: Sequence[str], index: int, where: str) -> list[Argument]:
    labelled = ((i, cell) for i, cell in enumerate(cells) if cell not in ("_", "") and (i, cell) != (index, "V"))
    return [build_argument(sentence, cell, where, head=i) for i, cell in labelled]


def cell(value: str) -> str:
    """A value that cannot break its row."""
    return " ".join(value.replace("\t", " ").splitlines()) or "_"
