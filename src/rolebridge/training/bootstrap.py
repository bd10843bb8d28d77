"""From projected records to a labeler of the target language, round by round."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import msgspec
import torch

from rolebridge.annotation import Record
from rolebridge.errors import InputError
from rolebridge.formats.output import write_bytes
from rolebridge.languages.english import ENGLISH
from rolebridge.resources import Resources
from rolebridge.resources.tables import Tables
from rolebridge.srl.analyzer import Analyzer
from rolebridge.srl.labeler import Labeler
from rolebridge.srl.networks.examples import Example
from rolebridge.srl.pt.correspondence import Correspondence
from rolebridge.srl.pt.layer import PtLayer
from rolebridge.training.answers import Referee
from rolebridge.training.corpora.ewt import load_ewt
from rolebridge.training.examples import draw, english_example, english_examples, target_examples
from rolebridge.training.rounds import Round, Trainer

_HELD_OUT_EVERY, _MOST_HELD_OUT = 10, 2000  # one sentence in so many, but about so many at most
_TARGETS_AN_ENGLISH, _LEAST_ENGLISH = 3, 300  # how much of EWT is analysed, for the rounds to draw from
_LEAST_GAIN = 0.002  # in merit, for which another round is tried


def _english(total: int, analyzer: Analyzer, shared: bool) -> list[Example]:
    gold = load_ewt("train", analyzer.resources)
    wanted = max(_LEAST_ENGLISH, total // _TARGETS_AN_ENGLISH)
    examples = english_examples(gold[:: max(1, len(gold) // wanted)], analyzer)
    if shared:  # human labels teach the features of unknown languages too
        examples += [english_example(example.analysis, anonymous=True) for example in examples[::2]]
    return examples


def build_trainer(
    records: Iterable[Record],
    total: int,
    analyzer: Analyzer,
    *,
    tables: Tables | None,
    seed: int,
    shared: bool = False,
    progress: Callable[[int, int], None] | None = None,
) -> Trainer:
    """With Japanese ``tables``, PT suggests rolesets and judges the labels that fill gaps."""
    pt = referee = hints = None
    if tables:
        pt = PtLayer(analyzer.resources.thesaurus(), tables, analyzer)
        referee, hints = Referee(Correspondence(tables, analyzer.resources.propbank())), pt.hints
    torch.manual_seed(seed)
    english = _english(total, analyzer, shared)
    train: list[Example] = []
    held_out: list[Example] = []
    every = max(_HELD_OUT_EVERY, total // _MOST_HELD_OUT)
    for done, example in enumerate(target_examples(records, analyzer, pt, shared=shared), 1):
        part = train if draw(example.analysis.sentence.text, seed, every) else held_out
        part.append(example)
        if progress:
            progress(done, total)
    if not train or not held_out:
        raise InputError(
            "Too few of the labelled predicates are words that this language's "
            "analysis takes for predicates. Add more data."
        )
    return Trainer(
        train=train, held_out=held_out, english=english, referee=referee, hints=hints, shared=shared, seed=seed
    )


def english_labeler(resources: Resources) -> Labeler:
    """A copy of its own, since training changes it."""
    return Labeler.load(resources.model_folder(ENGLISH.labeler))


def round_folder(work: Path, number: int) -> Path:
    return work / f"round-{number}"


def train_rounds(trainer: Trainer, resources: Resources, work: Path, most: int) -> Iterator[Round]:
    """Until the held-out part no longer gains. Each round's model is kept in ``work``, and not trained again."""
    before: Round | None = None
    for number in range(1, most + 1):
        figures = round_folder(work, number).with_suffix(".json")
        if not figures.exists():
            model = Labeler.load(round_folder(work, before.number)) if before else english_labeler(resources)
            result = trainer.run(model, number)
            model.save(round_folder(work, number))
            with write_bytes(figures) as out:
                out.write(msgspec.json.encode(result))
        result = msgspec.json.decode(figures.read_bytes(), type=Round)
        yield result
        if before and result.merit < before.merit + _LEAST_GAIN:
            return
        before = result
