"""A corpus's agreement and accuracy, counted over the database."""

from __future__ import annotations

from collections.abc import Collection

from rolebridge.workbench.review.agreement import Accuracy, Agreement
from rolebridge.workbench.store.adjudication import Adjudication
from rolebridge.workbench.store.editions import Edition


def agreement_among(agreed: Adjudication, annotators: Collection[str]) -> Agreement:
    """Of their own versions, whatever a reviewer made of them."""
    agreement = Agreement()
    for number in agreed.shared_sentences():
        versions = [vote.predicates for vote in agreed.votes(number) if vote.annotator in annotators]
        agreement.add(agreed.imported(number).sentence, versions)
    return agreement


def accuracy_against(edition: Edition) -> Accuracy:
    accuracy = Accuracy()
    for version in edition.accepted():
        accuracy.add(version.automatic, version.sentence.predicates)
    return accuracy
