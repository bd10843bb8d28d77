"""Labelling plain text in any language, with no translation beside it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import islice
from typing import TypeVar

from torch import Tensor

from rolebridge.annotation import Predicate, Record, Sentence, overlaps
from rolebridge.annotation.clauses import Analysis, Clause
from rolebridge.errors import InputError
from rolebridge.languages.detection import detect, in_script
from rolebridge.languages.registry import language
from rolebridge.projection.settings import LabelSettings
from rolebridge.resources.tables import Tables, shipped_tables
from rolebridge.resources.thesaurus import load_thesaurus
from rolebridge.srl.analyzer import Prepared, Unusable, analyze, as_given, prepare
from rolebridge.srl.encoder.labse import Encoder, shared_encoder
from rolebridge.srl.labeler import Hints, Labeler, shipped_labeler
from rolebridge.srl.pt.dual_roles import DualRoles, with_pt_layer

T = TypeVar("T")
BATCH_SIZE = 256


def chunks(items: Iterable[T], size: int) -> Iterator[list[T]]:
    iterator = iter(items)
    while chunk := list(islice(iterator, size)):
        yield chunk


def frame_hints(dual_roles: DualRoles, tables: Tables) -> Hints:
    """A Japanese verb that the labeler never saw borrows rolesets from the other verbs of its PT frames."""

    suggestions = lru_cache(maxsize=1 << 13)(tables.suggestions)

    def hints(sentence: Sentence, clause: Clause) -> dict[str, float]:
        entries, _ = dual_roles.entries(sentence, clause)
        return suggestions(clause.lemma, tuple(sorted({entry.frame for entry in entries})))

    return hints


def load_model(folder: str, lang: str | None) -> Labeler:
    model = Labeler.load(folder)
    if lang and lang not in model.languages:
        raise InputError(
            f"{folder} was trained for {', '.join(model.languages)}, not {lang}. Pass --lang {model.languages[0]}."
        )
    return model


def above(predicates: Iterable[Predicate], least: float) -> tuple[Predicate, ...]:
    return tuple(
        replace(p, arguments=tuple(a for a in p.arguments if a.confidence >= least))
        for p in predicates
        if p.confidence >= least
    )


def _at_given(analysis: Analysis, given: Sentence) -> Analysis:
    """The clauses at the user's positions. A word that we take for no predicate gets one without sites."""
    clauses = []
    for predicate in given.predicates:
        if (index := analysis.sentence.head_index(predicate.span)) is not None:
            token = analysis.sentence.tokens[index]
            own = (
                c
                for c in analysis.clauses
                if c.index == index or (given.lang == "ja" and overlaps(c.span, predicate.span))
            )
            clauses.append(next(own, Clause(index, token.span, predicate.kind, token.lemma)))
    return replace(analysis, clauses=tuple(dict.fromkeys(clauses)))


class Annotator:
    """Labels sentences. Make one and keep it: the models load on first use."""

    def __init__(
        self, settings: LabelSettings | None = None, *, device: str = "auto", encoder: Encoder | None = None
    ) -> None:
        self.settings = settings = settings or LabelSettings()
        self.lang = language(settings.lang).code if settings.lang else None
        self.model = load_model(settings.model, self.lang) if settings.model else None
        if self.model and not self.lang and len(self.model.languages) <= 2:
            self.lang = self.model.languages[0]
        self.encoder = encoder or shared_encoder(device)

    @cached_property
    def dual_roles(self) -> DualRoles:
        return DualRoles(load_thesaurus(sample=self.settings.sample), self.encoder)

    @cached_property
    def _hints(self) -> Hints:
        return frame_hints(self.dual_roles, shipped_tables("ja"))

    def labeler(self, lang: str) -> Labeler:
        return self.model or shipped_labeler(lang)

    def _prepare(self, sentence: Sentence) -> Prepared:
        lang = self.lang or (language(sentence.lang).code if sentence.lang != "und" else detect(sentence.text))
        prepared = prepare(
            replace(sentence, lang=lang, predicates=sentence.predicates if self.settings.predicates_given else ()),
            self.encoder,
        )
        if not in_script(sentence.text, lang):
            raise Unusable(f"the text is not in {language(lang).name}")
        return prepared

    def _predicates(
        self, lang: str, analyses: Sequence[Analysis], states: Sequence[Tensor]
    ) -> list[Sequence[Predicate]]:
        if lang != "ja":
            find = lang == "en" and not self.settings.predicates_given
            return list(self.labeler(lang).label(analyses, states, find_predicates=find))
        tables = shipped_tables(lang)
        labels = self.labeler(lang).label(analyses, states, hints=self._hints)
        return [
            [
                layered
                for clause, predicate, options in zip(analysis.clauses, predicates, readings, strict=True)
                for layered in with_pt_layer(
                    analysis.sentence,
                    clause,
                    predicate,
                    tables.best_reading(options, predicate.roleset, clause.lemma),
                    complete=True,
                )
            ]
            for analysis, predicates, readings in zip(
                analyses, labels, self.dual_roles.read(analyses, states), strict=True
            )
        ]

    def __call__(self, records: Sequence[Record]) -> list[Record]:
        """One batch. A sentence whose ``lang`` is "und" has its language detected."""
        results, by_language = list(records), defaultdict(list)
        for i, record in enumerate(records):
            try:
                if record.status == "ok":
                    prepared = self._prepare(record.target)
                    by_language[prepared.sentence.lang].append((i, prepared))
            except Unusable as problem:
                bare = replace(record.target, lang=self.lang or record.target.lang, predicates=())
                results[i] = Record(record.id, bare, status="skipped", reason=str(problem))
        for lang, items in by_language.items():
            states = self.encoder.encode([prepared.pieces for _, prepared in items])
            analyses = analyze([prepared for _, prepared in items], states)
            if self.settings.predicates_given:
                analyses = [
                    _at_given(analysis, prepared.given) for analysis, (_, prepared) in zip(analyses, items, strict=True)
                ]
            for (i, prepared), analysis, predicates in zip(
                items, analyses, self._predicates(lang, analyses, states), strict=True
            ):
                labelled = replace(analysis.sentence, predicates=above(predicates, self.settings.min_confidence))
                results[i] = Record(records[i].id, as_given(labelled, prepared.given))
        return results

    def label(self, sentences: Iterable[str | Sentence], batch_size: int = BATCH_SIZE) -> Iterator[Record]:
        records = (Record(str(n), Sentence("und", s) if isinstance(s, str) else s) for n, s in enumerate(sentences, 1))
        for batch in chunks(records, batch_size):
            yield from self(batch)
