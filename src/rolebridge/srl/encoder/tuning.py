"""What training adds to LaBSE: low-rank adapters (Hu et al., 2022), new biases and norms, and a readout.

The readout is a linear layer over two of the encoder's layers. It gives a word's state, whose first WORD_WIDTH
columns are for the heads. The last LAYER_WIDTH are its meaning: what the untuned MEANING_LAYER would have given.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from rolebridge.srl.encoder.labse import LAYER_WIDTH, MEANING_LAYER
from rolebridge.srl.encoder.weights import Weights

WORD_WIDTH = 512
WIDTH = WORD_WIDTH + LAYER_WIDTH
READOUT = "readout"
DOWN, UP = "lora_A", "lora_B"  # the two factors of an adapter, beside the weight that their product is added to


@dataclass(frozen=True, slots=True)
class Tuning:
    name: str  # differs between any two tunings
    layers: tuple[int, ...]  # those that are read, counted from 1. The encoder ends with the last
    tensors: Mapping[str, np.ndarray] = field(default_factory=dict)

    @property
    def has_readout(self) -> bool:
        """Without one, a word's state is the layers' states, joined."""
        return f"{READOUT}.weight" in self.tensors

    def merged(self, weights: Weights, name: str) -> np.ndarray:
        """One of the tuned encoder's tensors."""
        if name in self.tensors:
            return self.tensors[name].astype(np.float32)
        tensor, owner = weights.tensor(name), name.removesuffix("weight")
        if owner + DOWN in self.tensors:
            # In float32 the sums depend on the number of threads, and so would a few int8 weights and close labels.
            change = self.tensors[owner + UP].astype(np.float64) @ self.tensors[owner + DOWN].astype(np.float64)
            tensor += change.astype(np.float32)
        return tensor


UNTUNED = Tuning("layers-4-8", (4, MEANING_LAYER))  # what labelers of version 1 read
