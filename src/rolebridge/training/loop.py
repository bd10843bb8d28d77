"""The one training loop."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from typing import TypeVar

import torch
from torch import Tensor, nn

from rolebridge.srl.batching import similar_lengths

T = TypeVar("T")

_BETAS, _WEIGHT_DECAY = (0.9, 0.98), 0.03
_WARM_UP_PART = 20  # the rate rises during one step in so many
_LAST_RATE = 0.02  # of the full rate
_MOST_GRADIENT = 1.0


def _has_bfloat16() -> bool:
    return bool(torch.ops.mkldnn._is_mkldnn_bf16_supported() and torch.cpu.get_capabilities().get("avx512_bf16"))


def _backward(loss: Tensor) -> None:
    """Several threads would add up an indexed tensor's gradients in any order, and the same seed give other weights."""
    before = torch.are_deterministic_algorithms_enabled()
    torch.use_deterministic_algorithms(True)
    try:
        loss.backward()
    finally:
        torch.use_deterministic_algorithms(before)


def fit(
    model: nn.Module,
    examples: Sequence[T],
    loss: Callable[[list[T]], Tensor],
    size: Callable[[T], int],
    *,
    epochs: int,
    seed: int = 0,
    rate: float = 2e-3,
    budget: int = 1000,
    after_epoch: Callable[[int], None] | None = None,
) -> None:
    """AdamW with a warm-up and a linear decay, in bfloat16 where the processor has it."""
    torch.manual_seed(seed)
    random.seed(seed)
    shuffler, order = random.Random(seed), list(examples)
    steps = epochs * len(list(similar_lengths([size(example) for example in order], budget)))
    optimizer = torch.optim.AdamW(model.parameters(), rate, _BETAS, weight_decay=_WEIGHT_DECAY, fused=True)
    warm = max(1, steps // _WARM_UP_PART)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda n: min((n + 1) / warm, 1 + _LAST_RATE - n / steps))
    fast = _has_bfloat16()
    for epoch in range(1, epochs + 1):
        model.train()
        shuffler.shuffle(order)
        groups = list(similar_lengths([size(example) for example in order], budget))
        shuffler.shuffle(groups)
        for group in groups:
            with torch.autocast("cpu", enabled=fast):
                value = loss([order[i] for i in group]) / budget
            optimizer.zero_grad()
            _backward(value)
            nn.utils.clip_grad_norm_(model.parameters(), _MOST_GRADIENT, foreach=True)
            optimizer.step()
            schedule.step()
        model.eval()
        if after_epoch:
            after_epoch(epoch)
