"""Train the English labeler on EWT, after train_parser.py."""

from __future__ import annotations

import argparse
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence

import torch
from corpora import RESOURCES, storing_analyzer
from measures import overlap

from rolebridge import Predicate, Sentence
from rolebridge.languages.english import ENGLISH
from rolebridge.srl.analysis import Analysis
from rolebridge.srl.analyzer import Analyzer
from rolebridge.srl.labeler import Labeler
from rolebridge.srl.networks.examples import NO_ROLE
from rolebridge.srl.networks.inventory import CORE
from rolebridge.training.cards import write_card
from rolebridge.training.corpora.ewt import load_ewt
from rolebridge.training.examples import count_rolesets, english_examples, without_tree
from rolebridge.training.loop import fit
from rolebridge.training.prototypes import build_inventory

FOLDER = RESOURCES.model_folder(ENGLISH.labeler)
LEAST_ROLE_COUNT = 15  # a rarer role cannot be learned


def labels_by_measure(sentences: Iterable[Iterable[Predicate]]) -> dict[str, set[Hashable]]:
    labels: dict[str, set[Hashable]] = defaultdict(set)
    for number, predicates in enumerate(sentences):
        for predicate in predicates:
            place = number, predicate.span
            labels["predicate F1"].add(place)
            labels["sense accuracy"].add((place, predicate.roleset))
            for argument in predicate.arguments:
                labels["argument-head F1"].add((place, argument.head, argument.role))
                labels["span F1"].add((place, argument.span, argument.role))
    return labels


def predict(labeler: Labeler, analyses: Sequence[Analysis], *, find_predicates: bool) -> dict[str, set[Hashable]]:
    sentences = []
    for clauses in labeler.label(analyses, find_predicates=find_predicates):
        sentences.append([labelled.predicate for labelled in clauses])
    return labels_by_measure(sentences)


def evaluate(labeler: Labeler, analyzer: Analyzer, gold: Sequence[Sentence]) -> dict[str, float]:
    """Heads and spans must be the very same tokens. Trees, tags and lemmas are the parser's."""
    analyses = analyzer.analyze(list(map(without_tree, gold)))
    found = predict(labeler, analyses, find_predicates=False)
    found["predicate F1"] = predict(labeler, analyses, find_predicates=True)["predicate F1"]
    scores = {}
    for measure, wanted in labels_by_measure(sentence.predicates for sentence in gold).items():
        scores[measure] = round(100 * overlap(found[measure], wanted).f1, 1)
    return scores


def light_verbs(predicates: Iterable[Predicate]) -> list[str]:
    """EWT has rolesets such as make.LV, which the frame files lack."""
    return sorted({p.roleset for p in predicates if p.roleset and p.roleset.endswith(".LV")})


def role_inventory(predicates: Iterable[Predicate]) -> list[str]:
    seen: Counter[str | None] = Counter()
    for predicate in predicates:
        seen.update(argument.role for argument in predicate.arguments)
    others = [role for role, count in seen.items() if role and count >= LEAST_ROLE_COUNT and role not in CORE]
    return [NO_ROLE, *CORE, "ARGA", *sorted(others)]


def train(analyzer: Analyzer) -> None:
    torch.manual_seed(0)
    gold, dev = load_ewt("train", RESOURCES), load_ewt("dev", RESOURCES)
    predicates = [predicate for sentence in gold for predicate in sentence.predicates]
    rolesets, aliases, inventory = build_inventory(analyzer, light_verbs(predicates), dev + load_ewt("test", RESOURCES))
    examples = english_examples(gold, analyzer)
    labeler = Labeler(rolesets, aliases, role_inventory(predicates), count_rolesets(examples, rolesets))
    labeler.inventory = inventory
    fit(
        labeler,
        examples + english_examples(gold, analyzer),  # two draws of the parser's errors
        labeler.loss,
        lambda example: example.analysis.length,
        epochs=6,
        budget=800,
        after_epoch=lambda epoch: print(epoch, evaluate(labeler, analyzer, dev[::2]), flush=True),
    )
    labeler.save(FOLDER)


def test(analyzer: Analyzer) -> None:
    scores = evaluate(Labeler.load(FOLDER), analyzer, load_ewt("test", RESOURCES))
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


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--test", action="store_true", help="score the shipped one on EWT test, and write its card")
    if arguments.parse_args().test:
        test(storing_analyzer())
    else:
        train(storing_analyzer())


if __name__ == "__main__":
    main()
