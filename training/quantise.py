"""Turn a network's convolutions to 8-bit arithmetic, which runs about twice as fast."""

from pathlib import Path

import numpy as np
import onnx
from onnxruntime import quantization

from training.pictures.paint import Array


class _Examples(quantization.CalibrationDataReader):
    def __init__(self, batches: list[Array]) -> None:
        self._batches = iter(batches)

    def get_next(self) -> dict[str, Array] | None:
        batch = next(self._batches, None)
        return None if batch is None else {"pixels": batch}


def quantise(model: onnx.ModelProto, batches: list[Array], file: Path) -> None:
    """`batches` are typical inputs, which set each layer's range. The last layers stay in floats."""
    nodes = list(model.graph.node)
    kinds = [node.op_type for node in nodes]
    first, last = kinds.index("Conv"), len(kinds) - 1 - kinds[::-1].index("Conv")
    # A finder's last convolution is its answer; in the others, it and its activation come before the answer.
    end = last if "DepthToSpace" in kinds or last == len(kinds) - 1 else kinds.index("Relu", last) + 1
    quantization.quantize_static(
        model,
        file,
        _Examples(batches),
        nodes_to_quantize=[node.name for node in nodes[first:end]],
        per_channel=True,
        reduce_range=True,  # processors without VNNI would overflow on full 8-bit weights
        activation_type=quantization.QuantType.QUInt8,
    )
    onnx.save(shortened(onnx.load(file)), file)


def shortened(model: onnx.ModelProto) -> onnx.ModelProto:
    """With the weights of its large float layers rounded to 16 bits, so that the wheel packs them into half."""
    for weights in model.graph.initializer:
        if weights.data_type == onnx.TensorProto.FLOAT and len(weights.raw_data) > 50_000:
            weights.raw_data = ((np.frombuffer(weights.raw_data, np.uint32) + 0x8000) & 0xFFFF0000).tobytes()
    return model
