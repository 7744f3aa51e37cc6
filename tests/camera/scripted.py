"""A table whose arms and stakes are read from a script, so that whose each stake and card is can be tested alone."""

import cmath
import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from scoring.faces import Face
from vision.bets import BetsReading, SeenCounter
from vision.bets.notes import picture_of
from vision.live.mat import MatReader, MatTracker
from vision.live.scene import Arm, Scene
from vision.live.visits import Visits
from vision.readings import Box
from vision.seats import Reach, Seats
from vision.sources.frames import Frame

SIZE = 640, 360
GRID = (50, 50), (500, 50), (500, 330), (50, 330)
FACES = tuple(map(Face, ["stag", "gourd", "rooster", "fish", "crab", "shrimp"]))
MIDDLE, HEAD = (320, 180), 150
SHOULDERS = {
    name: complex(*MIDDLE) + cmath.rect(450, math.radians(bearing))
    for name, bearing in {"An": 180, "Bình": 270, "Chi": 90, "Dũng": 135, "Út": 0}.items()
}
_rng = np.random.default_rng(0)
_PRINT = cv2.resize(_rng.integers(150, 230, (18, 32, 3), np.uint8), SIZE, interpolation=cv2.INTER_NEAREST)


def reach_of(player, to=MIDDLE, **colours):
    return Reach((to[0] / SIZE[0], to[1] / SIZE[0]), cmath.phase(SHOULDERS[player] - complex(*to)), **colours)


def seats_of(*players):
    return Seats(tuple((player, reach_of(player)) for player in players))


@dataclass(eq=False)
class Thing:
    at: tuple[int, int]
    kind: str = "bean"
    count: int = 1
    half: int = 11
    pattern: int = 0  # changes when something is laid on it

    @property
    def box(self):
        return Box(self.at[0] - self.half, self.at[1] - self.half, self.at[0] + self.half, self.at[1] + self.half)


class ScriptedTable:
    def __init__(self, seats=None, faces=FACES):
        self.now, self.things, self.hands, self.readings = 0.0, [], {}, 0
        self.misread, self.grid = lambda counters: counters, GRID
        self.head = None  # a place, round which it hides everything
        self.visits = Visits()
        self.mat = MatTracker(MatReader(self._read, faces), self.visits, seats)
        self.wait(0.5)

    @property
    def stakes(self):
        return self.mat.view.counters

    @property
    def owners(self):
        return [(stake.whose.likeliest, stake.whose.sure) for stake in self.stakes]

    def at(self, second):
        return self.mat.view_at(second, self.frame)

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.now = round(self.now + 0.1, 1)
            picture, arms = self._picture()
            self.frame = Frame.of_image(self.now, picture)
            parts = [self._head()[4::8, 4::8] > 0, *(arm.cells for arm in arms)]
            anybody = np.any(parts, axis=0).astype(np.float32)
            self.visits.see(self.frame.glance, Scene(arms, anybody, np.zeros_like(anybody)))
            self.mat.see(self.frame)
        return self

    def move(self, steps=4, **places):
        """Hands go to these places, or with None back to their shoulders and out of sight."""
        ways = {
            player: (self.hands.get(player, SHOULDERS[player]), complex(*to) if to else SHOULDERS[player])
            for player, to in places.items()
        }
        for step in range(1, steps + 1):
            self.hands |= {player: start + (end - start) * step / steps for player, (start, end) in ways.items()}
            self.wait(0.1)
        self.hands = {player: tip for player, tip in self.hands.items() if places.get(player, True)}
        return self

    def visit(self, player, to, do=lambda: None):
        self.move(**{player: to}).wait(0.1)
        do()
        return self.wait(0.2).move(**{player: None}).wait(0.3)

    def lay(self, player, at, **what):
        thing = Thing(at, **what)
        self.visit(player, at, lambda: self.things.append(thing))
        return thing

    def _head(self):
        mask = np.zeros(SIZE[::-1], np.uint8)
        return cv2.circle(mask, self.head, HEAD, 255, -1) if self.head else mask

    def _picture(self):
        picture, arms = _PRINT.copy(), []
        for thing in self.things:
            x0, y0, x1, y1 = thing.box
            dots = np.random.default_rng([sum(thing.kind.encode()), thing.pattern]).integers(
                0, 120, (4, 4, 3), np.uint8
            )
            picture[y0:y1, x0:x1] = cv2.resize(dots, (x1 - x0, y1 - y0), interpolation=cv2.INTER_NEAREST)
        self._arms = self._head()
        for player, tip in self.hands.items():
            ends = [(round(end.real), round(end.imag)) for end in (tip, SHOULDERS[player])]
            mask = cv2.line(np.zeros_like(self._arms), *ends, 255, 40)
            picture[mask > 0], self._arms = (60, 90, 140), self._arms | mask
            is_hidden = self.head and math.dist(self.head, ends[0]) < HEAD
            if 0 < tip.real < SIZE[0] and 0 < tip.imag < SIZE[1] and not is_hidden:
                arms.append(Arm(reach_of(player, ends[0]), mask[4::8, 4::8] > 0))
        picture[self._head() > 0] = 20
        return picture, tuple(arms)

    def _read(self, image, notes):
        self.readings += 1
        faces, counters = self.mat.reader.faces, []
        for number, thing in enumerate(self.things):
            (x, y), later = thing.at, self.things[number + 1 :]
            if not self._arms[y, x] and not any(math.dist(thing.at, other.at) < other.half for other in later):
                face = faces[(x - 50) // 150 + 3 * ((y - 50) // 140)] if faces else None
                seen = SeenCounter(thing.kind, face, 1.0, True, thing.box, image[:8, :8], 0.15, count=thing.count)
                x0, y0, x1, y1 = thing.box
                corners = (x0, y0), (x1, y0), (x1, y1), (x0, y1)
                note = replace(seen, corners=corners, crop=picture_of(image, corners), shows_at=thing.at)
                counters.append(note if thing.kind.startswith("vnd") else seen)
        return BetsReading(tuple(self.misread(counters)), SIZE, 0, grid=self.grid if faces else None)
