"""EWT as training examples, on the parser's own trees."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from rolebridge.annotation import Sentence
from rolebridge.annotation.clauses import Analysis
from rolebridge.languages import english
from rolebridge.languages.ud import Tree
from rolebridge.srl.encoder.cached import CachedEncoder
from rolebridge.srl.networks.examples import NO_ROLE, Answer, Example
from rolebridge.srl.networks.parser import Parser
from rolebridge.srl.networks.senses import Counts, count_key


def _example(sentence: Sentence, key: bytes) -> Example:
    tree = Tree(sentence)
    clauses = [tree.clause(sentence.indices(predicate.span)[0]) for predicate in sentence.predicates]
    example = Example.of(Analysis(sentence, tuple(clauses)))
    example.key = key
    for predicate, clause in zip(sentence.predicates, clauses, strict=True):
        answer = Answer(predicate.roleset, [NO_ROLE] * len(clause.sites))
        sites = {site.head: k for k, site in enumerate(clause.sites)}
        for argument in predicate.arguments:
            inside = sentence.indices(argument.span)
            # Where the parser's tree hides the true head, the phrase's highest word stands in for it.
            k = sites.get(argument.head, sites.get(sentence.tokens[sentence.head_index(argument.span) or 0].span))
            if k is not None:
                answer.roles[k], answer.extents[k] = argument.role, (inside[0], inside[-1])
        example.answers.append(answer)
    return example


def english_examples(gold: Sequence[Sentence], parser: Parser, encoder: CachedEncoder) -> list[Example]:
    """The parser has seen these sentences, so its dropout stays on: it then errs as it will on new text."""
    examples = []
    parser.train()
    try:
        for at in range(0, len(gold), 1000):
            part = gold[at : at + 1000]
            keys = encoder.store([sentence.words for sentence in part])
            for sentence, key in zip(parser.parse(part, [encoder.read(key) for key in keys]), keys, strict=True):
                tokens = (
                    replace(t, lemma=english.lemma(w, t)) for t, w in zip(sentence.tokens, sentence.words, strict=True)
                )
                examples.append(_example(replace(sentence, tokens=tuple(tokens)), key))
    finally:
        parser.eval()
    return examples


def count_rolesets(examples: Iterable[Example], inventory: Iterable[str]) -> Counts:
    known = set(inventory)
    counts: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for example in examples:
        for clause, answer in zip(example.analysis.clauses, example.answers, strict=True):
            if answer.roleset in known and answer.counted:
                counts[example.lang][count_key(example.lang, clause)][answer.roleset] += 1
    return {lang: {lemma: dict(seen) for lemma, seen in sorted(table.items())} for lang, table in counts.items()}
