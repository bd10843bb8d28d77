"""The labeler's network: predicates, rolesets, roles and spans over one BiLSTM."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

from rolebridge.languages.ud import Tree
from rolebridge.srl.networks.examples import Example, Place, places
from rolebridge.srl.networks.features import CROSSED
from rolebridge.srl.networks.inventory import CORE, SIZE, SLOT_IDS, Inventory
from rolebridge.srl.networks.layers import IGNORE, NEVER, PairScorer, Trunk, cross_entropy, joined, mlp, padded
from rolebridge.srl.networks.senses import EVIDENCE, Counts, Senses
from rolebridge.srl.networks.storage import Model

# The widths of the parts. The small factors in the methods below only bring their inputs to a like scale.
_HEAD, _PAIR, _SLOT, _OWN_VECTOR, _EVIDENCE_HIDDEN = 96, 192, 12, 24, 48
_EDGE_KINDS = 32

_NEIGHBOURS = 6  # the nearest prototypes that are candidates outside English
_FAMILIAR_BONUS = 0.08  # to the cosine of a roleset that training has seen: half of PropBank is rarely used
_UNSEEN_SHARE = 0.08  # of training clauses, whose lemma is treated as never seen
_PLAIN_VERB = "do.02"  # a verb without a roleset takes the roles of this plain transitive one
_CROSSING_PRIME = 7919  # spreads a feature's hash over the rolesets
_LACKING_ROLE, _LACKING_ROLE_IN_TRAINING = 30, 3  # taken from the score of a core role that the roleset lacks


class LabelerNetwork(Model):
    kind = "labeler"

    def __init__(
        self,
        rolesets: list[str],
        aliases: dict[str, list[Any]],
        roles: list[str],
        counts: Counts,
        temperatures: dict[str, float] | None = None,
    ) -> None:
        """``roles`` begins with NO_ROLE and the core roles. ``counts`` names the languages it was trained on."""
        super().__init__()
        self.config = {"rolesets": rolesets, "aliases": aliases, "roles": roles, "temperatures": temperatures or {}}
        self.set_counts(counts)
        self.roles = roles
        self.role_ids = {role: i for i, role in enumerate(roles)}
        self.inventory = Inventory(len(rolesets))
        self.trunk = Trunk(hidden=160, depth=2)
        width = self.trunk.width
        self.is_predicate = nn.Sequential(mlp(width, _HEAD), nn.Linear(_HEAD, 2))
        self.slots = nn.Embedding(SLOT_IDS, _SLOT)
        self.own_vectors = nn.Embedding(len(rolesets), _OWN_VECTOR)
        nn.init.zeros_(self.own_vectors.weight)
        self.describe = nn.Linear(SIZE + len(CORE) * _SLOT + _OWN_VECTOR, _HEAD)
        self.query = nn.Linear(width + SIZE, _HEAD)
        self.no_sense = nn.Linear(2, 1)
        self.weigh = nn.Sequential(mlp(EVIDENCE + 2, _EVIDENCE_HIDDEN), nn.Linear(_EVIDENCE_HIDDEN, 1))
        self.pairs = PairScorer(width, width=_PAIR, buckets=1 << 14, feature_width=40)
        self.condition = nn.Linear(_HEAD, _PAIR)
        self.role = nn.Linear(_PAIR, len(roles))
        self.slot_fit = nn.Linear(_PAIR, _SLOT)
        self.edge_token = nn.Linear(width, _HEAD)
        self.edge_owner = nn.Linear(_PAIR, _HEAD)
        self.edge_kind = nn.Embedding(_EDGE_KINDS, _HEAD)
        self.edge = nn.Linear(_HEAD, 2)

    def set_counts(self, counts: Counts) -> None:
        self.config["counts"] = counts
        self.senses = Senses(self.config["rolesets"], self.config["aliases"], counts)
        self._familiar = torch.tensor(sorted(self.senses.frequency), dtype=torch.long)

    def words(self, examples: Sequence[Example]) -> Tensor:
        """``[sentence, token, width]``: the ``x`` of the other methods."""
        return self.trunk([e.analysis.states for e in examples], [e.features for e in examples])

    def _rolesets(self, ids: Tensor) -> Tensor:
        slots = self.slots(self.inventory.slots[ids].long()).sum(-2).flatten(-2)
        own = nn.functional.dropout(self.own_vectors(ids), 0.3, self.training)
        return self.describe(torch.cat([4 * self.inventory.vectors(ids), slots / 2, 8 * own], -1))

    def _neighbours(self, points: Tensor, batch: Sequence[Place]) -> dict[int, list[int]]:
        foreign = [k for k, place in enumerate(batch) if not place.english]
        if not foreign:
            return {}
        closeness = points[foreign] @ self.inventory.vectors(slice(None)).T
        closeness[:, self._familiar] += _FAMILIAR_BONUS
        return dict(zip(foreign, closeness.topk(_NEIGHBOURS).indices.tolist(), strict=True))

    def _candidates(self, place: Place, neighbours: Sequence[int]) -> dict[int, list[float]]:
        own = place.answer.roleset if self.training and place.answer.counted else None
        unseen = self.training and random.random() < _UNSEEN_SHARE
        return self.senses.candidates(
            place.analysis.sentence, place.clause, place.question.hints, neighbours, own=own, unseen=unseen
        )

    def sense_scores(self, x: Tensor, batch: Sequence[Place]) -> tuple[list[list[int]], Tensor]:
        """Each clause's candidate rolesets, and their scores after one for "none of these"."""
        points = self.inventory.place(torch.stack([p.analysis.states[p.clause.index] for p in batch])).float()
        neighbours = self._neighbours(points, batch)
        candidates, cells, familiarity = [], [], []
        rows: list[list[float]] = []
        for k, place in enumerate(batch):
            table = self._candidates(place, neighbours.get(k, ()))
            candidates.append(list(table))
            cells += [(k, column, roleset) for column, roleset in enumerate(table, 1)]
            rows += table.values()
            trust = next(iter(table.values()), [0.0])[-1]
            familiarity.append([trust, float(place.english)])
        owners, columns, ids = torch.tensor(cells, dtype=torch.long).view(-1, 3).T
        clause_facts = torch.tensor(familiarity)
        cosines = 3 * (points[owners] * self.inventory.vectors(ids)).sum(-1, keepdim=True)
        evidence = torch.cat([torch.tensor(rows).view(-1, EVIDENCE), cosines, clause_facts[owners, 1:]], -1)
        context = torch.cat([_predicates(x, batch), 4 * points], -1)
        fit = (self.query(context)[owners] * self._rolesets(ids)).sum(-1) / 10
        scores = torch.full((len(batch), 1 + max(map(len, candidates))), NEVER)
        scores[owners, columns] = (fit + 4 * self.weigh(evidence)[:, 0]).float()
        scores[:, 0] = self.no_sense(clause_facts)[:, 0].float()
        return candidates, scores

    def role_scores(self, x: Tensor, batch: Sequence[Place], rolesets: Sequence[str | None]) -> tuple[Tensor, Tensor]:
        """The hidden vector and the role scores of every site of the clauses, in order."""
        sites = []
        for k, place in enumerate(batch):
            sites += [(place.row, site.index, k) for site in place.clause.sites]
        rows, indices, owners = torch.tensor(sites, dtype=torch.long).view(-1, 3).T
        ids = torch.tensor([self.senses.ids[roleset or _PLAIN_VERB] for roleset in rolesets])
        features = joined([place.question.features for place in batch])
        features = torch.cat([features, features[:, :CROSSED] + _CROSSING_PRIME * (1 + ids[owners, None])], -1)
        predicates = _predicates(x, batch)
        hidden = self.pairs(predicates, x[rows, indices], owners, features, self.condition(self._rolesets(ids))[owners])
        slots = self.inventory.slots[ids].long()
        core = (self.slot_fit(hidden)[:, None] * self.slots(slots).sum(-2)[owners]).sum(-1) / 3
        penalty = _LACKING_ROLE_IN_TRAINING if self.training else _LACKING_ROLE
        core = core - penalty * (slots[owners, :, 0] == 0)
        return hidden, self.role(hidden).float() + nn.functional.pad(core.float(), (1, len(self.roles) - len(CORE) - 1))

    def edge_scores(self, x: Tensor, hidden: Tensor, arguments: Sequence[tuple[Place, int]]) -> Tensor:
        """``[argument, token, (first, last)]`` for arguments given as a clause and the head's index."""
        forest: dict[int, Tree] = {}
        rows, heads, edge_kinds = [], [], []
        for place, head in arguments:
            if place.row not in forest:
                forest[place.row] = Tree(place.analysis.sentence)
            rows.append(place.row)
            heads.append(head)
            edge_kinds.append(_edge_kinds(forest[place.row], place.clause.index, head))
        kinds = padded(edge_kinds, 0)
        tokens = self.edge_token(x)[rows, : kinds.shape[1]]
        scores = self.edge(torch.relu(tokens + self.edge_owner(hidden)[:, None] + self.edge_kind(kinds))).float()
        offsets = torch.arange(kinds.shape[1]) - torch.tensor(heads)[:, None]
        return (3 * scores).masked_fill(torch.stack([offsets > 0, offsets < 0], -1) | (kinds == 0)[..., None], NEVER)

    def answered(self, examples: Sequence[Example]) -> list[Place]:
        """The clauses whose roleset is known, and in the inventory."""
        return [place for place in places(examples) if place.answer.roleset in self.senses.ids]

    def sense_targets(self, batch: Sequence[Place], candidates: Sequence[list[int]]) -> Tensor:
        targets = []
        for place, ids in zip(batch, candidates, strict=True):
            right = self.senses.ids[place.answer.roleset or ""]
            targets.append(ids.index(right) + 1 if right in ids else 0)
        return torch.tensor(targets)

    def role_targets(self, batch: Sequence[Place]) -> Tensor:
        ids: dict[Any, int] = self.role_ids  # None, an unknown role, is in no inventory
        return torch.tensor([ids.get(role, IGNORE) for p in batch for role in p.answer.roles], dtype=torch.long)

    def _predicate_loss(self, x: Tensor, examples: Sequence[Example]) -> Tensor:
        flags = torch.full(x.shape[:2], IGNORE)
        for row, example in enumerate(examples):
            if example.analysis.language.is_source:  # only English says which words are not predicates
                flags[row, : example.analysis.length] = 0
                flags[row, [clause.index for clause in example.analysis.clauses]] = 1
        return cross_entropy(self.is_predicate(x), flags)

    def _edge_loss(self, x: Tensor, hidden: Tensor, batch: Sequence[Place]) -> Tensor:
        rows, arguments, extents, offset = [], [], [], 0
        for place in batch:
            for k, (first, last) in place.answer.extents.items():
                if not first <= place.clause.index <= last:
                    rows.append(offset + k)
                    arguments.append((place, place.clause.sites[k].index))
                    extents.append((first, last))
            offset += len(place.clause.sites)
        if not rows:
            return torch.zeros(())
        return cross_entropy(self.edge_scores(x, hidden[rows], arguments).transpose(1, 2), torch.tensor(extents))

    def loss(self, examples: Sequence[Example]) -> Tensor:
        x = self.words(examples)
        total = self._predicate_loss(x, examples)
        batch = self.answered(examples)
        if not batch:
            return total
        weights = torch.tensor([place.answer.weight for place in batch])
        site_weights = weights.repeat_interleave(torch.tensor([len(place.clause.sites) for place in batch]))
        candidates, scores = self.sense_scores(x, batch)
        total += _weighted_loss(scores, self.sense_targets(batch, candidates), weights)
        hidden, scores = self.role_scores(x, batch, [place.answer.roleset for place in batch])
        total += _weighted_loss(scores, self.role_targets(batch), site_weights)
        return total + self._edge_loss(x, hidden, batch)


def _predicates(x: Tensor, batch: Sequence[Place]) -> Tensor:
    return x[[place.row for place in batch], [place.clause.index for place in batch]]


def _weighted_loss(scores: Tensor, targets: Tensor, weights: Tensor) -> Tensor:
    return (nn.functional.cross_entropy(scores, targets, reduction="none") * weights).sum()


def _edge_kinds(tree: Tree, predicate: int, head: int) -> list[int]:
    """What the tree says of each token as an edge of the head's phrase, as bits; 0 beyond the predicate."""
    first, last = tree.extent(head, predicate)
    branch_edges = {tree.bounds[child][child > head] for child in tree.children[head]}
    kinds = []
    for i in range(len(tree.tokens)):
        if (i - predicate) * (head - predicate) <= 0:
            kinds.append(0)
            continue
        beside_predicate = i != head and abs(i - predicate) == 1
        facts = (i in (first, last), first <= i <= last, i in branch_edges, i == head, beside_predicate)
        kinds.append(1 + facts[0] + 2 * facts[1] + 4 * facts[2] + 8 * facts[3] + 16 * facts[4])
    return kinds
