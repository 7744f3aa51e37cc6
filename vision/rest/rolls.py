"""One proposal for each roll: dice that lie anew after having been out of sight."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations
from typing import NamedTuple

import cv2

from vision.readings import Image, SeenDie
from vision.rest.covers import Sight, sight
from vision.rest.motion import Glance, compare
from vision.rest.views import Phase, Proposal, View, extent, in_place

_DICE = 3
_WAIT_FOR_THIRD = 1.5  # seconds of stillness after which two dice are proposed, and the gap is said
_UNDER_THE_BOWL = 0.7  # seconds under a bowl after which even dice that have not moved were rolled
_MOMENTS, _MOMENT_SECONDS = 50, 0.15
_ALIKE = 0.6
_MOST_COMPARED = 5


class _Moment(NamedTuple):
    at: float
    colour: Image
    no_dice: bool  # the reader looked, and found none


class Rolls:
    """With `open_rolls`, dice that land in a new way count even if nothing hid them."""

    def __init__(self, *, open_rolls: bool = False) -> None:
        self.phase = Phase.EMPTY
        self._open_rolls = open_rolls
        self._number = 0
        self._lying: View[SeenDie] | None = None  # the dice as last seen whole
        self._proposed = False  # whether those were
        self._since: deque[_Moment] = deque(maxlen=_MOMENTS)
        self._gone = False  # since then the reader has found no dice, or frames were missed

    def glimpse(self, glance: Glance) -> None:
        if not self._since or glance.at - self._since[-1].at >= _MOMENT_SECONDS:
            self._since.append(_Moment(glance.at, glance.colour, no_dice=False))

    def interrupt(self) -> None:
        self._gone = self._lying is not None

    def settle(self, view: View[SeenDie]) -> Proposal[SeenDie] | None:
        count = len(view.reading.items)
        if count < _DICE and not (count == _DICE - 1 and self._third_is_missing(view)):
            self.phase = Phase.TOO_FEW if count else Phase.EMPTY
            if view.glimpsed <= 1:  # one may peep out, or be no die at all
                self._gone = True
                self._since.append(_Moment(view.glance.at, view.glance.colour, no_dice=True))
            return None
        same = self._lying is not None and _lie_alike(self._lying, view)
        rolled = self._was_under_the_bowl(view) if same else self._open_rolls or self._was_uncovered(view)
        completes = same and self._proposed and self._lying is not None and len(self._lying.reading.items) < _DICE
        self._number += rolled
        self._proposed = rolled or (same and self._proposed)
        self._lying, self._gone = view, False
        self._since.clear()
        self.phase = Phase.PROPOSED if self._proposed else Phase.NOT_ROLLED
        if rolled or (completes and count >= _DICE):
            return Proposal(self._number, view.glance.at, view.reading)
        return None

    def _third_is_missing(self, view: View[SeenDie]) -> bool:
        """Two dice that have long been all there is, and are not the last roll with a finger on it."""
        hidden = self._lying is not None and any(_unmoved(self._lying, view, die) for die in view.reading.items)
        return view.still_for >= _WAIT_FOR_THIRD and not hidden

    def _was_uncovered(self, view: View[SeenDie]) -> bool:
        """Whether these dice came out from under something, and were neither put down by hand nor there all along."""
        by_hand = hidden = False
        for moment, glance, seen in self._looking_back(view):
            if seen is Sight.DICE:
                by_hand = by_hand or moment.no_dice  # some were there before the others
            elif seen is Sight.BARE and moment.no_dice:
                return not by_hand  # dice that appear from nowhere were uncovered between two frames
            elif seen is Sight.HAND:
                by_hand = True
                hidden = hidden or self._hid_the_last(glance)
            elif moment.no_dice or (seen.hides and self._hid_the_last(glance)):
                return True
        return hidden or self._gone

    def _hid_the_last(self, glance: Glance) -> bool:
        return self._lying is None or sight(glance, self._lying).hides

    def _was_under_the_bowl(self, view: View[SeenDie]) -> bool:
        """A lazy shake can leave the dice as they were. An arm over them, the dark or a look away is no shake."""
        if not self._since or view.glance.at - self._since[0].at < _UNDER_THE_BOWL:
            return False
        covered, until = 0.0, view.glance.at
        for moment, _, seen in self._looking_back(view):
            if seen is Sight.BOWL or (seen is Sight.WHOLE_VIEW and self._gone and self._camera_stayed(view)):
                covered += until - moment.at
                if covered >= _UNDER_THE_BOWL:
                    return True
            until = moment.at
        return False

    def _camera_stayed(self, view: View[SeenDie]) -> bool:
        last = self._lying.reading.items if self._lying else ()
        return all(any(in_place(die.box, old.box, 0.1) for old in last) for die in view.reading.items)

    def _looking_back(self, view: View[SeenDie]) -> Iterator[tuple[_Moment, Glance, Sight]]:
        for moment in reversed(self._since):
            glance = Glance(moment.at, moment.colour)
            yield moment, glance, sight(glance, view)


def _lie_alike(last: View[SeenDie], view: View[SeenDie]) -> bool:
    """The same roll: two dice have not stirred, or all three have moved as one, with their plate or the camera."""
    if sum(_unmoved(last, view, die) for die in view.reading.items) >= _DICE - 1:
        return True
    return any(
        _same_triangle(old, new)
        and all(one.face == other.face or _alike(last, one, view, other) for one, other in zip(old, new, strict=True))
        for old in combinations(last.reading.items[:_MOST_COMPARED], _DICE)
        for new in permutations(view.reading.items[:_MOST_COMPARED], _DICE)
    )


def _unmoved(last: View[SeenDie], view: View[SeenDie], die: SeenDie) -> bool:
    boxes = [old.box for old in last.reading.items]
    if last.glance.size == view.glance.size:
        change = compare(last.glance, view.glance)
        boxes = [change.follow(box, view.scale) for box in boxes]
    return any(
        in_place(box, die.box, 0.25) and _alike(last, old, view, die)
        for box, old in zip(boxes, last.reading.items, strict=True)
    )


def _same_triangle(old: Sequence[SeenDie], new: Sequence[SeenDie]) -> bool:
    def sides(dice: Sequence[SeenDie]) -> list[tuple[float, float]]:
        size = sum(extent(die.box) for die in dice) / len(dice)
        corners = [die.box.centre for die in dice]
        return [((x1 - x0) / size, (y1 - y0) / size) for (x0, y0), (x1, y1) in combinations(corners, 2)]

    pairs = zip(sides(old), sides(new), strict=True)
    return all(math.dist(one, other) < 0.2 + 0.2 * math.hypot(*one) for one, other in pairs)


def _alike(one: View[SeenDie], die: SeenDie, other: View[SeenDie], twin: SeenDie) -> bool:
    """The same picture at the same turn, whatever an untaught kit calls it from one look to the next."""

    def patch(view: View[SeenDie], seen: SeenDie) -> cv2.typing.MatLike:
        x0, y0, x1, y1 = (max(0, edge) for edge in seen.box)
        cut = view.image[y0 : y1 + 1, x0 : x1 + 1]
        return cv2.resize(cut, (24, 24), interpolation=cv2.INTER_AREA) if cut.size else view.image[:24, :24]

    return bool(cv2.matchTemplate(patch(one, die), patch(other, twin)[4:-4, 4:-4], cv2.TM_CCOEFF_NORMED).max() > _ALIKE)
