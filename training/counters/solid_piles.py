"""Piles as solids, cut out by the real reader, whose outlines of them err as no drawn ones do."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from scoring.faces import Face
from training.counters import camera as lenses
from training.counters.piled import VIEW, WIDTH, Crop, Piece, Sitting, any_ground, any_height, any_pieces
from training.counters.scenes import Studio
from training.pictures.paint import Array, Rng, log_uniform, pick
from training.pictures.surfaces import draw_mat
from training.solids import things
from training.solids.meshes import UP, grid, placed
from training.solids.studio import Camera, Lamp, Solid, draw
from vision.bets import Example, Kit, LiveReader, Mat, SeenCounter
from vision.bets.finding import Outline
from vision.bets.networks import RAYS, RINGS, TALLEST, stored_view
from vision.bets.piles import PileReader, views_of
from vision.bets.sights import Sight

_SQUARE = 0.18  # a face of the mat, in metres
_PLACES = (np.array([*product(range(7), range(5))]) - (3, 2)) * _SQUARE * (0.41, 0.39)
_CORNERS = np.array([(-1.5, 1, 0), (1.5, 1, 0), (1.5, -1, 0), (-1.5, -1, 0)]) * _SQUARE
_NO_DEPTHS = np.zeros((RAYS, RINGS), np.uint8)


class _Pile(NamedTuple):
    kind: str
    solids: list[Solid]  # from the bottom up


class _Cutter(PileReader):
    """Keeps what it is given, and counts nothing."""

    def __init__(self) -> None:
        self.found: list[tuple[Outline, SeenCounter, Array]] = []

    def read(
        self, outlines: Sequence[Outline], counters: Sequence[SeenCounter], kit: Kit, sight: Sight
    ) -> list[SeenCounter]:
        self.found = [*zip(outlines, counters, views_of(outlines, kit.mat, sight), strict=True)] if counters else []
        return list(counters)


def solid_sitting(studio: Studio, views: int = 2) -> Sitting:
    """Crops of one mould in three colours, at one table."""
    rng, pieces = studio.rng, any_pieces(studio.rng, 3)
    if not pieces[0].piles:
        return [], []
    width, on_mat = rng.uniform(0.024, 0.044), rng.random() < 0.7
    span, tilt = (rng.uniform(0.66, 0.85), rng.uniform(0.05, 0.8)) if on_mat else rng.uniform((0.45, 0.1), (0.8, 1))
    camera = Camera((1024, 720), span, rng.uniform(0.6, 1.3), tilt, rng.normal(0, 0.1))
    lamp, lens, cutter, mat = Lamp.any(rng), lenses.Camera.any(rng), _Cutter(), None
    ground = things.floor(any_ground(studio, True, pieces), camera.ground, camera.size, np.eye(3), width * VIEW / WIDTH)
    if on_mat:
        things.laid(ground, draw_mat(rng, studio.library, cell=224), camera.ground, np.eye(3), 2 * _SQUARE)
        mat = Mat(lens.filmed(rng, ground), tuple((x, y) for x, y in camera.pixels(_CORNERS).tolist()), tuple(Face)[:6])
    reader = LiveReader(Kit(mat), cutter)
    mould = int(rng.integers(1 << 30))
    kinds = {str(number): _solid(piece, width, mould) for number, piece in enumerate(pieces)}

    def found(lesson: bool) -> Iterator[tuple[_Pile, SeenCounter, Array]]:
        piles = list(_laid(rng, kinds, pieces[0], width, lesson))
        picture = draw(ground, [solid for pile in piles for solid in pile.solids], camera, lamp, fineness=2)[0]
        cutter.found = []
        reader.read(lens.filmed(rng, picture), lesson=lesson and not on_mat)
        tops = camera.pixels([pile.solids[-1].matrix[:3, 3] for pile in piles])
        for pile, top in zip(piles, tops, strict=True):
            near = [(seen, view) for outline, seen, view in cutter.found if outline.away(top) < 0.45]
            if len(near) == 1:
                yield pile, *near[0]

    def crop(pixels: Array, pile: _Pile) -> Crop:
        return Crop(pixels, min(len(pile.solids), TALLEST), False, _NO_DEPTHS, pieces[0].thickness)

    taught = list(found(lesson=True))
    if not taught:
        return [], []
    reader.kit = Kit(mat, [Example.of(pile.kind, seen) for pile, seen, _ in taught])
    played = [crop(view, pile) for _ in range(views) for pile, _, view in found(lesson=False)]
    return [crop(stored_view(seen.crop), pile) for pile, seen, _ in taught], played


def _solid(piece: Piece, width: float, mould: int) -> Solid:
    """As the films have it, or turned on a lathe, with an upright side between two bevels."""
    rng, solid, tall = np.random.default_rng(mould), things.counter(piece.kind, width), piece.thickness * width
    if piece.kind.family not in ("chip", "coin") or rng.random() < 0.35:
        return solid.moved(placed((0, 0), scale=(1, 1, tall / things.top_of(solid))))
    bevel, wall, side = rng.uniform(0.02, 0.25) * tall, rng.uniform(0.7, 1), len(piece.kind.alpha)
    radii = width / 2 - np.array([0.499 * width, 0.1 * width, 1.2 * bevel, bevel, 0, 0, 0, bevel])
    heights = np.array([tall, tall, tall, tall, tall - bevel, tall - 1.2 * bevel, bevel, 0])
    turns = np.linspace(0, 2 * np.pi, 41)
    flat = radii[:, None, None] * np.c_[np.cos(turns), np.sin(turns)]
    printed = flat * (1, -1) / width * 3.8 * np.linalg.det(piece.kind.spread) ** 0.25 + piece.kind.middle
    tint = np.array([1, 1, 1, 1, wall, wall, wall, wall * rng.uniform(0.5, 1)])[:, None, None]
    return replace(solid, mesh=grid(np.dstack([flat, heights[:, None].repeat(len(turns), 1)]), printed / side, tint))


def _laid(rng: Rng, kinds: dict[str, Solid], piece: Piece, width: float, lesson: bool) -> Iterator[_Pile]:
    untidy = log_uniform(rng, 0.018, 0.065) * width
    for place in rng.permutation(_PLACES)[: 5 if lesson else None]:
        kind, count = pick(rng, list(kinds)), 1 if lesson or rng.random() < 0.3 else any_height(rng, piece)
        offsets = rng.normal(0, untidy, (count, 2))
        feet = place + rng.uniform(-0.014, 0.014, 2) + (offsets.cumsum(axis=0) if rng.random() < 0.5 else offsets)
        levels = (np.append(foot, 0) + UP * level * piece.thickness * width for level, foot in enumerate(feet))
        yield _Pile(kind, [kinds[kind].moved(placed(level, rng.uniform(0, 7))) for level in levels])
