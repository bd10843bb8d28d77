"""What speaks for a projected label or against it."""

from __future__ import annotations

from dataclasses import dataclass

from rolebridge.projection.draft import Placement, PredicateCandidate

Facts = dict[str, float]

# Each fact is measured from its usual value, so that the weights' bias is that of a usual label.
_USUAL_PREDICATE_STRENGTH, _USUAL_ENGLISH_PREDICATE = 0.5, 0.9
_USUAL_ARGUMENT_STRENGTH, _USUAL_ENGLISH_ARGUMENT, _USUAL_PREDICATE = 0.85, 0.95, 0.8


@dataclass(frozen=True, slots=True)
class Evidence:
    """A filter's word on a label, in log-odds.

    With an ``objection``, the filter drops the label for that reason if all the evidence together is weak.
    """

    log_odds: float = 0.0
    objection: str | None = None


def predicate_facts(candidate: PredicateCandidate) -> Facts:
    """What is known of a predicate whichever filters are on."""
    return {
        "alignment": candidate.strength - _USUAL_PREDICATE_STRENGTH,
        "english_confidence": candidate.source.confidence - _USUAL_ENGLISH_PREDICATE,
        "same_kind": candidate.source.kind == candidate.clause.kind,
    }


def argument_facts(placement: Placement, predicate_confidence: float) -> Facts:
    argument, site = placement.argument, placement.site
    return {
        "alignment": placement.landing.strength - _USUAL_ARGUMENT_STRENGTH,
        "english_confidence": argument.source.confidence - _USUAL_ENGLISH_ARGUMENT,
        "predicate_confidence": predicate_confidence - _USUAL_PREDICATE,
        "second_choice": placement.landing is not argument.landings[0],
        "borrowed": argument.borrowed,
        "doubt_of_other_clause": (1 - site.belief) * (site.tie in ("shared", "relative")),
    }
