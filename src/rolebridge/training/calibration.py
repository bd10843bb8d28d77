"""Temperature scaling (Guo et al., 2017): the softness at which held-out labels are likeliest."""

from __future__ import annotations

from collections.abc import Sequence

import torch
from torch import Tensor

from rolebridge.srl.batching import chunks
from rolebridge.srl.labeler import Labeler
from rolebridge.srl.networks.examples import Example
from rolebridge.srl.networks.layers import cross_entropy

_TEMPERATURES = [round(0.7 + 0.05 * step, 2) for step in range(36)]
_SCORE_RANGE = 15  # below the best score, all count alike: one impossible label must not decide the temperature
_AT_A_TIME = 64  # sentences


def _losses(scores: Tensor, targets: Tensor) -> Tensor:
    scores = scores.maximum(scores.amax(-1, keepdim=True) - _SCORE_RANGE)
    return torch.stack([cross_entropy(scores / temperature, targets) for temperature in _TEMPERATURES])


@torch.inference_mode()
def calibrate(model: Labeler, held_out: Sequence[Example]) -> None:
    losses = {"roleset": torch.zeros(len(_TEMPERATURES)), "role": torch.zeros(len(_TEMPERATURES))}
    for examples in chunks(held_out, _AT_A_TIME):
        if batch := model.answered(examples):
            x = model.words(examples)
            candidates, scores = model.sense_scores(x, batch)
            losses["roleset"] += _losses(scores, model.sense_targets(batch, candidates))
            _, scores = model.role_scores(x, batch, [place.answer.roleset for place in batch])
            losses["role"] += _losses(scores, model.role_targets(batch))
    model.config["temperatures"] = {name: _TEMPERATURES[int(loss.argmin())] for name, loss in losses.items()}
