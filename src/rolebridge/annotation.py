"""The frozen types that every part of the package exchanges.

Spans are ``[start, end)`` in code points of ``Sentence.text``. Token indices are 0-based.
"""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import dataclass, replace
from typing import Literal

Span = tuple[int, int]
Link = tuple[int, int]
Kind = Literal["verb", "adjective", "noun", "copula"]
Origin = Literal["projected", "predicted", "given", "edited"]
Status = Literal["ok", "skipped"]


def overlaps(a: Span, b: Span) -> bool:
    return a[0] < b[1] and b[0] < a[1]


def contains(outer: Span, inner: Span) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


@dataclass(frozen=True, slots=True)
class Token:
    """A word with its UD v2 analysis. An empty ``dep`` means that it has not been parsed."""

    span: Span
    lemma: str = ""
    pos: str = ""
    head: int | None = None
    dep: str = ""
    tag: str = ""  # the language's own tag: UniDic's for Japanese
    feats: str = ""  # as in CoNLL-U: "Mood=Ind|Tense=Past"
    reading: str = ""  # Japanese: the lexeme in katakana
    lexeme: str = ""  # Japanese: UniDic's standard spelling, where it differs from the lemma
    form: str = ""  # the word, where the text does not spell it (de and el in Spanish "del")
    deps: str = ""  # CoNLL-U's DEPS and MISC, kept for the round trip
    misc: str = ""


@dataclass(frozen=True, slots=True)
class LongUnit:
    """A Japanese long-unit word. ``head`` indexes ``Sentence.long_units``."""

    span: Span
    lemma: str
    pos: str
    head: int | None
    dep: str


@dataclass(frozen=True, slots=True)
class Argument:
    span: Span
    head: Span
    role: str | None = None  # English PropBank: ARG0, ARGM-TMP, R-ARG1
    pt_arg: str | None = None  # PT's numbered role: Arg0, ArgM-TMP
    pt_role: str | None = None  # PT's named role: 動作主
    case: str | None = None  # Japanese surface case, recovered where hidden: ga, o, ni
    confidence: float = 1.0
    origin: Origin = "given"


@dataclass(frozen=True, slots=True)
class Predicate:
    span: Span
    kind: Kind = "verb"
    roleset: str | None = None
    pt_frame: int | None = None
    confidence: float = 1.0
    origin: Origin = "given"
    arguments: tuple[Argument, ...] = ()
    lemma: str = ""  # the dictionary form of the whole predicate: 決定する, aufstehen
    voice: str = ""  # empty when active; else passive, causative, potential... joined by "+"
    pt_example: str | None = None  # the nearest PT example: the evidence for ``pt_frame``

    @property
    def labels(self) -> list[Predicate | Argument]:
        """Itself and its arguments."""
        return [self, *self.arguments]


@dataclass(frozen=True, slots=True)
class Sentence:
    lang: str
    text: str
    tokens: tuple[Token, ...] = ()
    predicates: tuple[Predicate, ...] = ()
    long_units: tuple[LongUnit, ...] = ()
    # CoNLL-U lines that are not words (comments, ranges, empty nodes), each with the index of
    # the token that it stands before.
    conllu_lines: tuple[tuple[int, str], ...] = ()

    def __getitem__(self, span: Span) -> str:
        return self.text[span[0] : span[1]]

    @property
    def words(self) -> list[str]:
        return [token.form or self[token.span] for token in self.tokens]

    @property
    def labels(self) -> list[Predicate | Argument]:
        return [label for predicate in self.predicates for label in predicate.labels]

    @property
    def parsed(self) -> bool:
        return bool(self.tokens) and all(token.dep for token in self.tokens)

    def indices(self, span: Span) -> list[int]:
        """The tokens that overlap a span."""
        start, end = span
        return [i for i, t in enumerate(self.tokens) if t.span[0] < end and start < t.span[1]]

    def head_index(self, span: Span) -> int | None:
        """The token of a span whose own head lies outside it; the first, if there are several."""
        inside = self.indices(span)
        return next((i for i in inside if self.tokens[i].head not in inside), None)

    def cover(self, first: int, last: int) -> Span:
        """The span from one token through another."""
        return self.tokens[first].span[0], self.tokens[last].span[1]


@dataclass(frozen=True, slots=True)
class Dropped:
    """An English label that was not carried over. ``role`` is None for a whole predicate."""

    filter: str
    reason: str
    roleset: str | None
    predicate: Span  # the English predicate
    role: str | None = None
    span: Span | None = None  # the English argument
    target: Span | None = None  # where it would have landed


@dataclass(frozen=True, slots=True)
class Pair:
    """The input to projection. Either side may bring its own tokens, tree or labels."""

    id: str
    source: Sentence
    target: Sentence
    alignment: tuple[Link, ...] | None = None
    problem: str | None = None  # why the reader could not make a pair of this line
    labelled: bool = False  # the source's labels are the user's own, even if there are none


@dataclass(frozen=True, slots=True)
class Record:
    """One line of output: a projected pair, or a labelled sentence with no ``source``."""

    id: str
    target: Sentence
    source: Sentence | None = None
    alignment: tuple[Link, ...] = ()  # (source token, target token)
    dropped: tuple[Dropped, ...] = ()
    status: Status = "ok"
    reason: str | None = None

    def _repr_html_(self) -> str:
        from rolebridge.formats.html import record_html

        return record_html(self)


def from_words(lang: str, text: str) -> Sentence:
    """A sentence whose tokens are the text's own space-separated words."""
    tokens, start = [], 0
    for word in text.split():
        start = text.index(word, start)
        tokens.append(Token((start, start + len(word))))
        start += len(word)
    return Sentence(lang, text, tuple(tokens))


def on_text(sentence: Sentence, text: str) -> Sentence | None:
    """The sentence on a text that differs from its own in white space only; None for any other text."""
    if sentence.text == text:
        return sentence
    if "".join(sentence.text.split()) != "".join(text.split()):
        return None
    old, new = ([i for i, char in enumerate(t) if not char.isspace()] for t in (sentence.text, text))

    def move(span: Span) -> Span:
        first, end = bisect_left(old, span[0]), bisect_left(old, span[1])
        return (new[first], new[end - 1] + 1) if first < end else span

    predicates = (
        replace(
            p, span=move(p.span), arguments=tuple(replace(a, span=move(a.span), head=move(a.head)) for a in p.arguments)
        )
        for p in sentence.predicates
    )
    tokens = tuple(replace(token, span=move(token.span)) for token in sentence.tokens)
    return replace(sentence, text=text, tokens=tokens, predicates=tuple(predicates), long_units=())
