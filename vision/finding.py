"""The two steps that both readers share: find spots in a picture, then look at each closely."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import product

import cv2
import numpy as np
from numpy.typing import NDArray

import models
from vision.readings import Image
from vision.spots import Floats, Lens, Pyramid, placed, rescaled, sizes

ALIGNMENT = 32  # the finders halve a picture five times
TILE, TILE_MARGIN = 1408, 64  # larger pictures are searched in tiles, to bound the memory
CROPS_AT_ONCE = 32
SECOND_LOOK_SHARE = 0.7
STEP_UNIT = 16  # pixels, in a finder's output


@dataclass(frozen=True)
class Look:
    """What a close look at some spots showed."""

    spots: Floats  # corrected
    real: Floats  # log odds that each is an index, or a top face
    anchors: Floats  # where the card's middle, or the middle of the die's underside, lies
    names: Floats  # log odds of each card; nothing for dice

    def __getitem__(self, chosen: NDArray[np.bool_] | NDArray[np.intp]) -> "Look":
        return Look(self.spots[chosen], self.real[chosen], self.anchors[chosen], self.names[chosen])

    def __len__(self) -> int:
        return len(self.real)


def find(network: str, pyramid: Pyramid, levels: Iterable[int], floor: float) -> tuple[Floats, Floats]:
    """Spots whose heat is above the floor, in the whole picture's pixels, with that heat."""
    found, heats = [np.empty((0, 3, 2), np.float32)], [np.empty(0, np.float32)]
    for level in levels:
        for spots, heat in _search(network, pyramid.levels[level], floor):
            found.append(rescaled(spots, 2**level))
            heats.append(heat)
    return np.concatenate(found), np.concatenate(heats)


def look(network: str, pyramid: Pyramid, spots: Floats, lens: Lens) -> Look:
    session = models.load(network)
    answers = [np.empty((0, session.get_outputs()[0].shape[1]), np.float32)]
    for start in range(0, len(spots), CROPS_AT_ONCE):
        answers += session.run(None, {"pixels": pyramid.cut(spots[start : start + CROPS_AT_ONCE], lens)})
    real, corrections, anchors, names = np.split(np.concatenate(answers), [1, 7, 9], axis=1)
    corrected = spots + corrections.reshape(-1, 3, 2) @ spots[:, 1:]
    return Look(corrected, real[:, 0], placed(spots, anchors), names)


def look_again(network: str, pyramid: Pyramid, first: Look, lens: Lens) -> Look:
    """Look at each spot as the first look corrected it. The second look, being better aimed, counts for more."""
    second = look(network, pyramid, first.spots, lens)

    def mixed(early: Floats, late: Floats) -> Floats:
        return early + SECOND_LOOK_SHARE * (late - early)

    return replace(second, real=mixed(first.real, second.real), names=mixed(first.names, second.names))


def best_of(seen: Look, floor: float, apart: float) -> Look:
    """The clearest first, without the unlikely ones and the doubles."""
    seen = seen[seen.real > floor]
    return seen[distinct(seen.spots, seen.real, apart, len(seen))]


def distinct(spots: Floats, merit: Floats, apart: float, most: int) -> NDArray[np.intp]:
    """The best spots first, without those that lie within `apart` steps of a better one of about their size."""
    size = sizes(spots)
    free = np.ones(len(spots), bool)
    kept: list[int] = []
    for best in np.argsort(-merit):
        if free[best] and len(kept) < most:
            kept.append(best)
            close = np.linalg.norm(spots[:, 0] - spots[best, 0], axis=1) < apart * np.minimum(size, size[best])
            free &= ~(close & (size < 2 * size[best]) & (size[best] < 2 * size))
    return np.array(kept, np.intp)


def _search(network: str, image: Image, floor: float) -> Iterator[tuple[Floats, Floats]]:
    height, width = image.shape[:2]
    for top, left in product(range(0, height, TILE), range(0, width, TILE)):
        x, y = max(0, left - TILE_MARGIN), max(0, top - TILE_MARGIN)
        spots, heat = _peaks(network, image[y : top + TILE + TILE_MARGIN, x : left + TILE + TILE_MARGIN], floor)
        spots[:, 0] += (x, y)
        own = ((spots[:, 0] >= (left, top)) & (spots[:, 0] < (left + TILE, top + TILE))).all(axis=1)
        yield spots[own], heat[own]


def _peaks(network: str, tile: Image, floor: float) -> tuple[Floats, Floats]:
    below, beside = (-side % ALIGNMENT for side in tile.shape[:2])
    padded = cv2.copyMakeBorder(tile, 0, below, 0, beside, cv2.BORDER_REPLICATE)
    maps = models.load(network).run(None, {"pixels": padded[None]})[0][0]
    heat, stride = maps[0], padded.shape[0] // maps.shape[1]
    rows, columns = np.nonzero((heat > np.log(floor / (1 - floor))) & (heat >= cv2.dilate(heat, np.ones((3, 3)))))
    cells = maps[:, rows, columns].T
    origins = (np.stack([columns, rows], axis=1) + 0.5 + cells[:, 1:3]) * stride - 0.5
    spots = np.concatenate([origins[:, None], steps_of(cells[:, 3:])], axis=1).astype(np.float32)
    usable = np.linalg.det(spots[:, 1:]) > 1
    return spots[usable], sigmoid(cells[usable, 0])


def steps_of(shapes: Floats) -> Floats:
    """A finder's shape outputs as steps across and down.

    An index has an up, so its four numbers are the steps themselves. A square looks the same every quarter turn, so
    a die's five are a symmetric stretch and four times its angle, which change smoothly as it turns.
    """
    if shapes.shape[1] == 4:
        return shapes.reshape(-1, 2, 2) * STEP_UNIT
    angle = np.arctan2(shapes[:, 4], shapes[:, 3]) / 4
    turn = np.stack([np.cos(angle), np.sin(angle), -np.sin(angle), np.cos(angle)], axis=1).reshape(-1, 2, 2)
    return np.asarray(turn @ shapes[:, [0, 1, 1, 2]].reshape(-1, 2, 2) * STEP_UNIT)


def sigmoid(log_odds: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(log_odds / 2))


def softmax(log_odds: Floats) -> Floats:
    odds = np.exp(log_odds - log_odds.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))
