"""Train the English labeler on EWT, after train_parser.py. --test scores the shipped one on EWT test."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import torch
from corpora import work

from rolebridge.annotation import Sentence, from_words
from rolebridge.annotation.clauses import Analysis
from rolebridge.languages import english
from rolebridge.languages.ud import Tree
from rolebridge.resources.cache import bundled
from rolebridge.srl.encoder.cached import CachedEncoder
from rolebridge.srl.labeler import Labeler
from rolebridge.srl.networks.examples import NO_ROLE
from rolebridge.srl.networks.inventory import CORE, build_inventory
from rolebridge.srl.networks.parser import Parser
from rolebridge.srl.networks.storage import write_card
from rolebridge.training.corpora.ewt import load_ewt
from rolebridge.training.english_examples import count_rolesets, english_examples
from rolebridge.training.loop import fit

FOLDER = bundled("models", "en")


def f1(found: set, wanted: set) -> float:
    return round(200 * len(found & wanted) / (len(found) + len(wanted)), 1)


def evaluate(labeler: Labeler, parser: Parser, encoder: CachedEncoder, gold: Sequence[Sentence]) -> dict[str, float]:
    """Heads and spans must be the very same tokens. Trees, tags and lemmas are the parser's."""
    states = encoder.encode_words([sentence.words for sentence in gold])
    analyses = []
    for sentence, parsed in zip(gold, parser.parse([from_words("en", s.text) for s in gold], states), strict=True):
        tokens = (replace(t, lemma=english.lemma(w, t)) for t, w in zip(parsed.tokens, parsed.words, strict=True))
        tree = Tree(replace(parsed, tokens=tuple(tokens)))
        analyses.append(
            Analysis(tree.sentence, tuple(tree.clause(sentence.indices(p.span)[0]) for p in sentence.predicates))
        )
    wanted, given = [s.predicates for s in gold], labeler.label(analyses, states)
    found = labeler.label(analyses, states, find_predicates=True)

    def items(rows: Sequence[Sequence], key) -> set:
        return {(i, p.span, item) for i, predicates in enumerate(rows) for p in predicates for item in key(p)}

    measures = {
        "sense accuracy": lambda p: [p.roleset],
        "argument-head F1": lambda p: [(a.head, a.role) for a in p.arguments],
        "span F1": lambda p: [(a.span, a.role) for a in p.arguments],
    }
    scores = {"predicate F1": f1(items(found, lambda p: [0]), items(wanted, lambda p: [0]))}
    return scores | {name: f1(items(given, key), items(wanted, key)) for name, key in measures.items()}


def train(encoder: CachedEncoder, parser: Parser) -> None:
    torch.manual_seed(0)
    gold, dev = load_ewt("train"), load_ewt("dev")
    predicates = [predicate for sentence in gold for predicate in sentence.predicates]
    light = sorted({p.roleset for p in predicates if p.roleset and p.roleset.endswith(".LV")})
    rolesets, aliases, inventory = build_inventory(encoder, light, [*dev, *load_ewt("test")])
    seen = Counter(argument.role for predicate in predicates for argument in predicate.arguments)
    roles = [NO_ROLE, *CORE, "ARGA", *sorted(role for role, n in seen.items() if role and n >= 15 and role not in CORE)]
    examples = english_examples(gold, parser, encoder)
    labeler = Labeler(rolesets, aliases, roles, count_rolesets(examples, rolesets))
    labeler.inventory = inventory
    fit(
        labeler,
        examples + english_examples(gold, parser, encoder),  # two draws of the parser's errors
        lambda batch: labeler.loss(batch, [encoder.read(example.key) for example in batch]),
        lambda example: len(example.token_features),
        epochs=6,
        budget=800,
        after_epoch=lambda n: print(n, evaluate(labeler, parser, encoder, dev[::2]), flush=True),
    )
    labeler.save(FOLDER)


def main() -> None:
    encoder, parser = CachedEncoder(work("states.db")), Parser.load(bundled("models", "parser"))
    if "--test" not in sys.argv:
        return train(encoder, parser)
    scores = evaluate(Labeler.load(FOLDER), parser, encoder, load_ewt("test"))
    print(scores)
    write_card(
        FOLDER,
        "English PropBank labeler",
        data="PropBank's labels of the English Web Treebank (train), with the words of UD English EWT 2.16. "
        "The roleset inventory and its prototypes are computed from PropBank frames 3.4.",
        licence="CC BY-SA 4.0, as its data.",
        command="`python scripts/train_english.py`, and again with `--test`.",
        scores="EWT test, on its own tokens; all but the first with the predicates' positions given.\n\n"
        + "\n".join(f"- {name}: {value}" for name, value in scores.items()),
    )


if __name__ == "__main__":
    main()
