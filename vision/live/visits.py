"""Arms followed from frame to frame, so that a thing which has appeared can be put down to the arm that left it."""

import cmath
import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, permutations, product
from statistics import median
from typing import Any, NamedTuple, cast

import cv2
import numpy as np
from numpy.typing import NDArray

from scoring.refusal import Refusal
from vision.glance import Glance
from vision.live.scene import LEAST_TIP, Arm, Scene, read_scene
from vision.live.thresholds import TUNED
from vision.readings import Box, Image
from vision.seats import SURE, Chances, Colour, Point, Reach, Seats, Whose, is_one_arm, mixed, turn_between

_ARMS_KEPT = 60


class Spot(NamedTuple):
    """Where a thing lies, in lengths of the picture's longer side."""

    middle: Point
    radius: float

    @classmethod
    def of(cls, box: Box, size: tuple[int, int]) -> "Spot":
        (x, y), length = box.centre, max(size)
        return cls((x / length, y / length), (box.x1 - box.x0 + box.y1 - box.y0) / 4 / length)

    def within(self, picture: NDArray[Any]) -> NDArray[Any]:
        """That part of a thumbnail, or of a scene's cells."""
        length = max(picture.shape[:2])
        left, top = (max(0, int((centre - self.radius) * length)) for centre in self.middle)
        right, bottom = (math.ceil((centre + self.radius) * length) for centre in self.middle)
        return picture[top:bottom, left:right]


@dataclass(frozen=True)
class Laying:
    """How a thing came to lie where it does."""

    at: float
    arms: tuple[tuple[float, Reach], ...] = ()  # each that may have laid it, with its chance, likeliest first

    @property
    def reach(self) -> Reach | None:
        return self.arms[0][1] if self.arms else None

    @property
    def likely(self) -> list[Reach]:
        return [reach for chance, reach in self.arms if chance > TUNED.visit_likely]

    @cached_property
    def plain_reach(self) -> Reach | None:
        """Where only one arm can well have done it. A name that is given to any other would teach a wrong seat."""
        alike = (chance for chance, reach in self.arms if is_one_arm(reach, self.arms[0][1]))
        return self.reach if sum(alike) > TUNED.visit_plain else None

    def among(self, layings: Iterable["Laying"]) -> "Laying":
        """An arm comes to lay something. So one that has left nothing else is the likelier to have left this."""
        near = [other.arms for other in layings if other is not self and abs(other.at - self.at) < TUNED.visit_lasts]
        if len(self.arms) < 2 or not near:
            return self

        def idleness(reach: Reach) -> float:
            busy = (sum(chance for chance, other in arms if is_one_arm(reach, other)) for arms in near)
            return TUNED.visit_busy + (1 - TUNED.visit_busy) * math.prod(1 - chance for chance in busy)

        odds = sorted(((chance * idleness(reach), reach) for chance, reach in self.arms), key=lambda pair: -pair[0])
        scale = sum(chance for chance, _ in self.arms) / sum(value for value, _ in odds)
        return replace(self, arms=tuple((value * scale, reach) for value, reach in odds))

    def chances(self, seats: Seats) -> Chances:
        """What no arm accounts for may have been tossed by anybody."""
        anybody: Chances = dict.fromkeys((*seats.players, None), 1 / (len(seats.players) + 1))
        unseen = 1 - sum(chance for chance, _ in self.arms)
        return mixed([(unseen, anybody), *((chance, seats.chances(reach)) for chance, reach in self.arms)])

    def whose(self, seats: Seats) -> Whose:
        """The dealer's word on an arm holds for all that it plainly left."""
        if not self.arms:
            return Whose()
        told = seats.player_of(self.plain_reach)
        return Whose(self.reach, (told,), True) if told else Whose.of(self.chances(seats), self.plain_reach)


class _Pose(NamedTuple):
    at: float
    arm: Arm

    @property
    def tip(self) -> Point:
        return self.arm.reach.tip


class _Moment(NamedTuple):
    at: float
    thumbnail: Image
    scene: Scene


class Visit:
    """One arm, from its coming into the picture to its leaving."""

    def __init__(self, first: _Pose) -> None:
        self.poses = [first]

    def misfit(self, pose: _Pose) -> float:
        """Under 1 if that may be this arm a moment later. A shoulder stays where it is, however fast the hand goes."""
        last, now = self.poses[-1].arm.reach, pose.arm.reach
        stride = TUNED.arm_stride + TUNED.arm_speed * (pose.at - self.poses[-1].at)
        swing = turn_between(last.heading, now.heading) / TUNED.arm_swing
        skin = math.dist(last.skin, now.skin) / TUNED.arm_skin if last.skin and now.skin else 0.3
        return math.hypot(math.dist(last.tip, now.tip) / stride, swing, skin)

    def rests(self, since: float) -> Iterator[tuple[_Pose, float]]:
        """Each pose, and from 0 to 1 how much the fingers dwelt there. One that turns back has dwelt too."""
        for number, pose in enumerate(self.poses):
            if pose.at >= since:
                before, after = self.poses[max(0, number - 1)], self.poses[min(len(self.poses) - 1, number + 1)]
                speed = math.dist(before.tip, after.tip) / (after.at - before.at) if after is not before else math.inf
                dwelt = TUNED.arm_passing + (1 - TUNED.arm_passing) / (1 + (speed / TUNED.arm_at_rest) ** 2)
                yield pose, dwelt if pose.arm.confidence > LEAST_TIP else dwelt / 2  # they were not seen

    def reach_at(self, rest: _Pose) -> Reach:
        """From the frames round that one, each counting by how much of the arm it shows."""
        near = [pose.arm for pose in self.poses if abs(pose.at - rest.at) <= TUNED.arm_moments]
        shoulder = sum(np.count_nonzero(arm.cells) * (arm.reach.shoulder() - complex(*rest.tip)) for arm in near)
        skin = _usual([arm.reach.skin for arm in near], 1)
        sleeve = _usual([arm.reach.sleeve for arm in near], len(near) / 3)
        return Reach(rest.tip, cmath.phase(shoulder), skin, sleeve)


class Visits:
    """The last few seconds of a camera's arms."""

    def __init__(self) -> None:
        self.turns = 0  # of the camera, at each of which the seats were dropped
        self._visits: list[Visit] = []
        self._moments: deque[_Moment] = deque()
        self._leavers: dict[Visit, Reach] = {}  # arms that plainly left something
        self._outdated: set[Reach] = set()
        self._taught: tuple[object, Seats] = None, Seats()

    @property
    def scene(self) -> Scene | None:
        return self._moments[-1].scene if self._moments else None

    @property
    def now(self) -> float:
        return self._moments[-1].at if self._moments else 0

    def see(self, glance: Glance, scene: Scene) -> None:
        if self._moments and self._moments[-1].thumbnail.shape != glance.colour.shape:
            self._visits, self._moments = [], deque()
        self._moments.append(_Moment(glance.at, glance.colour, scene))
        oldest = glance.at - TUNED.visits_kept
        while self._moments[0].at < oldest:
            self._moments.popleft()
        for visit in self._visits:
            visit.poses = [pose for pose in visit.poses if pose.at >= oldest]
        self._visits = [visit for visit in self._visits if visit.poses]
        self._follow([_Pose(glance.at, arm) for arm in scene.arms])

    def laying(self, spot: Spot, since: float, *, beyond: float = 0) -> Laying:
        """For a thing that was not there at that second, and is now. It may have been held `beyond` its spot."""
        changes = self._changes(spot, since)
        since = changes[0][0] if changes else since
        best: list[tuple[float, Visit, _Pose]] = []
        for visit in self._visits:
            odds = [
                (dwelt * _touch(pose, spot, beyond) * _timely(pose.at, changes), pose)
                for pose, dwelt in visit.rests(since - TUNED.visit_slack)
            ]
            odds += [
                (TUNED.visit_hidden * _touch(pose, spot, beyond, TUNED.hand_goes_on) * _timely(at, changes), pose)
                for pose, at in self._vanishings(visit, since - TUNED.visit_slack)
            ]
            if odds:
                most, pose = max(odds, key=lambda pair: pair[0])
                best.append((most, visit, pose))
        best = sorted((each for each in best if each[0] > TUNED.visit_unseen), key=lambda each: -each[0])
        if not best:
            return Laying(next((at for at, there in changes if there), since))
        total = TUNED.visit_unseen + sum(odds for odds, _, _ in best)
        arms = tuple((odds / total, visit.reach_at(pose)) for odds, visit, pose in best)
        if arms[0][0] >= SURE:
            self._leavers = dict([*self._leavers.items(), (best[0][1], arms[0][1])][-_ARMS_KEPT:])
        return Laying(best[0][2].at, arms)

    def teaching(self, seats: Seats) -> Seats:
        """The seats, with what the arms seen here add to them."""
        as_of = seats, tuple(self._leavers.values())
        if as_of != self._taught[0]:
            named = tuple(pair for pair in seats.named if pair[1] not in self._outdated)
            unseated = seats.unseated + len(seats.players) - len(Seats(named).players)
            self._taught = as_of, Seats(named, unseated).having_seen(as_of[1])
        return self._taught[1]

    def unseat(self, seats: Seats | None) -> None:
        """These no longer count, even if they are handed over again."""
        self.turns += 1
        self._outdated |= {reach for _, reach in seats.named} if seats else set()
        self._leavers, self._taught = {}, (None, Seats())

    def touches(self, since: float) -> list[tuple[float, Point]]:
        """When and where fingertips have dwelt."""
        rests = (rest for visit in self._visits for rest in visit.rests(since))
        return [(pose.at, pose.tip) for pose, dwelt in rests if dwelt > 0.5]

    def _vanishings(self, visit: Visit, since: float) -> Iterator[tuple[_Pose, float]]:
        """Someone who leans in hides their own hand. Each pose just before or after that, and when it was hidden."""
        poses = {pose.at: pose for pose in visit.poses}
        for pair in pairwise(moment for moment in self._moments if moment.at >= since):
            for seen, (at, _, scene) in permutations(pair):
                pose = None if at in poses else poses.get(seen.at)
                if pose and Spot(pose.tip, TUNED.hand_length).within(scene.arm).mean() > TUNED.hand_is_hidden:
                    yield pose, at

    def _follow(self, poses: list[_Pose]) -> None:
        going = [visit for visit in self._visits if poses and poses[0].at - visit.poses[-1].at <= TUNED.arm_lost]
        pairs = sorted(((v.misfit(p), v, p) for v, p in product(going, poses)), key=lambda pair: pair[0])
        for misfit, visit, pose in pairs:
            if misfit < 1 and visit in going and pose in poses:
                visit.poses.append(pose)
                going.remove(visit)
                poses.remove(pose)
        self._visits += map(Visit, poses)

    def _changes(self, spot: Spot, since: float) -> list[tuple[float, bool]]:
        """For each frame that showed the spot, if only between fingers, whether it looked as it does now or as before.

        They begin with the last that looked otherwise by then: a reader may have overlooked the thing at first.
        """
        now, looks = _look(spot.within(self._moments[-1].thumbnail)), []
        for at, thumbnail, scene in reversed(self._moments) if now.size else ():
            before, is_clear = _look(spot.within(thumbnail)), spot.within(scene.arm).max(initial=0) < 0.5
            looks.append((at, before, is_clear))
            if is_clear and at <= since and _apart(before, now) > TUNED.spot_differs:
                break
        else:
            return []
        changes, patterns = [], np.array([_pattern(now), _pattern(before)])
        for at, look, is_clear in reversed(looks):
            as_now, as_before = (-_apart(look, now), -_apart(look, before)) if is_clear else patterns @ _pattern(look)
            is_glimpsed = max(as_now, as_before) > TUNED.spot_glimpsed and abs(as_now - as_before) > TUNED.spot_plainly
            if is_clear or is_glimpsed:
                changes.append((at, bool(as_now > as_before)))
        return changes


def reaching_arm(photo: Image) -> Reach:
    """The arm that reaches farthest into a photo: other hands may rest at its edge."""
    height, width = np.divide(photo.shape[:2], max(photo.shape[:2])).tolist()
    for across, down in product((1, -1), repeat=2):  # an arm that is missed is often seen in a mirror
        if arms := read_scene(np.ascontiguousarray(photo[::down, ::across])).arms:
            reach = max(arms, key=lambda arm: arm.confidence * np.count_nonzero(arm.cells)).reach
            tip = reach.tip[0] * across % width, reach.tip[1] * down % height
            heading = math.atan2(down * math.sin(reach.heading), across * math.cos(reach.heading))
            return reach._replace(tip=tip, heading=heading)
    raise Refusal("lesson-no-arm")


def _touch(pose: _Pose, spot: Spot, beyond: float, ahead: float = 0) -> float:
    """A thing is let go at the fingertips, or from under the hand. That may have gone so far `ahead` unseen."""
    off = (complex(*spot.middle) - complex(*pose.tip)) * cmath.rect(1, -pose.arm.reach.heading)
    along = off.real - min(max(off.real, -ahead), TUNED.hand_lets_go)
    away = max(0, math.hypot(along, off.imag) - spot.radius / 6 - beyond) / TUNED.hand_width
    return float((1 + away**2 / 4) ** -4)


def _timely(at: float, changes: Sequence[tuple[float, bool]]) -> float:
    """A thing is not there before it is laid, and is after. Each frame that says otherwise counts against."""
    against = sum(there == (when < at) for when, there in changes if abs(when - at) > TUNED.visit_slack)
    return max(TUNED.visit_untimely**against, TUNED.visit_untimely**4)


def _look(pixels: cv2.typing.MatLike) -> cv2.typing.MatLike:
    """With the brightness taken out, since an arm's shadow passes before and after it."""
    return pixels / (pixels.mean() + 8) if pixels.size else pixels


def _pattern(look: cv2.typing.MatLike) -> NDArray[np.float64]:
    """At most one long, and nearly nothing for a plain patch."""
    marks = (look - look.mean(axis=(0, 1))).ravel()
    return np.asarray(marks / (np.linalg.norm(marks) + 0.025 * marks.size**0.5))


def _apart(one: cv2.typing.MatLike, other: cv2.typing.MatLike) -> float:
    return cv2.norm(one, other, cv2.NORM_L1) / one.size


def _usual(colours: Sequence[Colour | None], least: float) -> Colour | None:
    seen = [colour for colour in colours if colour]
    return cast(Colour, tuple(map(median, zip(*seen, strict=True)))) if len(seen) >= max(least, 1) else None
