"""How dice came to lie where they do, judged from the thumbnails of the moments before."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, partial
from itertools import islice, product
from statistics import median

import cv2
import numpy as np
from cv2.typing import MatLike

from vision.glance import Glance
from vision.live.area import PlayArea
from vision.live.change import compare, same_picture, spot
from vision.live.scene import Chances, Scene
from vision.live.thresholds import TUNED
from vision.live.views import View, around, extent
from vision.readings import Box, Image, SeenDie

_SLIVER = 0.5  # of a die, from any side: people know a face from less than any reader would call a die
_NEAR = 4.0  # dice on each side, within which a bowl's rim lies
_THROWING = 4.0  # seconds for which a hand may hover before it lets go
_A_THING = 40  # grey levels by which one differs from the table
_ROUND_AN_ARM = np.ones((9, 9), np.uint8)


@dataclass(frozen=True, eq=False)
class Moment:
    """A frame in which something had moved. It stands for those after it, until the next."""

    at: float
    follows: float  # the time of the frame before it
    colour: Image  # the thumbnail of the play area
    area: PlayArea
    scene: Callable[[], Scene]  # of the whole picture, read when it is first asked for

    @cached_property
    def arm(self) -> MatLike:
        return self._mask(self.scene().arm)

    @cached_property
    def cover(self) -> MatLike:
        return self._mask(self.scene().cover)

    def _mask(self, chances: Chances) -> MatLike:
        levels = self.area.cut(
            np.asarray(cv2.convertScaleAbs(cv2.resize(chances, None, fx=4, fy=4), alpha=255), np.uint8)
        )
        return cv2.threshold(cv2.resize(levels, self.colour.shape[1::-1]), 127, 255, cv2.THRESH_BINARY)[1]


class Came(Enum):
    ALL_ALONG = auto()  # they show in every moment that is remembered
    ROLLED = auto()  # from under something, or through the air
    PERHAPS_BY_HAND = auto()
    BY_HAND = auto()


class Places:
    """The places of a view's dice, as another glance shows them."""

    def __init__(self, view: View[SeenDie], glance: Glance) -> None:
        self._view, self._glance, self._change = view, glance, compare(glance, view.glance)
        self._colour = self._change.warp(glance.colour)

    @cached_property
    def showing(self) -> list[bool]:
        """For each die, whether it lies there just as in the view."""
        return [self.shows(die.box) for die in self._view.reading.items]

    @property
    def peeping(self) -> bool:
        """Whether so much as a side of any die does."""
        return any(self.showing) or any(
            self.shows(side) for die in self._view.reading.items for side in _sides(die.box)
        )

    def share(self, mask: MatLike, box: Box) -> float:
        """Of a box of the view, that a mask of the glance takes."""
        under = self._change.warp(mask)[spot(box, self._view.scale)]
        return cv2.mean(under)[0] / 255 if under.size else 0

    def is_bare(self, arm: MatLike, arm_now: MatLike, other_dice: Sequence[Box]) -> bool:
        """Whether the table round the dice is as in the view, but for arms and dice."""
        view, boxes = self._view, [die.box for die in self._view.reading.items]
        ignored = cv2.dilate(cv2.bitwise_or(self._change.warp(arm), arm_now), _ROUND_AN_ARM)
        for box in other_dice:
            ignored[spot(around([box], 1), view.scale)] = 255
        differs = cv2.subtract(self._change.moved, ignored)
        differs[np.abs(self._change.warp(self._glance.detail)) < np.abs(view.glance.detail)] = 0  # the dice, a shadow
        edges = np.count_nonzero(differs[spot(around(boxes, _NEAR), view.scale)])
        if edges > TUNED.something_there * (median(map(extent, boxes)) * view.scale) ** 2:
            return False
        # A wide lid may have no edge near them. Nor may the floor, when the plate is away.
        place = spot(around(boxes, 1.5), view.scale)
        if not (seen := ignored[place] == 0).any():
            return True
        then, now = (
            (np.percentile(each[place][seen], 75, axis=0) + 8) / (np.median(each[::8, ::8]) + 8)
            for each in (self._colour, view.glance.colour)
        )
        return bool(np.abs(np.log(then / now)).max() < TUNED.other_colour)

    def lacks_their_like(self, arm_now: MatLike, other_dice: Sequence[Box]) -> bool:
        view, now = self._view, self._view.glance.colour
        differs = cv2.absdiff(now, self._colour).max(axis=2) > _A_THING
        for box in other_dice:
            differs[spot(around([box], 0.7), view.scale)] = False
        _, labels, parts, _ = cv2.connectedComponentsWithStats(cv2.subtract(differs.astype(np.uint8) * 255, arm_now))
        places = [labels[spot(die.box, view.scale)] for die in view.reading.items]
        dice = sorted({int(label) for place in places for label in np.unique(place)} - {0})
        if not all(place.size and (place > 0).mean() > 0.6 for place in places):
            return False  # they are too like the table to be told so
        area, colour = parts[dice, cv2.CC_STAT_AREA].sum() / len(places), now[np.isin(labels, dice)].mean(axis=0)
        return any(
            label not in dice and np.abs(now[labels == label].mean(axis=0) - colour).max() < _A_THING / 2
            for label in np.flatnonzero(np.abs(np.log(parts[:, cv2.CC_STAT_AREA] / area + 1e-9)) < np.log(1.6)).tolist()
        )

    def shows(self, box: Box) -> bool:
        now, scale = self._view.glance.colour, self._view.scale
        return same_picture(self._colour[spot(box, scale, margin=2)], now[spot(box, scale, margin=1)], TUNED.shows)


def _sides(box: Box) -> Iterator[Box]:
    for axis, near in product((0, 1), (True, False)):
        edges, depth = list(box), round(_SLIVER * (box[axis + 2] - box[axis]))
        edges[axis + 2 * near] = box[axis] + depth if near else box[axis + 2] - depth
        yield Box(*edges)


class Arrival:
    """Of the dice in a view. `moments` end with its own. The last dice lay at `before`, until they were `gone`."""

    def __init__(self, view: View[SeenDie], moments: Sequence[Moment], gone: float | None, before: list[Box]) -> None:
        self._view, self._gone, self._before = view, gone, before
        self._boxes = [die.box for die in view.reading.items]
        self._moments = [moment for moment in moments if moment.colour.shape == view.glance.colour.shape]
        self._is_whole = len(self._moments) == len(moments)
        self._places: dict[int, Places] = {}

    @property
    def seen_from(self) -> float:
        """The last frame before any part of them showed. What looked like them earlier was the last roll."""
        return max(self._gone or 0, self._moments[self._first].follows if self._moments else self._view.glance.at)

    @cached_property
    def came(self) -> Came:
        """They were rolled unless fingers were seen putting them there. A hand on a bowl is over the dice too."""
        if self._first == 0:
            return Came.ALL_ALONG if self._is_whole else Came.ROLLED
        boxes, clear = self._boxes, self._before_the_hand(around(self._boxes, _NEAR / 2))
        firsts = [self._first_of(die) for die in range(len(boxes))]
        in_turn = self._moments[max(firsts)].at - self._moments[min(firsts)].at > TUNED.one_by_one / 2
        each_by_fingers = in_turn and min(map(partial(self._fingers, 1.5), firsts, boxes)) >= TUNED.fingers_rest
        was_bare = any(map(self._is_bare, clear))
        if clear and not (was_bare or each_by_fingers):
            return Came.ROLLED
        handled = range(clear[0] + 1 if clear else 0, len(self._moments))
        if self._seconds_covered(handled, around(boxes, 1.5)) >= TUNED.covered:
            return Came.ROLLED
        earliest = next((at for at in handled if any(self._at(at).showing)), self._first)
        one_by_one = self._moments[max(firsts)].at - self._moments[earliest].at > TUNED.one_by_one
        on, beside = (median(map(partial(self._fingers, margin), firsts, boxes)) for margin in (0, 1.5))
        seemed_covered = any(map(self._seems_covered, clear))
        if was_bare and not seemed_covered and (on >= TUNED.fingers_rest or (one_by_one and beside)):
            return Came.BY_HAND
        return Came.PERHAPS_BY_HAND if on or beside >= TUNED.fingers_rest or (clear and one_by_one) else Came.ROLLED

    @property
    def with_others(self) -> bool:
        """Whether more things of their size and colour came with them onto a bare table: dice that were not read."""
        earlier = (at for at in range(self._first) if self.seen_from - self._until(at) < _THROWING)
        for at in list(earlier)[::-1][2::3]:
            if self._seems_covered(at):
                return False
            if self._is_bare(at):
                return self._at(at).lacks_their_like(self._moments[-1].arm, self._before)
        return False

    def _before_the_hand(self, place: Box) -> list[int]:
        """The last few moments, latest first, in which neither these dice nor an arm was there."""
        free = (at for at in reversed(range(self._first)) if self._at(at).share(self._moments[at].arm, place) < 0.01)
        last = next(free, None)
        return [] if last is None else [at for at in (last, *islice(free, 2)) if at >= last - 2]

    def _seconds_covered(self, moments: range, place: Box) -> float:
        """By what the network takes for a cover, if that has edges of its own: it may take an empty plate for one."""

        def is_covered(at: int) -> bool:
            cover, arm = (self._at(at).share(mask, place) for mask in (self._moments[at].cover, self._moments[at].arm))
            return cover > max(0.1, (1 - arm) / 3) and not self._is_bare(at)

        return sum(self._until(at) - self._moments[at].at for at in moments if at < self._first and is_covered(at))

    def _seems_covered(self, at: int) -> bool:
        return self._at(at).share(self._moments[at].cover, around(self._boxes, 0)) > 0.5

    def _is_bare(self, at: int) -> bool:
        return self._at(at).is_bare(self._moments[at].arm, self._moments[-1].arm, self._before)

    @cached_property
    def _first(self) -> int:
        return self._first_of(None)

    def _first_of(self, die: int | None) -> int:
        """The moment from which that die has shown, or a part of any. An arm that has crossed since does not count."""
        first = max(len(self._moments) - 1, 0)
        for at in reversed(range(first)):
            if self._at(at).peeping if die is None else self._at(at).showing[die]:
                first = at
            elif self._moments[first].at - self._moments[at].at >= TUNED.hidden:
                break
        return first

    def _fingers(self, margin: float, first: int, box: Box) -> float:
        """For how long an arm was on a die's place, or within `margin` dice of it, just before that die showed."""
        seconds = 0.0
        for at in reversed(range(first)):
            if self._at(at).share(self._moments[at].arm, around([box], margin)) > (0.1 if margin else 0.5):
                seconds += self._until(at) - self._moments[at].at
            elif seconds or self._moments[first].at - self._moments[at].at > 0.15:
                break
            if seconds >= TUNED.fingers_rest:
                break
        return seconds

    def _until(self, at: int) -> float:
        return self._moments[at + 1].at

    def _at(self, at: int) -> Places:
        if at not in self._places:
            moment = self._moments[at]
            self._places[at] = Places(self._view, Glance(moment.at, moment.colour))
        return self._places[at]
