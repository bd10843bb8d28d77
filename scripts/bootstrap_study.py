"""What the filters and the rounds add to a labeler, from a fixed 10,000 pairs, on the Japanese reference set."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import reference
from corpora import RESOURCES, storing_analyzer, training_pairs, work
from linear_baseline import LinearLabeler
from reference import WITHOUT_PT
from train_languages import count_tables

from rolebridge import Predicate, Projector, Record
from rolebridge.languages.japanese.language import JAPANESE
from rolebridge.projection.draft import Draft
from rolebridge.projection.filters import PtFilter
from rolebridge.projection.settings import FILTERS, MIN_CONFIDENCE
from rolebridge.srl.analysis import Analysis
from rolebridge.srl.labeler import Labeler
from rolebridge.srl.networks.examples import Hints
from rolebridge.training.bootstrap import build_trainer, english_labeler
from rolebridge.training.rounds import Trainer
from rolebridge.training.supervision import teaches

PAIRS = 10_000


@dataclass(frozen=True, slots=True)
class Study:
    projector: Projector  # with tables from the training pairs alone
    drafts: list[Draft]  # of the training pairs
    analyses: list[Analysis]  # of the reference set

    def print_row(self, name: str, labels: Iterable[Sequence[Predicate]]) -> None:
        records = []
        for analysis, predicates in zip(self.analyses, labels, strict=True):
            records.append(Record("", replace(analysis.sentence, predicates=tuple(predicates))))
        print(f"| {name} | {reference.f1_row(reference.PLAIN.report(records))} |", flush=True)

    def score(self, name: str, model: Labeler, hints: Hints | None = None) -> None:
        labels = []
        for clauses in model.label(self.analyses, hints=hints):
            labels.append([labelled.predicate for labelled in clauses])
        self.print_row(name, labels)

    def train(self, name: str, filters: Sequence[str], least: float, *, rounds: int) -> Trainer:
        selector = self.projector.selector(filters, least)
        records = list(filter(teaches, (self.projector.finish(draft, selector) for draft in self.drafts)))
        tables = self.projector.tables if PtFilter.name in filters else None
        trainer = build_trainer(records, len(records), self.projector.analyzer, tables=tables, seed=0)
        model = english_labeler(RESOURCES)
        for number in range(1, rounds + 1):
            trainer.run(model, number)
            self.score(f"{name}, round {number}", model, trainer.hints)
        return trainer


def main() -> None:
    pairs = training_pairs(JAPANESE.code)[:PAIRS]
    projector, drafts = count_tables(pairs, JAPANESE.code, storing_analyzer(), work("study-tables"))
    study = Study(projector, drafts, [draft.target for draft in projector.draft(reference.PLAIN.pairs)])
    print("| Training data | Predicate | Roleset | Argument head | Argument exact |\n|---|---|---|---|---|")
    study.score("English only (transfer)", english_labeler(RESOURCES))
    study.train("Unfiltered projection", (), 0.0, rounds=1)
    study.train("Filters without PT", WITHOUT_PT, MIN_CONFIDENCE, rounds=1)
    trainer = study.train("All filters", FILTERS, MIN_CONFIDENCE, rounds=2)
    study.print_row("Linear classifier, all filters", map(LinearLabeler(trainer.train).label, study.analyses))


if __name__ == "__main__":
    main()
