"""``nlp.add_pipe("rolebridge")``: semantic roles on a spaCy ``Doc``.

``doc._.srl`` is the sentences' records as plain data, so the Doc still serialises, with spans in the
Doc's own characters. ``doc.spans["srl"]`` has a span for each predicate and argument.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, SpanGroup
from spacy.util import minibatch


def _shifted(value: Any, offset: int) -> Any:
    if isinstance(value, dict):
        return {
            k: [v[0] + offset, v[1] + offset] if k in ("span", "head") else _shifted(v, offset)
            for k, v in value.items()
        }
    return [_shifted(item, offset) for item in value] if isinstance(value, list) else value


class Component:
    def __init__(self, lang: str | None, model: str | None) -> None:
        from rolebridge.srl.annotator import Annotator
        from rolebridge.srl.settings import LabelSettings

        self.annotator = Annotator(LabelSettings(lang=lang, model=model))
        if not Doc.has_extension("srl"):
            Doc.set_extension("srl", default=None)

    def pipe(self, docs: Iterable[Doc], batch_size: int = 64) -> Iterator[Doc]:
        from rolebridge.formats.labels.jsonl import to_dict

        for batch in minibatch(docs, batch_size):
            sentences = [
                list(doc.sents) if len(doc) and doc.has_annotation("SENT_START") else [doc[:]] for doc in batch
            ]
            records = self.annotator.label(span.text for spans in sentences for span in spans)
            for doc, spans in zip(batch, sentences, strict=True):
                doc._.srl, group = [], SpanGroup(doc)
                for span, record in zip(spans, records, strict=False):
                    predicates = _shifted(to_dict(record)["predicates"], span.start_char)
                    doc._.srl.append(
                        {
                            "span": [span.start_char, span.end_char],
                            "status": record.status,
                            "reason": record.reason,
                            "predicates": predicates,
                        }
                    )
                    for predicate in predicates:
                        key = f"{predicate['roleset'] or predicate['lemma']}@{predicate['span'][0]}"
                        for item, name in (
                            (predicate, "V"),
                            *((a, a["role"] or a["pt_arg"]) for a in predicate["arguments"]),
                        ):
                            group.append(doc.char_span(*item["span"], label=name, span_id=key, alignment_mode="expand"))
                doc.spans["srl"] = group
                yield doc

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))


@Language.factory("rolebridge", default_config={"language": None, "model": None})
def make_component(nlp: Language, name: str, language: str | None, model: str | None) -> Component:
    return Component(language or (None if nlp.lang == "xx" else nlp.lang), model)
