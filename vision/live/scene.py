"""The people and the covers in a picture, as one small network sees them."""

import math
from dataclasses import dataclass
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

import models
from vision.readings import Image
from vision.seats import Colour, Reach

Chances: TypeAlias = NDArray[np.float32]  # for each cell of a grid that is stretched over the whole picture
Cells: TypeAlias = NDArray[np.bool_]

# The network's answer for each cell: five log odds, then two vectors.
PERSON, COVER, LIMB, SKIN, TIP, TO_TIP, HEADING = 0, 1, 2, 3, 4, slice(5, 7), slice(7, 9)
CELL = 4  # pixels of the picture that the network is given
_PIXELS = 320 * 192  # that it is given, whatever the picture's shape
LEAST_TIP = 0.2  # the chance from which a peak may be fingertips
_FEWEST_CELLS = 10  # of an arm
_WITHOUT_TIPS, _FARTHEST_TIPS = 30, 10  # and of one that shows no fingertips, which may be so many cells beyond it
_CLEARLY = 0.4  # the margin by which a cell fits one arm better than another
_WORST_FIT = 1.3  # beyond this a cell is of an arm whose fingertips are out of sight


@dataclass(frozen=True, eq=False)
class Arm:
    reach: Reach
    cells: Cells
    confidence: float = 1.0  # that its fingertips are there


@dataclass(frozen=True, eq=False)
class Scene:
    arms: tuple[Arm, ...]  # those whose fingertips are in the picture
    arm: Chances  # any part of a person, knees and heads too
    cover: Chances  # a bowl, tin, box or lid, mouth down, wherever it is


def read_scene(image: Image) -> Scene:
    """A copy 320 pixels long is enough."""
    height, width = image.shape[:2]
    scale = math.sqrt(_PIXELS / (width * height))
    across, down = (32 * min(max(1, round(side * scale / 32)), 20) for side in (width, height))
    small = cv2.resize(image, (across, down), interpolation=cv2.INTER_AREA if scale < 0.7 else cv2.INTER_LINEAR)
    return _decoded(models.answers("scene", small[None])[0], np.asarray(small, np.uint8), (width, height))


def _decoded(answer: NDArray[np.float32], small: Image, size: tuple[int, int]) -> Scene:
    """The scene in the network's answer for a picture of that size."""
    chances = 0.5 + 0.5 * np.tanh(answer[: TIP + 1] / 2)
    peaks = (chances[TIP] > LEAST_TIP) & (chances[TIP] >= cv2.dilate(chances[TIP], np.ones((5, 5), np.uint8)))
    tips = np.argwhere(peaks)[:, ::-1]
    cell = np.divide(size, peaks.shape[::-1]) / max(size)
    arms = []
    claims = _claims(answer, tips, limbs := chances[LIMB] > 0.5)
    claims += _hidden_hands(answer, limbs & ~np.any([cells for _, cells in claims], axis=0))
    for (x, y), cells in claims:
        around = np.s_[max(0, y - 1) : y + 2, max(0, x - 1) : x + 2]
        weights = cv2.moments(chances[TIP][around] ** 2 + 1e-3)
        middle = np.array([weights["m10"], weights["m01"]]) / weights["m00"] + np.maximum(0, (x - 1, y - 1))
        tip_x, tip_y = ((middle + 0.5) * cell).tolist()
        across, down = np.median(answer[HEADING][:, cells], axis=1) * cell
        colours = small[CELL // 2 :: CELL, CELL // 2 :: CELL]
        skin, sleeve = (_colour(colours[cells & part]) for part in (chances[SKIN] > 0.8, chances[SKIN] < 0.2))
        reach = Reach((tip_x, tip_y), math.atan2(down, across), skin, sleeve)
        arms.append(Arm(reach, cells, float(chances[TIP, y, x])))
    return Scene(tuple(arms), chances[PERSON], chances[COVER])


def shortened(ways: NDArray[np.float32]) -> NDArray[np.float32]:
    """Vectors in cells, along the first axis, as the network gives them: a long one need not be as exact."""
    return np.asarray(ways / (3 * np.sqrt(np.hypot(ways[0], ways[1]) + 2)), np.float32)


def _claims(answer: NDArray[np.float32], tips: NDArray[np.intp], limbs: Cells) -> list[tuple[list[int], Cells]]:
    """Each cell of a limb goes to the fingertips that it points at, and whose heading it shares."""
    rows, columns = np.nonzero(limbs)
    if not len(tips) or not len(rows):
        return []
    ways = (tips.T[:, :, None] - np.array([columns, rows])[:, None]).astype(np.float32)
    said = answer[:, rows, columns][:, None]
    misfit = np.hypot(*(shortened(ways) - said[TO_TIP]))
    misfit += np.hypot(*(answer[HEADING][:, tips[:, 1], tips[:, 0], None] - said[HEADING]))
    owners = np.where(misfit.min(0) < _WORST_FIT, misfit.argmin(0), -1)
    # A second peak on one hand, such as its thumb, has no cells that fit it much better than they fit the first.
    alone = (misfit < misfit.min(0) + _CLEARLY).sum(0) == 1
    counts = np.bincount(owners[alone] + 1, minlength=len(tips) + 1)[1:]
    if counts.min() < _FEWEST_CELLS:  # its cells may be another's
        faintest = np.where(counts < _FEWEST_CELLS, answer[TIP, tips[:, 1], tips[:, 0]], np.inf).argmin()
        return _claims(answer, np.delete(tips, faintest, 0), limbs)
    claimed = np.full(limbs.shape, -1)
    claimed[rows, columns] = owners
    return [(tip, claimed == number) for number, tip in enumerate(tips.tolist())]


def _hidden_hands(answer: NDArray[np.float32], unclaimed: Cells) -> list[tuple[list[int], Cells]]:
    """An arm whose fingertips are under another hand still points at them, and best from its nearest end."""
    _, labels, parts, _ = cv2.connectedComponentsWithStats(unclaimed.astype(np.uint8))
    hands = []
    for label in np.flatnonzero(parts[1:, cv2.CC_STAT_AREA] >= _WITHOUT_TIPS) + 1:
        said = answer[TO_TIP][:, cells := np.asarray(labels == label)]
        squared = 9 * (said**2).sum(0)
        lengths = (squared + np.sqrt(squared**2 + 8 * squared)) / 2  # undoes `shortened`
        near = lengths <= np.quantile(lengths, 0.3)
        tip = np.median((np.argwhere(cells).T[::-1] + said * 3 * np.sqrt(lengths + 2))[:, near], axis=1).round()
        if (tip > 0).all() and (tip < cells.shape[::-1]).all() and lengths.min() < _FARTHEST_TIPS:
            hands.append((tip.astype(int).tolist(), cells))
    return hands


def _colour(pixels: Image) -> Colour | None:
    if len(pixels) < _FEWEST_CELLS:
        return None
    usual = np.sort(pixels, axis=0)[None, None, len(pixels) // 2].astype(np.float32) / 255
    lightness, green_red, blue_yellow = cv2.cvtColor(usual, cv2.COLOR_BGR2Lab)[0, 0].tolist()
    return lightness, green_red, blue_yellow
