"""The counts that a run ends with."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from rolebridge.annotation import Dropped, Record


def drop_reason(dropped: Dropped) -> str:
    """The filter and its reason, without the details of the one case."""
    return f"{dropped.filter}: {dropped.reason.partition(':')[0]}"


@dataclass
class Summary:
    records: int = 0
    resumed: int = 0  # of them, those that an earlier attempt had finished
    predicates: int = 0
    arguments: int = 0
    languages: Counter[str] = field(default_factory=Counter)
    rolesets: Counter[str] = field(default_factory=Counter)
    skipped: Counter[str] = field(default_factory=Counter)
    dropped_predicates: Counter[str] = field(default_factory=Counter)
    dropped_arguments: Counter[str] = field(default_factory=Counter)
    by_transfer: list[str] = field(default_factory=list)  # languages that the labeler was not trained on

    def add(self, record: Record) -> None:
        self.records += 1
        if record.status == "skipped":
            # The first few reasons are kept as they are; a million bad lines must not fill the memory.
            reason = record.reason or ""
            self.skipped[
                reason if reason in self.skipped or len(self.skipped) < 10 else "other reasons, given in the records"
            ] += 1
            return
        self.languages[record.target.lang] += 1
        rolesets = [predicate.roleset for predicate in record.target.predicates if predicate.roleset]
        self.rolesets.update(rolesets)
        self.predicates += len(rolesets)
        self.arguments += sum(bool(a.role) for predicate in record.target.predicates for a in predicate.arguments)
        for dropped in record.dropped:
            (self.dropped_arguments if dropped.role else self.dropped_predicates)[drop_reason(dropped)] += 1

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Summary:
        values: dict[str, Any] = {name: Counter(v) if isinstance(v, dict) else v for name, v in data.items()}
        return cls(**values)

    def to_dict(self) -> dict[str, Any]:
        return {
            name: dict(v.most_common()) if isinstance(v, Counter) else v
            for name, v in vars(self).items()
            if name != "resumed"
        }
