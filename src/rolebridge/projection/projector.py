"""The main job: English labels onto a translation, a batch of pairs at a time."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from torch import Tensor

from rolebridge.annotation import Link, Pair, Predicate, Record, Sentence, overlaps
from rolebridge.annotation.clauses import Analysis
from rolebridge.annotation.roles import is_core
from rolebridge.errors import InputError, ResourceError
from rolebridge.languages.detection import in_script
from rolebridge.languages.registry import language
from rolebridge.languages.ud import Tree
from rolebridge.projection import aligners as alignment
from rolebridge.projection.filters import Filters, Projected
from rolebridge.projection.settings import ProjectSettings
from rolebridge.projection.transfer import Draft, transfer
from rolebridge.resources.propbank import load_propbank, sample_propbank
from rolebridge.resources.tables import load_tables, shipped_tables
from rolebridge.resources.thesaurus import load_thesaurus
from rolebridge.srl.analyzer import Prepared, Unusable, analyze, as_given, prepare
from rolebridge.srl.annotator import BATCH_SIZE, above, chunks, frame_hints, load_model
from rolebridge.srl.encoder.labse import Encoder, shared_encoder
from rolebridge.srl.labeler import shipped_labeler
from rolebridge.srl.pt.dual_roles import DualRoles, with_pt_layer

_LEAST_FILLING = 0.45  # training data gains nothing from a guess that is more often wrong than right


def _relinked(links: Iterable[Link], old: Sentence, new: Sentence) -> tuple[Link, ...]:
    """Links moved to another tokenisation of the target."""
    return tuple(sorted({(i, k) for i, j in links for k in new.indices(old.tokens[j].span)}))


def _with_whole_spans(source: Sentence) -> Sentence:
    """Formats that mark only heads leave each argument one word long; the tree has the rest."""
    if any(argument.span != argument.head for predicate in source.predicates for argument in predicate.arguments):
        return source
    tree, predicates = Tree(source), []
    for p in source.predicates:
        at = source.indices(p.span)[0]
        arguments = (replace(a, span=source.cover(*tree.extent(source.indices(a.head)[0], at))) for a in p.arguments)
        predicates.append(replace(p, arguments=tuple(arguments)))
    return replace(source, predicates=tuple(predicates))


def _filled(projected: Predicate, predicted: Predicate) -> Predicate:
    gaps = (
        new
        for new in predicted.arguments
        if not any(
            overlaps(new.span, old.span) or (new.role == old.role and is_core(new.role)) for old in projected.arguments
        )
    )
    return replace(
        projected, arguments=tuple(sorted((*projected.arguments, *gaps), key=lambda argument: argument.span))
    )


class Projector:
    """Projects pairs. It checks every resource when made, so a missing one stops it before any work."""

    def __init__(
        self, settings: ProjectSettings | None = None, *, device: str = "auto", encoder: Encoder | None = None
    ) -> None:
        self.settings = settings = settings or ProjectSettings()
        self.lang = lang = language(settings.lang).code
        if lang == "en":
            raise InputError("The target language cannot be English. To label English, use `rolebridge label`.")
        alignment.check_aligner(settings.aligner)
        tables = load_tables(settings.tables) if settings.tables else shipped_tables(lang)
        if tables.lang != lang:
            raise InputError(
                f"The tables in {settings.tables} are for {tables.lang}, not {lang}. Pass --lang {tables.lang}."
            )
        with_pt = lang == "ja" and "pt" in settings.filters
        try:
            thesaurus = load_thesaurus(sample=settings.sample) if with_pt else None
            propbank = (
                None if not with_pt else sample_propbank() if settings.sample else load_propbank(settings.propbank)
            )
        except ResourceError as error:
            raise ResourceError(f"{error}\nOr project without the PT filter and PT's labels: --no-filter pt.") from None
        self.filters = Filters(
            enabled=settings.filters, min_confidence=settings.min_confidence, tables=tables, propbank=propbank
        )
        self.labeler = (
            load_model(settings.model, lang) if settings.model else shipped_labeler(lang) if settings.complete else None
        )
        self.encoder = encoder or shared_encoder(device)
        self.dual_roles = DualRoles(thesaurus, self.encoder) if thesaurus else None

    def _prepare(self, pair: Pair) -> tuple[Prepared, Prepared, Sequence[Link] | None]:
        if pair.problem:
            raise Unusable(pair.problem)
        source, target = (
            prepare(pair.source, self.encoder),
            prepare(replace(pair.target, lang=self.lang, predicates=()), self.encoder),
        )
        for side in (source.sentence, target.sentence):
            if not in_script(side.text, side.lang):
                raise Unusable(f"the text is not in {language(side.lang).name}")
        if pair.alignment is not None:
            return source, target, _relinked(pair.alignment, pair.target, target.sentence)
        if self.settings.aligner == "encoder":
            return source, target, None
        if (
            links := alignment.simalign_links(self.settings.aligner, source.sentence.words, target.sentence.words)
        ) is None:
            raise Unusable("a sentence is longer than SimAlign's limit of 512 word pieces")
        return source, target, links

    def _english(self, pairs: Sequence[Pair], analyses: Sequence[Analysis], states: Sequence[Tensor]) -> list[Sentence]:
        ours = [i for i, pair in enumerate(pairs) if not (pair.labelled or pair.source.predicates)]
        labels = shipped_labeler("en").label(
            [analyses[i] for i in ours], [states[i] for i in ours], find_predicates=True
        )
        found = dict(zip(ours, labels, strict=True))
        return [
            replace(a.sentence, predicates=found[i]) if i in found else _with_whole_spans(a.sentence)
            for i, a in enumerate(analyses)
        ]

    def _draft(self, pairs: Sequence[Pair]) -> tuple[list[Draft | Record], dict[int, Tensor]]:
        results: dict[int, Draft | Record] = {}
        ready = {}
        for i, pair in enumerate(pairs):
            try:
                ready[i] = self._prepare(pair)
            except Unusable as problem:
                results[i] = Record(pair.id, pair.target, pair.source, status="skipped", reason=str(problem))
        sides = [side for source, target, _ in ready.values() for side in (source, target)]
        states = self.encoder.encode([side.pieces for side in sides])
        analyses = analyze(sides, states)
        sources, targets = self._english([pairs[i] for i in ready], analyses[::2], states[::2]), analyses[1::2]
        readings = self.dual_roles.read(targets, states[1::2]) if self.dual_roles else [[] for _ in targets]
        for k, (i, (_, prepared, links)) in enumerate(ready.items()):
            both = (sources[k].words, targets[k].sentence.words), states[2 * k], states[2 * k + 1]
            aligned = alignment.align_words(*both, self.lang) if links is None else alignment.from_links(links, *both)
            candidates = transfer(sources[k], targets[k], aligned)
            results[i] = Draft(
                pairs[i].id,
                sources[k],
                targets[k],
                aligned,
                candidates,
                readings[k],
                prepared.given,
                pairs[i].alignment,
            )
        return [results[i] for i in range(len(pairs))], dict(zip(ready, states[1::2], strict=True))

    def draft(self, pairs: Sequence[Pair]) -> list[Draft | Record]:
        """Run the models on one batch. A pair that has to be skipped comes back as its record."""
        return self._draft(pairs)[0]

    def finish(self, draft: Draft | Record, filters: Filters | None = None) -> Record:
        """Filter a draft, which takes no model and next to no time."""
        return draft if isinstance(draft, Record) else self._record(draft, (filters or self.filters).apply(draft))

    def _record(self, draft: Draft, projected: Projected, predicted: Sequence[Predicate] = ()) -> Record:
        sentence, predicates = draft.target.sentence, list[Predicate]()
        for number, clause in enumerate(draft.target.clauses):
            predicate = projected.predicates.get(number)
            if predicted:
                likely = tuple(a for a in predicted[number].arguments if a.confidence >= _LEAST_FILLING)
                guess = replace(predicted[number], arguments=likely)
                predicate = _filled(predicate, guess) if predicate else guess
            reading = projected.readings.get(number)
            if predicate and predicted and draft.readings:
                reading = self.filters.tables.best_reading(draft.readings[number], predicate.roleset, clause.lemma)
            if predicate:
                predicates += (
                    with_pt_layer(sentence, clause, predicate, reading, complete=bool(predicted))
                    if reading
                    else [predicate]
                )
        kept = above(predicates, self.settings.min_confidence) if predicted else tuple(predicates)
        target = as_given(replace(sentence, predicates=kept), draft.given or Sentence(self.lang, sentence.text))
        links = draft.given_links
        if links is None:
            links = (
                _relinked(draft.alignment.links, sentence, target)
                if draft.given and draft.given.tokens
                else draft.alignment.links
            )
        return Record(draft.id, target, draft.source, links, projected.dropped)

    def __call__(self, pairs: Sequence[Pair]) -> list[Record]:
        """One batch."""
        results, states = self._draft(pairs)
        if self.labeler is None:
            return [self.finish(draft) for draft in results]
        drafts = {i: draft for i, draft in enumerate(results) if isinstance(draft, Draft)}
        projected = {i: self.filters.apply(draft) for i, draft in drafts.items()}
        fixed = [
            {drafts[i].target.clauses[n].index: p.roleset or "" for n, p in kept.predicates.items()}
            for i, kept in projected.items()
        ]
        hints = frame_hints(self.dual_roles, self.filters.tables) if self.dual_roles else None
        labels = self.labeler.label(
            [d.target for d in drafts.values()], [states[i] for i in drafts], hints=hints, rolesets=fixed
        )
        for (i, draft), predicted in zip(drafts.items(), labels, strict=True):
            results[i] = self._record(draft, projected[i], predicted)
        return [self.finish(record) for record in results]

    def project(self, pairs: Iterable[tuple[str, str] | Pair], batch_size: int = BATCH_SIZE) -> Iterator[Record]:
        for batch in chunks(self.as_pairs(pairs), batch_size):
            yield from self(batch)

    def as_pairs(self, pairs: Iterable[tuple[str, str] | Pair]) -> Iterator[Pair]:
        for n, pair in enumerate(pairs, 1):
            yield (
                pair if isinstance(pair, Pair) else Pair(str(n), Sentence("en", pair[0]), Sentence(self.lang, pair[1]))
            )
