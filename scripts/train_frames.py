"""Train the PT frame and role model.

With --dev or --test it trains on PT's training split and scores that split beside the baselines.
Without either it trains the shipped model on every row, and puts the last --test scores on its card.
"""

from __future__ import annotations

import random
import sys
import zlib
from collections import Counter, defaultdict
from dataclasses import dataclass

import torch
from corpora import work
from torch import Tensor

from rolebridge.annotation import Sentence
from rolebridge.languages.japanese.nouns import noun_kind
from rolebridge.languages.japanese.tokens import tokenize
from rolebridge.resources.cache import bundled
from rolebridge.resources.thesaurus import Entry, Slot, Thesaurus, published_thesaurus
from rolebridge.srl.encoder.cached import CachedEncoder
from rolebridge.srl.networks.layers import IGNORE, cross_entropy
from rolebridge.srl.networks.storage import write_card
from rolebridge.srl.pt.evidence import ARGS, Examples, slot_cases, split_filler
from rolebridge.srl.pt.frame_model import NO_FRAME, FrameModel, Query
from rolebridge.training.loop import fit


@dataclass(frozen=True)
class Row:
    entry: Entry
    slots: list[Slot]  # those that the example fills
    arguments: list[tuple[str, int]]
    states: Tensor  # the predicate's, then each argument's


def split_of(entry: Entry) -> str:
    bucket = zlib.crc32((entry.reading or entry.headword).encode()) % 20
    return "train" if bucket < 13 else "dev" if bucket == 13 else "test"


def read_rows(entries: list[Entry], encoder: CachedEncoder) -> list[Row]:
    layouts = []
    for entry in entries:
        filled = [(slot, case) for slot, case in zip(entry.slots, slot_cases(entry), strict=True) if slot.filler]
        # In the example's order, and with this row's spelling of the verb.
        filled.sort(key=lambda pair, example=entry.example: example.find(pair[0].filler))
        text, marks = "", []
        for slot, _ in filled:
            text += slot.filler
            marks.append(len(text) - len(split_filler(slot.filler)[1]) - 1)
        sentence = Sentence("ja", f"{text}{entry.headword}。", tokenize(f"{text}{entry.headword}。"))
        indices = [(sentence.indices((at, at + 1)) or [0])[0] for at in (len(text), *marks)]
        layouts.append((filled, sentence.words, indices))
    keys = encoder.store([words for _, words, _ in layouts])
    return [
        Row(
            entry,
            [slot for slot, _ in filled],
            [(split_filler(s.filler)[0], case) for s, case in filled],
            encoder.read(key)[indices],
        )
        for entry, (filled, _, indices), key in zip(entries, layouts, keys, strict=True)
    ]


def frames_of(thesaurus: Thesaurus, entry: Entry) -> list[int]:
    return sorted({other.frame for other in thesaurus.by_headword[entry.headword]})


def query(examples: Examples, row: Row, frames: list[int], hide_lemma: bool) -> Query:
    readings = {row.entry.reading or row.entry.headword}
    evidence = examples.evidence(frames, readings, row.arguments, without=row.entry, hide_lemma=hide_lemma)
    return Query.of(examples.thesaurus, row.entry.headword, row.states[0], row.states[1:], row.arguments, evidence)


def training_queries(examples: Examples, rows: list[Row]) -> list[tuple[Row, Query]]:
    """Each row as a new word would meet it, and, where its word has other rows of its frame, as a known one."""
    chance, known, rivals = random.Random(0), examples.thesaurus, defaultdict(list)
    for row in rows:
        rivals[row.entry.frame] += frames_of(known, row.entry)
    queries = []
    for row in {(r.entry.reading, r.entry.frame, r.entry.slots): r for r in rows}.values():
        frames = frames_of(known, row.entry)
        padding = chance.choices(rivals[row.entry.frame], k=3) if len(frames) < 3 else []
        queries.append((row, query(examples, row, sorted({*frames, *padding}), True)))
        if any(
            e.frame == row.entry.frame and e.slots != row.entry.slots for e in known.by_headword[row.entry.headword]
        ):
            queries.append((row, query(examples, row, frames, False)))
        if chance.random() < 0.15:
            queries.append((row, query(examples, row, [NO_FRAME], True)))
    return queries


def loss(model: FrameModel, batch: list[tuple[Row, Query]]) -> Tensor:
    frames, args, roles = model([q for _, q in batch])
    golds = [
        q.evidence.frames.index(row.entry.frame) if row.entry.frame in q.evidence.frames else 0 for row, q in batch
    ]
    slots = [
        s if f == gold else None
        for (row, q), gold in zip(batch, golds, strict=True)
        for f in range(len(q.evidence.frames))
        for s in row.slots
    ]
    return (
        cross_entropy(frames, torch.tensor(golds))
        + cross_entropy(args, torch.tensor([ARGS.index(s.arg) if s and s.arg in ARGS else IGNORE for s in slots]))
        + cross_entropy(
            roles, torch.tensor([model.roles.index(s.role) if s and s.role in model.roles else IGNORE for s in slots])
        )
    )


def asa(known: Thesaurus, row: Row, frames: list[int]) -> tuple[int, list[tuple[str, str]]]:
    """ASA's method: the nearest example by syntactic position, kind of noun and surface word."""

    def matches(entry: Entry) -> list[tuple[float, Slot | None]]:
        slots = [(split_filler(s.filler)[0], case, s) for s, case in zip(entry.slots, slot_cases(entry), strict=True)]
        return [
            max(
                (
                    (
                        1
                        + (noun_kind(other, "") == noun_kind(noun, ""))
                        + (other == noun)
                        + len(set(other) & set(noun)) / 4,
                        s,
                    )
                    for other, c, s in slots
                    if c == case
                ),
                key=lambda match: match[0],
                default=(0, None),
            )
            for noun, case in row.arguments
        ]

    entries = [entry for frame in frames for entry in known.by_frame.get(frame, ())]
    best = max(
        entries, key=lambda entry: sum(points for points, _ in matches(entry)) - 0.1 * len(entry.slots), default=None
    )
    if best is None:
        return frames[0], [("", "")] * len(row.slots)
    return best.frame, [(slot.arg, slot.role) if slot else ("", "") for _, slot in matches(best)]


@torch.inference_mode()
def predict(model: FrameModel, item: Query) -> tuple[int, list[tuple[str, str]]]:
    frames, args, roles = model([item])
    best, size = int(frames.argmax()), len(item.arguments)
    labels = zip(
        *(scores[best * size : (best + 1) * size].argmax(-1).tolist() for scores in (args, roles)), strict=True
    )
    return item.evidence.frames[best], [(ARGS[arg], model.roles[role]) for arg, role in labels]


def accuracy(rows: list[Row], answers: list[tuple[int, list[tuple[str, str]]]]) -> str:
    marks = defaultdict(list)
    for row, (frame, labels) in zip(rows, answers, strict=True):
        if len(frames_of(published_thesaurus(), row.entry)) > 1:
            marks["frame"].append(frame == row.entry.frame)
        for slot, (arg, role) in zip(row.slots, labels, strict=True):
            marks["numbered"] += [arg == slot.arg] if slot.arg else []
            marks["named"] += [role == slot.role] if slot.role else []
    return " | ".join(f"{sum(marks[name]) / len(marks[name]):.3f}" for name in ("frame", "numbered", "named"))


def main() -> None:
    held_out = next((name for name in ("dev", "test") if f"--{name}" in sys.argv), None)
    encoder, whole = CachedEncoder(work("states.db")), published_thesaurus()
    known = Thesaurus(
        whole.frames.values(), [e for e in whole.entries if not held_out or split_of(e) == "train"], "train"
    )
    seen = Counter(slot.role for entry in known.entries for slot in entry.slots if slot.role)
    torch.manual_seed(0)
    model = FrameModel([role for role, count in seen.most_common() if count >= 4])
    examples = Examples(known, encoder, model.roles)
    queries = training_queries(examples, read_rows(known.entries, encoder))
    fit(model, queries, lambda batch: loss(model, batch), lambda _: 1, epochs=5, budget=48, rate=1.5e-3)
    if held_out:
        rows = read_rows([entry for entry in whole.entries if split_of(entry) == held_out], encoder)
        ours = accuracy(rows, [predict(model, query(examples, row, frames_of(whole, row.entry), True)) for row in rows])
        baseline = accuracy(rows, [asa(known, row, frames_of(whole, row.entry)) for row in rows])
        table = (
            "| Method | Frame | Numbered role | Named role |\n|---|---|---|---|\n| ASA's "
            f"nearest example | {baseline} |\n| This model | {ours} |"
        )
        work(f"frames-{held_out}.md").write_text(table, encoding="utf-8")
        return print(table)
    model.save(bundled("models", "frames"))
    scores = work("frames-test.md")
    write_card(
        bundled("models", "frames"),
        "PT frame and role model",
        data="The examples of the Predicate Thesaurus, 2021-03-05 (Koichi Takeuchi, Okayama University).",
        licence="MIT, as its data.",
        command="`python scripts/train_frames.py --test`, then without the option.",
        scores="Accuracy on PT's test split, of the same network trained on its training split.\n\n"
        + (scores.read_text(encoding="utf-8") if scores.exists() else "Not measured."),
    )


if __name__ == "__main__":
    main()
