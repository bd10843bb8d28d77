"""Labels that do not fit the frames of the Predicate Thesaurus. PT's silence counts for nothing."""

from __future__ import annotations

from dataclasses import dataclass
from math import log

from rolebridge.projection.correspondence import LEAST_FIT, Correspondence
from rolebridge.projection.draft import Draft, Placement, PredicateCandidate
from rolebridge.projection.evidence import Evidence
from rolebridge.projection.filters.interface import Filter

_SURE_LANDING = 0.5  # the strength above which a person's place shows who does what
_LEAST_PROBABILITY = 0.02  # keeps the logarithm of a role that was never seen in a slot within bounds


@dataclass
class PtFilter(Filter):
    name = "pt"
    correspondence: Correspondence
    support_weight: float = 2.5
    support_bias: float = -1.3
    objects_below: float = -0.5
    fit_weight: float = 1.1
    usual_log_fit: float = -0.7

    def veto_predicate(self, candidate: PredicateCandidate, draft: Draft) -> str | None:
        """The English agent and another party have changed places, as in "borrow" and 貸す."""
        choice = self.correspondence.tables.best_frame(candidate.clause, candidate.roleset)
        if choice is None or candidate.clause.voice:
            return None
        cases = {}
        for argument in candidate.arguments:
            for landing in argument.landings[:1]:
                if landing.strength > _SURE_LANDING and landing.site.category == "person":
                    cases[argument.source.role] = choice.cases.get(landing.site.index)
        if cases.get("ARG0") in ("に", "から") and "が" in map(cases.get, ("ARG1", "ARG2", "ARG3")):
            return f"the roles run the other way in the PT frame: {candidate.clause.lemma}"
        return None

    def weigh_predicate(self, candidate: PredicateCandidate, draft: Draft) -> Evidence:
        """Whether the other words of the word's frames have this meaning."""
        tables, clause = self.correspondence.tables, candidate.clause
        if not any(tables.rolesets_of(choice.frame) for choice in clause.frames):
            return Evidence()
        support = max(tables.support(candidate.roleset, choice.frame, clause.lemma) for choice in clause.frames)
        log_odds = self.support_weight * support + self.support_bias
        if log_odds < self.objects_below:
            return Evidence(log_odds, f"no PT frame of the word has this meaning: {clause.lemma}")
        return Evidence(log_odds)

    def weigh_argument(self, placement: Placement, draft: Draft) -> Evidence:
        """Whether the role is one that the phrase's slot takes."""
        candidate, site = placement.predicate, placement.site
        choice = self.correspondence.tables.best_frame(candidate.clause, candidate.roleset)
        if choice is None or site.tie == "negation" or site.index not in choice.roles:
            return Evidence()
        slot = choice.roles[site.index]
        fit = self.correspondence.fit(placement.role, candidate.roleset, choice, site)
        if fit is None or (slot.numbered, placement.role) == ("ArgA", "ARGA"):
            return Evidence()
        log_odds = self.fit_weight * (log(fit + _LEAST_PROBABILITY) - self.usual_log_fit)
        if fit < LEAST_FIT:
            return Evidence(log_odds, f"the role does not fit its PT slot: {slot.numbered} {slot.named}")
        return Evidence(log_odds)
