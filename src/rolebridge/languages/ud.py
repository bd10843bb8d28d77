"""Predicates and landing sites in a Universal Dependencies tree, for every language but Japanese."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from rolebridge.annotation import Kind, Sentence, Token, ancestors
from rolebridge.annotation.clauses import Clause, Site, Tie

_NEVER_ARGUMENTS = ("punct", "case", "fixed", "flat", "goeswith", "cop", "det")
_NOT_DIRECT = ("mark", "cc", "conj", "compound", "parataxis", "clf")
_CLAUSE_LEVEL = ("nsubj", "csubj", "cop", "aux", "mark", "cc", "advcl", "parataxis", "expl", "discourse", "vocative")
_NOMINAL = ("nsubj", "csubj", "obj", "iobj")


def base(token: Token) -> str:
    return token.dep.partition(":")[0].lower()


def predicate_kind(token: Token) -> Kind:
    if token.dep == "cop":
        return "copula"
    return "adjective" if token.pos in ("ADJ", "ADV") else "noun" if token.pos in ("NOUN", "PROPN") else "verb"


class Tree:
    def __init__(self, sentence: Sentence) -> None:
        self.sentence, self.tokens = sentence, sentence.tokens
        self.words = [word.lower() for word in sentence.words]
        self.children: list[list[int]] = [[] for _ in self.tokens]
        self.bounds = [(i, i) for i in range(len(self.tokens))]
        for i, token in enumerate(self.tokens):
            if token.head is not None and token.head != i:
                self.children[token.head].append(i)
            for above in ancestors(self.tokens, i) if token.dep != "punct" else ():
                self.bounds[above] = min(self.bounds[above][0], i), max(self.bounds[above][1], i)

    def having(self, index: int, *relations: str) -> list[int]:
        return [c for c in self.children[index] if self.tokens[c].dep in relations or base(self.tokens[c]) in relations]

    def extent(self, index: int, predicate: int) -> tuple[int, int]:
        """The first and last token of a phrase, without the branch that holds the predicate."""
        first, last = self.bounds[index]
        if first <= predicate <= last:
            chain, copular = ancestors(self.tokens, predicate), self.tokens[predicate].dep == "cop"
            outer = self.having(index, *_CLAUSE_LEVEL) if copular or self.having(index, "cop") else []
            outer += [
                c for c in self.children[index] if c in chain or self.bounds[c][0] <= predicate <= self.bounds[c][1]
            ]
            outer += (
                self.having(index, "case")
                if not copular
                else [c for c in self.having(index, "conj") if self.tokens[c].pos == "VERB"]
            )
            first = max([first, *(self.bounds[c][1] + 1 for c in outer if c < index)])
            last = min([last, *(self.bounds[c][0] - 1 for c in outer if c > index)])
            first, last = min(first, index), max(last, index)
        while first < index and self.tokens[first].dep == "punct":
            first += 1
        while last > index and self.tokens[last].dep == "punct":
            last -= 1
        return first, last

    def voice(self, index: int) -> str:
        passive = "Voice=Pass" in self.tokens[index].feats or self.having(index, "aux:pass", "nsubj:pass")
        return "passive" if passive else ""

    def _tie(self, index: int, anchor: int, up: Sequence[int]) -> Tie:
        token = self.tokens[index]
        if index == anchor:
            return "complement"
        if token.head == anchor:
            return "distant" if base(token) in _NOT_DIRECT else "direct"
        if index == self.tokens[anchor].head and base(self.tokens[anchor]) in ("acl", "amod"):
            return "relative"
        return "shared" if token.head in up and index not in up and base(token) in _NOMINAL else "distant"

    def sites(self, predicate: int) -> list[Site]:
        """Every word that is a few steps up the tree and at most two down."""
        up = ancestors(self.tokens, predicate)[:6]
        anchor = up[1] if self.tokens[predicate].dep == "cop" and len(up) > 1 else predicate
        paths: dict[int, str] = {}
        for height, above in enumerate(up):
            path = "".join(f"{base(self.tokens[k])}^" for k in up[:height])
            paths.setdefault(above, path)
            for child in (c for c in self.children[above] if c not in up):
                paths[child] = f"{path}{self.tokens[child].dep}"
                for grandchild in self.children[child] if height < 2 else ():
                    paths.setdefault(grandchild, f"{path}{base(self.tokens[child])}v{base(self.tokens[grandchild])}")
        sites = []
        for index in sorted(paths):
            token = self.tokens[index]
            if index != predicate and (
                base(token) not in _NEVER_ARGUMENTS or (token.head == predicate and token.dep == "det")
            ):
                marker = " ".join(self.words[c] for c in self.having(index, "case", "mark")[:2])
                span = self.sentence.cover(*self.extent(index, predicate))
                sites.append(Site(index, span, token.span, self._tie(index, anchor, up), marker, path=paths[index]))
        return sites

    def clause(self, index: int) -> Clause:
        token = self.tokens[index]
        lemma = (token.lemma or self.words[index]).lower()
        return Clause(index, token.span, predicate_kind(token), lemma, self.voice(index), tuple(self.sites(index)))

    def predicates(self) -> Iterable[int]:
        """Verbs, copulas, and adjectives that have a subject."""
        for i, token in enumerate(self.tokens):
            verb = token.pos in ("VERB", "AUX") and base(token) not in ("aux", "fixed", "case", "mark")
            if verb or (token.pos == "ADJ" and self.having(i, "nsubj", "cop")):
                yield i
