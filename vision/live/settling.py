"""When and where to read: only where something new has come to rest, however restless the rest of the table is."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from statistics import median
from typing import Generic, cast

import cv2
import numpy as np
from cv2.typing import MatLike

from vision.glance import Glance
from vision.live.arrival import Moment
from vision.live.change import Motion, compare, patched, spot
from vision.live.deals import gathered
from vision.live.thresholds import TUNED
from vision.live.views import Read, Seen, View, around, extent, in_place, placed, share_in
from vision.marks import name_of, names_in
from vision.readings import NOTHING_KNOWN, Box, Hint, Image, Known, Reading, SeenCard
from vision.sources.frames import EXTRA_FRAME, Frame

_ZOOMS = (1.4, 0.8, 1.8)  # what a network misses at one size, it often finds at another
_REACH = 4  # in dice, round those that were found
_OTHER_SIZE = 1.6
_NEVER = np.array(np.inf, np.float32)
_STIRRED = 0.25  # the share of an item's box that changes if the item itself is moving


class Settling(Generic[Seen]):
    """Gives a view of the pieces whenever it may have changed. Dice are read in a window, and cards whole."""

    def __init__(self, read: Read[Seen], expected: int | None) -> None:
        self.reader: CameraReader[Seen] = CameraReader(read, expected)
        self.view: View[Seen] | None = None
        self.is_awaited = False  # a roll is being uncovered, so no reading is put off to save work
        self._expected = expected
        self._previous: Frame | None = None
        self._as_read: Glance | None = None  # each part of the table as it was when it was last read
        self._new_since = _NEVER  # for each pixel that differs from that and lies still, in seconds after it
        self._ballots: list[View[Seen]] = []  # of a vote that is undecided
        self._last_ballot: View[Seen] | None = None
        self._window: Box | None = None  # that they are of; None is the whole picture
        self._afresh = self._is_still = False  # of that window
        self._in_vain_at = -math.inf  # the last reading that found less than a roll
        self._large_at = self._whole_at = -math.inf
        self._news_at = 0.0  # when a view last differed from the one before

    @property
    def is_voting(self) -> bool:
        return self.view is None or bool(self._ballots)

    def interrupt(self) -> None:
        """Anything may have happened, and the camera may see the table from elsewhere."""
        self.view, self._previous, self._as_read, self._ballots = None, None, None, []
        self._new_since = _NEVER
        self.reader.forget()

    def see(self, frame: Frame, motion: Motion, moment: Moment, likely: MatLike | None = None) -> View[Seen] | None:
        """What is new outside the `likely` part of the thumbnail can wait for a lull, and is then read all at once."""
        previous, self._previous = self._previous, frame
        if previous is None or motion.change is None:
            return None
        if not (self._ballots or self._aim(frame, motion, moment, likely)):
            return None
        ballot = self._ballot(frame)
        if len(ballot.reading.items) < (self._expected or 0):
            self._in_vain_at = frame.at
        if not self._ballots:
            last = [item.box for item in self.view.reading.items] if self.view else []
            if self._window and not all(share_in(box, self._window) == 1 for box in last):
                if not ballot.reading.items:
                    return None  # a counter, say, far from the dice
                self._window = around([self._window, around(last, TUNED.round_the_new)], 0)
                ballot = self._ballot(frame)
        self._ballots.append(ballot)
        cast, self._last_ballot = self._last_ballot, ballot
        view = decide(self.view, self._ballots)
        if view is None and len(self._ballots) == 1 and frame.at - previous.at < TUNED.recent:
            if cast and cast.glance is previous.glance:  # the frame before saves waiting for the next
                view = decide(self.view, [cast, ballot])
            else:
                self._ballots.insert(0, self._ballot(previous))
                view = decide(self.view, self._ballots)
        if view:
            if self.view is None or names_in(view.reading) != names_in(self.view.reading):
                self._news_at = frame.at
            self.view, self._ballots = view, []
        return view

    def _aim(self, frame: Frame, motion: Motion, moment: Moment, likely: MatLike | None) -> bool:
        """Whether to read this frame, and if so in which window."""
        glance, as_read, now = frame.glance, self._as_read, frame.at
        if as_read is None or motion.change is None or now >= self._next_whole_look():
            self._window, self._afresh, self._as_read = None, True, glance
            self._large_at = self._whole_at = now
            self._new_since = _NEVER
            return True
        unread = cv2.dilate(motion.change.moved, np.ones((2 * TUNED.clear_of_movement + 1,) * 2, np.uint8))
        new = cv2.subtract(compare(as_read, glance).moved, unread)
        if cv2.countNonZero(new) < TUNED.least_new:
            self._new_since = _NEVER
            return False
        self._new_since = since = np.where(new, np.minimum(self._new_since, np.float32(now - as_read.at)), _NEVER)
        waited = np.float32(now - as_read.at) - since
        passing = cv2.dilate(cv2.bitwise_or(moment.arm, moment.cover), np.ones((7, 7), np.uint8))
        passing[waited >= TUNED.arm_or_not] = 0  # the network may be mistaken
        unread = cv2.bitwise_or(unread, passing)
        is_lull = (
            motion.still_for >= TUNED.breath or np.count_nonzero(waited >= TUNED.unlikely_waits) >= TUNED.least_new
        )
        if likely is not None and not is_lull:
            unread = cv2.bitwise_or(unread, cv2.bitwise_not(likely))
        if cv2.countNonZero(new := cv2.subtract(new, unread)) < TUNED.least_new:
            return False
        window, (height, width) = self._window_round(new, frame), frame.image.shape[:2]
        scale = glance.size[0] / width
        self._is_still = window is None or not motion.change.moved[spot(window, scale)].any()
        if not (self._is_still or self.is_awaited) and now - self._in_vain_at < TUNED.in_vain:
            return False
        if window is None or (window.x1 - window.x0) * (window.y1 - window.y0) > TUNED.large_window * width * height:
            if now - self._large_at < TUNED.breath and not (motion.still_for or self.is_awaited):
                return False
            self._large_at = now
        self._window, self._afresh, self._as_read = window, False, patched(glance, as_read, unread)
        self._new_since = since - np.float32(now - as_read.at)
        return True

    def _next_whole_look(self) -> float:
        items = self.view.reading.items if self.view else ()
        if not items:
            return self._whole_at + (TUNED.search_again if self._expected else TUNED.longest_wait)
        if len(items) == (self._expected or len(items)) and all(item.sure for item in items):
            return max(self._whole_at, self._news_at) + TUNED.longest_wait
        since = max(self._whole_at, self.view.glance.at if self.view else 0)
        return since + min(since - self._news_at + TUNED.look_again, TUNED.longest_wait)

    def _window_round(self, new: MatLike, frame: Frame) -> Box | None:
        """It takes in the last dice if it comes near any, or if they were too few."""
        if not (self._expected and (size := self.reader.known.size)):
            return None
        x, y, width, height = (edge * frame.image.shape[1] / new.shape[1] for edge in cv2.boundingRect(new))
        spare = TUNED.round_the_new * size
        window = Box(*map(round, (x - spare, y - spare, x + width + spare, y + height + spare)))
        last = [item.box for item in self.view.reading.items] if self.view else []
        if last and (len(last) < self._expected or any(share_in(box, window) for box in last)):
            return around([window, around(last, TUNED.round_the_new)], 0)
        return window

    def _ballot(self, frame: Frame) -> View[Seen]:
        image = frame.image
        if self._window is None:
            return View(self.reader.read(image, afresh=self._afresh), image, frame.glance)
        rows, columns = spot(self._window, 1)
        reading = self.reader.read(image[rows, columns], still=self._is_still)
        return View(placed(reading, columns.start, rows.start, image), image, frame.glance)


class CameraReader(Generic[Seen]):
    """Remembers how large the pieces are and, once two readings agree, whether the camera mirrors."""

    def __init__(self, read: Read[Seen], expected: int | None) -> None:
        self._read: Read[Seen] = read
        self._expected = expected
        self.known = NOTHING_KNOWN
        self._seemed_mirrored: bool | None = None

    def forget(self) -> None:
        self.known, self._seemed_mirrored = NOTHING_KNOWN, None

    def read(self, image: Image, *, afresh: bool = False, still: bool = False) -> Reading[Seen]:
        """With `afresh`, things of any size are looked for: the camera may have crept closer."""
        reading = self._read(image, known=self.known._replace(size=None if afresh else self.known.size, live=True))
        if self.known.mirrored is not None and 2 * sum(item.sure for item in reading.items) < len(reading.items):
            unprejudiced = self._read(image, known=NOTHING_KNOWN)  # a phone may have changed to its other lens
            if unprejudiced.mirrored not in (None, self.known.mirrored):
                self.forget()
                reading = unprejudiced
        if len(reading.items) + 1 == self._expected and (afresh or still):  # else the bowl is likely to hide the last
            reading = _with_the_missing(self._read, image, reading, self._expected, _ZOOMS if afresh else _ZOOMS[:1])
        self._learn(reading)
        return reading

    def _learn(self, reading: Reading[Seen]) -> None:
        self.known = self.known._replace(counters=reading.counters or self.known.counters)
        whole = len(reading.items) == self._expected and not reading.hints  # untaught dice are never sure
        if len(sizes := [extent(item.box) for item in reading.items if item.sure or whole]) > 1:
            self.known = self.known._replace(size=median(sizes))
        if reading.mirrored is not None:
            if reading.mirrored == self._seemed_mirrored:
                self.known = self.known._replace(mirrored=reading.mirrored)
            self._seemed_mirrored = reading.mirrored


def _with_the_missing(
    read: Read[Seen], image: Image, reading: Reading[Seen], expected: int, zooms: Sequence[float]
) -> Reading[Seen]:
    """The reading made up to that many, if a closer look finds just what it lacks."""
    size = median(extent(item.box) for item in reading.items)
    rows, columns = spot(around([item.box for item in reading.items], _REACH), 1)
    for zoom in zooms:
        window = np.asarray(cv2.resize(image[rows, columns], None, fx=zoom, fy=zoom), np.uint8)
        items: list[Seen] = list(reading.items)
        found = read(window, known=Known(size * zoom, reading.mirrored))
        for item in placed(found, columns.start, rows.start, image, zoom).items:
            is_new = not any(in_place(item.box, old.box) for old in reading.items)
            if is_new and 1 / _OTHER_SIZE < extent(item.box) / size < _OTHER_SIZE:
                items.append(item)
        if len(items) == expected:
            items.sort(key=lambda item: item.box.centre)
            return replace(reading, items=tuple(items), hints=tuple(h for h in reading.hints if h is not Hint.LEFT_OUT))
    return reading


def decide(last: View[Seen] | None, ballots: Sequence[View[Seen]]) -> View[Seen] | None:
    """Two frames decide if they agree; otherwise a third is asked, and the majority stands. The newest comes last."""
    *older, newest = ballots = _spaced(ballots)
    glance, reading = newest.glance, newest.reading
    if not older:
        backed = last is not None and _agree(last.followed(glance), reading.items)
        return replace(newest, glimpsed=len(reading.items)) if backed else None
    seen: list[Sequence[Seen]] = [ballot.followed(ballots[-1].glance) for ballot in ballots]
    if len(seen) == 2 and not _agree(*seen):
        return None
    moved = compare(older[-1].glance, glance).moved
    stirred = [(item, moved[spot(item.box, newest.scale)]) for item in _elected(seen, mirrored=bool(reading.mirrored))]
    items = [item for item, patch in stirred if patch.size and (patch > 0).mean() <= _STIRRED]
    return View(replace(reading, items=tuple(items)), newest.image, glance, max(map(len, seen)))


def _spaced(ballots: Sequence[View[Seen]]) -> list[View[Seen]]:
    """Tumbling dice hardly move between frames that follow closely, so those vote only if sure and unmoved."""
    kept: list[View[Seen]] = [ballots[-1]]
    for ballot in reversed(ballots[:-1]):
        items, later = ballot.reading.items, kept[0].reading.items
        is_close = kept[0].glance.at - ballot.glance.at < EXTRA_FRAME
        rest = all(one.sure and any(in_place(one.box, other.box, TUNED.unmoved) for other in later) for one in items)
        if is_close and len(kept) == 1 and rest and _agree(items, later):
            return [ballot, kept[0]]
        if not is_close:
            kept.insert(0, ballot)
    return kept


def _same_thing(one: Seen, other: Seen) -> bool:
    # A card may be boxed at another of its corners from one frame to the next.
    return in_place(one.box, other.box) or (isinstance(one, SeenCard) and name_of(one) == name_of(other))


def _agree(one: Sequence[Seen], other: Sequence[Seen]) -> bool:
    return len(one) == len(other) and all(
        any((name_of(item), item.sure) == (name_of(twin), twin.sure) and _same_thing(item, twin) for twin in other)
        for item in one
    )


def _elected(ballots: Sequence[Sequence[Seen]], *, mirrored: bool) -> list[Seen]:
    """What at least two frames saw."""
    groups: list[dict[int, Seen]] = []  # for each thing on the table, how each frame saw it
    for index, ballot in enumerate(ballots):
        for item in ballot:
            fitting = [g for g in groups if index not in g and any(_same_thing(item, seen) for seen in g.values())]
            named = [g for g in fitting if any(name_of(item) == name_of(seen) for seen in g.values())]
            if fitting:
                (named or fitting)[0][index] = item
            else:
                groups.append({index: item})
    winners = [(_winner(group, len(ballots)), group) for group in groups if len(group) >= 2]
    return _in_order(winners, len(ballots), mirrored=mirrored)


def _winner(group: dict[int, Seen], frames: int) -> Seen:
    weights: defaultdict[str, float] = defaultdict(float)
    for item in group.values():
        weights[name_of(item)] += item.confidence
    name = max(weights, key=weights.__getitem__)
    backers = [item for item in group.values() if name_of(item) == name]
    sure = len(backers) == len(group) and 2 * sum(item.sure for item in backers) > frames
    return replace(backers[-1], confidence=weights[name] / len(group), sure=sure)


def _in_order(winners: list[tuple[Seen, dict[int, Seen]]], frames: int, *, mirrored: bool) -> list[Seen]:
    """Dice from left to right. Each frame numbers its hands afresh, so the fullest leads and the others fill in."""
    numberings: list[list[SeenCard]] = [[] for _ in range(frames)]
    for winner, group in winners:
        for index, item in group.items():
            if isinstance(winner, SeenCard) and isinstance(item, SeenCard):
                numberings[index].append(replace(winner, hand=item.hand))
    cards: tuple[SeenCard, ...] = ()
    for numbering in sorted(numberings, key=len, reverse=True):
        cards = gathered(cards, numbering, mirrored=mirrored)
    return cast(list[Seen], list(cards)) or sorted((winner for winner, _ in winners), key=lambda die: die.box.centre)
