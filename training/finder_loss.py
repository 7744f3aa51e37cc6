"""What a finder must say about a scene, and the spots that it proposes."""

import torch
from torch import Tensor
from torch.nn import functional

from training.pictures.labels import CLEAR, HIDDEN, SHOWN, SPOT
from vision.finding import STEP_UNIT


def finder_loss(maps: Tensor, labels: Tensor, stride: int) -> Tensor:
    """A focal loss on the heat, and a loss on offset and shape in the cells round each spot."""
    count, _, side, _ = maps.shape
    spots, shown = labels[..., SPOT].unflatten(-1, (3, 2)), labels[..., SHOWN]
    size = sizes(spots)
    middles = (torch.arange(side, device=maps.device) + 0.5) * stride - 0.5
    to_x, to_y = spots[..., 0, 0, None] - middles, spots[..., 0, 1, None] - middles
    squared = (to_y.square()[..., None] + to_x.square()[..., None, :]).flatten(2)
    clear = shown >= CLEAR
    spread = (0.16 * size).clamp(min=0.65 * stride)
    closeness, owner = (squared / (2 * spread.square())[..., None] + ~clear[..., None] * 1e4).min(1)
    target = (-closeness).exp()
    optional = (squared < ((0.6 * size).square() * ((shown > HIDDEN) & ~clear))[..., None]).any(1)

    cells = maps.flatten(2).transpose(1, 2)
    owned = spots[torch.arange(count, device=maps.device)[:, None], owner]
    offset = (owned[:, :, 0] - torch.cartesian_prod(middles, middles).flip(1)) / stride
    peak = (offset.abs().amax(-1) <= 0.5) & (closeness < 100)
    heat = cells[..., 0].sigmoid()
    missed = -functional.logsigmoid(cells[..., 0]) * (1 - heat).square() * peak
    false = -functional.logsigmoid(-cells[..., 0]) * heat.square() * (1 - target) ** 4 * ~(peak | optional)

    owned_size = sizes(owned)[..., None]
    place_error = (cells[..., 1:3] - offset).abs() * stride / owned_size
    shape_error = _shape_error(cells[..., 3:], owned[:, :, 1:], owned_size)
    weight = target * (target > 0.2)
    geometry = ((place_error.sum(-1) + shape_error) * weight).sum() / weight.sum().clamp(min=1)
    return (missed + false).sum() / peak.sum().clamp(min=1) + 1.5 * geometry


def proposals(maps: Tensor, stride: int, most: int) -> tuple[Tensor, Tensor]:
    """The hottest peaks of each scene as spots, with their heat; the twin of vision.finding's decoding."""
    heat, side = maps[:, :1].sigmoid(), maps.shape[-1]
    heat, places = (heat * (heat >= functional.max_pool2d(heat, 3, 1, 1))).flatten(1).topk(most)
    cells = maps.flatten(2).gather(2, places[:, None].expand(-1, maps.shape[1], -1)).transpose(1, 2)
    origins = (torch.stack([places % side, places // side], -1) + 0.5 + cells[..., 1:3]) * stride - 0.5
    shapes = cells[..., 3:]
    if shapes.shape[-1] == 4:
        steps = shapes.unflatten(-1, (2, 2))
    else:
        stretch = torch.stack([shapes[..., 0:2], shapes[..., 1:3]], -2)
        steps = rotation(torch.atan2(shapes[..., 4], shapes[..., 3]) / 4) @ stretch
    return torch.cat([origins[:, :, None], steps * STEP_UNIT], 2), heat


def sizes(spots: Tensor) -> Tensor:
    return (spots[..., 1:, :].square().sum((-1, -2)) / 2).sqrt()


def angles(steps: Tensor) -> Tensor:
    """The turn that is left of each pair of steps once its stretch is taken out."""
    return torch.atan2(steps[..., 0, 1] - steps[..., 1, 0], steps[..., 0, 0] + steps[..., 1, 1])


def rotation(angle: Tensor) -> Tensor:
    return torch.stack([angle.cos(), angle.sin(), -angle.sin(), angle.cos()], -1).unflatten(-1, (2, 2))


def _shape_error(shapes: Tensor, steps: Tensor, size: Tensor) -> Tensor:
    if shapes.shape[-1] == 4:
        return ((shapes * STEP_UNIT - steps.flatten(-2)).abs() / size).sum(-1)
    angle = angles(steps)
    stretch = (rotation(-angle)[..., None] * steps[..., None, :, :]).sum(-2).flatten(-2)
    stretch = torch.cat([stretch[..., :2], stretch[..., 3:]], -1)
    turn = torch.stack([(4 * angle).cos(), (4 * angle).sin()], -1)
    return ((shapes[..., :3] * STEP_UNIT - stretch).abs() / size).sum(-1) + 0.4 * (shapes[..., 3:] - turn).abs().sum(-1)
