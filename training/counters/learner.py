"""One network as it is trained, and the running mean of its weights that is shipped."""

import numpy as np
import torch
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from training.optimiser import HALF_PRECISION, Optimiser


class Learner:
    def __init__(self, network: torch.nn.Module, answers: int = 1) -> None:
        """`answers` is how many of its last layers give an answer."""
        self.network = network.to(memory_format=torch.channels_last).train()
        self.averaged = AveragedModel(self.network, multi_avg_fn=get_ema_multi_avg_fn(0.99), use_buffers=True)
        self._optimiser = Optimiser(network, [part for part in network.parameters() if part.ndim > 1][1:-answers])

    def answer(self, pixels: np.ndarray | torch.Tensor) -> torch.Tensor:
        given = torch.from_numpy(np.ascontiguousarray(pixels)) if isinstance(pixels, np.ndarray) else pixels
        with torch.autocast(given.device.type, torch.bfloat16, enabled=HALF_PRECISION or given.is_cuda):
            return self.network(given).float()

    def step(self, loss: torch.Tensor, rate: float) -> None:
        self._optimiser.step(loss, rate)
        self.averaged.update_parameters(self.network)
