"""Muon for the inner convolutions, where it learns more from each picture, and AdamW for the rest."""

import torch
from torch import Tensor, nn


class Optimiser:
    def __init__(self, networks: nn.Module) -> None:
        """The networks must be laid out channels last."""
        self._networks = networks
        parameters = list(networks.parameters())
        self._kernels = [part for part in parameters if _is_inner_kernel(part)]
        self._matrices = [_as_matrix(kernel.detach()) for kernel in self._kernels]
        self._optimisers = [
            torch.optim.Muon(self._matrices, weight_decay=0.05, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(
                [part for part in parameters if not _is_inner_kernel(part)],
                betas=(0.9, 0.98),
                weight_decay=0.01,
                fused=True,
            ),
        ]

    def step(self, loss: Tensor, rate: float) -> None:
        self._networks.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(self._networks.parameters(), 5.0)
        for matrix, kernel in zip(self._matrices, self._kernels, strict=True):
            matrix.grad = None if kernel.grad is None else _as_matrix(kernel.grad)
        for optimiser in self._optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()


def _is_inner_kernel(part: Tensor) -> bool:
    return bool(part.ndim == 4 and part.shape[1] > 3 and part.shape[2] > 1)


def _as_matrix(kernel: Tensor) -> Tensor:
    """A view, since Muon takes only matrices and changes them in place."""
    return kernel.permute(0, 2, 3, 1).view(len(kernel), -1)
