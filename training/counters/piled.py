"""Close views of counters that lie singly, overlapping and in piles, with the sides and seams that tell how many."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from training.counters.camera import Camera
from training.counters.kinds import TRAINED, Kind, make_kind
from training.counters.moulds import COLOURS, METALS, SIDE
from training.counters.scenes import Studio
from training.counters.tabletop import Light, Tabletop
from training.pictures import paint
from training.pictures.paint import Array, Rng, any_colour, clouds, log_uniform, near, pick
from training.pictures.surfaces import draw_surface, view_of
from vision.bets.networks import CROP_REACH, EXAMPLE_SIDE, TALLEST, pile_view, stored_view, unrolled

WIDTH, VIEW, PATCH = 60, 272, 96  # a counter, a view and the square in which a counter is drawn, in pixels
_SEEN = np.s_[PATCH:-PATCH, PATCH:-PATCH]  # a view is drawn with a margin, so that no patch is cut off
_ROWS = np.arange(PATCH, dtype=np.float32)[:, None]
_ACROSS = ((np.arange(PATCH) - PATCH / 2) / (WIDTH / 2)).clip(-1, 1).astype(np.float32)
_THICKNESS = {  # in widths
    "chip": (0.035, 0.12), "coin": (0.055, 0.11), "button": (0.05, 0.25), "draught": (0.14, 0.36),
    "cap": (0.18, 0.5), "tile": (0.05, 0.3), "token": (0.05, 0.25),
}  # fmt: skip
_PILED = ("chip",) * 12 + ("button", "button", "button", "draught", "draught", "draught", "cap", "cap", "coin", "tile")
_POKER_CHIP = 0.082
_UNPILED = 0.7  # the thickness that is taught for a sweet or a bean: no side of it tells of a second one
_FLARED = {"cap": 0.6, "coin": 0.3, "button": 0.2, "draught": 0.25}  # the share that are narrower at the top
_COUNTS = np.array([28, 26, 24, 9, 5, 3, 2, 1, 1])  # the odds of a pile of 2, 3 and so on


@dataclass(frozen=True, eq=False)
class Piece:
    """A kind, and how its side looks."""

    kind: Kind
    thickness: float
    piles: bool
    profile: Array  # the brightness of its side, from top to bottom
    plain: bool  # its side is of one colour, whatever is printed at its rim
    ribs: Array  # the brightness of its side, from left to right
    top: float  # the width of its top, against that of its foot
    shoulder: float  # the share of its thickness over which it widens


class Level(NamedTuple):
    piece: Piece
    foot: Array  # on the table, as if seen from overhead
    below: float  # the height at which it rests, in widths
    found: bool  # by the finder, so that it is not counted with the one above


class Crop(NamedTuple):
    pixels: Array
    height: int
    mixed: bool
    depths: Array  # unrolled: 1 on its top, 2 on its side, 3 on the counter under it and so on, and 0 elsewhere
    thickness: float


Sitting = tuple[list[Crop], list[Crop]]  # those of a lesson, as a kit stores them, and those of play


def any_pieces(rng: Rng, count: int) -> list[Piece]:
    """One mould in several colours."""
    family = pick(rng, pick(rng, [_PILED] * 10 + [TRAINED, TRAINED, ("drop", "drop", "bean")]))
    thickness = log_uniform(rng, *_THICKNESS.get(family, (0.02, 0.2)))
    if family == "chip" and rng.random() < 0.3:
        thickness = rng.normal(_POKER_CHIP, 0.007)
    down = np.linspace(0, 1, 16)
    seam = rng.uniform(0, 0.8) * (rng.random() < 0.85) * np.exp(-(((1 - down) / rng.uniform(0.08, 0.45)) ** 2))
    profile = 1 - seam + rng.normal(0.1, 0.2) * np.exp(-((down / 0.25) ** 2))
    if thickness > 0.15 and rng.random() < 0.2:  # a groove, or the line that the mould left
        profile -= rng.uniform(-0.2, 0.4) * np.exp(-(((down - rng.uniform(0.3, 0.7)) / 0.1) ** 2))
    ribbed = rng.random() < (0.6 if family in ("cap", "draught") else 0.1)
    ribs = 1 + np.sin(np.arcsin(_ACROSS) * rng.uniform(16, 44)) * rng.uniform(0.05, 0.3) * ribbed
    seed, plain, pieces = int(rng.integers(1 << 30)), rng.random() < 0.2, []
    flare = (rng.uniform(0.72, 0.95), rng.uniform(0.3, 1)) if rng.random() < _FLARED.get(family, 0) else (1, 0)
    for _ in range(count):
        colour = near(rng, pick(rng, list(COLOURS.values())[: pick(rng, [5, 16])]), 14)
        if family == "coin":
            colour = near(rng, pick(rng, METALS), 8)
        kind = _draught(colour, seed) if family == "draught" else make_kind(family, colour, seed)
        pieces.append(Piece(kind, thickness, family in _THICKNESS, profile.astype(np.float32), plain, ribs, *flare))
    return pieces


def any_height(rng: Rng, piece: Piece) -> int:
    return int(min(2 + rng.choice(len(_COUNTS), p=_COUNTS / _COUNTS.sum()), max(2, int(1.1 / piece.thickness))))


def _draught(colour: paint.Colour, seed: int) -> Kind:
    """A thick disc with rings turned in its top."""
    rng, kind = np.random.default_rng(seed), make_kind("coin", colour, seed)
    ways = np.mgrid[:SIDE, :SIDE][::-1].transpose(1, 2, 0) / (SIDE / 2) - 1
    radius = np.linalg.norm(ways, axis=2, keepdims=True) + 1e-6
    slope = np.sin(radius * rng.uniform(6, 30)) * rng.uniform(0, 0.7) + (radius - rng.uniform(0.75, 0.95)).clip(0) * 6
    normals = np.dstack([ways / radius * slope, np.ones_like(radius)]).astype(np.float32)
    colours = np.full_like(kind.colours, colour) if rng.random() < 0.7 else kind.colours
    shape = replace(kind.shape, metal=0, variety=0)
    return replace(kind, normals=normals / np.linalg.norm(normals, axis=2, keepdims=True), colours=colours, shape=shape)


def _lay(rng: Rng, pieces: list[Piece], squash: float, lesson: bool) -> list[list[Level]]:
    """Piles from the far side to the near, each from the bottom up."""
    piles, taken = list[list[Level]](), np.zeros((0, 2))
    piling, overlapping = (0, 0) if lesson else (pick(rng, [0.5, 0.6, 0.7]), pick(rng, [0, 0.1, 0.4]))
    for _ in range(20):
        foot = rng.uniform((0.65 * WIDTH, 0.8 * WIDTH), VIEW - 0.65 * WIDTH) / (1, squash)
        if len(taken) and np.hypot(*(taken - foot).T).min() < 0.98 * WIDTH:
            continue
        piece, count, offsets = pieces[len(piles) % len(pieces)], 1, np.zeros((1, 2))
        if piece.piles and rng.random() < piling:
            count = any_height(rng, piece)
            loose = count < 4 and rng.random() < 0.25
            offsets = rng.normal(0, rng.uniform(0.05, 0.22) if loose else log_uniform(rng, 0.016, 0.06), (count, 2))
            if not loose and rng.random() < 0.35:  # each is laid by the one beneath it, so that the pile wanders
                offsets = offsets.cumsum(axis=0).clip(-0.19, 0.19)
        elif piece.piles and piece.thickness < 0.16 and rng.random() < overlapping:
            count = int(rng.integers(2, 4))
            turns = rng.uniform(0, 7) + rng.normal(0, 0.6, count)
            offsets = np.c_[np.cos(turns), np.sin(turns)] * rng.uniform(0.35, 0.95, (count, 1))
        feet = foot + WIDTH * (offsets.cumsum(axis=0) - offsets[0] if abs(offsets).max() > 0.2 else offsets)
        if len(taken) and np.linalg.norm(feet[:, None] - taken, axis=2).min() < WIDTH * (1.2 if lesson else 0.98):
            continue
        gaps = [*np.linalg.norm(np.diff(feet, axis=0), axis=1) / WIDTH, 1]
        mixing, levels, below = 0.5 if min(gaps) > 0.3 else 0.06, [], 0.0
        for at, gap in zip(feet, gaps, strict=True):
            found = gap > rng.uniform(0.2, 0.6) or rng.random() < 0.01
            levels.append(Level(pick(rng, pieces) if count > 1 and rng.random() < mixing else piece, at, below, found))
            below = below + piece.thickness if gap < 0.5 else piece.thickness / 2
        piles.append(levels)
        taken = np.vstack([taken, feet])
    return sorted(piles, key=lambda levels: levels[0].foot[1])


class _Room(NamedTuple):
    light: Light
    wall: float  # the brightness of a counter's side, against its top
    contact: float  # the darkness where one thing rests on another

    @classmethod
    def any(cls, rng: Rng) -> "_Room":
        light = Light.from_a_window(rng) if rng.random() < 0.15 else Light.any(rng)
        return cls(light, rng.uniform(0.45, 1), rng.uniform(0, 0.6) * (rng.random() < 0.65))


class _View:
    """Heights go straight up its picture."""

    def __init__(self, rng: Rng, ground: Array, tilt: float, room: _Room) -> None:
        self.rng, self.slant, self.squash = rng, np.sin(tilt), np.cos(tilt)
        self.light, self.wall, self.contact = room
        self.table = Tabletop(rng, ground, self.light, tilt)
        self.canvas = np.zeros((VIEW + 2 * PATCH, VIEW + 2 * PATCH, 3), np.float32)
        self.owners = np.zeros(
            self.canvas.shape[:2], np.uint8
        )  # for the nth level, 2n on its top and one more on its side
        self.lit = 1 + _ACROSS * self.light.direction[0] * (1 - self.light.ambient) * rng.uniform(0, 1)

    def top_of(self, level: Level) -> Array:
        return np.asarray(
            level.foot * (1, self.squash) - (0, (level.below + level.piece.thickness) * WIDTH * self.slant)
        )

    def picture(self, piles: list[list[Level]]) -> Array:
        drawn = [(level, *self._face(level)) for levels in piles for level in levels]
        cast, near_by = np.zeros((2, *self.canvas.shape[:2]), np.float32)
        fall = -self.light.direction[:2] / self.light.direction[2] * (1, self.squash)
        for level, face, corner in drawn:
            height = (level.below + level.piece.thickness) * WIDTH
            tall = height + (0 if level.piece.piles else 0.35 * WIDTH)
            for mask, way in (
                (near_by, 0),
                (cast, 0),
                (cast, fall * (tall + level.below * WIDTH) / 2),
                (cast, fall * tall),
            ):
                part = _patch(mask, corner + way + np.array([0, height * self.slant]))
                np.maximum(part, face[..., 3], out=part)
        soft = (1 + 2 * int(self.light.softness * WIDTH * self.rng.uniform(0.2, 0.8)),) * 2
        lit = 1 - cv2.blur(cv2.blur(cast[_SEEN], soft), soft) * (0.95 - self.light.ambient)
        lit *= 1 - cv2.blur(near_by[_SEEN], (int(self.rng.integers(2, 7)) * 2 + 1,) * 2) * self.contact
        self.canvas[_SEEN] = cv2.multiply(self.table.canvas, cv2.merge([lit] * 3), dtype=cv2.CV_32F)
        for number, (level, face, corner) in enumerate(drawn, 1):
            owners = _patch(self.owners, corner)
            owners[self._paint(level, face, _patch(self.canvas, corner), fall) > 0.5] = 2 * number + 1
            owners[face[..., 3] > 0.5] = 2 * number
        return paint.as_bytes(self.canvas[_SEEN])

    def _face(self, level: Level) -> tuple[Array, Array]:
        """Its top in a patch, and where that patch's corner is."""
        rng, kind, top = self.rng, level.piece.kind, self.top_of(level)
        turn = rng.uniform(0, 7) if kind.family != "tile" else level.piece.thickness * 99 + rng.normal(0, 0.15)
        matrix = np.diag([1, self.squash]) @ paint.placement(0, 0, turn)[:2, :2]
        corner = np.floor(top) - (PATCH // 2, 36)
        sprite = self.table.shaded(kind, matrix, np.exp(rng.normal(0, 0.03) + rng.normal(0, 0.008, 3)))

        def drawn(width: float, lower: float) -> Array:
            shift = top - corner - width * matrix @ kind.middle + (0, lower)
            return cv2.warpAffine(sprite, np.c_[width * matrix, shift], (PATCH, PATCH))

        piece = level.piece
        face = drawn(1, piece.shoulder * piece.thickness * WIDTH * self.slant)
        if piece.shoulder:
            face[..., :3] *= (self.wall**0.5 * self.lit * piece.ribs)[:, None]
            upper = drawn(piece.top, 0)
            face = upper + face * (1 - upper[..., 3:])
        return face, corner

    def _paint(self, level: Level, face: Array, patch: Array, fall: Array) -> Array:
        """Gives the mask of its side."""
        piece, alpha = level.piece, cv2.extractChannel(face, 3)
        side = max(0.01, (1 - piece.shoulder) * piece.thickness * WIDTH * self.slant)
        if level.below:  # its shadow on the one that it lies on
            across, down = fall * piece.thickness * WIDTH * 0.6 + (0, side)
            shade = cv2.blur(cv2.warpAffine(alpha, np.array([(1, 0, across), (0, 1, down)]), (PATCH, PATCH)), (4, 4))
            patch *= cv2.merge([1 - shade * np.float32(self.contact * 0.7)] * 3)
        middle = _ROWS[:, 0] @ alpha / (alpha.sum(axis=0) + 1e-3)
        edge = np.maximum.accumulate(alpha[::-1]).sum(axis=0)  # how far down each column its top reaches
        rim = face[np.maximum(edge - 3, middle).astype(int), np.arange(PATCH)]
        colours = rim[:, :3] / (rim[:, 3:] + 1e-3)
        if piece.plain:
            colours[:] = np.median(colours[rim[:, 3] > 0.5], axis=0)
        down = _ROWS + 1 - edge
        wall = (np.float32(side + 1) - down).clip(0, 1) * (middle < _ROWS) * alpha.max(axis=0)
        lit = piece.profile[((down - 0.5) * np.float32(15 / side)).clip(0, 15).astype(np.intp)] * wall
        colours *= (self.wall * self.lit * piece.ribs)[:, None]
        clear = 1 - alpha
        patch *= cv2.merge([(1 - wall) * clear] * 3)
        patch += cv2.merge([lit * clear] * 3) * colours + cv2.cvtColor(face, cv2.COLOR_BGRA2BGR)
        return np.asarray(wall)


def _patch(padded: Array, corner: Array) -> Array:
    left, top = (corner + PATCH + 0.5).clip(0, VIEW + PATCH).astype(int).tolist()
    return padded[top : top + PATCH, left : left + PATCH]


def any_ground(studio: Studio, no_mat: bool, pieces: list[Piece]) -> Array:
    rng, chance = studio.rng, studio.rng.random()
    if chance < (0.2 if no_mat else 0.05):  # a board of squares
        squares = np.array([near(rng, pick(rng, [(225,) * 3, (130, 180, 215)]), 15), any_colour(rng, 10, 150)])
        board = squares[np.add.outer(*[np.arange(400) // int(WIDTH * rng.uniform(1.05, 1.6))] * 2) % 2].astype(np.uint8)
        turned = paint.placement(VIEW / 2, VIEW / 2, rng.normal(0, 0.3), 1, 0.85) @ paint.placement(-200, -200)
        return cv2.warpAffine(board, turned[:2], (VIEW, VIEW), borderMode=cv2.BORDER_REFLECT)
    if chance < (0.45 if no_mat else 0.1):
        return paint.filled(VIEW, VIEW, near(rng, pick(rng, [(225,) * 3, (60, 110, 30), any_colour(rng)]), 8))
    if no_mat or chance < 0.2:
        return draw_surface(rng, studio.library, VIEW, VIEW, mats=0)
    ground = view_of(rng, studio.some("mat")[:, :, rng.permutation(3)], VIEW, VIEW)
    share = rng.uniform(0.3, 0.9) * (rng.random() < 0.1)  # a kind on its own colour
    return cv2.addWeighted(ground, 1 - share, paint.filled(VIEW, VIEW, tuple(pieces[0].kind.colour)), share, 0)


def sitting(studio: Studio, views: int = 5) -> Sitting:
    """Crops of one mould in three colours."""
    rng = studio.rng
    pieces, no_mat = any_pieces(rng, 3), rng.random() < 0.35
    width = log_uniform(rng, 36, 110) if no_mat else log_uniform(rng, 30, 75)
    usual = rng.uniform(0.1, 1) if no_mat else rng.uniform(0.1, 0.85)
    roll = rng.normal(0, 0.15) if rng.random() < 0.75 else rng.uniform(0, 7)
    room = _Room.any(rng) if rng.random() < 0.6 else None  # one lamp all along, so that a lesson tells one's shadow
    taught, played = list[Crop](), list[Crop]()
    for lesson in (True, *[False] * views):
        ground, tilt = any_ground(studio, no_mat, pieces), min(1.05, abs(usual + rng.normal(0, 0.13)))
        # A camera and a distance for each view, or a kind's form would be told by those.
        view, camera = _View(rng, ground, tilt, room or _Room.any(rng)), Camera.any(rng)
        scale = min(1, width * np.exp(rng.normal(0, 0.15)) / WIDTH)
        piles = _lay(rng, pieces, view.squash, lesson)[: 3 if lesson else None]
        light = cv2.merge([1 + clouds(rng, VIEW, VIEW, 4, 4) * rng.uniform(0, 0.12)] * 3)
        frame = paint.resized(cv2.multiply(view.picture(piles), light, dtype=cv2.CV_8U), VIEW * scale, VIEW * scale)
        frame = camera.filmed(rng, frame, np.exp(rng.normal(0, 0.12) + rng.normal(0, 0.03, 3)))
        if no_mat:
            empty = paint.filled(16, 16, tuple(np.median(frame[::8, ::8], axis=(0, 1)) * rng.uniform(0.8, 1.2)))
        else:
            side = VIEW * min(scale, log_uniform(rng, 16, 36) / WIDTH if lesson else scale * rng.uniform(0.7, 1.4))
            empty = camera.filmed(rng, paint.resized(ground, side, side))
        known = not (no_mat or lesson)
        up = rng.normal(0, 0.05 + 0.03 / (tilt + 0.03)) if known else roll + rng.normal(0, 0.1 / (tilt + 0.05))
        slant = abs(view.slant * np.exp(rng.normal(0, 0.08)) + rng.normal(0, 0.025)) if known else None
        # The reader makes a top round: by the slant, or else by the outlines of all that it found.
        squash = (1 - min(slant, 0.93) ** 2) ** 0.5 if slant else min(1, view.squash * np.exp(rng.normal(0.02, 0.06)))
        stretch = np.diag([1, 1 if lesson else squash]) + rng.normal(0, 0.01 if known else 0.025, (2, 2))
        axes = stretch @ paint.placement(0, 0, up)[:2, :2]
        (taught if lesson else played).extend(_crops(view, piles, frame, empty, axes, slant, lesson))
    return taught, played


def _crops(
    view: _View, piles: list[list[Level]], frame: Array, empty: Array, axes: Array, slant: float | None, lesson: bool
) -> Iterator[Crop]:
    """Each counter that the finder would find is counted with those under it that it would not."""
    rng, levels = view.rng, [level for pile in piles for level in pile]
    ends = [number for number, level in enumerate(levels, 1) if level.found]
    finds = [levels[start:end] for start, end in pairwise([0, *ends])]
    tops, feet = (np.array([view.top_of(pile[at]) for pile in finds]) for at in (-1, 0))
    pulled = ((feet - tops) * rng.uniform(-0.3, 0.5, (len(finds), 1)).clip(0)).clip(-0.15 * WIDTH, 0.15 * WIDTH)
    pulled[:, 1] += [pile[-1].piece.shoulder * pile[-1].piece.thickness * WIDTH * view.slant * 0.6 for pile in finds]
    centres = tops + pulled + rng.normal((0, 0.5), 0.022 * WIDTH, pulled.shape)
    for at, (pile, end, centre) in enumerate(zip(finds, ends, centres, strict=True)):
        piece, swelling = pile[-1].piece, min(len(pile) - 1, 4) * rng.uniform(0, 0.035)  # the finder takes in some side
        length = WIDTH * np.exp(rng.normal(swelling, 0.04))
        placing, depths = np.c_[axes * length, centre], np.zeros(256, np.uint8)
        depths[2 * (end - len(pile) + 1) : 2 * end + 2] = np.repeat(np.arange(len(pile) + 1, 1, -1), 2)
        depths[2 * end] = 1
        depths = depths[unrolled(view.owners[_SEEN], placing, labels=True)]
        if abs(centre - VIEW / 2).max() > VIEW / 2 - 0.55 * WIDTH or (depths == 1).mean() < 0.1:
            continue
        seen, bare = (
            unrolled(picture, (placing + np.c_[np.zeros((2, 2)), slip]) * len(picture) / VIEW - [0, 0, 0.5])
            if not lesson
            else _as_stored(picture, placing * len(picture) / VIEW)
            for picture, slip in ((frame, (0.5, 0.5)), (empty, rng.normal(0.5, 1, 2)))
        )
        others = (np.delete(centres, at, axis=0) - centre) @ np.linalg.inv(axes).T / length
        pixels = stored_view(np.hstack([seen, bare])) if lesson else pile_view(seen, bare, others, slant)
        mixed = any(np.linalg.norm(level.piece.kind.colour - piece.kind.colour) > 50 for level in pile)
        yield Crop(pixels, min(len(pile), TALLEST), mixed, depths, piece.thickness if piece.piles else _UNPILED)


def _as_stored(picture: Array, placing: Array) -> Array:
    step, middle = placing[:, :2] * CROP_REACH / EXAMPLE_SIDE, np.full(2, (EXAMPLE_SIDE - 1) / 2)
    matrix, flags = np.c_[step, placing[:, 2] - step @ middle], cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(picture, matrix, (EXAMPLE_SIDE,) * 2, flags=flags, borderMode=cv2.BORDER_REPLICATE)
