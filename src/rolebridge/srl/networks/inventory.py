"""The label inventory of a labeler: each roleset as a point among the encoder's states.

A roleset's prototype is the state of its predicate in the frame file's examples and definition. It
lets a labeler choose a sense that its training data never showed, in any language.
"""

from __future__ import annotations

import torch
from torch import Tensor, nn

from rolebridge.srl.encoder.labse import LAYER_WIDTH

CORE = ("ARG0", "ARG1", "ARG2", "ARG3", "ARG4", "ARG5")
SIZE = 160
SLOT_IDS = 256
PROTOTYPE_SCALE = 254  # a unit vector's parts are stored as int8; none reaches a half


class Inventory(nn.Module):
    prototypes: Tensor
    slots: Tensor  # [roleset, core role, (function tag, VerbNet role)] as hashes; 0 for no such role
    centre: Tensor
    basis: Tensor

    def __init__(self, size: int) -> None:
        super().__init__()
        self.register_buffer("prototypes", torch.zeros(size, SIZE, dtype=torch.int8))
        self.register_buffer("slots", torch.zeros(size, len(CORE), 2, dtype=torch.uint8))
        self.register_buffer("centre", torch.zeros(LAYER_WIDTH))
        self.register_buffer("basis", torch.zeros(LAYER_WIDTH, SIZE))

    def place(self, states: Tensor) -> Tensor:
        """Word states as unit vectors in the prototypes' space."""
        return nn.functional.normalize((states[..., -LAYER_WIDTH:] - self.centre) @ self.basis, dim=-1)

    def vectors(self, rolesets: Tensor | slice) -> Tensor:
        return self.prototypes[rolesets].float() / PROTOTYPE_SCALE
