"""Tags, morphological features and UD trees for English and, by transfer, any language but Japanese."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor, nn
from ufal.chu_liu_edmonds import chu_liu_edmonds

from rolebridge.annotation import Sentence
from rolebridge.srl.networks.layers import IGNORE, NEVER, Arcs, Trunk, batches, cross_entropy, mlp, padded
from rolebridge.srl.networks.storage import Model


def best_tree(scores: np.ndarray) -> list[int]:
    """The highest-scoring tree with one root. A word that is its own head is the root."""
    size = len(scores)
    graph = np.full((size + 1, size + 1), np.nan)
    graph[1:, 1:] = scores
    graph[1:, 0] = scores.diagonal() - 1e6  # so costly that only one word takes it
    np.fill_diagonal(graph, np.nan)
    heads, _ = chu_liu_edmonds(graph)
    return [head - 1 if head else i for i, head in enumerate(heads[1:])]


class Parser(Model):
    kind = "parser"

    def __init__(self, tags: list[str], feats: list[str], relations: list[str]) -> None:
        super().__init__()
        self.config = {"tags": tags, "feats": feats, "relations": relations}
        self.trunk = Trunk(224, 2, dropout=0.25, buckets=1)
        width = self.trunk.width
        self.tag, self.feats, self.arcs = nn.Linear(width, len(tags)), nn.Linear(width, len(feats)), Arcs(width)
        self.relation = nn.Sequential(mlp(2 * width, 192), nn.Linear(192, len(relations)))
        self._ids = {name: {value: i for i, value in enumerate(values)} for name, values in self.config.items()}

    def _relations(self, x: Tensor, heads: Tensor) -> Tensor:
        return self.relation(torch.cat([x, x[torch.arange(len(x))[:, None], heads.clamp(min=0)]], -1))

    def loss(self, sentences: Sequence[Sentence], states: Sequence[Tensor]) -> Tensor:
        x = self.trunk(states)
        heads = padded([[i if t.head is None else t.head for i, t in enumerate(s.tokens)] for s in sentences])
        tags = padded([[self._ids["tags"][t.pos] for t in s.tokens] for s in sentences])
        relations = padded([[self._ids["relations"].get(t.dep, IGNORE) for t in s.tokens] for s in sentences])
        feats = padded(
            [
                [self._ids["feats"].get(t.feats, IGNORE) if s.lang == "en" else IGNORE for t in s.tokens]
                for s in sentences
            ]
        )
        return (
            cross_entropy(self.arcs(x, torch.tensor([len(rows) for rows in states])), heads)
            + cross_entropy(self._relations(x, heads), relations)
            + cross_entropy(self.tag(x), tags)
            + 0.5 * cross_entropy(self.feats(x), feats)
        )

    @torch.inference_mode()
    def parse(self, sentences: Sequence[Sentence], states: Sequence[Tensor]) -> list[Sentence]:
        parsed, root = list(sentences), self._ids["relations"]["root"]
        for batch in batches([len(rows) for rows in states], 2000):
            lengths = [len(states[i]) for i in batch]
            x = self.trunk([states[i] for i in batch])
            scores = self.arcs(x, torch.tensor(lengths)).log_softmax(-1).numpy()
            trees = [best_tree(scores[b, :n, :n]) for b, n in enumerate(lengths)]
            relation_scores = self._relations(x, padded(trees))
            relation_scores[..., root] = NEVER
            columns = [s.argmax(-1).tolist() for s in (self.tag(x), self.feats(x), relation_scores)]
            for i, tree, tags, feats, relations in zip(batch, trees, *columns, strict=True):
                english = sentences[i].lang == "en"
                tokens = (
                    replace(
                        token,
                        pos=self.config["tags"][tags[k]],
                        feats=self.config["feats"][feats[k]] if english else "",
                        head=None if tree[k] == k else tree[k],
                        dep="root" if tree[k] == k else self.config["relations"][relations[k]],
                    )
                    for k, token in enumerate(sentences[i].tokens)
                )
                parsed[i] = replace(sentences[i], tokens=tuple(tokens))
        return parsed
