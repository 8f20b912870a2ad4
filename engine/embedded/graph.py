"""The network as two ONNX graphs in float arithmetic: the trunk, and the heads that read it.

Both take any batch and board size. `width` is KataGo's measure of the board: (size - 14) / 10.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper

from engine.embedded.weights import GLOBALS, PLANES, Branch, Dense, Floats, Norm, Weights

Shape = Sequence[int | str]


def trunk_model(weights: Weights) -> bytes:
    graph = _Graph()
    x = graph.biased(graph.conv("planes", weights.stem), graph.op("MatMul", "globals", weights.stem_globals))
    for norm, branch in weights.blocks:
        x = graph.op("Add", x, graph.branch(graph.activate(x, norm), branch)[0])
    inputs: dict[str, Shape] = {"planes": ("n", PLANES, "size", "size"), "globals": ("n", GLOBALS), "width": (1,)}
    return graph.model(inputs, [graph.op("Transpose", graph.activate(x, weights.tip), perm=[0, 2, 3, 1])])


def heads_model(weights: Weights) -> bytes:
    """Gives logits for the points, for passing and for the outcome, then the score outputs and the ownership."""
    graph = _Graph()
    trunk = graph.op("Transpose", "trunk", perm=[0, 3, 1, 2])
    points, pooled = graph.branch(trunk, weights.policy)
    value = graph.activate(graph.conv(trunk, weights.value_conv), weights.value_norm)
    mean = graph.pool("GlobalAveragePool", value)
    curve = graph.op("Sub", graph.op("Mul", "width", "width"), np.array([0.1], np.float32))
    summary = graph.op("Concat", mean, graph.op("Mul", mean, "width"), graph.op("Mul", mean, curve), axis=1)
    hidden = graph.op("Relu", graph.dense(summary, weights.value_hidden))
    outputs = [
        points,
        graph.op("MatMul", pooled, weights.to_pass),
        graph.dense(hidden, weights.outcome),
        graph.dense(hidden, weights.score),
        graph.op("Tanh", graph.conv(value, weights.ownership)),
    ]
    return graph.model({"trunk": ("n", "size", "size", len(weights.tip.scale)), "width": (1,)}, outputs)


class _Graph:
    def __init__(self) -> None:
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def op(self, kind: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        self._nodes.append(helper.make_node(kind, names, [output := f"x{len(self._nodes)}"], **attributes))
        return output

    def _constant(self, values: np.ndarray) -> str:
        self._constants.append(numpy_helper.from_array(values, name := f"w{len(self._constants)}"))
        return name

    def conv(self, x: str, kernel: Floats) -> str:
        return self.op("Conv", x, kernel.transpose(3, 2, 0, 1), pads=[len(kernel) // 2] * 4)

    def dense(self, x: str, layer: Dense) -> str:
        return self.op("Gemm", x, layer.matrix, layer.bias)

    def activate(self, x: str, norm: Norm) -> str:
        mean, variance = np.zeros_like(norm.scale), np.ones_like(norm.scale)
        return self.op("Relu", self.op("BatchNormalization", x, norm.scale, norm.shift, mean, variance, epsilon=0.0))

    def pool(self, kind: str, x: str) -> str:
        return self.op("Flatten", self.op(kind, x))

    def biased(self, x: str, bias: str) -> str:
        return self.op("Add", x, self.op("Unsqueeze", bias, np.array([2, 3], np.int64)))

    def branch(self, x: str, branch: Branch) -> tuple[str, str]:
        """Returns the branch's output and what it pooled, if anything."""
        middle, pooled = self.conv(x, branch.first), ""
        if branch.pooling:
            side = self.activate(self.conv(x, branch.pooling.conv), branch.pooling.norm)
            mean = self.pool("GlobalAveragePool", side)
            pooled = self.op("Concat", mean, self.op("Mul", mean, "width"), self.pool("GlobalMaxPool", side), axis=1)
            middle = self.biased(middle, self.op("MatMul", pooled, branch.pooling.to_bias))
        return self.conv(self.activate(middle, branch.norm), branch.second), pooled

    def model(self, inputs: dict[str, Shape], outputs: list[str]) -> bytes:
        graph = helper.make_graph(
            self._nodes,
            "shoutan",
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, shape) for name, shape in inputs.items()],
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
            self._constants,
        )
        model = helper.make_model(graph, ir_version=9, opset_imports=[helper.make_opsetid("", 17)])
        return bytes(model.SerializeToString())
