"""Network parts that the trained heads share."""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from rolebridge.srl.encoder.labse import WIDTH

IGNORE = -100  # the target that adds nothing to a cross-entropy loss
NEVER = -1e4  # the score of a masked choice
_STATE_WIDTH, _FEATURE_WIDTH = 256, 48  # what the trunk makes of a token's encoder state, and of its features


@lru_cache(maxsize=1 << 16)
def _crc(feature: str) -> int:
    return zlib.crc32(feature.encode(errors="replace"))


def hashed(rows: Iterable[Sequence[str]], width: int) -> np.ndarray:
    """Feature strings as numbers, ``[rows, width]``, for a ``Features`` layer."""
    return np.array([[_crc(f"{i}{f}") for i, f in enumerate(row)] for row in rows], np.uint32).reshape(-1, width)


def joined(arrays: Sequence[np.ndarray]) -> Tensor:
    return torch.from_numpy(np.concatenate(arrays).astype(np.int64))


class Features(nn.Module):
    """The sum of a row's hashed feature vectors. Training hides features at random."""

    def __init__(self, buckets: int, width: int, dropout: float = 0.15) -> None:
        super().__init__()
        self.table = nn.EmbeddingBag(buckets, width, mode="sum")
        nn.init.zeros_(self.table.weight)  # so that a feature never seen in training says nothing
        self.dropout = dropout

    def forward(self, ids: Tensor) -> Tensor:
        kept = nn.functional.dropout(torch.ones(ids.shape), self.dropout, self.training)
        return 4 * self.table(ids % self.table.num_embeddings, per_sample_weights=kept)


class Trunk(nn.Module):
    """Encoder states and token features through a BiLSTM, to ``[batch, tokens, 2 * hidden]``.

    The two directions are separate LSTMs over right-padded input, so padding never reaches a word.
    """

    def __init__(self, hidden: int, depth: int, dropout: float = 0.3, buckets: int = 2048) -> None:
        super().__init__()
        self.width = 2 * hidden
        self.project = nn.Linear(WIDTH, _STATE_WIDTH)
        self.features = Features(buckets, _FEATURE_WIDTH)
        sizes = [_STATE_WIDTH + _FEATURE_WIDTH] + [self.width] * (depth - 1)
        self.ahead = nn.ModuleList(nn.LSTM(size, hidden, batch_first=True) for size in sizes)
        self.back = nn.ModuleList(nn.LSTM(size, hidden, batch_first=True) for size in sizes)
        self.dropout = dropout

    def _drop(self, x: Tensor) -> Tensor:
        """One mask for all of a sentence's words: better for an LSTM, and far cheaper to draw."""
        if not self.training:
            return x
        return x * nn.functional.dropout(x.new_ones(len(x), 1, x.shape[-1]), self.dropout)

    def forward(self, states: Sequence[Tensor], features: Sequence[np.ndarray] | None = None) -> Tensor:
        sizes = [len(rows) for rows in states]
        x = self.project(3 * self._drop(pad_sequence(list(states), batch_first=True)))
        if features is None:
            extra = x.new_zeros(*x.shape[:2], _FEATURE_WIDTH)
        else:
            extra = pad_sequence(list(self.features(joined(features)).split(sizes)), batch_first=True)
        x = torch.cat([x, extra.to(x.dtype)], -1)
        steps, lengths = torch.arange(x.shape[1]), torch.tensor(sizes)[:, None]
        flip = (torch.arange(len(sizes))[:, None], torch.where(steps < lengths, lengths - 1 - steps, steps))
        for depth, (ahead, back) in enumerate(zip(self.ahead, self.back, strict=True)):
            dropped = self._drop(x)
            output = torch.cat([ahead(dropped)[0], back(dropped[flip])[0][flip]], -1)
            x = output + x if depth else output
        return self._drop(x)


def mlp(inputs: int, outputs: int, dropout: float = 0.0) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, outputs), nn.LeakyReLU(0.1), nn.Dropout(dropout))


class Arcs(nn.Module):
    """Biaffine head scores ``[batch, dependent, head]``, with a bias for each distance."""

    def __init__(self, inputs: int, width: int = 192, reach: int = 12) -> None:
        super().__init__()
        self.dependent, self.head = mlp(inputs, width), mlp(inputs, width)
        self.bilinear = nn.Linear(width, width)
        self.distance = nn.Linear(width, 2 * reach + 1)
        self.reach = reach

    def forward(self, x: Tensor, lengths: Tensor) -> Tensor:
        dependent, steps = self.dependent(x), torch.arange(x.shape[1])
        gaps = (steps[None] - steps[:, None]).clamp(-self.reach, self.reach) + self.reach
        scores = self.bilinear(dependent) @ self.head(x).transpose(1, 2)
        scores = scores + self.distance(dependent).gather(2, gaps.expand(len(x), -1, -1))
        return scores.float().masked_fill((steps >= lengths[:, None])[:, None], NEVER)


def cross_entropy(scores: Tensor, targets: Tensor) -> Tensor:
    """The summed loss; zero, not NaN, when every target is ignored."""
    flat = scores.float().reshape(-1, scores.shape[-1])
    return nn.functional.cross_entropy(flat, targets.reshape(-1), reduction="sum")


def padded(rows: Sequence[Sequence[int]], fill: int = IGNORE) -> Tensor:
    width = max(map(len, rows))
    return torch.tensor([[*row, *[fill] * (width - len(row))] for row in rows], dtype=torch.long)


class PairScorer(nn.Module):
    """A hidden vector for each (predicate, candidate) pair, from both words and the pair's features."""

    def __init__(self, inputs: int, width: int, buckets: int, feature_width: int = 48) -> None:
        super().__init__()
        self.width = width
        self.predicate = nn.Linear(inputs, 2 * width)
        self.candidate = nn.Linear(inputs, 2 * width)
        self.features = Features(buckets, feature_width)
        self.widen = nn.Linear(feature_width, width)
        self.hidden = nn.Sequential(nn.LeakyReLU(0.1), mlp(width, width))

    def forward(
        self, predicates: Tensor, candidates: Tensor, owners: Tensor, features: Tensor, extra: Tensor | int = 0
    ) -> Tensor:
        """``owners`` gives each candidate's row in ``predicates``."""
        p, p_gate = self.predicate(predicates)[owners].chunk(2, -1)
        c, c_gate = self.candidate(candidates).chunk(2, -1)
        return self.hidden(p + c + p_gate * c_gate + self.widen(self.features(features)) + extra)
