"""What serves any language written with spaces: spaCy's tokeniser and simplemma's lemmas."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any

from rolebridge.annotation import Sentence, Span, Token
from rolebridge.annotation.clauses import Clause
from rolebridge.languages.normalize import normalize
from rolebridge.languages.ud import Tree

_LOCK = threading.Lock()
_NEEDS_MORE = ("vi", "ko", "th")  # spaCy's tokenisers for these need further packages


@cache
def _pipeline(lang: str) -> Any:
    import spacy

    try:
        return spacy.blank("xx" if lang in _NEEDS_MORE else lang)
    except ImportError:  # spaCy has no rules for this language
        return spacy.blank("xx")


def split(text: str, lang: str) -> list[Span]:
    with _LOCK, _pipeline(lang).memory_zone():  # or the vocabulary grows with the corpus
        return [(t.idx, t.idx + len(t)) for t in _pipeline(lang).tokenizer(text) if not t.is_space]


@lru_cache(maxsize=1 << 15)
def dictionary_form(word: str, lang: str) -> str:
    import simplemma

    try:
        return simplemma.lemmatize(word, lang=lang, low_memory=True) if word else word
    except ValueError:  # simplemma has no dictionary for this language
        return word.lower()


@lru_cache(maxsize=1 << 15)
def is_word(word: str, lang: str) -> bool:
    import simplemma

    return bool(word) and simplemma.is_known(word, lang=lang, low_memory=True)


def participles_as_verbs(sentence: Sentence, is_verb: Callable[[str], bool]) -> Sentence:
    """PropBank treats "the proposed law" as a use of the verb, where UD often tags an adjective."""
    tokens = (
        replace(token, pos="VERB", dep="acl" if token.dep == "amod" else token.dep)
        if token.pos == "ADJ" and is_verb(word.lower())
        else token
        for token, word in zip(sentence.tokens, sentence.words, strict=True)
    )
    return replace(sentence, tokens=tuple(tokens))


@dataclass(frozen=True, slots=True)
class Language:
    """One language. Each hook that is left out falls back on the general method."""

    code: str
    name: str
    splitter: Callable[[str], Iterable[Span]] | None = None
    lemmatizer: Callable[[str, Token], str] | None = None
    # Completes a predicate (its particle, its noun), or returns None for a word that is only an auxiliary.
    refiner: Callable[[Tree, Clause], Clause | None] | None = None
    repairer: Callable[[Sentence], Sentence] | None = None  # corrects the shared parser's tree
    right_to_left: bool = False

    def tokenize(self, text: str) -> tuple[Token, ...]:
        normal = normalize(text)
        spans = self.splitter(normal.text) if self.splitter else split(normal.text, self.code)
        tokens: list[Token] = []
        for start, end in (normal.original(*span) for span in spans):
            # A cut between a letter and its accent leaves both halves on the same character.
            if tokens and start < tokens[-1].span[1]:
                start = tokens.pop().span[0]
            tokens.append(Token((start, end)))
        return tuple(tokens)

    def lemma(self, word: str, token: Token) -> str:
        if self.lemmatizer:
            return self.lemmatizer(word, token)
        return dictionary_form(word.lower() if token.pos in ("VERB", "AUX") else word, self.code)

    def clauses(self, tree: Tree, given: Iterable[int] | None = None) -> tuple[Clause, ...]:
        """The clauses of the tree's predicates, or of exactly the given tokens."""
        found = []
        for index in tree.predicates() if given is None else given:
            clause = tree.clause(index)
            refined = self.refiner(tree, clause) if self.refiner else clause
            if refined or given is not None:
                found.append(refined or clause)
        return tuple(found)
