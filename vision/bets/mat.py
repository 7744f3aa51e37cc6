"""A mat: its picture when empty and where its six faces are, as taught or as guessed from one picture."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress, permutations, product

import cv2
import numpy as np

from scoring.faces import Face, six_faces
from vision.bets.results import Corners
from vision.dice.kit import describe
from vision.finding import softmax
from vision.readings import Image
from vision.spots import Floats

COLUMNS, ROWS = 3, 2
GRID = np.array([(0, 0), (COLUMNS, 0), (COLUMNS, ROWS), (0, ROWS)], np.float32)  # places on a mat are in cells
_WHITE, _MOST_GAIN = 215, 4.0

# Guessing a grid.
_SIDE = 320  # of the picture that is searched
_CELL = 24
_LEAST_CELL = 0.1  # of that side
_LEAST_REGULAR = 0.2
_USUAL = Face.STAG, Face.GOURD, Face.ROOSTER, Face.FISH, Face.CRAB, Face.SHRIMP
_USUAL_ODDS = 5.0
_TRUST, _PLAIN_FACE = 0.7, 0.7  # the weight of the network's log odds, and the chance below which a face is doubtful
_CORNERS = np.eye(8, dtype=np.float32).reshape(8, 4, 2)
_MOVES = [*(_CORNERS + np.roll(_CORNERS, 1, axis=1)), *_CORNERS]  # a side or a corner, across or down


def shrunk_by(picture: Image, scale: float) -> Image:
    """Halving and then interpolating is several times as fast as averaging at an odd ratio."""
    while scale < 0.6 and min(picture.shape[:2]) > 3:
        picture = np.asarray(cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), np.uint8)
        scale *= 2
    if scale == 1 or min(picture.shape[:2]) * scale < 1:
        return picture
    return np.asarray(cv2.resize(picture, None, fx=scale, fy=scale), np.uint8)


def project(matrix: np.ndarray, points: np.ndarray) -> Floats:
    if not len(points):
        return np.zeros((0, 2), np.float32)
    moved = cv2.perspectiveTransform(np.asarray(points, np.float32).reshape(1, -1, 2), matrix)
    return np.asarray(moved, np.float32).reshape(points.shape)


def widened(margin: float) -> Floats:
    """The grid's corners, moved out by so many cells."""
    return np.asarray(GRID + np.sign(GRID - 1) * margin, np.float32)


def cell_width(corners: Floats) -> float:
    """The side of a square as large as the mean cell."""
    return float((cv2.contourArea(corners) / (COLUMNS * ROWS)) ** 0.5)


@dataclass(frozen=True, eq=False)
class Mat:
    picture: Image = field(repr=False)
    corners: Corners
    faces: tuple[Face, ...]  # row by row
    doubtful: frozenset[Face] = frozenset()  # of a mat that was guessed, the faces that a person should check

    @cached_property
    def from_grid(self) -> Floats:
        return np.asarray(cv2.getPerspectiveTransform(GRID, np.array(self.corners, np.float32)), np.float32)

    @cached_property
    def cell(self) -> float:
        return cell_width(np.array(self.corners, np.float32))

    def outline(self, margin: float = 0) -> Floats:
        """The grid's corners in the picture, moved out by so many cells."""
        return project(self.from_grid, widened(margin))

    def flat(self, cell: int, gain: float) -> Image:
        """Its grid from overhead, with so many pixels to a cell."""
        view, flags = self.from_grid @ np.diag([1 / cell, 1 / cell, 1]), cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
        flat = cv2.warpPerspective(self.picture, view, (COLUMNS * cell, ROWS * cell), flags=flags)
        return np.asarray(cv2.convertScaleAbs(flat, alpha=gain), np.uint8)

    @cached_property
    def gain(self) -> float:
        """What brings a mat taught in dim light up to the light that the networks know."""
        return float(np.clip(_WHITE / max(1, np.percentile(self.flat(33, 1).max(axis=2), 98)), 1, _MOST_GAIN))

    def face_at(self, across: float, down: float) -> Face | None:
        inside = 0 <= across < COLUMNS and 0 <= down < ROWS
        return self.faces[int(down) * COLUMNS + int(across)] if inside else None


def propose_mat(image: Image) -> Mat | None:
    """None where nothing in the picture repeats three by two."""
    scale = min(1, _SIDE / max(image.shape[:2]))
    small = shrunk_by(image, scale)
    if min(small.shape[:2]) < _CELL:
        return None
    colours = cv2.cvtColor(cv2.GaussianBlur(small, (0, 0), 0.8), cv2.COLOR_BGR2Lab).astype(np.float32)
    edges = np.linalg.norm(np.dstack([cv2.Sobel(colours, -1, *way) for way in ((0, 1), (1, 0))]), axis=2)
    looks = cv2.GaussianBlur(np.dstack([colours, np.sqrt(edges) * 9]), (0, 0), 1.2).astype(np.float32)
    starts = sorted(_starts(colours, edges), key=lambda corners: -_regularity(looks, corners))
    rough = sorted((_climb(looks, start, (0.2, 0.08)) for start in starts[:8]), key=lambda found: -found[0])
    regular, corners = max((_climb(looks, one, (0.04, 0.015)) for _, one in rough[:3]), key=lambda found: found[0])
    if regular < _LEAST_REGULAR:
        return None
    corners = ((corners + 0.5) / scale - 0.5).clip(0, np.array(image.shape[1::-1]) - 1).astype(np.float32)
    return Mat(image, tuple((x, y) for x, y in corners.tolist()), *guess_faces(image, corners))


def _starts(colours: Floats, edges: Floats) -> Iterator[Floats]:
    """Outlines of what differs from the table, each also with a side cut off, since the plate may touch the mat."""
    height, width = edges.shape
    rim = np.concatenate([colours[0], colours[-1], colours[:, 0], colours[:, -1]])
    unlike = np.linalg.norm((colours - np.median(rim, axis=0)) * np.array([0.5, 1, 1]), axis=2)
    outlines: list[np.ndarray] = [np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)]
    for mask in (unlike > 14, unlike > 28, edges > 45, edges > 100):
        closed = cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
        contours = sorted(cv2.findContours(closed, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0], key=cv2.contourArea)
        large = [contour for contour in contours[-6:] if cv2.contourArea(contour) > (_LEAST_CELL * _SIDE / 2) ** 2]
        hulls = [cv2.convexHull(points) for points in (*large[-2:], *([np.vstack(large)] if large else ()))]
        outlines += [cv2.approxPolyN(hull.astype(np.float32), 4).reshape(4, 2) for hull in hulls if len(hull) >= 4]
    for outline, turn in product(outlines, (0, 1)):
        away = outline - outline.mean(axis=0)
        corners = np.roll(outline[np.argsort(np.arctan2(away[:, 1], away[:, 0]))], turn, axis=0)
        to_picture = np.asarray(cv2.getPerspectiveTransform(GRID, corners), np.float32)
        for left, right, inset in ((0, 3, 0), (0, 3, 0.12), (0.75, 3, 0), (0, 2.25, 0)):
            cut = np.array([(left, 0), (right, 0), (right, ROWS), (left, ROWS)]) - np.sign(GRID - 1) * inset
            yield project(to_picture, cut)


def _regularity(looks: Floats, corners: Floats) -> float:
    """The share of what lies inside that is the same in all six cells, and the same in a mirror."""
    sides = np.hypot(*(corners - np.roll(corners, -1, axis=0)).T)
    if not cv2.isContourConvex(corners) or cell_width(corners) < _LEAST_CELL * max(looks.shape):
        return -1
    if (np.maximum(sides[:2], sides[2:]) > 1.6 * np.minimum(sides[:2], sides[2:])).any():
        return -1
    if (abs(corners / looks.shape[1::-1] - 0.5) > 0.56).any() or sides.max() > 3.5 * sides.min():
        return -1
    view = cv2.getPerspectiveTransform(GRID * _CELL - 0.5, corners)
    flags, size = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, (COLUMNS * _CELL, ROWS * _CELL)
    cells = cv2.warpPerspective(looks, view, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    usual = cells.reshape(ROWS, _CELL, COLUMNS, _CELL, -1).mean(axis=(0, 2))
    usual = (usual + usual[::-1] + usual[:, ::-1] + usual[::-1, ::-1]) / 4
    across, down = (cv2.reduce(usual, axis, cv2.REDUCE_AVG) for axis in (0, 1))
    stripes = abs(_variance(across) - _variance(down))  # planks repeat too, but one way only
    return (_variance(usual) - stripes / 2) / (_variance(cells) + 150)


def _variance(picture: np.ndarray) -> float:
    return float((cv2.meanStdDev(picture)[1] ** 2).sum())


def _climb(looks: Floats, corners: Floats, steps: tuple[float, ...]) -> tuple[float, Floats]:
    """Steps are in cells."""
    best = _regularity(looks, corners)
    for step, _ in product(steps, range(3)):
        for move, sign in product(_MOVES, (1, -1)):
            moved = corners + move * np.float32(sign * step * cell_width(corners))
            if (regular := _regularity(looks, moved)) > best:
                best, corners = regular, moved
    return best, corners


def guess_faces(image: Image, corners: Floats) -> tuple[tuple[Face, ...], frozenset[Face]]:
    """By the network that names dice, leaning to the order that most mats have; and those that it doubts."""
    scale = min(1, 96 / cell_width(corners))
    small, to_picture = shrunk_by(image, scale), cv2.getPerspectiveTransform(GRID, corners * np.float32(scale))
    odds = np.zeros((ROWS * COLUMNS, len(Face)))
    for (place, (row, column)), reach in product(enumerate(np.ndindex(ROWS, COLUMNS)), (0.42, 0.56)):
        cell = np.array([[reach / 32, 0, column + 0.5 - reach], [0, reach / 32, row + 0.5 - reach], [0, 0, 1]])
        crop = cv2.warpPerspective(small, to_picture @ cell, (64, 64), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
        odds[place] += describe(np.asarray(crop, np.uint8)).guesses / 2
    orders = [order for sixth in (Face.STAG, Face.TIGER) for order in permutations(six_faces(sixth))]
    numbers = np.array([[list(Face).index(face) for face in order] for order in orders])
    seen = odds[np.arange(len(odds)), numbers].sum(axis=1)
    usual = [_USUAL_ODDS * (order in (_USUAL, _USUAL[::-1])) + 0.1 * (order == _USUAL) for order in orders]
    best = int((seen + usual).argmax())
    # The usual order has no say in this, or it would hide a mat that is printed otherwise.
    agreed = softmax(seen * _TRUST) @ (numbers == numbers[best])
    return orders[best], frozenset(compress(orders[best], agreed < _PLAIN_FACE))
