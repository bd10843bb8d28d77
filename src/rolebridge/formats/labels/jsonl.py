"""The record as JSON Lines. It also reads the reference set, which lists acceptable labels."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from dataclasses import fields
from pathlib import Path
from typing import IO, Any

from rolebridge.annotation import Argument, Dropped, LongUnit, Predicate, Record, Sentence, Span, Token
from rolebridge.errors import InputError
from rolebridge.formats.output import write_text
from rolebridge.formats.text import PathLike, read_lines

FORMAT, VERSION = "rolebridge-records", 2
_OPTIONAL = (
    "tag",
    "feats",
    "reading",
    "lexeme",
    "form",
    "deps",
    "misc",
    "voice",
    "pt_example",
    "source",
    "long_units",
    "conllu_lines",
)
_LINE_BREAKS = {0x85: "\\u0085", 0x2028: "\\u2028", 0x2029: "\\u2029"}  # some readers split lines at these


def manifest_path(path: PathLike) -> Path:
    return Path(f"{path}.manifest.json")


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [item if isinstance(item, int) else _plain(item) for item in value]
    if hasattr(value, "__dataclass_fields__"):
        items = ((name, getattr(value, name)) for name in value.__dataclass_fields__)
        return {name: _plain(item) for name, item in items if item or name not in _OPTIONAL}
    return value


def to_dict(record: Record) -> dict[str, Any]:
    head: dict[str, Any] = {"id": record.id, "status": record.status} | (
        {"reason": record.reason} if record.reason else {}
    )
    if record.corrected:
        head["corrected"] = True
    if record.source is None:
        return head | _plain(record.target)
    return head | {name: _plain(getattr(record, name)) for name in ("source", "target", "alignment", "dropped")}


def to_line(record: Record) -> str:
    return json.dumps(to_dict(record), ensure_ascii=False).translate(_LINE_BREAKS) + "\n"


def _span(value: Any, text: str) -> Span:
    start, end = value
    if not (isinstance(start, int) and isinstance(end, int) and 0 <= start < end <= len(text)):
        raise ValueError(f"the span {value} is not in the text")
    return start, end


def _build(kind: Any, data: dict[str, Any], text: str, **others: Any) -> Any:
    values = {name: data[name] for name in kind.__dataclass_fields__ if data.get(name) is not None}
    for single, several in (("roleset", "rolesets"), ("role", "roles")):
        if several in data:
            values[single] = "|".join(data[several])
    if wrong := next(
        (name for name in ("roleset", "role", "lemma", "dep") if not isinstance(values.get(name, ""), str)), None
    ):
        raise ValueError(f"{wrong} is not a string")
    if "source" in values:
        values["source"] = tuple(values["source"])
    return kind(**values | {"span": _span(data["span"], text)} | others)


def _sentence(data: dict[str, Any]) -> Sentence:
    lang, text = (data.get("lang", "und"), data["text"]) if "text" in data else ("ja", data["ja"])
    if not isinstance(text, str):
        raise ValueError("text is not a string")
    tokens = tuple(_build(Token, token, text) for token in data.get("tokens", ()))
    if any(token.head is not None and token.head not in range(len(tokens)) for token in tokens):
        raise ValueError("a token's head is not a token's index")
    predicates = tuple(
        _build(
            Predicate,
            p,
            text,
            arguments=tuple(_build(Argument, a, text, head=_span(a["head"], text)) for a in p["arguments"]),
        )
        for p in (data.get("predicates", ()) if "text" in data else data["predicates"])
    )
    units = tuple(_build(LongUnit, unit, text, head=unit["head"]) for unit in data.get("long_units", ()))
    return Sentence(lang, text, tokens, predicates, units, tuple((i, line) for i, line in data.get("conllu_lines", ())))


def _dropped(data: dict[str, Any]) -> Dropped:
    values = {field.name: data.get(field.name) for field in fields(Dropped)}
    return Dropped(**{name: tuple(v) if isinstance(v, list) else v for name, v in values.items()})  # type: ignore[arg-type]


def from_dict(data: dict[str, Any], default_id: str = "") -> Record:
    source, target = _sentence(data["source"]) if data.get("source") else None, _sentence(data.get("target") or data)
    links = tuple((i, j) for i, j in data.get("alignment", ()))
    if source and any(i not in range(len(source.tokens)) or j not in range(len(target.tokens)) for i, j in links):
        raise ValueError("a link points outside the tokens")
    dropped = tuple(map(_dropped, data.get("dropped", ())))
    return Record(
        str(data.get("id", default_id)),
        target,
        source,
        links,
        dropped,
        data.get("status", "ok"),
        data.get("reason"),
        data.get("corrected") is True,
    )


def parse_line(line: str, path: PathLike, number: int) -> Record:
    try:
        return from_dict(json.loads(line), str(number))
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        cause = f"it has no {error}" if isinstance(error, KeyError) else str(error)
        raise InputError(
            f"{path}, line {number}: not a rolebridge record ({cause}). Correct or remove the line."
        ) from None


def write_manifest(path: PathLike, facts: dict[str, Any]) -> None:
    with write_text(manifest_path(path)) as out:
        json.dump({"format": FORMAT, "version": VERSION} | facts, out, ensure_ascii=False, indent=1)


def read_manifest(path: PathLike) -> dict[str, Any]:
    """The manifest beside a file of records; empty if there is none."""
    try:
        manifest = dict(json.loads(manifest_path(path).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}
    if manifest.get("format") == FORMAT and manifest.get("version", VERSION) > VERSION:
        raise InputError(f"{path} was written by a newer rolebridge. Upgrade to read it.")
    return manifest


def read(path: PathLike, *, encoding: str = "utf-8") -> Iterator[Record]:
    read_manifest(path)
    return (parse_line(line, path, number) for number, line in read_lines(path, encoding) if line.strip())


def write(records: Iterable[Record], out: IO[str]) -> None:
    out.writelines(map(to_line, records))
