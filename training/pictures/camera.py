"""What a lamp and a cheap camera do to a clean picture."""

from functools import cache

import cv2
import numpy as np

from training.pictures import paint
from training.pictures.paint import Array, Rng, clouds, log_uniform, pick


def photograph(rng: Rng, scene: Array, detail: float, harshness: float = 1.0) -> Array:
    """`detail` is the size in pixels of the smallest mark that must stay readable; blur is kept in proportion."""
    picture = _lit(rng, scene, harshness)
    picture = _blurred(rng, picture, detail, harshness)
    dim = rng.random() < 0.3 * harshness
    exposure = log_uniform(rng, 0.2, 0.55) if dim else rng.uniform(0.65, 1.2)
    warmth = rng.uniform(-0.1, 0.4) if dim else rng.normal(0.04, 0.12 * harshness)
    balance = np.array([1 - warmth, 1 - warmth / 3 + rng.normal(0, 0.03), min(1, 1 + warmth)])
    curve = (np.arange(256) / 255) ** rng.uniform(0.75, 1.35)
    veil = rng.uniform(0, 0.22) * harshness * (rng.random() < 0.35)
    table = paint.as_bytes((veil + curve * (1 - veil))[:, None] * exposure * balance * 255)
    picture = cv2.LUT(picture, table.reshape(256, 1, 3))
    if rng.random() < 0.25:
        grey = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
        vivid = rng.uniform(0.5, 1.3)
        picture = cv2.addWeighted(picture, vivid, grey, 1 - vivid, 0)
    picture = _with_noise(rng, picture, rng.uniform(1.5, 5.5) if dim else log_uniform(rng, 0.5, 1 + 5 * harshness))
    if rng.random() < 0.25:
        halo = rng.uniform(0.3, 1.3)
        picture = cv2.addWeighted(picture, 1 + halo, cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.8, 2)), -halo, 0)
    if rng.random() < 0.8:
        quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.uniform(95 - 45 * harshness, 96))]
        picture = np.asarray(cv2.imdecode(cv2.imencode(".jpg", picture, quality)[1], cv2.IMREAD_COLOR))
    return picture


def _lit(rng: Rng, scene: Array, harshness: float) -> Array:
    """Uneven light, the shadow of a head or a phone, and glare."""
    height, width = scene.shape[:2]
    light = 1 + clouds(rng, 64, 64, 2, 3) * rng.uniform(0, 0.14)
    if rng.random() < 0.3 * harshness:
        light *= 1 - np.clip(clouds(rng, 64, 64, 3, 3) * log_uniform(rng, 1, 20), 0, 1) * rng.uniform(0.2, 0.6)
    light_map = cv2.resize(paint.as_bytes(light * 170), (width, height))
    picture = cv2.multiply(scene, cv2.cvtColor(light_map, cv2.COLOR_GRAY2BGR), scale=1 / 170)
    if rng.random() < 0.2 * harshness:
        glare = np.clip(clouds(rng, 64, 64, 4, 4) - 0.6, 0, 1) * rng.uniform(0.3, 0.75)
        paint.paste(
            picture,
            paint.inked(cv2.resize(paint.as_bytes(glare * 255), (width, height)), paint.WHITE),
            (width - 1) / 2,
            (height - 1) / 2,
        )
    return picture


def _blurred(rng: Rng, picture: Array, detail: float, harshness: float) -> Array:
    match pick(rng, ["sharp", "sharp", "soft", "soft", "shaken"]):
        case "soft":
            return cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.3, 0.35 + detail * 0.07 * harshness))
        case "shaken":
            length = 1 + rng.uniform(0.1, 0.33) * detail * harshness
            side = int(length) // 2 * 2 + 3
            streak = np.zeros((side, side), np.float32)
            streak[side // 2] = np.clip((length + 1) / 2 - abs(np.arange(side) - side // 2), 0, 1)
            turn = cv2.getRotationMatrix2D((side // 2, side // 2), pick(rng, [0, 90, rng.uniform(0, 180)]), 1)
            kernel = cv2.warpAffine(streak, turn, (side, side))
            return cv2.filter2D(picture, -1, kernel / kernel.sum())
    return picture


def _with_noise(rng: Rng, picture: Array, strength: float) -> Array:
    height, width = picture.shape[:2]
    top, left = rng.integers(256, size=2)
    grain = _grain(256 * (max(height, width) // 256 + 2))[top : top + height, left : left + width]
    return cv2.addWeighted(picture, 1, grain, strength / 32, -128 * strength / 32)


@cache
def _grain(side: int) -> Array:
    return paint.as_bytes(np.random.default_rng(0).standard_normal((side, side, 3), np.float32) * 32 + 128.5)
