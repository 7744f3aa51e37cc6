"""What the networks are given and what they answer. Their training goes by the same."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import cv2
import numpy as np

import models
from vision.readings import Image
from vision.spots import Floats

STRIDE = 4  # pixels to a cell of the finder's answer
USUAL_SIZE = 22.0  # the finder's sizes are logarithms about this many pixels
CROP_SIDE = 32  # pixels, as the namer sees a counter
EXAMPLE_SIDE = 64  # and as a kit stores it
CROP_REACH = 1.4  # a crop's side, in lengths of its counter
EMBEDDING, COLOUR = slice(1, 33), slice(33, 36)  # of the namer's answer
RAYS, RINGS = 32, 48  # counter-piles sees a counter unrolled: a row for each way from its middle
TALLEST = 8  # the counts that it tells apart; the last is that many or more
TRAITS, FORM, ODDS = slice(0, 4), slice(4, 20), slice(20, 65)  # of its answer
MIXED = 60  # the last of those odds: a pile of several kinds
CHANNELS = 8
_RADII = np.interp(np.arange(RINGS), (0, 8, 38, RINGS - 1), (0.1, 0.33, 0.72, 1.05))  # finest at the rim, in lengths
_BEARINGS = (np.arange(3 * RAYS) + 0.5) * 2 * np.pi / (3 * RAYS)
_WEB = (np.c_[np.sin(_BEARINGS), -np.cos(_BEARINGS)][:, None] * _RADII[:, None]).astype(np.float32)
_NEAR = np.ones((3, 3), np.uint8)
_LEVELS = (128 + 127 * (1 - np.exp(-np.arange(256) / 45))).astype(np.uint8)  # 128 is the networks' zero


class Layer(IntEnum):
    """What is uppermost at a place."""

    GROUND = 0
    COUNTER = 1
    HAND = 2
    PAPER = 3  # a banknote or a card
    DISH = 4  # or anything else too large to be a counter
    DIE = 5


def cut(picture: Image, x: float, y: float, length: float, side: int = CROP_SIDE) -> Image:
    """The square round a counter of this length. The picture may have any number of channels."""
    step = length * CROP_REACH / side
    times = min(4, int(step + 0.7)) or 1  # sampled finely and then averaged, or a chip's pattern would alias
    step, middle = step / times, (side * times - 1) / 2
    matrix = np.array([[step, 0, x - middle * step], [0, step, y - middle * step]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    crop = cv2.warpAffine(picture, matrix, (side * times,) * 2, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(crop if times == 1 else cv2.resize(crop, (side, side), interpolation=cv2.INTER_AREA), np.uint8)


def unrolled(picture: Image, placing: Floats, labels: bool = False) -> Image:
    """The rays from a counter's middle, clockwise from its top, so that the rims of a pile are nearly straight lines.

    `placing` takes lengths of the counter, upright and as if seen from overhead, to the picture's pixels.
    """
    if labels:
        return np.asarray(cv2.remap(picture, cv2.transform(_WEB[1::3], placing), None, cv2.INTER_NEAREST), np.uint8)
    rays = cv2.remap(picture, cv2.transform(_WEB, placing), None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(cv2.resize(rays, (RINGS, RAYS), interpolation=cv2.INTER_AREA), np.uint8)


def pile_view(seen: Image, empty: Image, others: Floats, slant: float | None) -> Image:
    """What counter-piles is given: a counter and its empty place unrolled, where others were found, and the slant.

    `others` are in lengths from its middle. `slant` is the sine of the angle from overhead at which it is seen.
    """
    marks = np.full((RAYS, RINGS), 128, np.uint8)
    for other in others[np.hypot(*others.T) < 1.3]:
        marks[(_WEB[1::3, :, 0] - other[0]) ** 2 + (_WEB[1::3, :, 1] - other[1]) ** 2 < 0.09] = 220
    slanted = np.full_like(marks, 64 if slant is None else 128 + 127 * min(1, slant))
    return np.asarray(cv2.merge([seen, empty, marks, slanted]), np.uint8)


def stored_view(crop: Image) -> Image:
    """The same of a crop that a kit stores, which tells nothing of the camera or of its neighbours."""
    placing = np.c_[np.eye(2) * EXAMPLE_SIDE / CROP_REACH, [(EXAMPLE_SIDE - 1) / 2] * 2]
    seen, empty = (unrolled(np.ascontiguousarray(half), placing) for half in np.split(crop, 2, axis=1))
    return pile_view(seen, empty, np.zeros((0, 2), np.float32), None)


def with_change(seen: Image, empty: Image) -> Image:
    """The second measure is of hue alone, which a shadow leaves as it was."""
    changes = [_beyond(seen, empty), _beyond(_hues(seen), _hues(empty))]
    return np.asarray(cv2.merge([seen, empty, *changes]), np.uint8)


def crops_with_change(seen: Image, empty: Image) -> Image:
    """The same for a batch, in one pass. Each crop gets a border, so that its neighbours do not show in it."""
    count, height, width = seen.shape[:3]
    columns = (np.pad(crops, [(0, 0), (1, 1), (0, 0), (0, 0)], "edge").reshape(-1, width, 3) for crops in (seen, empty))
    return with_change(*columns).reshape(count, height + 2, width, CHANNELS)[:, 1:-1]


def _beyond(seen: Image, empty: Image) -> Image:
    """How far each pixel is outside the range of its neighbours when empty, so that blur and slip count for little."""
    outside = cv2.add(cv2.subtract(seen, cv2.dilate(empty, _NEAR)), cv2.subtract(cv2.erode(empty, _NEAR), seen))
    blue, green, red = cv2.split(outside)
    return np.asarray(cv2.LUT(cv2.add(cv2.add(blue, green), red), _LEVELS), np.uint8)


def _hues(picture: Image) -> Image:
    blue, green, red = cv2.split(cv2.convertScaleAbs(picture, alpha=0.94, beta=16))  # or noise would give black a hue
    grey = cv2.addWeighted(cv2.addWeighted(blue, 0.5, green, 0.5, 0), 2 / 3, red, 1 / 3, 0)
    return np.asarray(cv2.merge([cv2.divide(plane, grey, scale=110) for plane in (blue, green, red)]))


class Looks(NamedTuple):
    whole: Floats  # log odds that each crop holds one whole counter
    embeddings: Floats
    colours: Floats  # CIELAB, of the counter alone and as if evenly lit


def look_at(crops: Sequence[Image], turns: int = 1) -> Looks:
    """The namer's answers, averaged over up to eight turns and mirrorings."""
    if not len(crops):
        return Looks(*np.zeros((3, 0), np.float32))
    small = np.array([cv2.resize(crop, (2 * CROP_SIDE, CROP_SIDE), interpolation=cv2.INTER_AREA) for crop in crops])
    pairs = crops_with_change(*np.split(small, 2, axis=2))
    views = np.concatenate(
        [
            np.rot90(pairs if turn in (0, 1, 4, 5) else pairs[:, ::-1], 2 * turn + turn // 4, (1, 2))
            for turn in range(turns)
        ]
    )
    answers = models.answers("counter-namer", views).reshape(turns, len(crops), -1).mean(axis=0)
    embeddings = answers[:, EMBEDDING] / np.linalg.norm(answers[:, EMBEDDING], axis=1, keepdims=True)
    colours = cv2.cvtColor((answers[None, :, COLOUR] + 0.5).clip(0, 1), cv2.COLOR_BGR2Lab)[0]
    return Looks(answers[:, 0], embeddings, colours)


def look_closely(views: Sequence[Image]) -> Floats:
    """The answers of counter-piles, averaged over a mirroring, with each embedding of a form one long."""
    both = models.answers("counter-piles", np.array([*views, *(view[::-1] for view in views)]))
    answers: Floats = both.reshape(2, len(views), -1).mean(axis=0)
    answers[:, FORM] /= np.linalg.norm(answers[:, FORM], axis=1, keepdims=True)
    return answers
