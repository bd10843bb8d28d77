"""The tuned encoder as an int8 ONNX graph.

Each token's activations get a scale of their own. A scale for the whole tensor, which the usual
dynamic quantisers use, loses accuracy to outliers and makes a sentence depend on its batch.
Weights keep to 7 bits, so that processors without VNNI, whose sums saturate, give the same products.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from onnx import ModelProto, TensorProto, helper, numpy_helper

from rolebridge.srl.encoder.labse import LAYER_WIDTH
from rolebridge.srl.encoder.tuning import READOUT, Tuning
from rolebridge.srl.encoder.weights import Weights

_CONTRIB = "com.microsoft"
_HEADS = 12
_EPSILON = 1e-12  # of BERT's layer norms
ACTIVATION_STEPS, ACTIVATION_ZERO = 127, 128  # on each side of zero, in an unsigned byte
WEIGHT_STEPS = 63
_LEAST_PEAK = 1e-6  # so that a row of zeros is not divided by zero


class _Builder:
    def __init__(self, tensor: Callable[[str], np.ndarray]) -> None:
        self.tensor = tensor
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def constant(self, value: Any, dtype: type = np.float32) -> str:
        name = f"c{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.asarray(value, dtype), name))
        return name

    def node(self, op: str, *inputs: str, **attributes: Any) -> str:
        name = f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(op, inputs, [name], **attributes))
        return name

    def weights(self, name: str) -> tuple[str, str]:
        return self.constant(self.tensor(f"{name}.weight")), self.constant(self.tensor(f"{name}.bias"))

    def bias(self, *names: str) -> str:
        return self.constant(np.concatenate([self.tensor(f"{name}.bias") for name in names]))

    def products(self, x: str, *names: str) -> list[str]:
        """``x`` times each named weight matrix, without its bias."""
        top, bottom = self.node("ReduceMax", x, axes=[-1]), self.node("ReduceMin", x, axes=[-1])
        peak = self.node("Max", top, self.node("Neg", bottom), self.constant(_LEAST_PEAK))
        step, zero = self.constant(1 / ACTIVATION_STEPS), self.constant(ACTIVATION_ZERO, np.uint8)
        quantised = self.node("QuantizeLinear", self.node("Div", x, peak), step, zero)
        results = []
        for name in names:
            weight = self.tensor(f"{name}.weight").T
            scale = np.abs(weight).max(axis=0) / WEIGHT_STEPS
            matrix = self.constant(np.round(weight / scale), np.int8)
            inputs = (quantised, matrix, step, self.constant(scale), zero)
            results.append(self.node("Mul", self.node("MatMulIntegerToFloat", *inputs, domain=_CONTRIB), peak))
        return results

    def output(self, x: str, skip: str, name: str) -> str:
        (product,) = self.products(x, f"{name}.dense")
        total = self.node("Add", self.node("Add", product, self.bias(f"{name}.dense")), skip)
        return self.node("LayerNormalization", total, *self.weights(f"{name}.LayerNorm"), epsilon=_EPSILON)

    def layer(self, x: str, name: str) -> str:
        parts = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        inputs = (*self.products(x, *parts), self.bias(*parts))
        attended = self.node("MultiHeadAttention", *inputs, domain=_CONTRIB, num_heads=_HEADS)
        x = self.output(attended, x, f"{name}.attention.output")
        (inner,) = self.products(x, f"{name}.intermediate.dense")
        inner = self.node("BiasGelu", inner, self.bias(f"{name}.intermediate.dense"), domain=_CONTRIB)
        return self.output(inner, x, f"{name}.output")


def build_graph(weights: Weights, tuning: Tuning) -> ModelProto:
    """Summed embeddings ``[batch, pieces, width]``, unpadded, to states."""
    builder = _Builder(partial(tuning.merged, weights))
    x = builder.node("LayerNormalization", "embedded", *builder.weights("embeddings.LayerNorm"), epsilon=_EPSILON)
    kept = []
    for depth in range(1, max(tuning.layers) + 1):
        x = builder.layer(x, f"encoder.layer.{depth - 1}")
        if depth in tuning.layers:
            kept.append(x)
    states = builder.node("Concat", *kept, axis=-1)
    if tuning.has_readout:
        states = builder.node("Add", *builder.products(states, READOUT), builder.bias(READOUT))
    graph = helper.make_graph(
        builder.nodes,
        "encoder",
        [helper.make_tensor_value_info("embedded", TensorProto.FLOAT, ["batch", "pieces", LAYER_WIDTH])],
        [helper.make_tensor_value_info(states, TensorProto.FLOAT, ["batch", "pieces", "width"])],
        builder.constants,
    )
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_CONTRIB, 1)]
    return helper.make_model(graph, opset_imports=opsets, ir_version=9)
