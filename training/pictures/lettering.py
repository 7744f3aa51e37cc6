"""Ranks and suit signs drawn in code, in the narrow, even-stroked manner of card makers."""

import cv2
import numpy as np

from scoring.cards import Rank
from training.pictures.paint import Array, Rng, pick, resized, trimmed

Stroke = list[tuple[float, float]]
SIDE = 96


def draw_ranks(rng: Rng) -> dict[str, Array]:
    """Thirteen masks in one random hand."""
    width, weight = rng.uniform(0.42, 0.68), round(SIDE * rng.uniform(0.1, 0.2))
    masks = {}
    for rank, strokes in _skeletons(rng).items():
        mask = np.zeros((2 * SIDE, 2 * SIDE), np.uint8)
        lines = [(np.array(stroke) * (SIDE * width, SIDE) + SIDE / 3).astype(np.int32) for stroke in strokes]
        cv2.polylines(mask, lines, False, 255, weight, cv2.LINE_AA)
        mask = trimmed(mask)
        masks[str(rank)] = resized(mask, mask.shape[1] / 2, mask.shape[0] / 2)
    return masks


def _skeletons(rng: Rng) -> dict[Rank, list[Stroke]]:
    """Each rank's strokes in a unit box, with y down."""
    squareness, slab = rng.uniform(0.55, 1), pick(rng, [0, 0.17, 0.2, 0.25])
    bowl = rng.uniform(0.24, 0.33)

    def arc(x: float, y: float, across: float, down: float, start: float, end: float) -> Stroke:
        angles = np.radians(np.linspace(start, end, 24))
        cos, sin = (np.sign(wave) * np.abs(wave) ** squareness for wave in (np.cos(angles), np.sin(angles)))
        return list(zip(x + across * cos, y - down * sin, strict=True))

    def feet(*places: tuple[float, float]) -> list[Stroke]:
        return [[(x - slab, y), (x + slab, y)] for x, y in places if slab]

    def ring(x: float, across: float) -> Stroke:
        return [*arc(x, bowl, across, bowl, 0, 180), *arc(x, 1 - bowl, across, bowl, 180, 360), (x + across, bowl)]

    neck = pick(rng, [arc(0.5, bowl, 0.5, bowl, 35, 180), arc(0.8, 0.6, 0.8, 0.6, 90, 180)])
    six = [[*neck, (0, 0.68)], arc(0.5, 0.69, 0.5, 0.31, 0, 360)]
    round_three = [arc(0.48, 0.23, 0.46, 0.23, 165, -90), arc(0.5, 0.73, 0.5, 0.27, 90, -165)]
    flat_three = [[(0.05, slab * 0.7), (0.05, 0), (0.95, 0), (0.4, 0.4), *arc(0.5, 0.7, 0.5, 0.3, 100, -160)]]
    tail: Stroke = pick(rng, [[(0.5, 0.72), (1.15, 1.05)], [(-0.1, 0.66), (0.4, 0.66), (0.75, 0.95), (1.2, 1.02)]])
    zero = rng.uniform(0.3, 0.45)
    flag: list[Stroke] = pick(rng, [[], [], [[(-0.18, 0.15), (0, 0)]]])
    seven_foot = pick(rng, [[], feet((0.38, 1))])
    return {
        Rank.ACE: [[(0, 1), (0.5, 0), (1, 1)], [(0.17, 0.7), (0.83, 0.7)], *feet((0.03, 1), (0.97, 1))],
        Rank.TWO: [[*arc(0.5, 0.25, 0.48, 0.25, 180, -35), (0.08, 0.8), (0, 1), (1, 1), (1, 1 - slab * 0.8)]],
        Rank.THREE: pick(rng, [round_three, flat_three, flat_three]),
        Rank.FOUR: [[(0.78, 1), (0.78, 0), (-0.05, 0.7), (1.08, 0.7)], *feet((0.78, 1))],
        Rank.FIVE: [[(0.92, 0), (0.1, 0), (0.06, 0.46), *arc(0.5, 0.67, 0.5, 0.33, 135, -155)]],
        Rank.SIX: six,
        Rank.SEVEN: [[(0, slab * 0.8), (0, 0), (1, 0), (0.55, 0.5), (0.38, 1)], *seven_foot],
        Rank.EIGHT: [arc(0.5, 0.23, 0.44, 0.23, 0, 360), arc(0.5, 0.73, 0.5, 0.27, 0, 360)],
        Rank.NINE: [[(1 - x, 1 - y) for x, y in stroke] for stroke in six],
        Rank.TEN: [[(0, 0), (0, 1)], ring(0.45 + zero, zero), *flag],
        Rank.JACK: [[(0.8, 0), *arc(0.4, 0.75, 0.4, 0.25, 0, -185)], *feet((0.8, 0))],
        Rank.QUEEN: [ring(0.5, 0.48), tail],
        Rank.KING: [
            [(0.1, 0), (0.1, 1)],
            [(0.92, 0), (0.1, 0.6)],
            [(0.42, 0.4), (0.95, 1)],
            *feet((0.1, 0), (0.1, 1), (0.9, 0), (0.92, 1)),
        ],
    }


def draw_signs(rng: Rng) -> dict[str, Array]:
    """Masks of the four suits."""
    turn = np.linspace(0, 2 * np.pi, 80)
    sharpness = rng.uniform(1.7, 3)
    heart = np.stack(
        [
            np.sign(np.sin(turn)) * np.abs(np.sin(turn)) ** sharpness,
            -(13 * np.cos(turn) - 5 * np.cos(2 * turn) - 2 * np.cos(3 * turn) - np.cos(4 * turn) + 2.5) / 14.5,
        ],
        axis=1,
    )
    circle = np.stack([np.cos(turn), np.sin(turn)], axis=1)
    foot, leaf, blade = rng.uniform(0.2, 0.7), rng.uniform(0.42, 0.5), rng.uniform(0.62, 0.86)
    flare = rng.uniform(0.4, 0.7)
    stem = np.array([(0.06, -0.2), (0.1, flare), (foot, 1), (-foot, 1), (-0.1, flare), (-0.06, -0.2)])
    leaves = [circle * leaf + middle for middle in ((0, leaf - 1), (leaf - 1, 0.22), (1 - leaf, 0.22))]
    shapes = {
        "H": [heart],
        "D": [np.sign(circle) * np.abs(circle) ** rng.uniform(1.9, 2.6)],
        "S": [heart * (1, -blade) - (0, 1 - blade), stem],
        "C": [*leaves, stem, circle * 0.25],
    }
    masks = {}
    for suit, parts in shapes.items():
        mask = np.zeros((SIDE, SIDE), np.uint8)
        for part in parts:
            cv2.fillPoly(mask, [((part * 0.48 + 0.5) * SIDE).astype(np.int32)], 255, cv2.LINE_AA)
        masks[suit] = resized(trimmed(mask), 56, 64)
    return masks


def reweighted(mask: Array, change: int) -> Array:
    """Bolder for a positive change, lighter for a negative one."""
    if not change:
        return mask
    brush = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (abs(change) + 1,) * 2)
    return trimmed((cv2.dilate if change > 0 else cv2.erode)(np.pad(mask, 4), brush))


def draw_words(rng: Rng, words: str | None = None) -> Array:
    """A mask of a line of print."""
    letters = list("AAJJQKK0123456789BCDEGHILMNOPRSTUaeinorst  ")
    words = words or "".join(rng.choice(letters, rng.integers(1, 10))).strip() or "A"
    mask = np.zeros((64, 48 * len(words) + 20), np.uint8)
    cv2.putText(mask, words, (8, 46), int(pick(rng, [0, 2, 3, 4])), 1.4, 255, int(rng.integers(2, 5)), cv2.LINE_AA)
    return trimmed(mask)
