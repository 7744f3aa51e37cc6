"""Finding whatever may be a banknote, and cutting it out straight. Points are complex numbers: x + iy."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

import models
from vision.bets.mat import project
from vision.bets.placing import Window
from vision.readings import Image
from vision.spots import Floats

STRIDE, REACH = 4, 16  # the finder's cell, and the unit of its votes, in its own pixels
BEST_LENGTH = 70  # it is trained on notes from 30 to 125 pixels long
CROP = 112, 48
# Where a note's corners should be in its crop.
FRAME = np.array([(10, 5), (101, 5), (101, 42), (10, 42)], np.float32)
_LEAST_SHOWN, _MOST = 0.07, 60
_CUTTING = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP


@dataclass(frozen=True, eq=False)
class Paper:
    corners: Floats  # of the whole of it, seen or not, starting along a long side
    shows: Image  # 255 for each cell of the finder in which it shows
    to_cells: Floats  # from the picture, 3 by 3

    @property
    def area(self) -> float:
        return float(cv2.contourArea(self.corners))

    @property
    def shown(self) -> float:
        return cv2.countNonZero(self.shows) / max(1, self.area * abs(float(np.linalg.det(self.to_cells))))

    @property
    def width(self) -> float:
        return float(min(cv2.minAreaRect(self.corners)[1]))

    @property
    def is_square(self) -> bool:
        """As a folded note nearly is, whose print may then run along either side."""
        return self.area < 1.5 * self.width**2

    @property
    def middle(self) -> Floats:
        return np.asarray(self.corners.mean(axis=0))

    @cached_property
    def halves(self) -> list["Paper"]:
        a, b, c, d = self.corners
        top, bottom = (a + b) / 2, (c + d) / 2
        return [self._part(np.array(corners)) for corners in ((a, top, bottom, d), (top, b, c, bottom))]

    def _part(self, corners: Floats) -> "Paper":
        outline = project(self.to_cells, corners).round().astype(np.int32)
        within = cv2.fillConvexPoly(np.zeros_like(self.shows), outline, 255) > 0
        return Paper(corners, self.shows * within, self.to_cells)

    def holds(self, points: Floats) -> np.ndarray:
        return np.array([cv2.pointPolygonTest(self.corners, point, False) >= 0 for point in points.tolist()])

    def shows_in(self, matrix: np.ndarray, size: tuple[int, int]) -> Image:
        """Where it shows in a crop that `matrix` takes to the picture."""
        return np.asarray(cv2.warpPerspective(self.shows, self.to_cells @ matrix, size, flags=_CUTTING), np.uint8)

    def shows_at(self, points: Floats) -> np.ndarray:
        cells = project(self.to_cells, points).round().astype(int)
        inside = ((cells >= 0) & (cells < self.shows.shape[::-1])).all(axis=1)
        return np.asarray(inside & (self.shows[cells[:, 1] * inside, cells[:, 0] * inside] > 0))

    @cached_property
    def points(self) -> Floats:
        """The places in the picture at which it shows."""
        return project(np.linalg.inv(self.to_cells), np.argwhere(self.shows)[:, ::-1])


def find_papers(image: Image, region: Floats, scale: float) -> list[Paper]:
    """In the box round these points, with the picture scaled so that a note is about BEST_LENGTH long."""
    window = Window.round(region, scale, image)
    view = brightened(window.of(image))
    padded = cv2.copyMakeBorder(view, 0, -window.height % 32, 0, -window.width % 32, cv2.BORDER_REPLICATE)
    x, y = window.from_frame(np.zeros(2, np.float32)).tolist()
    answer = models.answers("note-finder", padded[None])[0]
    return papers_in(answer, np.array([[scale, 0, x], [0, scale, y], [0, 0, 1]], np.float32))


def brightened(picture: Image) -> Image:
    """As the finder wants it, however dim the room."""
    highlight = float(np.percentile(picture[::4, ::4].max(axis=2), 99))
    return np.asarray(cv2.convertScaleAbs(picture, alpha=225 / max(highlight, 30)), np.uint8)


def papers_in(answer: Floats, to_finder: Floats) -> list[Paper]:
    """Cells that vote for much the same rectangle are one paper. The surest vote starts each."""
    rows, columns = np.nonzero(answer[0] > 0)
    _, merit, x, y, log_length, log_width, *turns = answer[:, rows, columns]
    middles = (columns + 0.5 + 1j * (rows + 0.5)) * STRIDE - (0.5 + 0.5j) + (x + 1j * y) * REACH
    twice, fourfold = turns[0] + 1j * turns[1], turns[2] + 1j * turns[3]
    votes, weights = np.array([middles, log_length, log_width, twice, fourfold]), np.exp(2 * merit.clip(-4, 4))
    to_cells = np.array([[1, 0, 0.5 - STRIDE / 2], [0, 1, 0.5 - STRIDE / 2], [0, 0, STRIDE]]) / STRIDE @ to_finder
    left, papers = np.arange(len(rows)), list[Paper]()
    for _ in range(4 * _MOST):
        if len(left) < 4 or len(papers) == _MOST:
            break
        agree = first = left[[weights[left].argmax()]]
        for _ in range(2):
            usual = np.average(votes[:, agree], 1, weights[agree])
            middle, along, across = _rectangle(usual)
            off = votes[:, left] - usual[:, None]
            apart = ((off[0] / along).real / 0.55) ** 2 + ((off[0] / across).real / 0.8) ** 2
            agree = np.union1d(first, left[apart + abs(off[1] / 0.45) ** 2 + abs(off[3] / 0.55) ** 2 < 1])
        left = np.setdiff1d(left, agree, assume_unique=True)
        if len(agree) >= max(4, _LEAST_SHOWN * abs(4 * along * across) / STRIDE**2):
            shows = np.zeros(answer.shape[1:], np.uint8)
            shows[rows[agree], columns[agree]] = 255
            corners = middle + along * np.array([-1, 1, 1, -1]) + across * np.array([-1, -1, 1, 1])
            papers.append(Paper(project(np.linalg.inv(to_finder), np.c_[corners.real, corners.imag]), shows, to_cells))
    return papers


def _rectangle(vote: np.ndarray) -> tuple[complex, complex, complex]:
    """Its middle and half its sides. Four times the turn is known even of a square; twice tells the long side."""
    middle, log_length, log_width, twice, fourfold = vote.tolist()
    way = np.exp(0.25j * np.angle(fourfold))
    way *= 1j if (twice / way**2).real < 0 else 1
    return middle, way * np.exp(log_length.real) * REACH / 2, 1j * way * np.exp(log_width.real) * REACH / 2


def from_crop(corners: Floats) -> np.ndarray:
    return cv2.getPerspectiveTransform(FRAME, corners)


def straightened(image: Image, matrix: np.ndarray, size: tuple[int, int]) -> Image:
    """What `matrix` brings from the picture to that size, averaged so that fine print leaves no false pattern."""
    finer = int(np.clip(np.ceil(abs(np.linalg.det(matrix[:2, :2] / matrix[2, 2])) ** 0.5 / 1.3), 1, 4))
    matrix = matrix @ np.array([[1, 0, (1 - finer) / 2], [0, 1, (1 - finer) / 2], [0, 0, finer]])
    large = size[0] * finer, size[1] * finer
    fine = cv2.warpPerspective(image, matrix, large, flags=_CUTTING, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(cv2.resize(fine, size, interpolation=cv2.INTER_AREA), np.uint8)


def crop_of(image: Image, paper: Paper) -> Image:
    """At one brightness and contrast, with its tint kept, and with a fourth channel for where it shows."""
    matrix = from_crop(paper.corners)
    colours, shows = straightened(image, matrix, CROP), paper.shows_in(matrix, CROP)
    tint, spread = cv2.meanStdDev(colours, mask=(shows > 127).astype(np.uint8))
    light = tint.mean() + 8
    gain = 36 / (spread.mean() + 0.04 * light)
    evened = cv2.transform(colours, np.c_[np.eye(3) * gain, 128 + 110 * (tint - tint.mean()) / light - tint * gain])
    return np.asarray(cv2.merge([evened, shows]), np.uint8)
