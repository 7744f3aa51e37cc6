"""The two steps that both readers share: find spots in a picture, then look at each closely."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np
from numpy.typing import NDArray

import models
from vision.readings import Image
from vision.spots import Floats, Lens, Pyramid, placed, rescaled, sizes, turned

ALIGNMENT = 32  # the finders halve a picture five times
TILE, TILE_MARGIN = 1408, 64  # larger pictures are searched in tiles, to bound the memory
WINDOW_MARGIN = 16
CROPS_AT_ONCE = 32
MOST_COMPARED = 1000
SMALLEST_AREA = 1  # square pixels: a spot that is flatter, or turned inside out, is nothing
SECOND_LOOK_SHARE = 0.7
STEP_UNIT = 16  # pixels, in a finder's output
_AROUND = np.ones((3, 3), np.uint8)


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

    def __add__(self, other: "Look") -> "Look":
        mine, theirs = ((one.spots, one.real, one.anchors, one.names) for one in (self, other))
        return Look(*map(np.concatenate, zip(mine, theirs, strict=True)))


@dataclass(frozen=True)
class Search:
    """Two networks, and how far each is believed. Evidence is in log odds; distances are in steps."""

    finder: str
    looker: str
    lens: Lens
    heat_floor: float
    most_candidates: int
    same_spot: float
    second_look_floor: float
    floor: float

    def find(self, pyramid: Pyramid, levels: Iterable[int]) -> tuple[Floats, Floats]:
        found, heats = [np.empty((0, 3, 2), np.float32)], [np.empty(0, np.float32)]
        for level in levels:
            for spots, heat in _search(self.finder, pyramid.levels[level], self.heat_floor):
                found.append(rescaled(spots, 2**level))
                heats.append(heat)
        return np.concatenate(found), np.concatenate(heats)

    def find_round(self, pyramid: Pyramid, level: int, middle: Floats, reach: int) -> tuple[Floats, Floats]:
        """Candidates up to `reach` pixels of that level from a point of the picture."""
        first = np.maximum((middle / 2**level).astype(int) - reach - WINDOW_MARGIN, 0)
        (left, top), (right, bottom) = first, first + 2 * (reach + WINDOW_MARGIN)
        spots, heat = _peaks(self.finder, pyramid.levels[level][top:bottom, left:right], self.heat_floor)
        spots[:, 0] += first
        near = (np.abs(spots[:, 0] - middle / 2**level) <= reach).all(axis=1)
        return rescaled(spots[near], 2**level), heat[near]

    def look(self, pyramid: Pyramid, spots: Floats) -> Look:
        session = models.load(self.looker)
        answers = [np.empty((0, session.get_outputs()[0].shape[1]), np.float32)]
        for start in range(0, len(spots), CROPS_AT_ONCE):
            answers += session.run(None, {"pixels": pyramid.cut(spots[start : start + CROPS_AT_ONCE], self.lens)})
        whole = np.concatenate(answers)
        real, corrections, anchors, names = whole[:, :1], whole[:, 1:7], whole[:, 7:9], whole[:, 9:]
        corrected = spots + corrections.reshape(-1, 3, 2) @ spots[:, 1:]
        usable = np.linalg.det(corrected[:, 1:]) > SMALLEST_AREA
        return Look(corrected, np.where(usable, real[:, 0], -np.inf), placed(spots, anchors), names)

    def best(self, seen: Look, floor: float) -> NDArray[np.intp]:
        above = np.flatnonzero(seen.real > floor)
        return above[distinct(seen.spots[above], seen.real[above], self.same_spot, len(above))]


def distinct(spots: Floats, merit: Floats, apart: float, most: int) -> NDArray[np.intp]:
    """The best spots first, without those that lie within `apart` steps of a better one of about their size."""
    order = np.argsort(-merit)[:MOST_COMPARED]
    size, (x, y) = sizes(spots[order]), spots[order, 0].T
    smaller = np.minimum(size[:, None], size)
    near = (x[:, None] - x) ** 2 + (y[:, None] - y) ** 2 < (apart * smaller) ** 2
    dropped: set[int] = set()
    for pair in np.flatnonzero(near & (size[:, None] + size < 3 * smaller)).tolist():
        better, worse = divmod(pair, len(order))
        if better < worse and better not in dropped:
            dropped.add(worse)
    return order[[at for at in range(len(order)) if at not in dropped][:most]]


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
    maps = models.answers(network, padded[None])[0]
    heat, stride = maps[0], padded.shape[0] // maps.shape[1]
    rows, columns = divmod(np.flatnonzero((heat > floor) & (heat >= cv2.dilate(heat, _AROUND))), heat.shape[1])
    cells = maps[:, rows, columns].T
    origins = (np.stack([columns, rows], axis=1) + 0.5 + cells[:, 1:3]) * stride - 0.5
    spots = np.concatenate([origins[:, None], steps_of(cells[:, 3:])], axis=1).astype(np.float32)
    usable = np.linalg.det(spots[:, 1:]) > SMALLEST_AREA
    return spots[usable], cells[usable, 0]


def steps_of(shapes: Floats) -> Floats:
    """A finder's shape outputs as steps across and down.

    An index has an up, so its four numbers are the steps themselves. A square looks the same every quarter turn, so
    a die's five are a symmetric stretch and four times its angle, which change smoothly as it turns.
    """
    if shapes.shape[1] == 4:
        return shapes.reshape(-1, 2, 2) * STEP_UNIT
    angle = np.arctan2(shapes[:, 4], shapes[:, 3]) / 4
    return np.asarray(turned(angle) @ shapes[:, [0, 1, 1, 2]].reshape(-1, 2, 2) * STEP_UNIT)


def sigmoid(log_odds: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(log_odds / 2))


def softmax(log_odds: Floats) -> Floats:
    odds = np.exp(log_odds - log_odds.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))
