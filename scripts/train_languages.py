"""Make the shipped tables and labelers: `train_languages.py ja`, or `train_languages.py multilingual`.

Each step keeps its result in the work folder, and a second start goes on from there.
"""

from __future__ import annotations

import resource
import shutil
import sys
from pathlib import Path

from corpora import training_pairs, work

import rolebridge
from rolebridge.formats.labels import jsonl
from rolebridge.formats.output import write_text
from rolebridge.projection.tables import learn_tables
from rolebridge.projection.transfer import Draft
from rolebridge.resources.cache import bundled
from rolebridge.resources.tables import load_tables
from rolebridge.srl.annotator import chunks
from rolebridge.srl.encoder.cached import CachedEncoder
from rolebridge.srl.networks.storage import write_card

GROUPS = {"ja": ("ja",), "multilingual": ("de", "fr", "es", "zh", "ru", "ar", "hi")}
SOURCES = {
    "ja": "Tatoeba (38,000; CC BY 2.0 FR), NICT's Kyoto articles (26,000; CC BY-SA 3.0), "
    "JEC Basic Sentence Data (5,304; CC BY 3.0) and NTREX-128 (1,997; CC BY-SA 4.0)",
    "multilingual": "NTREX-128 (CC BY-SA 4.0), TICO-19 (CC0) and Tatoeba (CC BY 2.0 FR), up to 8,000 a language",
}


def project(lang: str, encoder: CachedEncoder) -> Path:
    """Run the models once, learn the tables from the drafts, and filter the same drafts with them."""
    output, folder = work(f"projected-{lang}.jsonl"), bundled("tables", lang)
    if not output.exists():
        projector = rolebridge.Projector(rolebridge.ProjectSettings(lang=lang), encoder=encoder)
        batches = chunks(projector.as_pairs(training_pairs(lang)), 256)
        drafts = [draft for batch in batches for draft in projector.draft(batch) if isinstance(draft, Draft)]
        learn_tables(drafts, lang, projector.filters.propbank).save(folder)
        projector = rolebridge.Projector(rolebridge.ProjectSettings(lang=lang, tables=str(folder)), encoder=encoder)
        with write_text(output) as out:
            jsonl.write(map(projector.finish, drafts), out)
    print(f"{lang}: {load_tables(folder).pairs:,} pairs projected", flush=True)
    return output


def main(group: str) -> None:
    encoder, trained, folder = CachedEncoder(work("states.db")), work(f"labeler-{group}"), bundled("models", group)
    projected = [project(lang, encoder) for lang in GROUPS[group]]
    if not (trained / "config.json").exists():
        rolebridge.bootstrap(
            projected,
            trained,
            languages=GROUPS[group],
            rounds=3,
            states=work("states.db"),
            on_round=lambda result: print(result, flush=True),
        )
        print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9:.1f} GB")
    shutil.copytree(trained, folder, dirs_exist_ok=True)
    write_card(
        folder,
        f"PropBank labeler for {', '.join(GROUPS[group])}",
        data=f"Labels projected onto pairs from {SOURCES[group]}, and PropBank's labels of the English Web Treebank. "
        "The tables in `../../tables` were counted on the same pairs.",
        licence="CC BY-SA 4.0, for the weights and the tables.",
        command=f"`python scripts/train_languages.py {group}`",
        scores=(trained / "README.md").read_text(encoding="utf-8").partition("## Scores\n\n")[2]
        + "\nScores against references are in docs/results.md.",
    )


if __name__ == "__main__":
    main(sys.argv[1])
