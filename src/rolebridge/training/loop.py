"""The one training loop."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from typing import TypeVar

import torch
from torch import Tensor, nn

from rolebridge.srl.networks.layers import batches

T = TypeVar("T")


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
    steps = epochs * len(list(batches([size(example) for example in order], budget)))
    optimizer = torch.optim.AdamW(model.parameters(), rate, (0.9, 0.98), weight_decay=0.03, fused=True)
    warm = max(1, steps // 20)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda n: min((n + 1) / warm, 1.02 - n / steps))
    fast = bool(torch.ops.mkldnn._is_mkldnn_bf16_supported()) and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    for epoch in range(1, epochs + 1):
        model.train()
        shuffler.shuffle(order)
        groups = list(batches([size(example) for example in order], budget))
        shuffler.shuffle(groups)
        for group in groups:
            with torch.autocast("cpu", enabled=fast):
                value = loss([order[i] for i in group]) / budget
            optimizer.zero_grad()
            value.backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1.0, foreach=True)
            optimizer.step()
            schedule.step()
        model.eval()
        if after_epoch:
            after_epoch(epoch)
