"""Two ways to run the encoder's layers: an int8 graph on the processor, and PyTorch on any device."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Protocol

import numpy as np
import torch
from torch import Tensor

from rolebridge.resources.cache import Cache
from rolebridge.srl.batching import chunks, similar_lengths
from rolebridge.srl.encoder.devices import on_device
from rolebridge.srl.encoder.labse import NAME
from rolebridge.srl.encoder.tuning import Tuning
from rolebridge.srl.encoder.weights import Weights
from rolebridge.srl.settings import PROCESSOR

_GRAPH_VERSION = 3  # rises with every change to the graph that int8.py builds
_INT8_PIECES = 1024  # in a batch; larger ones take more memory and are no faster
_TORCH_PIECES = 16384
_SLOW_FUSIONS = ["SkipLayerNormFusion"]  # its kernel takes several times as long as the three that it replaces


class Runner(Protocol):
    precision: str

    def batches(self, lengths: Sequence[int]) -> Iterator[list[int]]:
        """The numbers of the sentences that are to be run together."""

    def run(self, embedded: np.ndarray, present: np.ndarray) -> Tensor:
        """Summed embeddings to states, both ``[sentence, piece, width]``. ``present`` is false for padding."""


def _graph(weights: Weights, tuning: Tuning) -> bytes:
    from rolebridge.srl.encoder.int8 import build_graph

    return bytes(build_graph(weights, tuning).SerializeToString())


class Int8Runner:
    precision = "int8"

    def __init__(self, weights: Weights, tuning: Tuning, cache: Cache) -> None:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # or it reports to its makers from the moment of import
        import onnxruntime

        onnxruntime.disable_telemetry_events()  # for a program that has imported it before
        path = cache.file(f"{NAME}-{tuning.name}-int8-{_GRAPH_VERSION}.onnx", lambda: _graph(weights, tuning))
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = torch.get_num_threads()
        options.enable_mem_pattern = False  # it would keep a plan for every batch shape
        options.add_session_config_entry("session.force_spinning_stop", "1")  # torch needs the cores next
        self._session = onnxruntime.InferenceSession(
            str(path), options, providers=["CPUExecutionProvider"], disabled_optimizers=_SLOW_FUSIONS
        )

    def batches(self, lengths: Sequence[int]) -> Iterator[list[int]]:
        """Of equal lengths. Nothing is padded, so no work is wasted and no sentence depends on its neighbours."""
        by_length = defaultdict(list)
        for i, length in enumerate(lengths):
            by_length[length].append(i)
        for length, members in by_length.items():
            yield from chunks(members, _INT8_PIECES // length)

    def run(self, embedded: np.ndarray, present: np.ndarray) -> Tensor:
        return torch.from_numpy(self._session.run(None, {"embedded": embedded})[0])


class TorchRunner:
    def __init__(self, weights: Weights, tuning: Tuning, device: str) -> None:
        from rolebridge.srl.encoder.layers import Layers

        self.precision = "float32" if device == PROCESSOR else "float16"
        self._device, self._type = device, getattr(torch, self.precision)
        self._layers = on_device(Layers(weights, tuning).eval().to(self._type), device)

    def batches(self, lengths: Sequence[int]) -> Iterator[list[int]]:
        return similar_lengths(lengths, _TORCH_PIECES)

    @torch.no_grad()
    def run(self, embedded: np.ndarray, present: np.ndarray) -> Tensor:
        inputs = torch.from_numpy(embedded).to(self._device).to(self._type)
        return self._layers(inputs, torch.from_numpy(present).to(self._device))
