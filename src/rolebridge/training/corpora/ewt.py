"""English PropBank on the English Web Treebank: spans from PropBank, words and trees from UD."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from rolebridge.annotation import Argument, Predicate, Sentence, Token, from_words
from rolebridge.formats.labels.brackets import read_column
from rolebridge.languages.ud import predicate_kind
from rolebridge.resources.downloads import EWT_ROLES, EWT_TREES, members


def _blocks(data: bytes) -> list[list[str]]:
    return [block.split("\n") for block in data.decode().strip().split("\n\n")]


def _sentence(tree: list[str], skeleton: list[str]) -> Sentence | None:
    words = [row for row in (line.split("\t") for line in tree) if row[0].isdigit()]
    rows = [line.split() for line in skeleton]
    bare = from_words("en", " ".join("".join(word[1].split()) for word in words))
    if len(rows) != len(bare.tokens):
        return None
    tokens = tuple(
        Token(t.span, w[2], w[3], int(w[6]) - 1 if w[6] != "0" else None, w[7], feats=w[5].strip("_"))
        for t, w in zip(bare.tokens, words, strict=True)
    )
    sentence = replace(bare, tokens=tokens)
    predicates = []
    for column, index in enumerate((i for i, row in enumerate(rows) if row[7] != "-"), 8):
        arguments = []
        for role, first, last in read_column([row[column] for row in rows]):
            span = sentence.cover(first, last)
            if role not in ("V", "C-V"):
                arguments.append(Argument(span, tokens[_head(sentence, first, last)].span, role))
        kind = predicate_kind(tokens[index])
        predicates.append(Predicate(tokens[index].span, kind, rows[index][7], arguments=tuple(arguments)))
    return replace(sentence, predicates=tuple(predicates))


def _head(sentence: Sentence, first: int, last: int) -> int:
    """The token that hangs outside the span; of several, the first that is no function word."""
    inside = range(first, last + 1)
    roots = [i for i in inside if sentence.tokens[i].head not in inside]
    return min(roots, key=lambda i: sentence.tokens[i].dep in ("punct", "case", "mark", "det", "cc", "aux"))


def _read(split: str) -> Iterator[Sentence]:
    roles, trees = members(EWT_ROLES), members(EWT_TREES)
    skeletons = {name.rpartition("/")[2].removesuffix(".gold_skel"): data for name, data in roles.items()}
    documents = {name.rpartition("/")[2].removesuffix(".conllu"): data for name, data in trees.items()}
    for line in roles[f"docs/evaluation/ewt.{split}.txt"].decode().split():
        name = line.rpartition("/")[2].removesuffix(".conllu")
        if name in skeletons and name in documents:
            pairs = zip(_blocks(documents[name]), _blocks(skeletons[name]), strict=False)
            yield from filter(None, (_sentence(*pair) for pair in pairs))


@cache
def load_ewt(split: str) -> tuple[Sentence, ...]:
    """``train``, ``dev`` or ``test``, without the few sentences that the two sources tokenise differently."""
    return tuple(_read(split))
