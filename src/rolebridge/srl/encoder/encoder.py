"""Word pieces to the states of words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from rolebridge.resources import Resources
from rolebridge.srl.encoder.labse import NAME, Labse, Pieces, piece_count
from rolebridge.srl.encoder.runners import Int8Runner, Runner, TorchRunner
from rolebridge.srl.encoder.tuning import Tuning
from rolebridge.srl.settings import PROCESSOR


@dataclass(frozen=True, slots=True)
class PieceBatch:
    """Sentences padded to one length."""

    ids: np.ndarray  # [sentence, piece]
    present: np.ndarray  # the same: false for padding
    places: np.ndarray  # of the words' pieces, among all those of the batch
    sizes: np.ndarray  # each word's number of pieces

    @classmethod
    def of(cls, sentences: Sequence[Pieces], labse: Labse) -> PieceBatch:
        rows = list(map(labse.ids, sentences))
        lengths = np.array(list(map(len, rows)))[:, None]
        steps = np.arange(lengths.max())
        present = steps < lengths
        ids = np.zeros(present.shape, np.int64)
        ids[present] = np.concatenate(rows)
        sizes = [len(word) for pieces in sentences for word in pieces]
        return cls(ids, present, np.flatnonzero((steps > 0) & (steps < lengths - 1)), np.array(sizes, np.int64))

    def word_means(self, states: Tensor) -> Tensor:
        """From ``[sentence, piece, width]`` to ``[word, width]``, for all the sentences' words in order."""
        words = np.repeat(np.arange(len(self.sizes)), self.sizes)
        places, owners, sizes = (torch.from_numpy(each).to(states.device) for each in (self.places, words, self.sizes))
        sums = torch.zeros(len(sizes), states.shape[-1], device=states.device)
        return sums.index_add_(0, owners, states.flatten(0, 1).index_select(0, places).float()) / sizes[:, None]


class Encoder:
    """LaBSE with a tuning merged into it: int8 on the processor, half precision on any other device."""

    def __init__(self, resources: Resources, tuning: Tuning, device: str = PROCESSOR, *, int8: bool = True) -> None:
        self.labse = Labse.of(resources)
        self._runner: Runner
        if device == PROCESSOR and int8:
            self._runner = Int8Runner(self.labse.weights, tuning, resources.downloads.cache)
        else:
            self._runner = TorchRunner(self.labse.weights, tuning, device)
        self.version = f"{NAME}-{tuning.name}-{self._runner.precision}"

    @classmethod
    def of(cls, resources: Resources, tuning: Tuning, device: str) -> Encoder:
        return resources.once(("encoder", tuning.name, device), lambda: cls(resources, tuning, device))

    def _encode_batch(self, sentences: Sequence[Pieces]) -> Sequence[Tensor]:
        batch = PieceBatch.of(sentences, self.labse)
        embedded = self.labse.embeddings(batch.ids) + self.labse.positions[: batch.ids.shape[1]]
        return batch.word_means(self._runner.run(embedded, batch.present)).cpu().split(list(map(len, sentences)))

    def encode(self, sentences: Sequence[Pieces]) -> list[Tensor]:
        """For each sentence of at most MAX_PIECES, ``[word, width]``: the mean state of each word's pieces."""
        states: dict[int, Tensor] = {}
        for batch in self._runner.batches(list(map(piece_count, sentences))):
            states.update(zip(batch, self._encode_batch([sentences[i] for i in batch]), strict=True))
        return [states[i] for i in range(len(sentences))]
