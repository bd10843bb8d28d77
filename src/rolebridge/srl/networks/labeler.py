"""The labeler's network: predicates, rolesets, roles and spans over one BiLSTM."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn

from rolebridge.annotation.clauses import Clause
from rolebridge.languages.ud import Tree
from rolebridge.srl.networks.examples import CROSSED, Example
from rolebridge.srl.networks.inventory import CORE, SIZE, SLOT_IDS, Inventory
from rolebridge.srl.networks.layers import IGNORE, NEVER, PairScorer, Trunk, cross_entropy, joined, mlp, padded
from rolebridge.srl.networks.senses import EVIDENCE, Counts, Senses
from rolebridge.srl.networks.storage import Model

_NEIGHBOURS = 6


@dataclass(frozen=True, slots=True)
class Place:
    """A clause in a batch."""

    row: int
    example: Example
    number: int

    @property
    def clause(self) -> Clause:
        return self.example.analysis.clauses[self.number]


def places(examples: Sequence[Example]) -> list[Place]:
    return [Place(row, e, number) for row, e in enumerate(examples) for number in range(len(e.analysis.clauses))]


class Network(Model):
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
        self.roles, self.role_ids = roles, {role: i for i, role in enumerate(roles)}
        self.inventory = Inventory(len(rolesets))
        self.trunk = Trunk(160, 2)
        width = self.trunk.width
        self.is_predicate = nn.Sequential(mlp(width, 96), nn.Linear(96, 2))
        self.slots = nn.Embedding(SLOT_IDS, 12)
        self.own_vectors = nn.Embedding(len(rolesets), 24)
        nn.init.zeros_(self.own_vectors.weight)
        self.describe = nn.Linear(SIZE + len(CORE) * 12 + 24, 96)
        self.query, self.no_sense = nn.Linear(width + SIZE, 96), nn.Linear(2, 1)
        self.weigh = nn.Sequential(mlp(EVIDENCE + 2, 48), nn.Linear(48, 1))
        self.pairs = PairScorer(width, 192, 1 << 14, 40)
        self.condition = nn.Linear(96, 192)
        self.role, self.slot_fit = nn.Linear(192, len(roles)), nn.Linear(192, 12)
        self.edge_token, self.edge_owner = nn.Linear(width, 96), nn.Linear(192, 96)
        self.edge_kind, self.edge = nn.Embedding(32, 96), nn.Linear(96, 2)

    def set_counts(self, counts: Counts) -> None:
        self.config["counts"] = counts
        self.senses = Senses(self.config["rolesets"], self.config["aliases"], counts)
        self._familiar = torch.tensor(sorted(self.senses.frequency), dtype=torch.long)

    def _rolesets(self, ids: Tensor) -> Tensor:
        slots = self.slots(self.inventory.slots[ids].long()).sum(-2).flatten(-2)
        own = nn.functional.dropout(self.own_vectors(ids), 0.3, self.training)
        return self.describe(torch.cat([4 * self.inventory.vectors(ids), slots / 2, 8 * own], -1))

    def sense_scores(
        self, x: Tensor, states: Sequence[Tensor], batch: Sequence[Place]
    ) -> tuple[list[list[int]], Tensor]:
        """Each clause's candidate rolesets, and their scores after one for "none of these"."""
        points = self.inventory.place(torch.stack([states[p.row][p.clause.index] for p in batch])).float()
        neighbours: list[list[int]] = [[] for _ in batch]
        if foreign := [k for k, place in enumerate(batch) if place.example.lang != "en"]:
            closeness = points[foreign] @ self.inventory.vectors(slice(None)).T
            closeness[:, self._familiar] += 0.08  # half of PropBank is rarely used
            for k, row in zip(foreign, closeness.topk(_NEIGHBOURS).indices.tolist(), strict=True):
                neighbours[k] = row
        tables = [
            self.senses.candidates(
                p.example.analysis.sentence,
                p.clause,
                p.example.hints[p.number],
                near,
                own=p.example.answers[p.number].roleset
                if self.training and p.example.answers[p.number].counted
                else None,
                unseen=self.training and random.random() < 0.08,
            )
            for p, near in zip(batch, neighbours, strict=True)
        ]
        ids = torch.tensor([r for table in tables for r in table], dtype=torch.long)
        owners = torch.tensor([k for k, table in enumerate(tables) for _ in table], dtype=torch.long)
        columns = torch.tensor([c for table in tables for c in range(1, len(table) + 1)], dtype=torch.long)
        evidence = torch.tensor([row for table in tables for row in table.values()]).view(-1, EVIDENCE)
        cosines = 3 * (points[owners] * self.inventory.vectors(ids)).sum(-1, keepdim=True)
        evidence = torch.cat(
            [evidence, cosines, torch.tensor([float(p.example.lang == "en") for p in batch])[owners, None]], -1
        )
        context = torch.cat([x[[p.row for p in batch], [p.clause.index for p in batch]], 4 * points], -1)
        fit = (self.query(context)[owners] * self._rolesets(ids)).sum(-1) / 10
        scores = torch.full((len(batch), 1 + max(map(len, tables))), NEVER)
        scores[owners, columns] = (fit + 4 * self.weigh(evidence)[:, 0]).float()
        familiarity = [
            [next(iter(table.values()), [0.0])[-1], float(p.example.lang == "en")]
            for table, p in zip(tables, batch, strict=True)
        ]
        scores[:, 0] = self.no_sense(torch.tensor(familiarity))[:, 0].float()
        return [list(table) for table in tables], scores

    def role_scores(self, x: Tensor, batch: Sequence[Place], rolesets: Sequence[int | None]) -> tuple[Tensor, Tensor]:
        """The hidden vector and the role scores of every site of the clauses, in order."""
        sites = [(p.row, site.index, k) for k, p in enumerate(batch) for site in p.clause.sites]
        rows, indices, owners = torch.tensor(sites, dtype=torch.long).view(-1, 3).T
        # A verb without a roleset takes the roles of a plain transitive one.
        ids = torch.tensor([self.senses.ids["do.02"] if r is None else r for r in rolesets])
        features = joined([p.example.site_features[p.number] for p in batch])
        features = torch.cat([features, features[:, :CROSSED] + 7919 * (1 + ids[owners, None])], -1)
        predicates = x[[p.row for p in batch], [p.clause.index for p in batch]]
        hidden = self.pairs(predicates, x[rows, indices], owners, features, self.condition(self._rolesets(ids))[owners])
        slots = self.inventory.slots[ids].long()
        core = (self.slot_fit(hidden)[:, None] * self.slots(slots).sum(-2)[owners]).sum(-1) / 3
        core = core - (3 if self.training else 30) * (slots[owners, :, 0] == 0)  # roles that the roleset lacks
        return hidden, self.role(hidden).float() + nn.functional.pad(core.float(), (1, len(self.roles) - len(CORE) - 1))

    def edge_scores(self, x: Tensor, hidden: Tensor, arguments: Sequence[tuple[Place, int]]) -> Tensor:
        """``[argument, token, (first, last)]`` for arguments given as a clause and the head's index."""
        trees = {place.row: place.example.analysis.sentence for place, _ in arguments}
        forest = {row: Tree(sentence) for row, sentence in trees.items()}
        kinds = padded([_edge_kinds(forest[p.row], p.clause.index, head) for p, head in arguments], 0)
        tokens = self.edge_token(x)[[p.row for p, _ in arguments], : kinds.shape[1]]
        scores = self.edge(torch.relu(tokens + self.edge_owner(hidden)[:, None] + self.edge_kind(kinds))).float()
        offsets = torch.arange(kinds.shape[1]) - torch.tensor([head for _, head in arguments])[:, None]
        return (3 * scores).masked_fill(torch.stack([offsets > 0, offsets < 0], -1) | (kinds == 0)[..., None], NEVER)

    def loss(self, examples: Sequence[Example], states: Sequence[Tensor]) -> Tensor:
        x = self.trunk(states, [example.token_features for example in examples])
        flags = []
        for example in examples:  # only English says which words are not predicates
            indices = {clause.index for clause in example.analysis.clauses}
            flags.append(
                [int(i in indices) if example.lang == "en" else IGNORE for i in range(len(example.token_features))]
            )
        total = cross_entropy(self.is_predicate(x), padded(flags))
        batch = [p for p in places(examples) if p.example.answers[p.number].roleset in self.senses.ids]
        if not batch:
            return total
        answers = [p.example.answers[p.number] for p in batch]
        rolesets = [self.senses.ids[answer.roleset or ""] for answer in answers]
        candidates, scores = self.sense_scores(x, states, batch)
        senses = torch.tensor(
            [ids.index(r) + 1 if r in ids else 0 for ids, r in zip(candidates, rolesets, strict=True)]
        )
        total += (
            nn.functional.cross_entropy(scores, senses, reduction="none") * torch.tensor([a.weight for a in answers])
        ).sum()
        hidden, scores = self.role_scores(x, batch, rolesets)
        roles = [IGNORE if role is None else self.role_ids.get(role, IGNORE) for a in answers for role in a.roles]
        losses = nn.functional.cross_entropy(scores, torch.tensor(roles, dtype=torch.long), reduction="none")
        total += (losses * torch.tensor([a.weight for a in answers for _ in a.roles])).sum()
        rows, arguments, extents, offset = [], [], [], 0
        for place, answer in zip(batch, answers, strict=True):
            for k, (first, last) in answer.extents.items():
                if not first <= place.clause.index <= last:
                    rows.append(offset + k)
                    arguments.append((place, place.clause.sites[k].index))
                    extents.append((first, last))
            offset += len(answer.roles)
        if rows:
            total += cross_entropy(self.edge_scores(x, hidden[rows], arguments).transpose(1, 2), torch.tensor(extents))
        return total


def _edge_kinds(tree: Tree, predicate: int, head: int) -> list[int]:
    """What the tree says of each token as an edge of the head's phrase; 0 beyond the predicate."""
    first, last = tree.extent(head, predicate)
    edges = {tree.bounds[c][c > head] for c in tree.children[head]}
    return [
        0
        if (i - predicate) * (head - predicate) <= 0
        else 1
        + (i in (first, last))
        + 2 * (first <= i <= last)
        + 4 * (i in edges)
        + 8 * (1 if i == head else 2 * (abs(i - predicate) == 1))
        for i in range(len(tree.tokens))
    ]
