"""Cut the card sheets of gnome-cards-data into cards, rank glyphs and suit signs."""

from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from scoring.cards import Rank
from training.art.svg import render
from training.pictures.paint import WHITE, Array, filled, paste, resized, trimmed

ENGLISH = """
anglo anglo_bitmap anglo_modern anglo_poker atlasnye bellot gnomangelo neoclassical paris plastic tigullio
"""
OTHER_LETTERS = "berlin guyenne-classic lattmann rheinland"  # no plain J, Q, K: only pictures and signs are used
ROWS = "CDHS"
WIDTH = 400
CARD_SIZE = (168, 252)


def cut_decks(debian: Path, index_places: dict[str, list[float]]) -> Iterator[tuple[str, Array]]:
    """Yield named pictures, and note in `index_places` where each whole deck has its rank and suit."""
    for name in ENGLISH.split() + OTHER_LETTERS.split():
        cells = _cells(debian / f"usr/share/aisleriot/cards/{name}.svgz")
        yield f"extras/{name}/joker.webp", resized(cells[4][0], *CARD_SIZE)
        yield f"extras/{name}/back.webp", resized(cells[4][2], *CARD_SIZE)
        english = name in ENGLISH.split()
        for suit, row in zip(ROWS, cells, strict=False):
            yield f"signs/{name}/{suit}.png", resized(_upper_sign(row[1]), 56, 64)
            for rank, cell in zip(Rank, row, strict=True):
                if english or rank in "JQK":
                    yield f"decks/{name}/{rank}{suit}.webp", resized(cell, *CARD_SIZE)
        if english:
            rank_box, suit_box = _corner_marks(cells[3][7])[:2]
            index_places[name] = _place(rank_box, suit_box, cells[3][7].shape)
            for rank, cell in zip(Rank, cells[3], strict=True):
                glyph = _rank_glyph(cell, rank_box)
                yield f"glyphs/{name}/{rank}.png", resized(glyph, glyph.shape[1] * 48 / glyph.shape[0], 48)


def _cells(sheet_file: Path) -> list[list[Array]]:
    layer = render(sheet_file, 13 * WIDTH, fonts=True)
    sheet = filled(layer.shape[1], layer.shape[0], WHITE)
    paste(sheet, layer, (layer.shape[1] - 1) / 2, (layer.shape[0] - 1) / 2)
    cells = [np.array_split(row, 13, axis=1) for row in np.array_split(sheet, 5)]
    return [[_without_outline(cell) for cell in row] for row in cells]


def _without_outline(cell: Array) -> Array:
    """Screen cards are outlined; real ones are not."""
    cell = cell.copy()
    edge, corner = 8, 24
    cell[:edge] = cell[-edge:] = cell[:, :edge] = cell[:, -edge:] = 255
    for view in (cell, cell[::-1], cell[:, ::-1], cell[::-1, ::-1]):
        view[:corner, :corner][np.add.outer(np.arange(corner), np.arange(corner)) < corner] = 255
    return cell


def _ink(cell: Array) -> Array:
    return cv2.normalize(255 - cell.min(axis=2), np.empty(0), -60, 300, cv2.NORM_MINMAX, cv2.CV_8U)


def _corner_marks(cell: Array) -> list[Array]:
    """Boxes (x, y, width, height) of the marks down the top left corner, from the top."""
    _, _, stats, centres = cv2.connectedComponentsWithStats((_ink(cell) > 128).astype(np.uint8))
    height, width = cell.shape[:2]
    inside = (centres[:, 0] < 0.16 * width) & (centres[:, 1] < 0.3 * height) & (stats[:, 3] > 0.03 * height)
    return sorted(stats[inside, :4], key=lambda box: box[1])


def _place(rank_box: Array, suit_box: Array, shape: tuple[int, ...]) -> list[float]:
    """The middles of rank and suit, as shares of the card's width and height."""
    return [float((box[axis] + box[axis + 2] / 2) / shape[1 - axis]) for box in (rank_box, suit_box) for axis in (0, 1)]


def _rank_glyph(cell: Array, usual: Array) -> Array:
    ink = _ink(cell)
    _, labels, stats, centres = cv2.connectedComponentsWithStats((ink > 128).astype(np.uint8))
    x, y, width, height = usual
    in_line = (abs(centres[:, 1] - y - height / 2) < height * 0.35) & (centres[:, 0] < x + width * 1.3)
    parts = np.flatnonzero(in_line & (stats[:, 3] > height * 0.7) & (stats[:, 3] < height * 1.5))
    return trimmed(ink * cv2.dilate(np.isin(labels, parts).astype(np.uint8), np.ones((3, 3), np.uint8)))


def _upper_sign(two: Array) -> Array:
    height, width = two.shape[:2]
    return trimmed(_ink(two[: height // 2, width // 4 : -width // 4]))
