"""A Hugging Face ``datasets`` folder: Parquet splits with typed features, and a data card."""

from __future__ import annotations

import shutil
import tempfile
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path
from typing import Any

from rolebridge.annotation import Record
from rolebridge.errors import InputError, ResourceError
from rolebridge.formats.labels import bio, jsonl
from rolebridge.formats.labels.splits import SPLITS, Splitter
from rolebridge.formats.output import atomic, check_folder
from rolebridge.formats.text import PathLike

LOSES = "trees, long units, links, dropped labels and skipped records"
_CARD = "README.md"
_CARD_MARK = "tags:\n- rolebridge\n"
_FILES = (*(f"{name}.parquet" for name in SPLITS), _CARD)
_OWN_COLUMNS = frozenset(("source_text", "tokens", "predicates", "verbs"))
_ROW_GROUP = 2000  # sentences held in memory for each split


def _schema() -> Any:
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
    labels = {"predicates": List(predicate), "verbs": List(verb), "corrected": Value("bool")}
    return Features(sentence | labels).arrow_schema


def _row(record: Record) -> dict[str, Any]:
    sentence = record.target
    return {
        "id": record.id,
        "lang": sentence.lang,
        "text": sentence.text,
        "source_text": record.source and record.source.text,
        "tokens": sentence.words,
        "pos": [token.pos for token in sentence.tokens],
        "predicates": jsonl.to_dict(Record("", sentence))["predicates"],
        "verbs": bio.verbs(record),
        "corrected": record.corrected,
    }


class _SplitFile:
    """A Parquet file that comes into being with its first row."""

    def __init__(self, path: Path, schema: Any) -> None:
        self._path, self._schema = path, schema
        self._rows: list[dict[str, Any]] = []
        self._writer: Any = None

    def add(self, record: Record) -> None:
        self._rows.append(_row(record))
        if len(self._rows) == _ROW_GROUP:
            self._flush()

    def _flush(self) -> None:
        import pyarrow
        import pyarrow.parquet

        try:
            table = pyarrow.Table.from_pylist(self._rows, self._schema)
        except (pyarrow.ArrowInvalid, OverflowError) as error:
            raise InputError(f"A record has a value that a data set cannot hold ({error}). Correct it.") from None
        self._writer = self._writer or pyarrow.parquet.ParquetWriter(self._path, self._schema)
        self._writer.write_table(table)
        self._rows.clear()

    def close(self) -> None:
        if self._rows:
            self._flush()
        if self._writer:
            self._writer.close()


@dataclass(slots=True)
class _Contents:
    sizes: Counter[str] = field(default_factory=Counter)
    origins: Counter[str] = field(default_factory=Counter)
    languages: set[str] = field(default_factory=set)


def _card(contents: _Contents, seed: int) -> str:
    listed, sizes = [], []
    for name in SPLITS:
        sizes.append(f"| {name} | {contents.sizes[name]:,} |")
        if contents.sizes[name]:
            listed.append(f"  - split: {name}\n    path: {name}.parquet")
    origins = ", ".join(f"{origin} {count:,}" for origin, count in contents.origins.most_common())
    template = files("rolebridge.formats.labels").joinpath("dataset_card.txt").read_text("utf-8")
    return template.format(
        languages=sorted(contents.languages),
        mark=_CARD_MARK,
        files="\n".join(listed),
        sizes="\n".join(sizes),
        seed=seed,
        origins=origins or "none",
    )


def _write_splits(records: Iterable[Record], splitter: Splitter, folder: Path) -> _Contents:
    schema, contents = _schema(), _Contents()
    splits = {name: _SplitFile(folder / f"{name}.parquet", schema) for name in SPLITS}
    for record in records:
        name = splitter.split(record)
        splits[name].add(record)
        contents.sizes[name] += 1
        contents.languages.add(record.target.lang)
        contents.origins.update(label.origin for label in record.target.labels)
    for split in splits.values():
        split.close()
    return contents


def _is_ours(path: Path) -> bool:
    """Our card, or a split that our card lists and that has our columns."""
    import pyarrow.parquet

    card = path.with_name(_CARD)
    if not (path.is_file() and card.is_file()):
        return False
    text = card.read_text("utf-8", errors="replace")
    if _CARD_MARK not in text:
        return False
    if path == card:
        return True
    try:
        return f"path: {path.name}" in text and _OWN_COLUMNS.issubset(pyarrow.parquet.read_schema(path).names)
    except (OSError, pyarrow.ArrowInvalid):
        return False


def check(folder: PathLike, overwrite: bool, *inputs: PathLike) -> None:
    """Refuse, before any work, a folder in which a data set would destroy something."""
    check_folder(folder, _FILES, _is_ours, overwrite, *inputs)
    if not Path(folder).parent.is_dir():
        raise InputError(f"The folder {Path(folder).parent} does not exist. Create it, or choose another output.")


def write(records: Iterable[Record], splitter: Splitter, folder: PathLike, seed: int) -> None:
    """The folder, which has passed ``check``, is not touched until every record is written."""
    folder = Path(folder)
    nearby = folder if folder.is_dir() else folder.parent  # the system's scratch folder may be too small
    with tempfile.TemporaryDirectory(dir=nearby, prefix=".rolebridge-") as scratch:
        contents = _write_splits(records, splitter, Path(scratch))
        Path(scratch, _CARD).write_text(_card(contents, seed), encoding="utf-8", newline="\n")
        folder.mkdir(exist_ok=True)
        for name in _FILES:
            if Path(scratch, name).exists():
                with atomic(folder / name) as target:
                    shutil.move(Path(scratch, name), target)
            else:
                (folder / name).unlink(missing_ok=True)
