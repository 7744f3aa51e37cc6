"""The shipped networks, and the one place that loads and asks them. Internal."""

import os
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

# onnxruntime reports to Microsoft unless told otherwise. The variable is read as it loads; Windows needs the call too.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

onnxruntime.disable_telemetry_events()

FOLDER = Path(__file__).parent
NAMES = (
    *("card-finder", "card-namer"),
    *("dice-finder", "dice-checker", "dice-sifter", "dice-faces"),
    *("counter-finder", "counter-namer", "counter-piles"),
    *("note-finder", "note-namer"),
    "scene",
)
_AT_ONCE = 64  # pictures, to bound the memory


@cache
def load(name: str) -> onnxruntime.InferenceSession:
    """The network of that name, ready to run from any thread. TETMAT_THREADS sets how many cores one run uses."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = int(os.environ.get("TETMAT_THREADS", "1"))
    # Spinning threads would keep a core busy between the frames of a still table.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_cpu_mem_arena = False  # or one large photo would keep its memory all night
    return onnxruntime.InferenceSession((FOLDER / f"{name}.onnx").read_bytes(), options, ["CPUExecutionProvider"])


def answers(name: str, pictures: np.ndarray) -> NDArray[np.float32]:
    """That network's answer for each of one or more pictures."""
    batches = (pictures[at : at + _AT_ONCE] for at in range(0, len(pictures), _AT_ONCE))
    return np.concatenate([load(name).run(None, {"pixels": batch})[0] for batch in batches])
