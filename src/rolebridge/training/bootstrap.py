"""From projected records to a labeler of the target language."""

from __future__ import annotations

import hashlib
import json
import shutil
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import asdict, replace
from pathlib import Path

import torch

from rolebridge.annotation import Record
from rolebridge.errors import InputError
from rolebridge.formats.labels.registry import read_records
from rolebridge.formats.output import write_text
from rolebridge.formats.text import PathLike
from rolebridge.languages.detection import other_language
from rolebridge.languages.registry import language
from rolebridge.resources.cache import bundled
from rolebridge.resources.propbank import load_propbank
from rolebridge.resources.tables import Tables, shipped_tables
from rolebridge.resources.thesaurus import load_thesaurus
from rolebridge.runs.checkpoint import claim
from rolebridge.runs.files import Progress
from rolebridge.srl.analyzer import Unusable, analyze, prepare, shipped_parser
from rolebridge.srl.annotator import chunks, frame_hints
from rolebridge.srl.encoder.cached import CachedEncoder
from rolebridge.srl.labeler import Labeler
from rolebridge.srl.networks.examples import Example
from rolebridge.srl.networks.storage import write_card
from rolebridge.srl.pt.dual_roles import DualRoles
from rolebridge.training import supervision
from rolebridge.training.corpora.ewt import load_ewt
from rolebridge.training.english_examples import english_examples
from rolebridge.training.rounds import Round, Trainer

LEAST_SENTENCES = 100
_MOST_HELD_OUT = 2000
_LEAST_GAIN = 0.002


def _records(paths: Sequence[PathLike], languages: Sequence[str]) -> Iterator[Record]:
    for path in paths:
        yield from filter(supervision.teaches, read_records(path, lang=languages[0] if len(languages) == 1 else "und"))


def training_records(paths: Sequence[PathLike], languages: Sequence[str]) -> Iterator[Record]:
    """A sentence that someone corrected is used in that form only."""
    corrected = {record.target.text for record in _records(paths, languages) if supervision.is_corrected(record)}
    return (r for r in _records(paths, languages) if supervision.is_corrected(r) or r.target.text not in corrected)


def _survey(paths: Sequence[PathLike], languages: Sequence[str]) -> tuple[Counter[str], str]:
    """Check the data. Returns its languages and its digest."""
    counts, digest, samples = Counter[str](), hashlib.sha256(), dict[str, list[str]]()
    texts = set()
    for record in _records(paths, languages):
        sentence = record.target
        counts[sentence.lang] += 1
        texts.add(hash(sentence.text))
        digest.update(repr((sentence.text, sentence.predicates)).encode(errors="replace"))
        if len(samples.setdefault(sentence.lang, [])) < 100:
            samples[sentence.lang].append(sentence.text)
    if "und" in counts:
        raise InputError("The files do not say which language they are in. Pass --lang.")
    if "en" in counts or (set(counts) - set(languages) if languages else len(counts) > 1):
        found = ", ".join(f"{count:,} {lang}" for lang, count in counts.most_common())
        wanted = ", ".join(languages) or "one language other than English"
        raise InputError(
            f"The records should be in {wanted}, but there are {found}. Leave the others out, or list each with --lang."
        )
    for lang, sample in samples.items():
        if other := other_language(sample, language(lang).code):
            raise InputError(
                f"The records are marked {lang}, but their text looks like {other}. "
                f"Project them again with --lang {other}."
            )
    if len(texts) < LEAST_SENTENCES:
        raise InputError(
            f"Only {len(texts)} different sentences have projected or corrected labels; training needs at least "
            f"{LEAST_SENTENCES}, and some thousands to do well. Project more pairs."
        )
    return counts, digest.hexdigest()


def build_trainer(
    records: Iterator[Record],
    total: int,
    encoder: CachedEncoder,
    *,
    tables: Tables | None,
    seed: int,
    shared: bool = False,
    progress: Progress | None = None,
) -> Trainer:
    """With Japanese ``tables``, PT suggests rolesets and judges the labels that fill gaps.

    A model ``shared`` by several languages also learns to label one that it has never seen.
    """
    dual_roles = DualRoles(load_thesaurus(), encoder) if tables else None
    hints = frame_hints(dual_roles, tables) if dual_roles and tables else None
    referee = supervision.Referee(tables, load_propbank()) if tables else None
    torch.manual_seed(seed)
    english = english_examples(load_ewt("train")[:: max(1, 12_500 // max(300, total // 3))], shipped_parser(), encoder)
    if shared:  # human labels teach the features of unknown languages too
        english += [replace(Example.of(e.analysis, anonymous=True), answers=e.answers, key=e.key) for e in english[::2]]
    trainer = Trainer(
        encoder=encoder,
        train=[],
        held_out=[],
        english=english,
        readings={},
        referee=referee,
        hints=hints,
        shared=shared,
        seed=seed,
    )
    for batch in chunks(records, 512):
        usable = []
        for record in batch:
            # Japanese is parsed again, because its cases come from the parser's network.
            tokens = (
                tuple(replace(t, head=None, dep="") for t in record.target.tokens)
                if record.target.lang == "ja"
                else record.target.tokens
            )
            with suppress(Unusable):
                usable.append((record, prepare(replace(record.target, tokens=tokens, predicates=()), encoder)))
        keys = encoder.keys([prepared.pieces for _, prepared in usable])
        states = [encoder.read(key) for key in keys]
        analyses = analyze([prepared for _, prepared in usable], states)
        for key, options in zip(keys, dual_roles.read(analyses, states) if dual_roles else (), strict=False):
            trainer.readings[key] = [readings[0] for readings in options]
        for (record, _), analysis, key in zip(usable, analyses, keys, strict=True):
            slim = replace(analysis, sentence=replace(analysis.sentence, long_units=()))
            example = Example.of(slim, anonymous=shared and key[0] % 4 == 0)
            example.answers, example.key = supervision.answers(record, analysis), key
            if hints:
                example.hints = [hints(analysis.sentence, clause) for clause in analysis.clauses]
            held = zlib.crc32(f"{seed}".encode() + key) % max(10, total // _MOST_HELD_OUT) == 0
            if any(answer.roleset for answer in example.answers):
                (trainer.held_out if held else trainer.train).append(example)
        if progress:
            progress(len(trainer.train) + len(trainer.held_out), total)
    if not trainer.train or not trainer.held_out:
        raise InputError(
            "Too few of the labelled predicates are words that this language's "
            "analysis takes for predicates. Add more data."
        )
    return trainer


def _card(folder: Path, counts: Counter[str], rounds: Sequence[Round], best: Round, seed: int) -> None:
    rows = "\n".join(
        f"| {r.number} | {r.sentences:,} | {r.labels:,} | {r.roleset_accuracy:.3f} | {r.argument_f1:.3f} |"
        for r in rounds
    )
    write_card(
        folder,
        f"PropBank labeler for {', '.join(counts)}",
        data=(
            f"{counts.total():,} sentences with projected or corrected labels, "
            "and PropBank's labels of the English Web Treebank."
        ),
        licence="CC BY-SA 4.0, as the English data, and subject to the licence of the projected corpus.",
        command=f"`rolebridge bootstrap`, with seed {seed}.",
        scores="Agreement with the held-out part's own labels, which is not accuracy. "
        f"The weights are those of round {best.number}.\n\n"
        f"| Round | Sentences | Labels | Roleset | Argument F1 |\n|---|---|---|---|---|\n{rows}",
    )


def bootstrap(
    projected: Sequence[PathLike],
    folder: PathLike,
    *,
    languages: Sequence[str] = (),
    rounds: int = 4,
    seed: int = 0,
    overwrite: bool = False,
    device: str = "auto",
    states: PathLike | None = None,
    on_round: Callable[[Round], None] | None = None,
    progress: Progress | None = None,
) -> list[Round]:
    """Train until the held-out part no longer gains, or for ``rounds``. Called again after a kill, it goes on.

    ``states`` names a file for the encoder's states that outlives the run.
    """
    folder, languages = Path(folder), [language(code).code for code in languages]
    if rounds < 1:
        raise InputError("Training takes at least one round.")
    if folder.is_file() or (
        not overwrite
        and folder.is_dir()
        and any(path.name != "partial" for path in folder.iterdir())
        and not (folder / "partial").is_dir()
    ):
        raise InputError(
            f"{folder} exists and is not empty. Choose another output, or pass --overwrite to replace its model."
        )
    counts, digest = _survey(projected, languages)
    identity = {"input": digest, "settings": {"seed": seed, "rounds": rounds}}
    with (
        claim(folder / "partial", identity, overwrite) as work,
        closing(CachedEncoder(Path(states or work / "states.db"), device)) as encoder,
    ):
        records = training_records(projected, languages)
        trainer = build_trainer(
            records,
            counts.total(),
            encoder,
            tables=shipped_tables("ja") if set(counts) == {"ja"} else None,
            seed=seed,
            shared=len(counts) > 1,
            progress=progress,
        )
        done: list[Round] = []
        for number in range(1, rounds + 1):
            figures = work / f"round-{number}.json"
            if not figures.exists():
                model = Labeler.load(work / f"round-{number - 1}" if done else bundled("models", "en"))
                result = trainer.run(model, number)
                model.save(work / f"round-{number}")
                with write_text(figures) as out:
                    json.dump(asdict(result), out)
            done.append(Round(**json.loads(figures.read_text())))
            if on_round:
                on_round(done[-1])
            if number > 1 and done[-1].merit < done[-2].merit + _LEAST_GAIN:
                break
        best = max(done, key=lambda result: result.merit)
        (folder / "config.json").unlink(missing_ok=True)  # written last, so a model that loads is whole
        _card(folder, counts, done, best, seed)
        for name in ("model.safetensors", "config.json"):
            shutil.copyfile(work / f"round-{best.number}" / name, folder / name)
    return done
