"""One night's frames, through the pipeline, to calls on its table."""

import secrets
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from ledger import Ledger
from ledger.records import RoundRecord
from scoring.refusal import Refusal
from scoring.rounds import Deal, Roll
from server.camera import hands_free
from server.camera.outlook import BoxedPiece, Camera, Outlook
from server.camera.settings import CameraSettings
from server.changes import Changes
from server.table import Table, steps
from server.table.mat.reading import MatFollower, Mats
from server.table.steps import AlreadySettled
from server.table.turn import Turn
from vision.hints import picture_hints
from vision.live.area import WHOLE_PICTURE
from vision.live.events import Covered, Gathered, MatChanged, Settled, SightLost, Uncovering, Unseated, Unseen
from vision.live.pipeline import Pipeline, Setup
from vision.live.thresholds import TUNED
from vision.live.views import Phase
from vision.marks import name_of, names_in
from vision.readings import NOTHING_KNOWN, Image, Known, Reading, SeenCard, SeenDie
from vision.seats import Seats
from vision.sources.frames import Frame


class Proposer:
    """For one thread at a time."""

    def __init__(
        self, table: Table, ledger: Ledger, mats: Mats, changes: Changes, settings: CameraSettings, night_id: str
    ) -> None:
        self._table, self._ledger, self._changes = table, ledger, changes
        self._settings, self._night_id = settings, night_id
        self._pipeline: Pipeline | None = None
        self._name = secrets.token_hex(4)  # the pipeline counts from 1, and the table remembers names
        self._next_round = hands_free.NextRound(table, night_id)
        self._proposed: tuple[str | None, str] = None, ""  # the last name, and its draft
        self._closed: str | None = None  # the round whose bets a glimpse of a die has closed
        self._covered_after = 0  # rounds
        self._sure: set[str] = set()
        self._last_seen = 0.0, 0  # the last frame's time, and the rounds played by then
        self._problem: Refusal | None = None
        self._turn: tuple[int, Turn] | None = None  # the open one, at that version of the night
        self._mat = MatFollower(mats, night_id)
        self._sighted_at = 0.0  # the last frame that showed the table as it then was

    def _forget(self) -> None:
        if self._pipeline:
            self._pipeline.forget()
        self._mat.forget()
        self._problem = None

    def see(self, frame: Frame, camera: Camera, *, paused: bool = False) -> Outlook:
        problem = None
        try:
            if not paused and (pipeline := self._set_up(camera, frame.at)):
                return self._watch(pipeline, frame)
        except Refusal as refusal:
            problem = refusal
        self._forget()
        return Outlook(hints=() if problem else picture_hints(frame.preview), problem=problem)

    def _watch(self, pipeline: Pipeline, frame: Frame) -> Outlook:
        night = self._open_turn().now
        missed = frame.at - self._last_seen[0] > TUNED.long_break and night.played > self._last_seen[1]
        if missed and (last := self._last_round()) and last.id != self._proposed[1]:
            self._forget()  # the game went on by hand while the camera was lost
        self._last_seen = frame.at, night.played
        for event in pipeline.see(frame):
            match event:
                case MatChanged(mat):
                    self._mat.changed(mat)
                    self._mat.lay(self._open_turn())
                case Covered() | Gathered():
                    self._next_round_begins()
                    self._reopen()
                case Uncovering(_, mat):
                    self._mat.close(turn := self._open_turn(), mat)
                    self._closed = None if turn.is_closed else turn.round.id
                    self._table.change(self._night_id, steps.close)  # nobody bets on a die that they can see
                case Settled():
                    self._propose(event, pipeline.setup.pieces)
                case Unseated():
                    self._table.change(self._night_id, partial(steps.take_seats, by_name=Seats()))
                case SightLost(since):
                    self._sighted_at = min(since, self._sighted_at)
        if not pipeline.sight.lost:
            self._sighted_at = frame.at
            self._mat.in_sight(self._open_turn(), frame.at)
        elif frame.at - self._sighted_at > TUNED.short_break:
            self.lose_sight()
        self._mat.lay(self._open_turn())
        if pipeline.phase is Phase.EMPTY:
            self._problem = None
        return replace(_outlook(pipeline, frame), problem=self._problem, sure_rounds=len(self._sure))

    def lose_sight(self) -> None:
        """The camera sends nothing, or nothing that shows the table."""
        with suppress(Refusal):  # the night has been deleted
            self._mat.lose(self._open_turn(), self._sighted_at)

    def read_now(self, frame: Frame, camera: Camera) -> str:
        """Proposes what is in sight, rolled or not, and gives its draft. Pressed again, it changes nothing."""
        if (pipeline := self._set_up(camera, frame.at)) is None:
            raise Refusal("nothing-to-watch")
        settled, pieces = pipeline.read_now(frame), pipeline.setup.pieces
        name = f"{self._name}-{pieces}-{settled.number}" if pieces == "dice" else None
        last = self._last_round()
        is_booked = last and ((name, last.id) == self._proposed or _is_of(last, settled))
        if is_booked and settled.reading.items and not self._open_turn().has_result:
            raise Refusal("already-recorded")
        try:
            return self._put(settled, name)
        except AlreadySettled:  # it was dismissed or undone, and is asked for again
            draft = self._put(settled, None)
            self._proposed = name, draft
            return draft

    def _next_round_begins(self) -> None:
        if self._settings.shake_confirms and not self._open_turn().now.calls_only:
            self._next_round.begins()

    def _reopen(self) -> None:
        """The die that closed the bets was no roll: it had fallen out, or was put down by hand."""
        closed, self._closed, turn = self._closed, None, self._open_turn()
        self._covered_after = turn.now.played
        if closed == turn.round.id and not turn.has_result:
            with suppress(Refusal):  # the dealer has just entered one
                self._table.change(self._night_id, partial(steps.close, on=False), draft=closed)

    def _was_typed(self, settled: Settled) -> bool:
        """Whether these faces have been entered by hand and booked since the dice were last covered."""
        last = self._last_round()
        if last is None or last.id == self._proposed[1] or self._open_turn().now.played <= self._covered_after:
            return False
        return _is_of(last, settled)

    def _last_round(self) -> RoundRecord | None:
        return next(iter(self._ledger.latest_rounds(self._night_id)), None)

    def _open_turn(self) -> Turn:
        version = self._changes.version(self._night_id)
        if self._turn is None or self._turn[0] != version:
            self._turn = version, self._table.turn(self._night_id)
        return self._turn[1]

    def _set_up(self, camera: Camera, now: float) -> Pipeline | None:
        """Hands the pipeline what it needs of the night as it stands. None if there is nothing to watch."""
        turn = self._open_turn()
        pieces = turn.facts.pieces
        if turn.now.ended or pieces is None:
            return None
        area = self._settings.area(camera.kind, pieces)
        read = self._reader(SeenDie if pieces == "dice" else SeenCard)
        seats = None if turn.now.calls_only else turn.top.seats.among(turn.active)
        setup = Setup(pieces, read, tuple(turn.facts.sizes), self._mat.reader(turn, now), seats, area)
        if self._pipeline is None:
            self._pipeline = Pipeline(setup)
        self._pipeline.setup = setup
        return self._pipeline

    def _reader(self, kind: type) -> Callable[..., Reading[Any]]:
        def read(image: Image, /, *, known: Known = NOTHING_KNOWN) -> Reading[Any]:
            reading = self._table.read(self._night_id, image, known)  # by the night's game, which may have just changed
            return replace(reading, items=tuple(item for item in reading.items if isinstance(item, kind)))

        return read

    def _propose(self, settled: Settled, pieces: str) -> None:
        if pieces == "cards" and self._is_last_deal(set(names_in(settled.reading))):
            return  # the last round, still lying there after a restart or after it was typed in
        name, self._problem = f"{self._name}-{pieces}-{settled.number}", None
        if pieces == "dice" and name != self._proposed[0]:
            if self._was_typed(settled):
                settled = replace(settled, doubts=(*settled.doubts, Unseen.SAME_LIE))
            if self._open_turn().result.deals:  # a roll of the camera's own: one that was typed may be this one
                self._next_round_begins()  # in case the shake itself was not seen
        try:
            self._put(settled, name)
        except AlreadySettled:
            return
        except Refusal as refusal:
            self._problem = refusal
        hands_free.call(self._table, self._night_id)
        if (shown := self._table.snapshot(self._night_id)["round"])["sure"]:
            self._sure.add(shown["id"])

    def _put(self, settled: Settled, name: str | None) -> str:
        self._mat.close(self._open_turn(), settled.mat)
        doubts = (doubt for doubt in settled.doubts if doubt is not Unseen.NOT_THREE)  # the table counts for itself
        draft = self._table.propose(
            self._night_id, settled.reading, settled.image, fixed_camera=settled.fixed_camera, deal=name, doubts=doubts
        )
        self._mat.close(self._open_turn().of(draft), settled.mat)  # it may have begun behind a round that waits
        self._proposed = name, draft
        return draft

    def _is_last_deal(self, cards: set[str]) -> bool:
        """A few cards of a new deal may all have been in the last one too, but hardly as one whole hand."""
        rounds = (record.round for record in self._ledger.latest_rounds(self._night_id))
        dealt = (hand for played in rounds if isinstance(played, Deal) for hand in (played.hands or {}).values())
        hands = [set(map(str, hand)) for hand in dealt if hand]
        return cards in hands or (cards <= set[str]().union(*hands) and len(cards) > max(map(len, hands), default=0))


def _is_of(booked: RoundRecord, settled: Settled) -> bool:
    pieces = booked.round.pieces if isinstance(booked.round, Roll | Deal) else None
    return Counter(pieces) == names_in(settled.reading)


def _outlook(pipeline: Pipeline, frame: Frame) -> Outlook:
    setup, sight, view = pipeline.setup, pipeline.sight, pipeline.settling.view
    outlook = Outlook(
        blind=sight.lost,
        subject=setup.pieces,
        phase=pipeline.phase,
        area=setup.area,
        still_for=sight.motion.still_for,
    )
    if setup.pieces == "dice":
        mat, window = pipeline.mat and pipeline.mat.latest, pipeline.rolls.window
        grid = tuple((x / mat.size[0], y / mat.size[1]) for x, y in mat.grid) if mat and mat.grid else None
        close_up = setup.area.part(*window) if window else None if setup.area == WHOLE_PICTURE else setup.area
        busy = pipeline.mat is not None and pipeline.mat.is_busy
        outlook = replace(outlook, busy=busy, stage=pipeline.rolls.stage, close_up=close_up, grid=grid)
    if sight.is_blind:
        return outlook
    if view is None or view.glance.at < (pipeline.rolls.covered_at or 0):
        return replace(outlook, hints=picture_hints(setup.area.cut(frame.preview)))
    reading = view.reading
    marks = (BoxedPiece(name_of(item), item.sure, setup.area.shares(item.box, reading.size)) for item in reading.items)
    return replace(outlook, marks=tuple(marks), hints=reading.hints)
