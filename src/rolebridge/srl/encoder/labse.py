"""The one frozen encoder whose word states feed the aligner and every trained head."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain

import numpy as np
import torch

from rolebridge.languages.normalize import plain
from rolebridge.resources import Resources
from rolebridge.resources.hub import REVISION
from rolebridge.resources.word_pieces import WordPieces
from rolebridge.srl.encoder.runners import float_runner, int8_runner
from rolebridge.srl.encoder.weights import Weights

LAYERS = (4, 8)
LAYER_WIDTH = 768
WIDTH = LAYER_WIDTH * len(LAYERS)
MAX_PIECES = 512
NAME = f"LaBSE-{REVISION[:8]}-layers-4-8"  # stored with each model, which is valid for this encoder only
PROCESSOR = "cpu"

_BATCH_PIECES = 1024  # larger batches take more memory and are no faster
_MARKERS = 2  # [CLS] and [SEP]

Pieces = list[list[int]]  # for each word, its word-piece ids


def resolve_device(device: str) -> str:
    """``auto`` is the processor, the one device on which the labels have been checked."""
    return PROCESSOR if device == "auto" else device


def piece_count(pieces: Pieces) -> int:
    return sum(map(len, pieces)) + _MARKERS


class Encoder:
    """LaBSE cut after layer 8: int8 on the processor, float32 on any other device."""

    def __init__(self, resources: Resources, device: str = PROCESSOR, *, int8: bool = True) -> None:
        folder = resources.encoder_folder()
        self._weights = Weights(folder / "model.safetensors")
        self._pieces = WordPieces(folder, resources.downloads.cache)
        self._start, self._end = self._pieces.start, self._pieces.end
        segment = self._weights.tensor("embeddings.token_type_embeddings.weight")[0]
        self._positions = self._weights.tensor("embeddings.position_embeddings.weight") + segment
        if device == PROCESSOR and int8:
            self.precision = "int8"
            self._run = int8_runner(self._weights, LAYERS, resources.downloads.cache, NAME)
        else:
            self.precision = "float32"
            self._run = float_runner(self._weights, LAYERS, device)

    def pieces(self, words: Sequence[str]) -> Pieces:
        """A word of which the tokeniser keeps nothing, such as a zero-width space, is one unknown piece."""
        return [list(self._pieces.of_word(plain(word))) or [self._pieces.unknown] for word in words]

    def _embeddings(self, ids: np.ndarray) -> np.ndarray:
        return self._weights.rows("embeddings.word_embeddings.weight", ids)

    def word_vectors(self, words: Sequence[str]) -> np.ndarray:
        """Context-free unit vectors, straight from the embedding table."""
        if not words:
            return np.zeros((0, LAYER_WIDTH), np.float32)
        pieces = self.pieces(words)
        starts = np.cumsum([0, *map(len, pieces[:-1])])
        sums = np.add.reduceat(self._embeddings(np.concatenate(pieces)), starts)
        return sums / np.linalg.norm(sums, axis=1, keepdims=True)

    def _encode_batch(self, sentences: Sequence[Pieces]) -> list[torch.Tensor]:
        ids = np.array([[self._start, *chain.from_iterable(pieces), self._end] for pieces in sentences])
        output = torch.from_numpy(self._run(self._embeddings(ids) + self._positions[: ids.shape[1]]))
        states = []
        for pieces, rows in zip(sentences, output, strict=True):
            sizes = torch.tensor(list(map(len, pieces)), dtype=torch.long)
            sums = torch.zeros(len(sizes), WIDTH).index_add_(0, torch.repeat_interleave(sizes), rows[1:-1])
            states.append(sums.div_(sizes[:, None]))
        return states

    def encode(self, sentences: Sequence[Pieces]) -> list[torch.Tensor]:
        """For each sentence of at most MAX_PIECES, ``[words, WIDTH]``: the mean state of each word's pieces.

        Only sentences of equal length share a batch. Nothing is padded, so no work is wasted and a
        sentence's states do not depend on its neighbours.
        """
        by_length = defaultdict(list)
        for i, pieces in enumerate(sentences):
            by_length[piece_count(pieces)].append(i)
        states: dict[int, torch.Tensor] = {}
        for length, members in by_length.items():
            step = _BATCH_PIECES // length
            for start in range(0, len(members), step):
                batch = members[start : start + step]
                states.update(zip(batch, self._encode_batch([sentences[i] for i in batch]), strict=True))
        return [states[i] for i in range(len(sentences))]
