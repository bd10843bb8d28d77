"""Tags, morphological features and UD trees for English and, by transfer, any language but Japanese."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

import torch
from torch import Tensor, nn

from rolebridge.annotation import Token
from rolebridge.srl.analysis import Analysis
from rolebridge.srl.batching import by_length
from rolebridge.srl.decoding.trees import best_tree
from rolebridge.srl.networks.layers import IGNORE, NEVER, Arcs, Trunk, cross_entropy, mlp, padded
from rolebridge.srl.networks.storage import Model

_RELATION_WIDTH = 192
_FEATS_WEIGHT = 0.5  # in the loss, beside 1 for each of the others


def _ids(values: Sequence[str]) -> dict[str, int]:
    return {value: i for i, value in enumerate(values)}


def _targets(analyses: Sequence[Analysis], target: Callable[[int, Token], int]) -> Tensor:
    rows = []
    for analysis in analyses:
        rows.append([target(i, token) for i, token in enumerate(analysis.sentence.tokens)])
    return padded(rows)


class Parser(Model):
    """It has learned morphological features for English only."""

    kind = "parser"

    def __init__(self, tags: list[str], feats: list[str], relations: list[str]) -> None:
        super().__init__()
        self.config = {"tags": tags, "feats": feats, "relations": relations}
        self.trunk = Trunk(hidden=224, depth=2, dropout=0.25, buckets=1)
        width = self.trunk.width
        self.tag = nn.Linear(width, len(tags))
        self.feats = nn.Linear(width, len(feats))
        self.arcs = Arcs(width)
        self.relation = nn.Sequential(mlp(2 * width, _RELATION_WIDTH), nn.Linear(_RELATION_WIDTH, len(relations)))
        self._tag_ids, self._feats_ids, self._relation_ids = _ids(tags), _ids(feats), _ids(relations)

    def _words_and_arcs(self, analyses: Sequence[Analysis]) -> tuple[Tensor, Tensor]:
        x = self.trunk([analysis.states for analysis in analyses])
        return x, self.arcs(x, torch.tensor([analysis.length for analysis in analyses]))

    def _relations(self, x: Tensor, heads: Tensor) -> Tensor:
        return self.relation(torch.cat([x, x[torch.arange(len(x))[:, None], heads.clamp(min=0)]], -1))

    def loss(self, analyses: Sequence[Analysis]) -> Tensor:
        """Their sentences hold the right trees."""
        x, arcs = self._words_and_arcs(analyses)
        heads = _targets(analyses, lambda i, token: i if token.head is None else token.head)
        tags = _targets(analyses, lambda _, token: self._tag_ids[token.pos])
        relations = _targets(analyses, lambda _, token: self._relation_ids.get(token.dep, IGNORE))
        feats = _targets(analyses, lambda _, token: self._feats_ids.get(token.feats, IGNORE))
        feats[torch.tensor([not analysis.language.is_source for analysis in analyses])] = IGNORE
        return (
            cross_entropy(arcs, heads)
            + cross_entropy(self._relations(x, heads), relations)
            + cross_entropy(self.tag(x), tags)
            + _FEATS_WEIGHT * cross_entropy(self.feats(x), feats)
        )

    def _with_tree(self, analysis: Analysis, heads: Sequence[int], choices: Sequence[Sequence[int]]) -> Analysis:
        tokens, knows_feats = [], analysis.language.is_source
        for i, token in enumerate(analysis.sentence.tokens):
            tag, feats, relation = choices[i]
            head, dep = None, "root"
            if heads[i] != i:
                head, dep = heads[i], self.config["relations"][relation]
            features = self.config["feats"][feats] if knows_feats else ""
            tokens.append(replace(token, pos=self.config["tags"][tag], feats=features, head=head, dep=dep))
        return replace(analysis, sentence=replace(analysis.sentence, tokens=tuple(tokens)))

    def _parse_batch(self, analyses: Sequence[Analysis]) -> list[Analysis]:
        x, arcs = self._words_and_arcs(analyses)
        trees = []
        for analysis, scores in zip(analyses, arcs.log_softmax(-1).numpy(), strict=True):
            trees.append(best_tree(scores[: analysis.length, : analysis.length]))
        relations = self._relations(x, padded(trees))
        relations[..., self._relation_ids["root"]] = NEVER
        choices = torch.stack([self.tag(x).argmax(-1), self.feats(x).argmax(-1), relations.argmax(-1)], -1)
        return list(map(self._with_tree, analyses, trees, choices.tolist()))

    @torch.inference_mode()
    def parse(self, analyses: Sequence[Analysis]) -> list[Analysis]:
        return by_length(analyses, lambda analysis: analysis.length, self._parse_batch)
