"""Every figure of the languages table but speed, which benchmark.py measures."""

from __future__ import annotations

import argparse
import warnings
from collections.abc import Hashable, Iterable, Sequence
from pathlib import Path

import reference
from corpora import EVALUATION, RESOURCES, flores, storing_analyzer
from measures import overlap

from rolebridge import Annotator, LabelSettings, Sentence, read_records
from rolebridge.errors import DataWarning
from rolebridge.languages.detection import detect
from rolebridge.languages.english import ENGLISH
from rolebridge.languages.registry import LANGUAGES
from rolebridge.srl.analyzer import Analyzer
from rolebridge.training.bootstrap import english_labeler
from rolebridge.training.examples import without_tree

UP1_LANGUAGES = ("de", "fr", "es", "zh")
HUMAN_LABELLED = {"vi": "vi_tatoeba-gold.conllup", "pl": "pl_trontonotes-gold.conllup"}  # in UP 2.0
DEV_SENTENCES = 400
WIDE_MEASURES = ("predicate", "roleset", "argument_head", "noun_argument")


def labelled_sentences(path: Path, lang: str) -> list[Sentence]:
    with warnings.catch_warnings(action="ignore", category=DataWarning):
        return [record.target for record in read_records(path, lang=lang) if record.target.predicates]


def up1(lang: str, split: str) -> list[Sentence]:
    return labelled_sentences(EVALUATION / "up1" / f"{lang}-up-{split}.conllu.gz", lang)


def argument_heads(sentences: Iterable[Sentence]) -> set[Hashable]:
    found: set[Hashable] = set()
    for number, sentence in enumerate(sentences):
        for predicate in sentence.predicates:
            for argument in predicate.arguments:
                found.add((number, sentence.indices(predicate.span)[-1], argument.head, argument.role))
    return found


def score_given_predicates(gold: Sequence[Sentence], lang: str, analyzer: Analyzer) -> None:
    annotator = Annotator(LabelSettings(lang=lang, predicates_given=True), analyzer=analyzer)
    wanted = argument_heads(gold)
    for name, model in (("shipped", None), ("English only", english_labeler(RESOURCES))):
        annotator.model = model
        for trees, inputs in (("their", gold), ("our", list(map(without_tree, gold)))):
            result = overlap(argument_heads(record.target for record in annotator.label(inputs)), wanted)
            figures = f"recall {result.recall:.3f}, {result.found / result.wanted:.2f} times as many"
            print(f"{lang}, {name}, {trees} trees: {figures}, F1 {result.f1:.3f}", flush=True)


def verb_rolesets(sentence: Sentence, *, auxiliaries: bool) -> list[str | None]:
    """No other language has to translate an English auxiliary by a word of its own."""
    rolesets = []
    for predicate in sentence.predicates:
        is_auxiliary = sentence.tokens[sentence.indices(predicate.span)[0]].dep.startswith("aux")
        if predicate.kind == "verb" and (auxiliaries or not is_auxiliary):
            rolesets.append(predicate.roleset)
    return rolesets


def recurring(english: Sequence[Sentence], translations: Sequence[Sentence], *, auxiliaries: bool) -> list[bool]:
    """For each English verb, whether the translation has its roleset too."""
    marks = []
    for source, target in zip(english, translations, strict=True):
        found = {predicate.roleset for predicate in target.predicates if predicate.roleset}
        for roleset in verb_rolesets(source, auxiliaries=auxiliaries):
            marks.append(roleset in found)
    return marks


def print_flores(lang: str, english: Sequence[Sentence], translations: Sequence[Sentence]) -> None:
    verbs = recurring(english, translations, auxiliaries=False)
    all_verbs = recurring(english, translations, auxiliaries=True)
    found = detected = 0
    for sentence in translations:
        found += sum(bool(predicate.roleset) for predicate in sentence.predicates)
        detected += detect(sentence.text) == lang
    in_english = sum(len(sentence.predicates) for sentence in english)
    print(
        f"FLORES {lang}: share {sum(verbs) / len(verbs):.3f} ({sum(all_verbs) / len(all_verbs):.3f} with auxiliaries); "
        f"predicates {found / len(verbs):.2f} times the English verbs, "
        f"{found / in_english:.2f} times all English predicates; detection {detected / len(translations):.3f}"
    )


def score_flores(analyzer: Analyzer) -> None:
    labelled = {}
    for lang in LANGUAGES:
        records = Annotator(LabelSettings(lang=lang), analyzer=analyzer).label(flores(lang))
        labelled[lang] = [record.target for record in records]
    for lang, sentences in labelled.items():
        print_flores(lang, labelled[ENGLISH.code], sentences)


def score_wide_sets(analyzer: Analyzer) -> None:
    print(f"| F1 | {' | '.join(WIDE_MEASURES)} |")
    for each in (*reference.SEVEN, reference.UNTRAINED):
        annotator = Annotator(LabelSettings(lang=each.lang), analyzer=analyzer)
        measures = each.report(annotator.label(sentence.text for sentence in each.sentences), resamples=0).measures
        print(f"| {each.lang} | {' | '.join(f'{measures[name].f1:.3f}' for name in WIDE_MEASURES)} |", flush=True)


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--dev", action="store_true", help="score only a part of UP 1.0's development files")
    is_dev, analyzer = arguments.parse_args().dev, storing_analyzer()
    if is_dev:
        for lang in UP1_LANGUAGES:
            score_given_predicates(up1(lang, "dev")[:DEV_SENTENCES], lang, analyzer)
        return
    score_wide_sets(analyzer)
    for lang in UP1_LANGUAGES:
        score_given_predicates(up1(lang, "test"), lang, analyzer)
    for lang, name in HUMAN_LABELLED.items():
        score_given_predicates(labelled_sentences(EVALUATION / "up2" / name, lang), lang, analyzer)
    score_flores(analyzer)


if __name__ == "__main__":
    main()
