"""Make the shipped tables and labelers.

Each step keeps its result in the work folder, and a second start goes on from there.
"""

from __future__ import annotations

import argparse
import resource
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from corpora import RESOURCES, STATES, storing_analyzer, training_pairs, work

import rolebridge
from rolebridge import Projector, ProjectSettings
from rolebridge.formats.output import write_text
from rolebridge.projection.draft import Draft
from rolebridge.projection.tables import learn_tables
from rolebridge.resources.tables import Tables, load_tables
from rolebridge.srl.analyzer import Analyzer
from rolebridge.srl.batching import BATCH_SIZE, chunks
from rolebridge.srl.labeler import Labeler
from rolebridge.training.cards import CARD, write_card

GROUPS = {"ja": ("ja",), "multilingual": ("de", "fr", "es", "zh", "ru", "ar", "hi")}
SOURCES = {
    "ja": "Tatoeba (38,000; CC BY 2.0 FR), NICT's Kyoto articles (26,000; CC BY-SA 3.0), "
    "JEC Basic Sentence Data (5,304; CC BY 3.0) and NTREX-128 (1,997; CC BY-SA 4.0)",
    "multilingual": "NTREX-128 (CC BY-SA 4.0), TICO-19 (CC0) and Tatoeba (CC BY 2.0 FR), up to 8,000 a language",
}
ROUNDS = 3


def count_tables(
    pairs: Sequence[tuple[str, str]], lang: str, analyzer: Analyzer, folder: Path
) -> tuple[Projector, list[Draft]]:
    """Save tables counted from these pairs alone. Returns a projector that filters by them, and the pairs' drafts."""
    projector = Projector(ProjectSettings(lang=lang), analyzer=analyzer)
    drafts = []
    for batch in chunks(projector.as_pairs(pairs), BATCH_SIZE):
        drafts += [draft for draft in projector.draft(batch) if not draft.problem]
    learn_tables(drafts, Tables(lang), projector.propbank).save(folder)
    return Projector(ProjectSettings(lang=lang, tables=str(folder)), analyzer=analyzer), drafts


def project(lang: str, analyzer: Analyzer) -> Path:
    output, folder = work(f"projected-{lang}.jsonl"), Path(RESOURCES.shipped, "tables", lang)
    if not output.exists():
        projector, drafts = count_tables(training_pairs(lang), lang, analyzer, folder)
        with write_text(output) as out:
            rolebridge.write_records(map(projector.finish, drafts), out)
    print(f"{lang}: {load_tables(folder).pairs:,} pairs projected", flush=True)
    return output


def train(projected: Sequence[Path], group: str, folder: Path) -> None:
    rolebridge.bootstrap(
        projected,
        folder,
        languages=GROUPS[group],
        rounds=ROUNDS,
        resources=replace(RESOURCES),  # a copy loads the new tables, where the original holds the earlier ones
        states=work(STATES),
        on_round=lambda result: print(result, flush=True),
    )
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9:.1f} GB")


def ship(trained: Path, group: str) -> None:
    folder = RESOURCES.model_folder(group)
    shutil.copytree(trained, folder, dirs_exist_ok=True)
    _, _, scores = (trained / CARD).read_text(encoding="utf-8").partition("## Scores\n\n")
    write_card(
        folder,
        f"PropBank labeler for {', '.join(GROUPS[group])}",
        data=f"Labels projected onto pairs from {SOURCES[group]}, and PropBank's labels of the English Web Treebank. "
        "The tables in `../../tables` were counted on the same pairs.",
        licence="CC BY-SA 4.0, for the weights and the tables.",
        command=f"`python scripts/train_languages.py {group}`",
        scores=f"{scores}\nScores against references are in docs/results.md.",
    )


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("group", choices=GROUPS)
    group, analyzer = arguments.parse_args().group, storing_analyzer()
    projected = [project(lang, analyzer) for lang in GROUPS[group]]
    trained = work(f"labeler-{group}")
    if not Labeler.is_saved_in(trained):
        train(projected, group, trained)
    ship(trained, group)


if __name__ == "__main__":
    main()
