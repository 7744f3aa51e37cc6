"""A short training mends what a network got wrong and unsettles the rest. These losses hold it to its old answers."""

import torch
from torch import Tensor
from torch.nn import functional

from training.look_loss import Crops

PLAIN = 3.0  # log odds beyond which a close look had no doubt
UNHEEDED = -5.0  # and below which no reader uses a finder's answer


def kept_looks(answers: Tensor, before: Tensor, crops: Crops) -> Tensor:
    """Its verdict is free only where the old one was wrong or in doubt."""
    erred = (crops.unrelated & (before[:, 0] > -PLAIN)) | ((crops.real > 0.9) & (before[:, 0] < PLAIN))
    changes = functional.smooth_l1_loss(answers, before, reduction="none", beta=0.05)
    verdicts = functional.smooth_l1_loss(answers[:, 0].clamp(min=-8), before[:, 0].clamp(min=-8), reduction="none")
    return ((0.3 * verdicts + changes[:, 1:].sum(1) * crops.matched) * ~erred).mean()


def kept_finds(maps: Tensor, before: Tensor) -> Tensor:
    """A find may grow stronger at little cost, since the close look has the last word."""
    heat, old = (each[:, 0].clamp(min=UNHEEDED) for each in (maps, before))
    weights = torch.maximum(heat.detach(), old).sigmoid().sqrt() * (torch.maximum(heat, old) > UNHEEDED)
    changes = functional.smooth_l1_loss(heat, old, reduction="none", beta=0.3) * torch.where(heat > old, 0.3, 1)
    return (changes * weights).sum() / weights.sum().clamp(min=1)
