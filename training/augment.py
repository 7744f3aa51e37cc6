"""Cheap changes made on the training device, so that a picture seen again is not quite the same."""

import math

import torch
from torch import Tensor
from torch.nn import functional

from training.finder_loss import rotation


def relit(pixels: Tensor) -> Tensor:
    count, device = len(pixels), pixels.device
    gain = torch.randn(count, 1, 1, 1, device=device) * 0.12 + torch.randn(count, 1, 1, 3, device=device) * 0.04
    grain = torch.rand(count, 1, 1, 1, device=device) ** 2 * 2.5
    noise = torch.randn(1, *pixels.shape[1:], device=device)
    return torch.addcmul(pixels * gain.exp(), grain, noise).clamp_(0, 255)


def quarter_turned(pixels: Tensor, labels: Tensor) -> tuple[Tensor, Tensor]:
    """Square scenes and their labels, turned a quarter anticlockwise."""
    labels = labels.clone()
    x, y = labels[..., 0:8:2].clone(), labels[..., 1:8:2].clone()
    labels[..., 0:8:2], labels[..., 1:8:2] = y, -x
    labels[..., 1:8:6] += pixels.shape[1] - 1
    return pixels.rot90(1, (1, 2)).contiguous(), labels


def mirrored(pixels: Tensor, labels: Tensor) -> tuple[Tensor, Tensor]:
    """Scenes of dice from left to right. The step across is reversed, so that a spot keeps its handedness."""
    labels = labels.clone()
    labels[..., 0:8:6] = pixels.shape[2] - 1 - labels[..., 0:8:6]
    labels[..., 3:5] *= -1
    return pixels.flip(2), labels


def nudged(crops: Tensor) -> Tensor:
    """Each crop at a random quarter turn, and a little out of true."""
    count, device = len(crops), crops.device
    turn = rotation(torch.randint(4, (count,), device=device) * math.pi / 2)
    view = functional.pad(turn, (0, 1)) + torch.randn(count, 2, 3, device=device) * 0.03
    planes = crops.permute(0, 3, 1, 2)
    grid = functional.affine_grid(view, list(planes.shape), align_corners=False)
    return (
        functional.grid_sample(planes, grid, padding_mode="border", align_corners=False)
        .permute(0, 2, 3, 1)
        .contiguous()
    )
