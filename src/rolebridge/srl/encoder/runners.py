"""Two ways to run the encoder's layers: an int8 graph on the processor, and transformers' own on any device."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence

import numpy as np
import torch

from rolebridge.errors import InputError
from rolebridge.resources.cache import Cache
from rolebridge.srl.encoder.weights import Weights

# Summed embeddings [batch, pieces, width] to the chosen layers' states, joined.
Runner = Callable[[np.ndarray], np.ndarray]
_GRAPH_VERSION = 1  # rises with every change to the graph that int8.py builds


def _graph(weights: Weights, layers: Sequence[int]) -> bytes:
    from rolebridge.srl.encoder.int8 import build_graph

    return bytes(build_graph(weights.tensor, layers).SerializeToString())


def int8_runner(weights: Weights, layers: Sequence[int], cache: Cache, name: str) -> Runner:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # or it reports to its makers from the moment of import
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # for a program that has imported it before
    path = cache.file(f"{name}-int8-{_GRAPH_VERSION}.onnx", lambda: _graph(weights, layers))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = torch.get_num_threads()
    options.enable_mem_pattern = False  # it would keep a plan for every batch shape
    options.add_session_config_entry("session.force_spinning_stop", "1")  # torch needs the cores next
    session = onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
    return lambda embedded: session.run(None, {"embedded": embedded})[0]


def float_runner(weights: Weights, layers: Sequence[int], device: str) -> Runner:
    from transformers import BertConfig, BertModel

    # The embedding table is left out: ``Encoder`` reads its rows from the file.
    config = BertConfig.from_pretrained(weights.path.parent, num_hidden_layers=max(layers), vocab_size=1)
    model = BertModel(config, add_pooling_layer=False)
    wanted = [name for name in model.state_dict() if "word_embeddings" not in name]
    model.load_state_dict({name: torch.from_numpy(weights.tensor(name)) for name in wanted}, strict=False)
    try:
        model.eval().to(device)
    except (RuntimeError, AssertionError) as error:
        raise InputError(f"The device {device!r} cannot be used: {error}. Try --device cpu.") from None

    @torch.inference_mode()
    def run(embedded: np.ndarray) -> np.ndarray:
        states = model.embeddings.LayerNorm(torch.from_numpy(embedded).to(device))
        kept = []
        for depth, layer in enumerate(model.encoder.layer, 1):
            states = layer(states)
            if depth in layers:
                kept.append(states)
        return torch.cat(kept, -1).cpu().numpy()

    return run
