"""Compositing. A sprite is four channels with premultiplied alpha; a mask is one channel."""

from collections.abc import Sequence
from typing import Any, TypeAlias, TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Rng: TypeAlias = np.random.Generator
Colour: TypeAlias = tuple[float, ...]
Item = TypeVar("Item")
WHITE: Colour = (255, 255, 255)


def pick(rng: Rng, items: Sequence[Item]) -> Item:
    return items[int(rng.integers(len(items)))]


def log_uniform(rng: Rng, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def any_colour(rng: Rng, low: float = 0, high: float = 255) -> Colour:
    return tuple(rng.uniform(low, high, 3).tolist())


def near(rng: Rng, colour: Colour, spread: float) -> Colour:
    return tuple(np.clip(np.array(colour) + rng.normal(0, spread, 3), 0, 255).tolist())


def filled(width: int, height: int, colour: Colour) -> Array:
    canvas = np.empty((height, width, 3), np.uint8)
    cv2.rectangle(canvas, (0, 0), (width, height), colour, -1)
    return canvas


def as_bytes(values: Array) -> Array:
    return np.clip(values, 0, 255).astype(np.uint8)


def resized(picture: Array, width: float, height: float) -> Array:
    size = max(1, round(width)), max(1, round(height))
    shrinks = size[0] < picture.shape[1]
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA if shrinks else cv2.INTER_LINEAR)


def at_most(picture: Array, side: int) -> Array:
    scale = min(1, side / max(picture.shape[:2]))
    return resized(picture, picture.shape[1] * scale, picture.shape[0] * scale)


def trimmed(picture: Array) -> Array:
    """A mask or sprite without its empty margin."""
    alpha = picture if picture.ndim == 2 else picture[..., 3]
    x, y, width, height = cv2.boundingRect((alpha > 40).astype(np.uint8))
    return picture[y : y + height, x : x + width] if width else picture


def sprite(colours: Array, mask: Array) -> Array:
    return cv2.merge([cv2.multiply(colours, cv2.merge([mask] * 3), scale=1 / 255), mask])


def inked(mask: Array, colour: Colour) -> Array:
    return cv2.merge([*(cv2.convertScaleAbs(mask, alpha=part / 255) for part in colour), mask])


def rounded_mask(width: int, height: int, radius: int) -> Array:
    mask = np.zeros((height, width), np.uint8)
    cv2.rectangle(mask, (radius, 0), (width - 1 - radius, height), 255, -1)
    cv2.rectangle(mask, (0, radius), (width, height - 1 - radius), 255, -1)
    for x in (radius, width - 1 - radius):
        for y in (radius, height - 1 - radius):
            cv2.circle(mask, (x, y), radius, 255, -1, cv2.LINE_AA)
    return mask


def clouds(rng: Rng, width: int, height: int, across: int, down: int) -> Array:
    """Smooth noise about zero, with so many cells across and down."""
    cells = rng.standard_normal((max(2, down), max(2, across)), np.float32)
    return cv2.resize(cells, (width, height), interpolation=cv2.INTER_CUBIC)


def placement(x: float, y: float, angle: float = 0, scale_x: float = 1, scale_y: float = 1) -> Array:
    """The matrix that scales, then turns, then moves."""
    cos, sin = np.cos(angle), np.sin(angle)
    return np.array([[cos * scale_x, -sin * scale_y, x], [sin * scale_x, cos * scale_y, y], [0, 0, 1]])


def placed_at(point: Array, angle: float = 0, scale_x: float = 1, scale_y: float = 1) -> Array:
    return placement(point[0], point[1], angle, scale_x, scale_y)


def centred(picture: Array, height: float) -> Array:
    """The matrix that puts a picture's middle at the origin and gives it this height."""
    rows, columns = picture.shape[:2]
    scale = height / rows
    return placement(-(columns - 1) / 2 * scale, -(rows - 1) / 2 * scale, 0, scale, scale)


def project(matrix: Array, points: Any) -> Array:
    return cv2.perspectiveTransform(np.array(points, np.float64).reshape(1, -1, 2), matrix).reshape(-1, 2)


def paste(canvas: Array, layer: Array, x: float, y: float) -> None:
    """Lay a sprite on the canvas with its middle at (x, y)."""
    _blend(canvas, layer, round(x - (layer.shape[1] - 1) / 2), round(y - (layer.shape[0] - 1) / 2))


def stamp(canvas: Array, layer: Array, matrix: Array, shadow: tuple[float, float, float] | None = None) -> None:
    """Lay a sprite through a homography. A shadow is its offset across and down, and its strength."""
    rows, columns = layer.shape[:2]
    corners = project(matrix, [(0, 0), (columns, 0), (columns, rows), (0, rows)])
    left, top = np.maximum(corners.min(0) - 3, 0).astype(int).tolist()
    right, bottom = np.minimum(corners.max(0) + 4, canvas.shape[1::-1]).astype(int).tolist()
    if right <= left or bottom <= top:
        return
    scale = np.sqrt(cv2.contourArea(corners.astype(np.float32)) / (rows * columns))
    while scale < 0.55 and min(layer.shape[:2]) > 4:
        layer = cv2.resize(layer, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        matrix, scale = matrix @ placement(0.5, 0.5, 0, 2, 2), scale * 2
    warped = cv2.warpPerspective(layer, placement(-left, -top) @ matrix, (right - left, bottom - top))
    if shadow:
        across, down, strength = shadow
        soft = cv2.blur(cv2.extractChannel(warped, 3), (5, 5))
        darken(canvas, cv2.convertScaleAbs(soft, alpha=strength), left + round(across), top + round(down))
    _blend(canvas, warped, left, top)


def darken(canvas: Array, mask: Array, left: int = 0, top: int = 0) -> None:
    _blend(canvas, cv2.merge([np.zeros_like(mask)] * 3 + [mask]), left, top)


def _blend(canvas: Array, layer: Array, left: int, top: int) -> None:
    layer = layer[max(0, -top) : max(0, canvas.shape[0] - top), max(0, -left) : max(0, canvas.shape[1] - left)]
    if not layer.size:
        return
    top, left = max(0, top), max(0, left)
    under = canvas[top : top + layer.shape[0], left : left + layer.shape[1]]
    through = cv2.cvtColor(cv2.bitwise_not(cv2.extractChannel(layer, 3)), cv2.COLOR_GRAY2BGR)
    under[:] = cv2.add(cv2.multiply(under, through, scale=1 / 255), cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR))
