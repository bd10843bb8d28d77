"""What the rest of the package asks of a language. The methods here serve any language written with spaces."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, ClassVar

from rolebridge.annotation import Sentence, Span, Token
from rolebridge.annotation.clauses import Clause, Site
from rolebridge.languages.general import dictionary_form, split
from rolebridge.languages.normalize import normalize, plain
from rolebridge.languages.ud import Tree, base

if TYPE_CHECKING:
    import numpy as np

_OWN_RELATIONS = ("nsubj", "obj", "iobj", "obl", "advmod")


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    splitter: Callable[[str], Iterable[Span]] | None = None
    lemmatizer: Callable[[str, Token], str] | None = None
    refiner: Callable[[Tree, Clause], Clause | None] | None = None
    repairer: Callable[[Sentence], Sentence] | None = None
    right_to_left: bool = False

    is_source: ClassVar[bool] = False  # PropBank's own language, from which labels are projected
    has_thesaurus: ClassVar[bool] = False  # PT describes its predicates
    has_cases: ClassVar[bool] = False  # its parser gives each site a case, which says more than a UD relation
    negates_by_ending: ClassVar[bool] = False  # "not" is an ending of the verb, which aligns poorly
    verbalizers: ClassVar[tuple[str, ...]] = ()  # the lemmas that make a verb of the noun before them
    parser: ClassVar[str] = "parser"  # the names of its shipped models
    labeler: ClassVar[str] = "multilingual"

    # Tokens and lemmas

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

    def model_tokens(self, given: Sentence) -> tuple[Token, ...]:
        """The tokens that the models see of a sentence, which may have come with the user's own."""
        return given.tokens or self.tokenize(given.text)

    def as_given(self, labelled: Sentence, given: Sentence) -> Sentence:
        """A result on the tokens, and the tree, that the user gave."""
        if given.parsed:
            return replace(labelled, tokens=given.tokens)
        return labelled

    def lemma(self, word: str, token: Token) -> str:
        if self.lemmatizer:
            return self.lemmatizer(word, token)
        return dictionary_form(word.lower() if token.pos in ("VERB", "AUX") else word, self.code)

    def with_lemmas(self, sentence: Sentence) -> Sentence:
        """A tagged sentence with a lemma on each token that lacks one."""
        tokens = []
        for token, word in zip(sentence.tokens, sentence.words, strict=True):
            tokens.append(replace(token, lemma=token.lemma or self.lemma(plain(word), token)))
        return replace(sentence, tokens=tuple(tokens))

    def morphology(self, token: Token) -> str:
        """What the labeler is told of a token besides its UD tag and relation."""
        return ""

    # Predicates and the phrases that can be their arguments

    def repair(self, sentence: Sentence) -> Sentence:
        """The shared parser's tree, with the mistakes put right that it makes in this language."""
        return self.repairer(sentence) if self.repairer else sentence

    def find_clauses(self, sentence: Sentence, at: Sequence[int] | None = None) -> tuple[Clause, ...]:
        """The clauses of a parsed sentence's predicates, or of exactly the tokens ``at``."""
        tree, found = Tree(sentence), []
        for index in tree.predicates() if at is None else at:
            clause = tree.clause(index)
            refined = self.refiner(tree, clause) if self.refiner else clause
            if refined or at is not None:
                found.append(refined or clause)
        return tuple(found)

    def is_at(self, clause: Clause, index: int, span: Span) -> bool:
        """Whether a clause is that of a predicate that the user marked, given its head token and its span."""
        return clause.index == index

    def is_own_phrase(self, sentence: Sentence, site: Site) -> bool:
        """Whether a verb's dependent is its argument whatever the English does, as noun phrases and adverbs are."""
        token = sentence.tokens[site.index]
        # A pronoun may be a reflexive or a relative one, which projection leaves unlabelled on purpose.
        return base(token) in _OWN_RELATIONS and token.pos != "PRON"

    # Hints for alignment

    def sound_alike(self, english: Sequence[str], words: Sequence[str]) -> np.ndarray | None:
        """``[English word, word]``: 1 where English spells a word as it sounds. None if nothing is known."""
        return None

    def correct_links(self, linked: np.ndarray, english: Sequence[str], words: Sequence[str]) -> None:
        """Change the flags ``[English word, word]`` where the language's grammar knows better."""
