"""The head that reads a sentence once for each predicate, and gives every word a role, a case and a span."""

from __future__ import annotations

import torch
from torch import Tensor, nn

from rolebridge.srl.encoder.tuning import WORD_WIDTH
from rolebridge.srl.network.inventory import CASES, CORE, Inventory
from rolebridge.srl.network.layers import NEVER, distance_kinds, offsets
from rolebridge.srl.network.rolesets import DESCRIPTION_WIDTH, SLOT_WIDTH, RolesetHead

HIDDEN = -1  # stands for the roleset of a predicate that is read without one
_WIDTH, _ATTENTION_HEADS, _FEED_FORWARD = 256, 4, 512
_EDGE_WIDTH = 64
_REACH = 24  # in words: the distances that have a vector or a bias of their own
_DROPOUT = 0.1
_LACKING_ROLE, _LACKING_ROLE_IN_TRAINING = 8, 3  # taken from the score of a core role that the roleset lacks


class ArgumentHead(nn.Module):
    def __init__(self, inventory: Inventory) -> None:
        super().__init__()
        self.word = nn.Linear(WORD_WIDTH, 2 * _WIDTH)
        self.predicate = nn.Linear(WORD_WIDTH, 2 * _WIDTH)
        self.position = nn.Embedding(2 * _REACH + 1, _WIDTH)
        nn.init.normal_(self.position.weight, std=0.3)
        self.roleset = nn.Linear(DESCRIPTION_WIDTH, _WIDTH)
        self.layer = nn.TransformerEncoderLayer(
            _WIDTH, _ATTENTION_HEADS, _FEED_FORWARD, _DROPOUT, "gelu", batch_first=True, norm_first=True
        )
        self.norm = nn.LayerNorm(_WIDTH)
        self.role = nn.Linear(_WIDTH, len(inventory.roles))
        self.slot_fit = nn.Linear(SLOT_WIDTH, _WIDTH, bias=False)
        self.case = nn.Linear(_WIDTH, len(CASES))
        self.edge_query = nn.Linear(_WIDTH, 2 * _EDGE_WIDTH)
        self.edge_key = nn.Linear(_WIDTH, 2 * _EDGE_WIDTH)
        self.edge_distance = nn.Linear(_WIDTH, 2 * _REACH + 1)

    def forward(self, words: Tensor, present: Tensor, rows: Tensor, indices: Tensor, described: Tensor) -> Tensor:
        """``[predicate, word, width]``: the ``read`` of the other methods.

        A predicate is a row of ``words`` and an index in it, with its roleset's description or with zeros.
        """
        own, own_gate = self.word(words).index_select(0, rows).chunk(2, -1)
        predicate, predicate_gate = self.predicate(words[rows, indices])[:, None].chunk(2, -1)
        positions = self.position(distance_kinds(offsets(words.shape[1], indices), _REACH))
        pairs = own + own_gate * predicate_gate + positions + (predicate + self.roleset(described)[:, None])
        return self.norm(self.layer(pairs, src_key_padding_mask=~present[rows]))

    def roles(self, read: Tensor, rolesets: Tensor, head: RolesetHead) -> Tensor:
        """``[predicate, word, role]``. A core role has a term for how the word fits the roleset's slot."""
        shown = rolesets.clamp(min=0)
        fits = read @ self.slot_fit(head.slots(shown)).transpose(1, 2) * _WIDTH**-0.5
        penalty = _LACKING_ROLE_IN_TRAINING if self.training else _LACKING_ROLE
        core = (fits.float() - penalty * head.lacks_role(shown)[:, None]) * (rolesets != HIDDEN)[:, None, None]
        scores = self.role(read).float()
        return scores + nn.functional.pad(core, (1, scores.shape[-1] - len(CORE) - 1))

    def edges(self, read: Tensor, present: Tensor, owners: Tensor, heads: Tensor) -> Tensor:
        """``[argument, (first, last), word]``, for arguments given as a predicate and a head word.

        ``present`` is ``[predicate, word]``.
        """
        own = read[owners, heads]
        queries = self.edge_query(own).unflatten(-1, (2, _EDGE_WIDTH))
        keys = self.edge_key(read).index_select(0, owners).unflatten(-1, (2, _EDGE_WIDTH))
        distances = offsets(read.shape[1], heads)
        scores = (keys * queries[:, None]).sum(-1).transpose(1, 2).float() * _EDGE_WIDTH**-0.5
        scores = scores + self.edge_distance(own).gather(1, distance_kinds(distances, _REACH))[:, None]
        impossible = torch.stack([distances > 0, (distances < 0) | ~present[owners]], 1)
        return scores.masked_fill(impossible, NEVER)
