"""``nlp.add_pipe("rolebridge")``: semantic roles on a spaCy ``Doc``.

``doc._.srl`` is the sentences' records as plain data, so the Doc still serialises, with spans in the
Doc's own characters. ``doc.spans["srl"]`` has a span for each predicate and argument.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup
from spacy.util import minibatch

from rolebridge.annotation import Predicate, Record

_ANY_LANGUAGE = "xx"  # spaCy's code for a multilingual pipeline


def _sentences(doc: Doc) -> list[Span]:
    if len(doc) and doc.has_annotation("SENT_START"):
        return list(doc.sents)
    return [doc[:]]


def _shifted(predicate: Predicate, offset: int) -> Predicate:
    def move(span: tuple[int, int]) -> tuple[int, int]:
        return span[0] + offset, span[1] + offset

    arguments = tuple(replace(a, span=move(a.span), head=move(a.head)) for a in predicate.arguments)
    return replace(predicate, span=move(predicate.span), arguments=arguments)


def _spans(doc: Doc, predicate: Predicate) -> Iterator[Span]:
    key = f"{predicate.roleset or predicate.lemma}@{predicate.span[0]}"
    names = [(predicate.span, "V")]
    for argument in predicate.arguments:
        names.append((argument.span, argument.role or argument.pt_arg or ""))
    for (start, end), name in names:
        if span := doc.char_span(start, end, label=name, span_id=key, alignment_mode="expand"):
            yield span


def _set_labels(doc: Doc, sentences: list[Span], records: Iterable[Record]) -> None:
    from rolebridge.formats.labels.jsonl import to_dict

    doc._.srl, group = [], SpanGroup(doc)
    for sentence, record in zip(sentences, records, strict=True):
        predicates = tuple(_shifted(predicate, sentence.start_char) for predicate in record.target.predicates)
        shifted = replace(record, target=replace(record.target, predicates=predicates))
        doc._.srl.append(
            {
                "span": [sentence.start_char, sentence.end_char],
                "status": record.status,
                "reason": record.reason,
                "predicates": to_dict(shifted)["predicates"],
            }
        )
        for predicate in predicates:
            group.extend(list(_spans(doc, predicate)))
    doc.spans["srl"] = group


class Component:
    def __init__(self, lang: str | None, model: str | None) -> None:
        # spaCy imports this module whenever it starts, so the models' code waits until here.
        from rolebridge import api
        from rolebridge.srl.annotator import Annotator
        from rolebridge.srl.settings import LabelSettings

        self.annotator = Annotator(LabelSettings(lang=lang, model=model), resources=api.default_resources())
        if not Doc.has_extension("srl"):
            Doc.set_extension("srl", default=None)

    def pipe(self, docs: Iterable[Doc], batch_size: int = 64) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            sentences = list(map(_sentences, batch))
            texts = []
            for own in sentences:
                texts += [sentence.text for sentence in own]
            records = self.annotator.label(texts)
            for doc, own in zip(batch, sentences, strict=True):
                _set_labels(doc, own, islice(records, len(own)))
                yield doc

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))


@Language.factory("rolebridge", default_config={"language": None, "model": None})
def make_component(nlp: Language, name: str, language: str | None, model: str | None) -> Component:
    if not language and nlp.lang != _ANY_LANGUAGE:
        language = nlp.lang
    return Component(language, model)
