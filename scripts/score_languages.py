"""Every figure of the languages table but speed, which benchmark.py measures."""

from __future__ import annotations

import gzip
import sys
import warnings
from collections.abc import Sequence
from dataclasses import replace

from corpora import EVALUATION, work

import rolebridge
from rolebridge import LabelSettings, Sentence, Token
from rolebridge.languages.detection import detect
from rolebridge.languages.registry import LANGUAGES
from rolebridge.resources.cache import bundled
from rolebridge.srl.encoder.cached import CachedEncoder
from rolebridge.srl.labeler import Labeler


def flores(lang: str) -> list[str]:
    return (
        gzip.decompress((EVALUATION / "flores" / f"devtest.{lang}.gz").read_bytes()).decode().rstrip("\n").split("\n")
    )


def given_predicates(
    gold: Sequence[Sentence], annotator: rolebridge.Annotator, own_trees: bool
) -> tuple[int, int, int]:
    """Right, found and wanted (predicate, head token, role)."""
    inputs = (
        gold if own_trees else [replace(s, tokens=tuple(Token(t.span, form=t.form) for t in s.tokens)) for s in gold]
    )
    sides = (gold, [record.target for record in annotator.label(inputs)])
    wanted, found = (
        {
            (n, s.indices(p.span)[-1], a.head, a.role)
            for n, s in enumerate(side)
            for p in s.predicates
            for a in p.arguments
        }
        for side in sides
    )
    return len(wanted & found), len(found), len(wanted)


def main(split: str) -> None:
    warnings.simplefilter("ignore")
    encoder, english_only = CachedEncoder(work("states.db")), Labeler.load(bundled("models", "en"))
    files = {lang: EVALUATION / "up1" / f"{lang}-up-{split}.conllu.gz" for lang in ("de", "fr", "es", "zh")}
    if split == "test":
        files |= {
            "vi": EVALUATION / "up2" / "vi_tatoeba-gold.conllup",
            "pl": EVALUATION / "up2" / "pl_trontonotes-gold.conllup",
        }
    for lang, path in files.items():
        gold = [r.target for r in rolebridge.read_records(path, lang=lang) if r.target.predicates][
            : 400 if split == "dev" else None
        ]
        annotator = rolebridge.Annotator(LabelSettings(lang=lang, predicates_given=True), encoder=encoder)
        for name, model in (("shipped", None), ("English only", english_only)):
            annotator.model = model
            for own_trees in (True, False):
                right, found, wanted = given_predicates(gold, annotator, own_trees)
                figures = (
                    f"recall {right / wanted:.3f}, {found / wanted:.2f} times as many, "
                    f"F1 {2 * right / (found + wanted):.3f}"
                )
                print(f"{lang}, {name}, {'their' if own_trees else 'our'} trees: {figures}", flush=True)
    if split == "dev":
        return
    labelled = {
        lang: [r.target for r in rolebridge.Annotator(LabelSettings(lang=lang), encoder=encoder).label(flores(lang))]
        for lang in LANGUAGES
    }
    # Verbs, without the auxiliaries, which no other language has to translate by a word of their own.
    verbs = [
        [
            p.roleset
            for p in s.predicates
            if p.kind == "verb" and not s.tokens[s.indices(p.span)[0]].dep.startswith("aux")
        ]
        for s in labelled["en"]
    ]
    every = [[p.roleset for p in s.predicates if p.kind == "verb"] for s in labelled["en"]]
    for lang, sentences in labelled.items():
        found = [[p.roleset for p in sentence.predicates if p.roleset] for sentence in sentences]
        shares = [
            sum(r in theirs for ours, theirs in zip(side, found, strict=True) for r in ours) / sum(map(len, side))
            for side in (verbs, every)
        ]
        ratios = [
            sum(map(len, found)) / total
            for total in (sum(map(len, verbs)), sum(len(s.predicates) for s in labelled["en"]))
        ]
        detected = sum(detect(text) == lang for text in flores(lang)) / len(sentences)
        print(
            f"FLORES {lang}: share {shares[0]:.3f} ({shares[1]:.3f} with auxiliaries); "
            f"predicates {ratios[0]:.2f} times the English verbs, "
            f"{ratios[1]:.2f} times all English predicates; detection {detected:.3f}"
        )


if __name__ == "__main__":
    main("dev" if "--dev" in sys.argv else "test")
