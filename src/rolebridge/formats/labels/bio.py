"""AllenNLP's BIO JSON, a sentence a line: ``words``, and ``verbs`` with a tag for each word."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import IO, Any

from rolebridge.annotation import Record, Sentence
from rolebridge.formats.labels import columns
from rolebridge.formats.labels.brackets import Labelled
from rolebridge.formats.text import PathLike, read_lines


def read_tags(tags: Sequence[str]) -> list[Labelled]:
    spans: list[Labelled] = []
    for i, tag in enumerate(tags):
        prefix, _, role = tag.partition("-")  # B-C-ARG1 splits at the first hyphen only
        if prefix == "I" and spans and spans[-1][::2] == (role, i - 1):
            spans[-1] = role, spans[-1][1], i
        elif prefix in ("B", "I") and role:
            spans.append((role, i, i))
        elif tag != "O":
            raise ValueError(f"{tag!r} is not a BIO tag")
    return spans


def verbs(sentence: Sentence, where: str) -> list[dict[str, Any]]:
    entries = []
    for proposition in columns.propositions(sentence):
        tags = ["O"] * len(sentence.tokens)
        for role, first, last in columns.flat_spans(proposition, where):
            tags[first : last + 1] = [f"B-{role}"] + [f"I-{role}"] * (last - first)
        entries.append(
            {
                "verb": sentence.words[proposition.index],
                "index": proposition.index,
                "roleset": proposition.roleset,
                "tags": tags,
            }
        )
    return entries


def read(path: PathLike, *, lang: str, encoding: str = "utf-8") -> Iterator[Record]:
    for number, line in ((number, line) for number, line in read_lines(path, encoding) if line.strip()):
        block = columns.Block(path, number)
        with block.reading("BIO JSON, a sentence a line"):
            data = json.loads(line)
            sentence = columns.build_sentence(
                data.get("lang", lang), [{"FORM": word} for word in data["words"]], data.get("text")
            )
            predicates = []
            for verb in data["verbs"]:
                if len(verb["tags"]) != len(sentence.tokens):
                    raise ValueError("the tags and the words differ in number")
                spans = read_tags(verb["tags"])
                index = verb.get("index", next((first for role, first, _ in spans if role == "V"), None))
                if index is not None:  # AllenNLP now and then tags no verb at all
                    labelled = ((role, a, b) for role, a, b in spans if not (role == "V" and a <= index <= b))
                    arguments = [
                        columns.build_argument(sentence, role, block.where, extent=(a, b)) for role, a, b in labelled
                    ]
                    predicates.append(
                        columns.build_predicate(sentence, index, verb.get("roleset") or verb["verb"], arguments)
                    )
        yield Record(str(data.get("id", number)), columns.with_predicates(sentence, predicates))


def write(records: Iterable[Record], out: IO[str]) -> None:
    for record in records:
        sentence = record.target
        entry = {"id": record.id, "lang": sentence.lang, "text": sentence.text, "words": sentence.words}
        out.write(json.dumps(entry | {"verbs": verbs(sentence, f"Sentence {record.id}")}, ensure_ascii=False) + "\n")
