"""Whether the camera can see the table, and when it could not."""

import math
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from vision.glance import Glance
from vision.live.change import Difference, Motion, unaligned
from vision.live.events import SightLost, SightRegained, Unseen
from vision.live.scene import Scene
from vision.live.thresholds import TUNED
from vision.readings import Image

_WHITE, _AN_EDGE = 245, 10  # grey levels
_LEGIBLE = 0.01  # the share of a picture that is edges, below which it shows nothing
_COARSE = 40, 22  # cells of a picture, whatever its shape
_ADAPTING = 0.05  # how far each frame moves what is usual
_CELLS, _WIDESPREAD = (8, 5), 0.4
_BORDER = 8  # pixels of a thumbnail
_HELD = np.ones((11, 11), np.uint8)  # cells round a person or a cover, which take in a plate or cards in a hand
_BREAKS = 200
_NOISY = 3  # frames of a still table that must have differed, before a repeated one means anything


class _Look(NamedTuple):
    middle: float  # grey levels
    highlights: float
    white: float  # shares of the picture
    fine_edges: float
    coarse_edges: float
    sharpness: float
    cells: NDArray[np.float32]  # the grey of each part

    @classmethod
    def of(cls, glance: Glance) -> "_Look":
        coarse = cv2.resize(glance.grey, _COARSE, interpolation=cv2.INTER_AREA)
        levels = np.sort(coarse, axis=None)
        fine = np.abs(glance.detail[::2, ::2]) > 0.06
        edges = cv2.absdiff(coarse, cv2.blur(coarse, (3, 3))) > _AN_EDGE / 2
        middle, highlights = (float(levels[len(levels) * tenths // 10]) + 1 for tenths in (5, 9))
        sharpness = cv2.norm(cv2.Laplacian(glance.detail, -1), cv2.NORM_L1) / glance.detail.size
        cells = np.asarray(coarse, np.float32) + 8
        return cls(middle, highlights, (levels > _WHITE).mean(), fine.mean(), edges.mean(), sharpness, cells)

    def fault(self, usual: "_Look") -> Unseen | None:
        light = self.middle / usual.middle, self.highlights / usual.highlights  # cards or a sleeve change only one
        if self.white > usual.white + TUNED.whiter:
            return Unseen.GLARE
        if max(light) < TUNED.darker or min(light) > 1 / TUNED.darker:
            return Unseen.DARK  # or it was, until now
        if np.percentile(self.cells / usual.cells, 25) > TUNED.brighter:
            return Unseen.GLARE  # a dark table may be washed out long before any of it is white
        return Unseen.BLUR if self._is_blurred(usual) else None

    def _is_blurred(self, usual: "_Look") -> bool:
        """Noise keeps up the sharpness of a faint picture. A plate that leaves a plain table takes all edges away."""
        enough = TUNED.softer_if_faint if self.fine_edges < usual.fine_edges / 3 else TUNED.softer
        return self.sharpness < enough * usual.sharpness and self.coarse_edges > usual.coarse_edges / 2 > 0


class _Break(NamedTuple):
    start: float
    end: float
    why: Unseen
    turned: bool = False  # and has not come back


class Eyesight:
    """Sees each whole frame first. `motion` has followed those of them that showed the table."""

    def __init__(self, read_scene: Callable[[Image], Scene]) -> None:
        self._read_scene = read_scene
        self.motion = Motion()
        self.lost: Unseen | None = None
        self.moved = False  # in the last frame
        self.regained_at = -math.inf
        self.thawed_at = -math.inf  # after frames that were all the same, which may or may not have been a break
        self._breaks: deque[_Break] = deque(maxlen=_BREAKS)
        self._steady: Glance | None = None  # the last in which nothing moved, before any turn
        self._is_away = False  # from that view
        self._previous: Glance | None = None
        self._good_at = 0.0  # the last frame that showed the table as it then was
        self._usual: _Look | None = None
        self._former: _Look | None = None
        self._noisy = 0
        self._repeats = 0.0, 0  # since when the frame has been the same, and how many running were not

    @property
    def is_blind(self) -> bool:
        """A frozen picture is still worth reading, and may be of a table on which nothing happens."""
        return self.lost not in (None, Unseen.FROZEN)

    def see(self, glance: Glance) -> list[SightLost | SightRegained]:
        previous, self._previous, was = self._previous, glance, self.lost
        self.lost, self.moved = self._blinded(glance), False
        if self.lost:
            return [] if was == self.lost else [SightLost(self._good_at, self.lost)]
        anchor, self.moved = self.motion.anchor, self.motion.see(glance)
        start, self._good_at = self._good_at, glance.at
        if previous is None or anchor is None:
            self._repeats = glance.at, 0
            return []
        change, since, frozen_for = self.motion.change, self._repeats[0], self._frozen_for(previous, glance)
        self.thawed_at = glance.at if self.moved and frozen_for > TUNED.short_break else self.thawed_at
        why: Unseen | None = was if was is not Unseen.FROZEN else None
        turned = self.moved and (change is None or self._has_turned(change, anchor, glance))
        why = why or (Unseen.TURNED if turned else None)
        self._follow_the_view(glance, turned=turned)
        if glance.at - previous.at > TUNED.short_break:
            why = Unseen.NO_FRAMES
        elif self.moved and frozen_for > TUNED.short_break and (change is None or _has_jumped(change)):
            start, why = since, Unseen.FROZEN
        if why:
            self._breaks.append(_Break(start, glance.at, why, turned))
            self.regained_at = glance.at
            return [*[SightLost(start, why)] * (was is None), SightRegained(glance.at)]
        if frozen_for > TUNED.long_break and not self.moved:
            self.lost = Unseen.FROZEN
            return [] if was else [SightLost(since, self.lost)]
        return [SightRegained(glance.at)] if was else []

    def doubts(self, since: float, closed_at: float) -> tuple[Unseen, ...]:
        """Why a round that began at `since` was not seen whole. A blink matters only as the bets close."""
        found = (
            why
            for start, end, why, turned in self._breaks
            if end > since and (turned or end - start > TUNED.long_break or end > closed_at - TUNED.before_the_close)
        )
        return tuple(dict.fromkeys(found))

    def has_turned(self, since: float) -> bool:
        """Whether what lay in one place of the picture then may be in another now."""
        return any(each.turned and each.end > since for each in self._breaks)

    def has_come_to_rest_elsewhere(self, since: float) -> bool:
        return not self._is_away and self.has_turned(since)

    def _follow_the_view(self, glance: Glance, *, turned: bool) -> None:
        """Somebody who leans in changes the whole picture too. When the old view is back, that was only a blink."""
        steady, self._is_away = self._steady, self._is_away or turned
        if self._is_away and steady and not turned:
            if steady.size == glance.size and _likeness(steady.detail, glance.detail) > TUNED.same_view:
                start = next((each.start for each in self._breaks if each.turned and each.end > steady.at), glance.at)
                self._breaks = deque(
                    (each._replace(turned=each.turned and each.end <= steady.at) for each in self._breaks), _BREAKS
                )
                if glance.at - start > TUNED.long_break:
                    self._breaks.append(_Break(start, glance.at, Unseen.TURNED))
                self._is_away = False
            elif self.motion.still_for > TUNED.short_break:
                self._is_away = False  # this is the view from now on
        if not self._is_away and (steady is None or not self.moved):
            self._steady = glance

    def _blinded(self, glance: Glance) -> Unseen | None:
        look = _Look.of(glance)
        why = look.fault(usual := self._usual or look)
        if why is None:
            pairs: zip[tuple[Any, Any]] = zip(usual, look, strict=True)
            self._usual = _Look(*(old + _ADAPTING * (new - old) for old, new in pairs))
        elif glance.at - self._good_at > TUNED.new_normal and look.coarse_edges > _LEGIBLE:
            self._usual, self._former, why = look, usual, None
        elif self._former and not look.fault(self._former):  # the light is back, which needs no getting used to
            self._usual, self._former = self._former, None
        return why

    def _frozen_for(self, previous: Glance, glance: Glance) -> float:
        """For how long the frame had been the same, up to this one. A video's key frames differ all the same."""
        since, others = self._repeats
        same = not self.moved and previous.size == glance.size
        same = same and cv2.norm(previous.colour, glance.colour, cv2.NORM_L1) < TUNED.same_frame * glance.colour.size
        self._noisy += not (same or self.moved)
        others = 0 if same else others + 1
        self._repeats = glance.at if self.moved or others >= _NOISY else since, others
        return previous.at - since if self._noisy >= _NOISY and others < _NOISY else 0

    def _has_turned(self, change: Difference, before: Glance, glance: Glance) -> bool:
        if change.swing <= TUNED.swing:
            cells = cv2.resize(change.moved, _CELLS, interpolation=cv2.INTER_AREA)
            is_local = np.count_nonzero(cells > 2) < _WIDESPREAD * cells.size
            if is_local or _likeness(change.warp(before.detail), glance.detail) >= TUNED.other_view:
                return False
        return not self._is_on_people(before, glance)

    def _is_on_people(self, before: Glance, glance: Glance) -> bool:
        """On a plain table most edges may be those of an arm and what it holds, and their moving is no camera's."""
        scenes = [self._read_scene(each.colour) for each in (before, glance)]
        people = np.any([scene.arm > 0.5 for scene in scenes], axis=0)
        things = np.any([people, *(scene.cover > 0.5 for scene in scenes)], axis=0).astype(np.uint8)
        parts = np.asarray(cv2.connectedComponents(cv2.dilate(things, _HELD))[1])
        theirs = cv2.resize(np.isin(parts, parts[people]).astype(np.uint8), glance.size)
        differs = unaligned(before, glance)
        return bool(np.count_nonzero(differs[theirs > 0]) > TUNED.on_people * np.count_nonzero(differs))


def _has_jumped(change: Difference) -> bool:
    """Whether something changed that no arm has reached from the picture's edge."""
    _, _, parts, _ = cv2.connectedComponentsWithStats(cv2.dilate(change.moved, np.ones((15, 15), np.uint8)))
    height, width = change.moved.shape
    return any(min(x, y, width - x - wide, height - y - high) > _BORDER for x, y, wide, high, _ in parts[1:])


def _likeness(one: MatLike, other: MatLike) -> float:
    return float(np.vdot(one, other) / (np.linalg.norm(one) * np.linalg.norm(other) + 1e-9))
