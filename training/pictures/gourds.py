"""Gourds drawn in code, since no icon set has one."""

import cv2
import numpy as np

from training.pictures import paint
from training.pictures.paint import Array, Rng, near, pick

SIDE = 160
SKINS = [(40, 40, 215), (40, 40, 215), (50, 170, 235), (40, 130, 235), (70, 170, 80), (90, 150, 200)]


def draw_gourd(rng: Rng) -> Array:
    belly, head = rng.uniform(34, 46), rng.uniform(17, 30)
    belly_y = SIDE - belly - 8
    head_y = belly_y - (belly + head) * rng.uniform(0.68, 0.95)
    waist_y, middle, flat = round(belly_y - belly * 0.85), SIDE // 2, rng.uniform(0.95, 1.2)
    body = np.zeros((SIDE, SIDE), np.uint8)
    cv2.ellipse(body, (middle, round(belly_y)), (round(belly * flat), round(belly)), 0, 0, 360, 255, -1)
    cv2.circle(body, (middle, round(head_y)), round(head), 255, -1)
    tip = (middle + round(rng.normal(0, 3)), round(head_y - head - rng.uniform(2, 16)))
    cv2.line(body, (middle, round(head_y)), tip, 255, int(rng.integers(4, 20)))
    body = paint.as_bytes((cv2.GaussianBlur(body, (0, 0), rng.uniform(1, 6)).astype(float) - 110) * 8)
    layer = paint.inked(body, near(rng, pick(rng, SKINS), 15))
    line, sash = (25, 25, 35, 255), (*pick(rng, [(60, 140, 30), (30, 30, 190), (50, 210, 245), (170, 120, 30)]), 255)
    if rng.random() < 0.6:
        edges, _ = cv2.findContours((body > 128).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
        cv2.drawContours(layer, edges, -1, line, int(rng.integers(1, 4)), cv2.LINE_AA)
    if rng.random() < 0.75:
        reach = int((body[waist_y] > 128).sum() // 2)
        cv2.ellipse(layer, (middle, waist_y), (reach, 5), 0, 0, 180, sash, int(rng.integers(2, 9)), cv2.LINE_AA)
        for side in pick(rng, [(), (1,), (-1, 1), (-1, 1)]):
            along = np.linspace(0, 1, 16)
            x = middle + side * (reach * rng.random() + along * rng.uniform(20, 50))
            y = waist_y + along**2 * rng.uniform(0, 55) + np.sin(along * rng.uniform(3, 9)) * rng.uniform(-12, 12)
            cv2.polylines(layer, [np.stack([x, y], 1).astype(np.int32)], False, sash, int(rng.integers(2, 7)))
    if rng.random() < 0.4:
        spot = (middle + round(rng.normal(0, 10)), round(belly_y))
        cv2.ellipse(
            layer, spot, (int(rng.integers(5, 20)),) * 2, 0, 0, rng.uniform(90, 500), pick(rng, [line, sash]), 3
        )
    return paint.trimmed(layer)
