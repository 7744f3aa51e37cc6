"""Frames in, events out. The server and `tetmat read` both run this, so a film tests what a night runs."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any, Literal

import numpy as np

from vision.bets.mat import cell_width
from vision.live.area import WHOLE_PICTURE, PlayArea
from vision.live.arrival import Moment
from vision.live.change import Motion
from vision.live.deals import Deals
from vision.live.events import Covered, Event, Gathered, MatChanged, Settled, Uncovering, Unseated, Unseen
from vision.live.mat import MatReader, MatTracker
from vision.live.owners import HandOwners
from vision.live.rolls import DICE, Rolls, without
from vision.live.scene import Scene, read_scene
from vision.live.settling import Settling
from vision.live.sight import Eyesight
from vision.live.stakes import MatView
from vision.live.thresholds import TUNED
from vision.live.views import Phase, Proposal, Read, View, in_place
from vision.live.visits import Visits
from vision.readings import NOTHING_KNOWN, THREE_CARDS, Image, Known
from vision.seats import Seats
from vision.sources.frames import EXTRA_FRAME, Frame

_MOMENTS = 60  # which outlast the slowest lifting of a bowl


@dataclass(frozen=True)
class Setup:
    """What the pipeline needs of the night. Dice that are in sight after a change of game or area are no roll."""

    pieces: Literal["dice", "cards"]
    read: Read[Any]  # with the night's kit or deck
    sizes: tuple[int, ...] = THREE_CARDS  # of a hand
    mat: MatReader | None = None  # where bets are laid on one
    seats: Seats | None = None  # where bets and cards are to have owners
    area: PlayArea = WHOLE_PICTURE  # in which dice and cards are looked for
    open_rolls: bool = False  # any dice that land anew count
    read_scene: Callable[[Image], Scene] = read_scene


class Pipeline:
    """For one camera, whose frames come in order, at any rate. Their clock is its only one."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self.sight = Eyesight(self._setup.read_scene)
        self.scene: Callable[[], Scene]  # of the last frame in which anything moved; read when it is first asked for
        self._frame: Frame  # that is being read; its size is known only once it is decoded
        self._visits = Visits()
        self.mat: MatTracker | None = None
        self._told: MatView | None = None
        self._turns_told = 0
        self._deals = Deals(setup.sizes)  # outlives a change of setup: the cards on the table are still the same deal
        self._deal: Settled | None = None  # until it is gathered up
        self._owners = HandOwners(self._visits)
        self._moments: deque[Moment] = deque(maxlen=_MOMENTS)
        self._last_at = self._followed_at = self._caught_up_at = self._seated_at = -math.inf
        self._start(open_rolls=setup.open_rolls)

    @property
    def setup(self) -> Setup:
        """May be replaced between frames."""
        return self._setup

    @setup.setter
    def setup(self, new: Setup) -> None:
        old, self._setup = self._setup, new
        self._deals.hand_sizes = new.sizes
        if (old.pieces, old.area) != (new.pieces, new.area):
            self._seated_at = self._last_at
            self._start(number=self.rolls.number)
        if not (old.mat and new.mat and old.mat.faces == new.mat.faces):
            self.mat = None

    @property
    def phase(self) -> Phase:
        if self.settling.is_voting or not self._motion.still_for:
            return Phase.MOVING
        return self.rolls.phase if self._setup.pieces == "dice" else self._deals.phase

    def see(self, frame: Frame) -> list[Event]:
        events: list[Event] = [*self.sight.see(frame.glance)]
        if self.sight.is_blind:
            return events
        if self.sight.moved:
            self.scene = cache(partial(self._setup.read_scene, frame.glance.colour))
        if self.sight.regained_at == frame.at:
            self.settling.interrupt()
            self._deals.interrupt()
        if self.mat and frame.at in (self.sight.regained_at, self.sight.thawed_at):
            self.mat.interrupt()
        if self._setup.pieces == "cards" and self.sight.has_come_to_rest_elsewhere(self._seated_at):
            self._visits.unseat(self._setup.seats)  # with no mat, nothing tells how far it has turned
            self._seated_at = frame.at
        if frame.at - self._followed_at >= EXTRA_FRAME and (self._setup.mat or self._setup.seats is not None):
            self._followed_at = frame.at  # the frames in between are for the dice alone
            self._visits.see(frame.glance, self.scene())
            events += self._see_the_mat(frame)
        events += self._see_the_pieces(frame)
        if self._turns_told != self._visits.turns:
            self._turns_told = self._visits.turns
            events.insert(0, Unseated(frame.at))
        self._last_at = frame.at
        return events

    def read_now(self, frame: Frame) -> Settled:
        """What is in sight, rolled or not. Dice that are the last roll have its number."""
        cut, self._frame = self._setup.area.of_frame(frame), frame
        reading = self.settling.reader.read(cut.image, afresh=True)
        view = View(reading, cut.image, cut.glance, len(reading.items))
        number = self.rolls.count_as_they_lie(view) if self._setup.pieces == "dice" else 0
        doubts = (self.sight.lost,) if self.sight.lost else ()
        return self._settled(Proposal(number, reading, frame.at), frame, doubts)

    def forget(self) -> None:
        """The game has gone on without the camera, so dice that are in sight are no roll."""
        self.sight = Eyesight(self._setup.read_scene)
        self._start(number=self.rolls.number)

    def _see_the_mat(self, frame: Frame) -> Iterator[Event]:
        if reader := self._setup.mat:
            self.mat = self.mat or MatTracker(reader, self._visits)
            self.mat.reader, self.mat.seats = reader, self._setup.seats
            self.mat.see(frame)
            if self.mat.view and self.mat.view is not self._told:
                self._told = self.mat.view
                yield MatChanged(self._told)

    def _see_the_pieces(self, frame: Frame) -> Iterator[Event]:
        area, rolls, dice = self._setup.area, self.rolls, self._setup.pieces == "dice"
        cut, self._frame = area.of_frame(frame), frame
        moved = self.sight.moved if self._motion is self.sight.motion else self._motion.see(cut.glance)
        if moved or not self._moments:
            is_extra = len(self._moments) > 1 and frame.at - self._moments[-2].at < 2 * EXTRA_FRAME
            follows = self._moments.pop().follows if is_extra else self._last_at
            self._moments.append(Moment(frame.at, follows, cut.glance.colour, area, self.scene))
        if self._is_catching_up(frame.at):
            return
        phase, covered_at = rolls.phase, rolls.covered_at
        if dice:
            rolls.follow(cut.glance, self._motion)
        self.settling.is_awaited = rolls.phase is Phase.UNCOVERING
        view = self.settling.see(cut, self._motion, self._moments[-1], rolls.likely() if dice else None)
        made = (rolls.settle(self._without_stakes(view)) if dice else self._deals.settle(view)) if view else None
        if rolls.covered_at is not None and rolls.covered_at != covered_at:
            if self.mat:
                self.mat.covered(rolls.covered_at)
            yield Covered(rolls.covered_at)
        if made and dice:
            yield self._settled(made, frame, rolls.doubts)
        elif made:
            doubts = self.sight.doubts(made.seen_from - TUNED.long_break, made.seen_from)
            self._deal = self._settled(made, frame, doubts)
            yield self._with_owners(self._deal)
        elif self._deal and view and self._deals.is_gathered(self._moments[-1].arm):
            self._deal = None
            yield Gathered(frame.at)
        elif self._deal and self._owners.has_news(self._setup.seats):
            yield self._with_owners(self._deal)
        elif phase is not rolls.phase is Phase.UNCOVERING:
            yield Uncovering(rolls.seen_from, self._mat_at(rolls.seen_from, frame))

    def _without_stakes(self, view: View[Any]) -> View[Any]:
        """A square counter may pass for a die, though never for a sure one."""
        stakes = self.mat.view.counters if self.mat and self.mat.view else ()
        dice = zip(view.reading.items, self._setup.area.in_whole(view.reading, self._frame.image).items, strict=True)
        laid = [die for die, there in dice if not die.sure and any(in_place(there.box, each.box) for each in stakes)]
        return without(view, laid)

    def _is_catching_up(self, now: float) -> bool:
        """After a break the mat is read first: nobody can tell that what was laid in it came late."""
        if self.mat and self._caught_up_at < self.sight.regained_at:
            if now - self.sight.regained_at < (TUNED.catching_up if self.mat.is_busy else TUNED.catching_up / 2):
                return True
            self._caught_up_at = now
        return False

    def _settled(self, made: Proposal[Any], frame: Frame, doubts: tuple[Unseen, ...]) -> Settled:
        reading, mat = self._setup.area.in_whole(made.reading, frame.image), self._mat_at(made.seen_from, frame)
        if self.mat and self._setup.pieces == "dice":
            self.mat.revealed(made.seen_from, reading)
        fixed = not self.sight.motion.is_hand_held
        return Settled(made.number, frame.at, reading, frame.image, made.seen_from, mat, doubts, fixed)

    def _with_owners(self, deal: Settled) -> Settled:
        reading: Any = deal.reading
        return replace(deal, reading=self._owners.give(deal.number, reading, self._setup.seats, max(self._setup.sizes)))

    def _mat_at(self, second: float, frame: Frame) -> MatView | None:
        return self.mat.view_at(max(second, self._caught_up_at), frame) if self.mat else None

    def _start(self, *, open_rolls: bool = False, number: int = 0) -> None:
        self._moments.clear()
        self._deal = None
        self._motion = self.sight.motion if self._setup.area == WHOLE_PICTURE else Motion()
        self.rolls = Rolls(self.sight, self._moments, open_rolls=open_rolls, number=number)
        self.settling: Settling[Any] = Settling(self._read, DICE if self._setup.pieces == "dice" else None)

    def _read(self, image: Image, /, *, known: Known = NOTHING_KNOWN) -> Any:
        """While the dice are covered, a mat's white squares are the likeliest dice in sight."""
        grid = self.mat.view.grid if self.mat and self.mat.view else ()
        square = cell_width(np.array(grid, np.float32)) if grid else math.inf
        largest = min(square / 2, TUNED.largest_die * min(self._frame.image.shape[:2]))
        return self._setup.read(image, known=known._replace(largest=largest))
