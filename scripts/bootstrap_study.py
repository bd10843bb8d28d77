"""What the filters and the rounds add to a labeler, from a fixed 10,000 pairs, on the Japanese reference set."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

import reference
from corpora import training_pairs, work
from sklearn.feature_extraction import DictVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import rolebridge
from rolebridge import Argument, Predicate, Record
from rolebridge.annotation.clauses import Analysis, Clause, Site
from rolebridge.projection.settings import FILTERS
from rolebridge.projection.tables import learn_tables
from rolebridge.projection.transfer import Draft
from rolebridge.resources.cache import bundled
from rolebridge.srl.annotator import chunks
from rolebridge.srl.encoder.cached import CachedEncoder
from rolebridge.srl.labeler import Hints, Labeler
from rolebridge.srl.networks.examples import Example
from rolebridge.training.bootstrap import build_trainer
from rolebridge.training.supervision import teaches

PAIRS = 10_000


def row(name: str, analyses: Sequence[Analysis], labels: Iterable[Sequence[Predicate]]) -> None:
    records = (
        Record("", replace(a.sentence, predicates=tuple(found))) for a, found in zip(analyses, labels, strict=True)
    )
    print(f"| {name} | {reference.f1_row(reference.report(records))} |", flush=True)


def linear_baseline(examples: Sequence[Example], analyses: Sequence[Analysis]) -> list[list[Predicate]]:
    """Each lemma's commonest roleset, and a linear classifier over lemma, tags, path, position and voice."""

    def features(analysis: Analysis, clause: Clause, site: Site) -> dict[str, str]:
        token, path = analysis.sentence.tokens[site.index], f"{site.tie}{site.path}{site.marker}"
        single = {"lemma": clause.lemma, "word": token.lemma, "tag": token.tag, "path": path, "relation": token.dep}
        return single | {
            "position": str(site.index < clause.index),
            "voice": clause.voice + path,
            "frame": clause.lemma + path,
        }

    senses, rows, roles = defaultdict(Counter), [], []
    for example in examples:
        for clause, answer in zip(example.analysis.clauses, example.answers, strict=True):
            senses[clause.lemma].update([answer.roleset] if answer.roleset else [])
            for site, role in zip(clause.sites, answer.roles, strict=True):
                if role is not None:
                    rows.append(features(example.analysis, clause, site))
                    roles.append(role)
    model = make_pipeline(DictVectorizer(sparse=True), LinearSVC(C=0.1, random_state=0))
    table = model[0].fit_transform(rows)
    table.indices, table.indptr = table.indices.astype("int32"), table.indptr.astype("int32")
    model[1].fit(table, roles)

    def predicate(analysis: Analysis, clause: Clause) -> Predicate:
        found = model.predict([features(analysis, clause, site) for site in clause.sites]) if clause.sites else []
        arguments = tuple(
            Argument(site.span, site.head, str(role)) for site, role in zip(clause.sites, found, strict=True) if role
        )
        return Predicate(
            clause.span, clause.kind, [*dict(senses[clause.lemma].most_common(1)), "do.02"][0], arguments=arguments
        )

    return [[predicate(analysis, clause) for clause in analysis.clauses] for analysis in analyses]


def main() -> None:
    encoder = CachedEncoder(work("states.db"))
    projector = rolebridge.Projector(encoder=encoder)
    batches = chunks(projector.as_pairs(training_pairs("ja")[:PAIRS]), 256)
    drafts = [draft for batch in batches for draft in projector.draft(batch) if isinstance(draft, Draft)]
    tables = learn_tables(drafts, "ja", projector.filters.propbank)  # from these pairs alone
    analyses = [draft.target for draft in projector.draft(reference.pairs())]
    states = encoder.encode_words([analysis.sentence.words for analysis in analyses])

    def score(name: str, model: Labeler, hints: Hints | None = None) -> None:
        row(name, analyses, model.label(analyses, states, hints=hints))

    print("| Training data | Predicate | Roleset | Argument head | Argument exact |\n|---|---|---|---|---|")
    score("English only (transfer)", Labeler.load(bundled("models", "en")))
    default = projector.settings.min_confidence
    for name, enabled, least in (
        ("Unfiltered projection", (), 0.0),
        ("Filters without PT", FILTERS[:-1], default),
        ("All filters", FILTERS, default),
    ):
        filters = replace(projector.filters, enabled=enabled, min_confidence=least, tables=tables)
        records = list(filter(teaches, (projector.finish(draft, filters) for draft in drafts)))
        trainer = build_trainer(
            iter(records), len(records), encoder, tables=tables if "pt" in enabled else None, seed=0
        )
        model = Labeler.load(bundled("models", "en"))
        for number in (1, 2) if "pt" in enabled else (1,):
            trainer.run(model, number)
            score(f"{name}, round {number}", model, trainer.hints)
    row("Linear classifier, all filters", analyses, linear_baseline(trainer.train, analyses))


if __name__ == "__main__":
    main()
