"""What lies under the game: wood, cloth, tiles, photos and bầu cua mats."""

import cv2
import numpy as np

from training.art.library import Library
from training.pictures import paint
from training.pictures.paint import Array, Rng, any_colour, clouds, log_uniform, near, pick

TABLE_COLOURS = [
    (60, 105, 160),
    (35, 55, 95),
    (140, 175, 205),
    (60, 100, 25),
    (30, 30, 150),
    (225, 228, 230),
    (30,) * 3,
]


def draw_surface(rng: Rng, library: Library, width: int, height: int, mats: float = 0.15) -> Array:
    """`mats` is the share of surfaces that are bầu cua mats."""
    chance = rng.random()
    if chance < mats:
        printed = library.mats and rng.random() < 0.5
        return view_of(rng, pick(rng, library.mats) if printed else draw_mat(rng, library), width, height)
    if library.surfaces and rng.random() < 0.55:
        view = view_of(rng, pick(rng, library.surfaces), width, height)
        return np.ascontiguousarray(view[..., rng.permutation(3)]) if rng.random() < 0.2 else view
    return view_of(rng, _draw_texture(rng, 256, 256), width, height)


def _draw_texture(rng: Rng, width: int, height: int) -> Array:
    colour = near(rng, pick(rng, TABLE_COLOURS), 15) if rng.random() < 0.8 else any_colour(rng)
    relief: Array
    match pick(rng, ["wood", "cloth", "carpet", "tiles", "plain"]):
        case "wood":
            relief = clouds(rng, width, height, 4, int(rng.integers(20, 140))) * rng.uniform(0.03, 0.18)
        case "cloth":
            waves = np.add.outer(*(np.sin(np.arange(side) * rng.uniform(0.2, 2)) for side in (height, width)))
            relief = waves.astype(np.float32) * rng.uniform(0.02, 0.2)
        case "carpet":
            cells = int(rng.integers(30, 160))
            relief = clouds(rng, width, height, cells, cells) * rng.uniform(0.05, 0.4)
        case "tiles":
            pitch = rng.integers(16, 90)
            joints = np.logical_or.outer(np.arange(height) % pitch < 2, np.arange(width) % pitch < 2)
            relief = joints.astype(np.float32) * rng.uniform(-0.6, 0.6)
        case _:
            relief = clouds(rng, width, height, 3, 3) * 0.04
    return paint.as_bytes(cv2.merge([(1 + relief) * part for part in colour]))


def draw_wood(rng: Rng, width: int, height: int) -> Array:
    grain = 1 + clouds(rng, width, height, 5, height // 5) * 0.05 + clouds(rng, width, height, 3, 12) * 0.04
    return paint.as_bytes(cv2.merge([grain * part for part in near(rng, pick(rng, TABLE_COLOURS[:2]), 4)]))


def draw_mat(rng: Rng, library: Library, cell: int = 160) -> Array:
    """Six pictures in a grid of three by two."""
    cloth = near(rng, pick(rng, [(238, 238, 238), (238, 238, 238), (35, 35, 190), (30, 30, 30)]), 8)
    ink = pick(rng, [(30, 30, 200), (30, 30, 200), (40, 190, 235), any_colour(rng)])
    mat, round_cells, inset = paint.filled(3 * cell, 2 * cell, cloth), rng.random() < 0.4, rng.integers(2, cell // 14)
    ground, line = pick(rng, [cloth, (240, 240, 240), any_colour(rng)]), int(rng.integers(1, cell // 32 + 1))
    drawings = list(pick(rng, library.drawing_sets).values())
    if library.icons and rng.random() < 0.3:
        drawings = [pick(rng, library.icons) for _ in range(6)]
    for place, drawing in enumerate(drawings[:6]):
        x, y, reach = cell * (place % 3) + cell // 2, cell * (place // 3) + cell // 2, int(cell // 2 - inset)
        for colour, thickness in ((ground, -1), (ink, line)):
            if round_cells:
                cv2.circle(mat, (x, y), reach, colour, thickness, cv2.LINE_AA)
            else:
                cv2.rectangle(mat, (x - reach, y - reach), (x + reach, y + reach), colour, thickness)
        paint.stamp(mat, drawing, paint.placement(x, y) @ paint.centred(drawing, cell * 0.7))
    return mat


def view_of(rng: Rng, picture: Array, width: int, height: int) -> Array:
    rows, columns = picture.shape[:2]
    scale = min(rows, columns) / max(width, height) * log_uniform(rng, 0.2, 2.0)
    view = paint.placement(rng.uniform(0, columns), rng.uniform(0, rows), rng.uniform(0, 7), scale, scale)
    view = view @ paint.placement(-width / 2, -height / 2, 0, 1, rng.uniform(1, 1.5))
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(picture, view[:2], (width, height), flags=flags, borderMode=cv2.BORDER_REFLECT)
