"""How PT's slots and PropBank's roles correspond. PT numbers roles within its own frames, so this is learned."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from rolebridge.annotation.clauses import Site
from rolebridge.annotation.frames import FrameChoice
from rolebridge.annotation.roles import is_core
from rolebridge.resources.propbank import PropBank
from rolebridge.resources.pt_roles import plain_role
from rolebridge.resources.tables import Tables

LEAST_FIT = 0.15  # the probability below which a role does not fit its slot
_TRUST = 3.0  # the counts that a general table is worth beside a particular one
_LEAST_COUNTS = 5  # with fewer, nothing is known of a slot
_OTHER_FUNCTION = 0.2  # what a count is worth whose role has the same number and another function tag
_SMOOTHING = 0.2


def slot_keys(roleset: str, choice: FrameChoice, site: Site) -> tuple[str, str, str]:
    """A PT slot, from its most general description to its most particular."""
    role, case = choice.roles[site.index], choice.cases.get(site.index, "")
    return (
        f"{role.numbered}|{plain_role(role.named)}|{case}",
        f"{roleset}|{case}",
        f"{roleset}|{choice.frame}|{role.numbered}",
    )


def with_function(role: str, roleset: str, propbank: PropBank) -> str:
    """ARG2 of give.01 is "ARG2:GOL": function tags let what was counted for one verb hold for another."""
    if is_core(role) and roleset in propbank and (described := propbank[roleset].role(role)):
        return f"{role}:{described.function}"
    return role


@dataclass(frozen=True, slots=True)
class Correspondence:
    tables: Tables
    propbank: PropBank
    _roles: dict[str, set[str]] = field(default_factory=dict, init=False, repr=False, compare=False)

    def _roles_of(self, roleset: str) -> set[str]:
        """With their function tags."""
        if roleset not in self._roles:
            entry = self.propbank.get(roleset)
            if entry is None:
                return set()
            self._roles[roleset] = {f"{role.label}:{role.function}" for role in entry.roles}
        return self._roles[roleset]

    def _for_roleset(self, counts: Mapping[str, float], roleset: str) -> dict[str, float]:
        """Counts over all rolesets, without the core roles that this one lacks."""
        own = self._roles_of(roleset)
        weights: dict[str, float] = defaultdict(float)
        for key, count in counts.items():
            role = key.partition(":")[0]
            if not is_core(role) or key in own or not own:
                weights[role] += count
            elif any(other.startswith(role) for other in own):
                weights[role] += _OTHER_FUNCTION * count
        return weights

    def fit(self, role: str, roleset: str, choice: FrameChoice, site: Site) -> float | None:
        """How likely a role is for the PT slot that a site fills; None where PT or the counts are silent."""
        if site.index not in choice.roles:
            return None
        general, *particular = slot_keys(roleset, choice, site)
        weights = self._for_roleset(self.tables.slots.get(general, {}), roleset)
        total = sum(weights.values())
        if total < _LEAST_COUNTS:
            return None
        probability = (weights.get(role, 0) + _SMOOTHING) / (total + 1)
        for key in particular:
            counts = self.tables.slots.get(key, {})
            probability = (counts.get(role, 0) + _TRUST * probability) / (sum(counts.values()) + _TRUST)
        return probability
