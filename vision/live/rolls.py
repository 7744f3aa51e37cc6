"""What a roll is: dice that were out of sight and now lie differently, unless fingers were seen putting them there."""

import math
from collections import Counter, deque
from collections.abc import Collection, Sequence
from dataclasses import replace
from enum import StrEnum
from itertools import combinations, permutations, product

import cv2
import numpy as np
from cv2.typing import MatLike

from vision.glance import Glance
from vision.live.arrival import Arrival, Came, Moment, Places
from vision.live.change import Motion, same_picture, spot
from vision.live.events import Unseen
from vision.live.sight import Eyesight
from vision.live.thresholds import TUNED
from vision.live.views import Phase, Proposal, View, around, extent, in_place
from vision.marks import names_in
from vision.readings import Box, Hint, Reading, SeenDie

DICE = 3
_MOST_COMPARED = 5
_ROLLS_REMEMBERED = 4
_LIFTING = 6  # moments in which a cover comes off
_ROUND_THE_DICE = 3.0  # dice to spare in the plate's close-up


class Stage(StrEnum):
    """What is happening at the plate."""

    IDLE = "idle"
    COVERED = "covered"
    LIFTING = "lifting"  # or shaking
    SHOWN = "shown"


class Rolls:
    """With `open_rolls`, any dice that land anew count, even those that lie there at the start."""

    def __init__(
        self, sight: Eyesight, moments: Sequence[Moment], *, open_rolls: bool = False, number: int = 0
    ) -> None:
        self.phase = Phase.EMPTY
        self.number = number  # of the last roll
        self.seen_from = 0.0  # of the roll that was last proposed, or is being uncovered
        self.covered_at: float | None = None  # since when the last dice have been out of sight, and not under an arm
        self._doubts: tuple[Unseen, ...] = ()  # of how the last roll came about
        self._sight, self._moments, self._open_rolls = sight, moments, open_rolls
        self._lying: View[SeenDie] | None = None  # the dice that were last seen at rest
        self._proposed: Reading[SeenDie] | None = None  # None if those were not rolled
        self._shown_at = -math.inf  # when any of them last showed
        self._gone_since: float | None = None
        self._showing = 0  # of them
        self._two_since: float | None = None
        self._none_since: float | None = None  # of the dice that were being uncovered
        self._stirred_at = self._rolled_at = -math.inf
        self._now = 0.0
        self._lightest = 0.0  # the mean grey of the views with no roll in them
        self._places: deque[list[Box]] = deque(maxlen=_ROLLS_REMEMBERED)

    @property
    def doubts(self) -> tuple[Unseen, ...]:
        """Of the last roll."""
        miscounted = self._proposed is not None and len(self._proposed.items) != DICE
        return self._doubts + (Unseen.NOT_THREE,) * miscounted

    @property
    def stage(self) -> Stage:
        if self.phase is Phase.UNCOVERING:
            return Stage.LIFTING
        if self.covered_at is not None:
            return Stage.LIFTING if self._now - self._stirred_at < TUNED.let_go else Stage.COVERED
        return Stage.SHOWN if self._proposed else Stage.IDLE

    @property
    def window(self) -> tuple[float, ...] | None:
        """A square round the latest rolls, in shares of the picture. None until the plate's place is known."""
        if not (self._lying and self._in_place):
            return None
        box = around([box for roll in self._places for box in roll], _ROUND_THE_DICE)
        corners = np.add(box.centre, np.array([[-0.5], [0.5]]) * extent(box)) / self._lying.reading.size
        return tuple(corners.clip(0, 1).ravel().tolist())

    def likely(self) -> MatLike | None:
        """Where new dice are likely to show: near the last, or where a cover has just been. None is anywhere."""
        lying, now = self._in_place, self._moments[-1]
        if lying is None or lying.glance.colour.shape != now.colour.shape:
            return None
        mask = np.zeros(now.colour.shape[:2], np.uint8)
        if self._showing < DICE - 1 or (self._proposed and not _is_beyond_doubt(self._proposed)):
            mask[spot(around(self._places[-1], TUNED.likely), lying.scale)] = 255
            cover = self._moments[max(0, len(self._moments) - _LIFTING)].cover
            return cv2.bitwise_or(mask, cover) if cover.shape == mask.shape else mask
        return mask

    @property
    def _in_place(self) -> View[SeenDie] | None:
        """The last dice, unless the camera has been turned since, and their place may now show the room."""
        return None if self._lying is None or self._sight.has_turned(self._lying.glance.at) else self._lying

    def follow(self, glance: Glance, motion: Motion) -> None:
        """Notes from each thumbnail whether the last dice still show, which needs no reading."""
        lying, moment, self._now = self._in_place, self._moments[-1], glance.at
        if self._none_since is not None and glance.at - self._none_since >= TUNED.covered_again:
            self.phase, self.covered_at, self._none_since = Phase.EMPTY, self._none_since, None
        if lying is None or lying.glance.size != glance.size:
            return
        boxes = [die.box for die in lying.reading.items]
        stirred = motion.change.moved[spot(around(boxes, 1), lying.scale)] if motion.change else None
        if stirred is not None and stirred.size and cv2.countNonZero(stirred) > 0.01 * stirred.size:
            self._stirred_at = glance.at
        if self.covered_at is not None:
            return
        if not motion.still_for and glance.at - self._stirred_at < TUNED.let_go:
            places, place = Places(lying, glance), around(boxes, 0)
            self._showing = sum(places.showing)
            gone = not self._showing and (
                places.share(moment.cover, place) > 0.4 or places.share(moment.arm, place) < 0.1
            )
            self._gone_since = (self._gone_since or glance.at) if gone else None
        if self._showing and self._sight.regained_at < lying.glance.at:
            self._shown_at = glance.at
        elif self._gone_since is not None and glance.at - self._gone_since >= TUNED.covered:
            self.covered_at = self._gone_since

    def settle(self, view: View[SeenDie]) -> Proposal[SeenDie] | None:
        view = self._without_the_table(view)
        arrived = self._arrived(view)
        if len(arrived.reading.items) >= DICE:
            view = arrived  # spare dice keep their places whatever is rolled
        count, at = _of_one_size(view.reading.items), view.glance.at
        two = count == len(arrived.reading.items) == DICE - 1
        self._two_since = (self._two_since or at) if two else None
        if count < DICE and at - (self._two_since or at) < TUNED.wait_for_third:
            self._note_too_few(view, arrived)
            return None
        if self._completes(view, arrived):
            self._lie(view)
            return self._propose(view)
        doubts = self._judge(view, arrived)
        was_plain = self._lying and self.covered_at is None and all(die.sure for die in self._lying.reading.items)
        if doubts is not None or not was_plain or all(die.sure for die in arrived.reading.items):
            self._lie(view)  # but not as fingers made them seem, or they would seem rolled when the hand has gone
        if doubts is None:
            return None
        self.number, self._doubts, self._rolled_at = self.number + 1, doubts, at
        return self._propose(view)

    def count_as_they_lie(self, view: View[SeenDie]) -> int:
        """A person says that these dice are a roll. Gives its number, which is the last one's if they are the same."""
        same = self._lying and self._proposed and self.covered_at is None and _same_lie(self._lying, view)
        if len(view.reading.items) > 1:
            self._proposed, self._doubts = view.reading, ()
            self._lie(view)
        self.number += not same
        return self.number

    def _judge(self, view: View[SeenDie], arrived: View[SeenDie]) -> tuple[Unseen, ...] | None:
        """None if these dice are no new roll, and otherwise the reasons to doubt that they are one."""
        last, new = self._lying, len(arrived.reading.items)
        if last and not new:
            return None  # the plate never moved
        arrival = self._arrival(arrived)
        seen_from = self.seen_from if self.phase is Phase.UNCOVERING else arrival.seen_from
        doubts = self._sight.doubts(self._shown_at, seen_from)
        if last and (new == 1 or _same_lie(last, view)):
            # A lazy shake can leave them so. A nudge, a slide or a turn of the camera is likelier.
            could_be_shaken = self.covered_at is not None and seen_from - self.covered_at >= TUNED.shaken
            rolled = (Came.ROLLED, Came.PERHAPS_BY_HAND) if new > 1 else (Came.ROLLED,)
            if not could_be_shaken or not self._in_place or arrival.came not in rolled:
                return None
            doubts += (Unseen.SAME_LIE,)
        elif last and doubts and names_in(last.reading) == names_in(view.reading):
            doubts += (Unseen.SAME_LIE,)
        elif not self._open_rolls:
            came_into_view = last is None and (arrival.came is Came.ALL_ALONG or self._is_first_look(view, seen_from))
            if came_into_view or (arrival.came is Came.BY_HAND and not doubts):
                self._proposed = None
                return None
            doubts += (Unseen.BY_HAND,) * (arrival.came is not Came.ROLLED and not doubts)
        self.seen_from = seen_from
        return doubts + (Unseen.MORE_DICE,) * (new == DICE and arrival.with_others)

    def _is_first_look(self, view: View[SeenDie], since: float) -> bool:
        """Whether the camera has only now been aimed at the table, or had light enough to see it."""
        breaks, lit = self._sight.doubts(since, since), self._lightest > TUNED.darker * view.glance.grey.mean()
        return Unseen.TURNED in breaks or (bool({Unseen.DARK, Unseen.GLARE} & {*breaks}) and not lit)

    def _completes(self, view: View[SeenDie], arrived: View[SeenDie]) -> bool:
        """Whether the last roll's missing die shows, or what was in doubt no longer is and the rest still stands."""
        before = self._proposed
        if not (before and self._lying) or self.covered_at is not None or _is_beyond_doubt(before):
            return False
        if arrived.reading.items and self.phase is not Phase.EMPTY and view.glance.at - self._rolled_at < TUNED.let_go:
            return True  # they were still tumbling
        stayed = sum(any(in_place(die.box, old.box) for old in before.items) for die in view.reading.items)
        if len(before.items) < DICE:
            return stayed >= len(before.items) and len(view.reading.items) >= DICE
        stands = Counter(die.face for die in before.items if die.sure) <= names_in(view.reading)
        return stands and stayed == DICE and _is_beyond_doubt(view.reading)

    def _lie(self, view: View[SeenDie]) -> None:
        if not self._in_place:
            self._places.clear()
        elif self.covered_at is None:
            self._places.pop()
        self._places.append([die.box for die in view.reading.items])
        self._lying, self._shown_at, self._showing = view, view.glance.at, len(view.reading.items)
        self.covered_at = self._gone_since = self._two_since = self._none_since = None
        self.phase = Phase.PROPOSED if self._proposed else Phase.NOT_ROLLED

    def _propose(self, view: View[SeenDie]) -> Proposal[SeenDie]:
        reading = view.reading
        if max(len(reading.items), view.glimpsed) > len(reading.items) or len(reading.items) < DICE:
            reading = replace(reading, hints=tuple(dict.fromkeys((*reading.hints, Hint.LEFT_OUT))))
        self._proposed, self.phase = reading, Phase.PROPOSED
        return Proposal(self.number, reading, self.seen_from)

    def _note_too_few(self, view: View[SeenDie], arrived: View[SeenDie]) -> None:
        dice, self._lightest = view.reading.items, max(self._lightest, float(view.glance.grey.mean()))
        none = _of_one_size(dice) <= 1 and not any(die.sure for die in dice)
        if self.phase is Phase.UNCOVERING:
            self._none_since = (self._none_since or view.glance.at) if none else None
        elif none:
            self.phase = Phase.EMPTY
            if self._in_place is None and self.covered_at is None:
                self.covered_at = view.glance.at
        else:
            self.phase = Phase.TOO_FEW
            if self.covered_at is not None and len(arrived.reading.items) == len(dice):
                arrival = self._arrival(view)
                if arrival.came is Came.ROLLED:
                    self.phase, self.seen_from = Phase.UNCOVERING, arrival.seen_from

    def _arrival(self, view: View[SeenDie]) -> Arrival:
        before = [die.box for die in self._lying.reading.items] if self._lying else []
        return Arrival(view, self._moments, self.covered_at, before)

    def _arrived(self, view: View[SeenDie]) -> View[SeenDie]:
        """The view without the dice that lie unstirred since the last."""
        last = self._lying
        if last is None or last.glance.size != view.glance.size:
            return view
        pairs = product(zip(last.reading.items, last.followed(view.glance), strict=True), view.reading.items)
        near = ((old, new) for (old, there), new in pairs if in_place(there.box, new.box, TUNED.stayed))
        return without(view, [new for old, new in near if _alike(last, old, view, new)])

    def _without_the_table(self, view: View[SeenDie]) -> View[SeenDie]:
        """What lay beside the last three dice and was none, is none: a mat's squares show once dice are covered."""
        doubtful, last = [die for die in view.reading.items if not die.sure], self._lying
        if not doubtful or last is None or len(last.reading.items) != DICE or last.glance.size != view.glance.size:
            return view
        places = [die.box for die in last.followed(view.glance)]
        apart = [die for die in doubtful if not any(_about_the_same(die.box, place) for place in places)]
        return without(view, [die for die in apart if Places(view, last.glance).shows(die.box)])


def _is_beyond_doubt(reading: Reading[SeenDie]) -> bool:
    return len(reading.items) == DICE and all(die.sure for die in reading.items) and not reading.hints


def _about_the_same(one: Box, other: Box) -> bool:
    smaller, larger = sorted((extent(one), extent(other)))
    return in_place(one, other) and larger < 1.5 * smaller


def without(view: View[SeenDie], dice: Collection[SeenDie]) -> View[SeenDie]:
    kept = replace(view.reading, items=tuple(die for die in view.reading.items if die not in dice))
    return replace(view, reading=kept, glimpsed=view.glimpsed - len(view.reading.items) + len(kept.items))


def _of_one_size(dice: Sequence[SeenDie]) -> int:
    """The most that could be of one set: a picture on the mat, taken for a die, must not make up the three."""
    sizes = [extent(die.box) for die in dice]
    return max((sum(least <= size <= TUNED.size_spread * least for size in sizes) for least in sizes), default=0)


def _same_lie(last: View[SeenDie], view: View[SeenDie]) -> bool:
    """Whether three dice keep their faces and their distances, however they were turned or mirrored."""

    def sides(dice: Sequence[SeenDie]) -> list[float]:
        size = sum(extent(die.box) for die in dice) / len(dice)
        return [math.dist(one.box.centre, other.box.centre) / size for one, other in combinations(dice, 2)]

    def is_the_same(old: SeenDie, new: SeenDie) -> bool:
        return old.face == new.face or (not (old.sure and new.sure) and _alike(last, old, view, new))

    return any(
        all(abs(a - b) < TUNED.same_sides * (1 + a) for a, b in zip(sides(old), sides(new), strict=True))
        and all(map(is_the_same, old, new))
        for old in combinations(last.reading.items[:_MOST_COMPARED], DICE)
        for new in permutations(view.reading.items[:_MOST_COMPARED], DICE)
    )


def _alike(one: View[SeenDie], die: SeenDie, other: View[SeenDie], twin: SeenDie) -> bool:
    """The same face, or the same picture at the same turn: an untaught kit may name it anew at each look."""
    if die.sure and twin.sure:
        return die.face == twin.face
    cuts = [view.image[spot(seen.box, 1)] for view, seen in ((one, die), (other, twin))]
    if not all(cut.size for cut in cuts):
        return False
    earlier, now = (cv2.resize(cut, (24, 24), interpolation=cv2.INTER_AREA) for cut in cuts)
    return die.face == twin.face or same_picture(earlier, now[4:-4, 4:-4], TUNED.alike)
