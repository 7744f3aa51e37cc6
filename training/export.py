"""Write a network as ONNX that onnxruntime 1.23 runs."""

import io
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper

from training.networks import Finder
from vision.spots import FACE_LENS, INDEX_LENS


def export(name: str, network: torch.nn.Module, folder: Path) -> None:
    side = FACE_LENS.side if name == "dice-faces" else INDEX_LENS.side
    free = {0: "count"}
    if isinstance(network, Finder):
        side, free = 64, {1: "height", 2: "width"}
    written = io.BytesIO()
    torch.onnx.export(
        network.cpu().eval(),
        (torch.zeros(1, side, side, 3, dtype=torch.uint8),),
        written,  # type: ignore[arg-type,unused-ignore]
        input_names=["pixels"],
        output_names=["answer"],
        dynamic_axes={"pixels": free},
        opset_version=17,
        dynamo=False,
    )
    model = onnx.load_from_string(written.getvalue())
    _halve_weights(model.graph)
    if not isinstance(network, Finder):
        output = model.graph.output[0].type.tensor_type.shape
        output.dim[0].dim_param = "count"
        output.dim[1].dim_value = network(torch.zeros(1, side, side, 3)).shape[1]
    folder.mkdir(parents=True, exist_ok=True)
    onnx.save(model, folder / f"{name}.onnx")


def _halve_weights(graph: onnx.GraphProto) -> None:
    """Store large weights in 16 bits; onnxruntime widens them once, when it loads the file."""
    for weights in graph.initializer:
        values, name = numpy_helper.to_array(weights), weights.name
        if values.dtype == np.float32 and values.size > 4096:
            weights.CopyFrom(numpy_helper.from_array(values.astype(np.float16), f"{name}.half"))
            graph.node.insert(0, helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT))
