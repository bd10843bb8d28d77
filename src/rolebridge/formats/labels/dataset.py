"""A Hugging Face ``datasets`` folder: Parquet splits with typed features, and a data card."""

from __future__ import annotations

import hashlib
import shutil
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from rolebridge.annotation import Record
from rolebridge.errors import InputError, ResourceError
from rolebridge.formats.labels import bio, jsonl
from rolebridge.formats.text import PathLike

_CARD_MARK = "tags:\n- rolebridge\n"
_CARD = """---
language: {languages}
task_categories:
- token-classification
{mark}configs:
- config_name: default
  data_files:
{files}
---

# Semantic roles made with rolebridge

English PropBank rolesets and roles and, for Japanese, the frames and roles of the Predicate Thesaurus.

| Split | Sentences |
|---|---|
{sizes}

Splits were drawn with seed {seed}. Pairs that share either sentence are in the same split.

Labels by origin: {origins}. `projected` and `predicted` labels come from models and contain errors.
Projection leaves labels out, so a missing label, and an `O` tag, is unknown rather than negative.

Spans are `[start, end)` in code points of `text`. `verbs` repeats the PropBank layer as BIO tags over `tokens`.

The text keeps the licence of its corpus. PropBank's frames are CC BY-SA 4.0; the Predicate Thesaurus is MIT.
"""


def _features() -> Any:
    try:
        from datasets import Features, List, Value
    except ImportError:
        raise ResourceError(
            "This format needs the `datasets` package. Install rolebridge with its `datasets` extra."
        ) from None
    text, number = Value("string"), Value("int32")
    label = {"span": List(number, 2), "confidence": Value("float32"), "origin": text}
    argument = label | {"head": List(number, 2)} | dict.fromkeys(("role", "pt_arg", "pt_role", "case"), text)
    predicate = label | {"kind": text, "lemma": text, "roleset": text, "pt_frame": number, "arguments": List(argument)}
    verb = {"verb": text, "index": number, "roleset": text, "tags": List(text)}
    sentence = dict.fromkeys(("id", "lang", "text", "source_text"), text) | {"tokens": List(text), "pos": List(text)}
    return Features(sentence | {"predicates": List(predicate), "verbs": List(verb)})


def _keys(record: Record) -> list[bytes]:
    texts = ("".join(side.text.split()).casefold() for side in (record.target, record.source) if side)
    return [hashlib.blake2b(text.encode(), digest_size=12).digest() for text in texts]


def splitter(records: Iterable[Record], seed: int, held_out: float = 0.1) -> Callable[[Record], str]:
    """Sentences joined by any chain of translations fall into one split."""
    parents: dict[bytes, bytes] = {}

    def root(key: bytes) -> bytes:
        while (parent := parents.get(key, key)) != key:
            parents[key], key = parents.get(parent, parent), parent
        return key

    for record in records:
        roots = sorted(map(root, _keys(record)))
        parents[roots[-1]] = roots[0]

    def split(record: Record) -> str:
        draw = int.from_bytes(hashlib.sha256(root(_keys(record)[0]) + str(seed).encode()).digest()[:4]) / 2**32
        return "test" if draw < held_out else "validation" if draw < 2 * held_out else "train"

    return split


def _row(record: Record) -> dict[str, Any]:
    sentence = record.target
    return {
        "id": record.id,
        "lang": sentence.lang,
        "text": sentence.text,
        "source_text": record.source.text if record.source else None,
        "tokens": sentence.words,
        "pos": [token.pos for token in sentence.tokens],
        "predicates": jsonl.to_dict(Record("", sentence))["predicates"],
        "verbs": bio.verbs(sentence, f"Sentence {record.id}"),
    }


def _write_splits(records: Callable[[], Iterable[Record]], folder: Path, seed: int) -> None:
    schema = _features().arrow_schema
    import pyarrow
    import pyarrow.parquet

    split, sizes, origins, languages = splitter(records(), seed), Counter[str](), Counter[str](), set()
    writers: dict[str, Any] = {}
    waiting: dict[str, list[dict[str, Any]]] = {"train": [], "validation": [], "test": []}

    def flush(name: str) -> None:
        writers[name] = writers.get(name) or pyarrow.parquet.ParquetWriter(folder / f"{name}.parquet", schema)
        writers[name].write_table(pyarrow.Table.from_pylist(waiting[name], schema))
        waiting[name].clear()

    for record in records():
        waiting[name := split(record)].append(_row(record))
        sizes[name] += 1
        languages.add(record.target.lang)
        origins.update(label.origin for label in record.target.labels)
        if len(waiting[name]) == 2000:
            flush(name)
    for name in sizes:
        flush(name)
        writers[name].close()
    card = _CARD.format(
        languages=sorted(languages),
        mark=_CARD_MARK,
        files="\n".join(f"  - split: {name}\n    path: {name}.parquet" for name in waiting if sizes[name]),
        sizes="\n".join(f"| {name} | {sizes[name]:,} |" for name in waiting),
        seed=seed,
        origins=", ".join(f"{origin} {count:,}" for origin, count in origins.most_common()) or "none",
    )
    (folder / "README.md").write_text(card, encoding="utf-8")


def write(records: Callable[[], Iterable[Record]], folder: PathLike, seed: int = 0) -> None:
    """``records`` is called twice: to group the translations, and to write."""
    folder, card = Path(folder), Path(folder, "README.md")
    if (
        folder.exists()
        and (folder.is_file() or any(folder.iterdir()))
        and not (card.is_file() and _CARD_MARK in card.read_text("utf-8"))
    ):
        raise InputError(
            f"{folder} is not a data set that rolebridge wrote, so it is left alone. Choose another output."
        )
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=f".{folder.name}.") as scratch:
        _write_splits(records, Path(scratch), seed)
        folder.mkdir(exist_ok=True)
        for name in ("train.parquet", "validation.parquet", "test.parquet", "README.md"):
            (folder / name).unlink(missing_ok=True)
            if Path(scratch, name).exists():
                shutil.move(Path(scratch, name), folder / name)
