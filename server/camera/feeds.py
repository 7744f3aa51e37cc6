"""Which camera feeds which night. All three kinds end in `_deliver`."""

import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from ledger import Ledger
from ledger.records import NightSummary
from scoring.refusal import Refusal
from server.camera import hands_free
from server.camera.awake import StayAwake
from server.camera.newest import NewestOnly
from server.camera.outlook import Camera, CameraKind, Outlook, PlateState, frames_key, plate_key
from server.camera.proposing import Proposer
from server.camera.settings import CameraSettings
from server.changes import Changes
from server.table import NIGHTS, Table
from server.table.mat.reading import Mats
from vision.hints import picture_hints
from vision.live.area import PlayArea
from vision.photos import decode, encode
from vision.sources.frames import EXTRA_FRAME, FRAME_INTERVAL, Frame
from vision.sources.live import LiveSource

LOST_SECONDS = 3.0
_FORGOTTEN_SECONDS = 60.0
_PLATE_PIXELS, _PLATE_QUALITY = 720, 75
_STILL_PLATE_SECONDS = 2.0
_SOURCE = Camera(CameraKind.SOURCE)


@dataclass
class _Feed:
    """One night's camera. Two would propose each roll twice."""

    camera: Camera
    frame: Frame | None = None
    heard: float = field(default_factory=time.monotonic)
    outlook: Outlook = field(default_factory=Outlook)
    told: PlateState | None = None
    plate: tuple[float, PlayArea | None, bytes | None] = -math.inf, None, None  # a frame's time, and a part of it

    @property
    def is_live(self) -> bool:
        return self.frame is not None and time.monotonic() - self.heard < LOST_SECONDS


class Watch:
    """A console's own camera feeds its night. A camera phone or `--camera` stays with its table until it is moved."""

    def __init__(
        self,
        table: Table,
        ledger: Ledger,
        mats: Mats,
        changes: Changes,
        data_folder: Path,
        *,
        source: str | None = None,
        phone_connected: Callable[[], bool] = lambda: False,
    ) -> None:
        self.settings = CameraSettings(data_folder / "camera.json")
        self.one_photo_at_a_time = threading.Lock()  # the largest takes most of a gigabyte
        self._table = table
        self._ledger = ledger
        self._changes = changes
        self._phone_connected = phone_connected
        self._mats = mats
        self._lock = threading.RLock()  # for what follows; never held while a picture is decoded or read
        self._feeds: dict[str | None, _Feed] = {}
        self._proposers: dict[str, Proposer] = {}  # they outlast a reload, or a change of camera
        self._console: str | None = None  # the night whose console was last on show
        self._summaries: tuple[int, list[NightSummary]] = -1, []
        self._lesson_until = 0.0
        self._decoding = threading.Lock()
        self._looking = threading.Lock()
        self._worker: NewestOnly[str | None, tuple[_Feed, Camera, Frame]] = NewestOnly(self._look, LOST_SECONDS)
        self._awake = StayAwake(self._is_in_use)
        self._source = None if source is None else LiveSource(source, self._from_source, self._source_interval)

    def close(self) -> None:
        if self._source:
            self._source.close()
        self._worker.close()
        self._awake.close()

    def night_of(self, camera: Camera) -> str | None:
        """For a phone on a stand or `--camera`. When its night is over it takes a later one, not another table."""
        with self._lock:
            nights, own = self._nights(), self.settings.table(camera.device)
            free = [each for each in nights if not (each.night.ended or each.is_left_behind(nights))]
            if last := next((each for each in nights if each.night.id == own), None):
                if last in free:
                    return own
                if last.night.ended:
                    free = [
                        each for each in nights[: nights.index(last)] if each in free and each.started >= last.updated
                    ]
            if not free:
                return None
            chosen = min(
                (each.night.id for each in free), key=lambda night: (night in self._feeds, night != self._console)
            )
            self._move(camera, chosen)
            return chosen

    def follow(self, night_id: str) -> None:
        """A console is on show, so a camera that has no table yet is likely to be for this one."""
        self._console = self._ledger.night(night_id).id

    def night_in_view(self) -> str | None:
        """For a lesson, which names no night: that of the last console, unless only another has a camera."""
        live = [night for night, feed in self._feeds.items() if feed.is_live]
        if live:
            return self._console if self._console in live else live[0]
        return self.night_of(_SOURCE) if self._source else None

    def camera_elsewhere(self, night_id: str) -> Camera | None:
        """A phone on a stand or `--camera` that could be moved to this night. One that has no table comes first."""
        feeds = sorted(self._feeds.items(), key=lambda pair: pair[0] is not None)
        standing = (feed.camera for night, feed in feeds if night != night_id and feed.is_live)
        return next((camera for camera in standing if camera.kind is not CameraKind.CONSOLE), None)

    def move_here(self, night_id: str) -> None:
        if self._ledger.night(night_id).ended:
            raise Refusal("nothing-to-watch")
        with self._lock:
            if camera := self.camera_elsewhere(night_id):
                self._move(camera, night_id)
            elif night_id not in self._feeds:
                raise Refusal("no-live-camera")

    def _move(self, camera: Camera, night_id: str) -> None:
        self.settings.set_table(camera.device, night_id)
        self.release(camera)

    def _nights(self) -> list[NightSummary]:
        if (version := self._changes.version(NIGHTS)) != self._summaries[0]:
            self._summaries = version, self._ledger.nights()
        return self._summaries[1]

    def upload(self, night_id: str | None, camera: Camera, data: bytes, *, take_over: bool = False) -> None:
        """Takes a browser's frame. It is dropped unread if it comes too soon, or another camera has the night."""
        with self._lock:
            feed = self._claim(night_id, camera, take_over=take_over)
            now = time.monotonic()
            last = feed and feed.frame  # a slow camera's picture, sent twice, would make tumbling dice seem at rest
            if feed is None or (last and now - last.at < (EXTRA_FRAME if data == last.jpeg else FRAME_INTERVAL / 4)):
                return
        if self._decoding.acquire(timeout=FRAME_INTERVAL):
            try:
                frame = Frame.of_jpeg(now, data)
            finally:
                self._decoding.release()
            self._deliver(night_id, feed, camera, frame)

    def release(self, camera: Camera) -> None:
        """The camera was turned off on purpose, so it is not lost."""
        self._drop(lambda other: other == camera)

    def remove(self, device_id: str) -> None:
        """That device has been signed out, and will not come back."""
        self._drop(lambda camera: camera.device == device_id)

    def _drop(self, is_gone: Callable[[Camera], bool]) -> None:
        with self._lock:
            for night_id in [night_id for night_id, feed in self._feeds.items() if is_gone(feed.camera)]:
                self._feeds = {night: feed for night, feed in self._feeds.items() if night != night_id}
                self._changes.publish(plate_key(night_id or ""))

    def pause_for_lesson(self) -> None:
        """Dice that are turned for a lesson are not rolls. The pause ends by itself unless it is renewed."""
        self._lesson_until = time.monotonic() + LOST_SECONDS

    def outlook(self, night_id: str | None) -> Outlook:
        feed = self._feeds.get(night_id)
        if feed and feed.is_live:
            return replace(feed.outlook, camera=feed.camera, live=True)
        if self._source and (feed is None or feed.camera == _SOURCE) and self.night_of(_SOURCE) == night_id:
            return Outlook(camera=_SOURCE, problem=self._source.problem)
        return Outlook(camera=feed.camera if feed else None)

    def plate(self, night_id: str) -> PlateState:
        seen = self.outlook(night_id)
        return {"live": seen.live and not seen.blind and seen.close_up is not None, "stage": seen.stage}

    def plate_picture(self, night_id: str) -> bytes | None:
        """The plate in the newest frame, and never the room. Screens share the work."""
        feed = self._feeds.get(night_id)
        frame, seen = (feed.frame, feed.outlook) if feed and feed.is_live else (None, Outlook())
        if feed is None or frame is None or seen.close_up is None or seen.blind:
            return None
        at, part, jpeg = feed.plate
        if part != seen.close_up or (at != frame.at and (not seen.is_quiet or frame.at - at >= _STILL_PLATE_SECONDS)):
            jpeg = encode(seen.close_up.cut(frame.image), _PLATE_PIXELS, _PLATE_QUALITY)
            feed.plate = frame.at, seen.close_up, jpeg
        return jpeg

    def frame(self, night_id: str | None) -> Frame:
        return self._live(night_id)[1]

    def read_now(self, night_id: str) -> str:
        feed, frame = self._live(night_id)
        with self._looking:
            return self._proposed(night_id, self.proposer(night_id).read_now(frame, feed.camera))

    def read_photo(self, night_id: str, data: bytes) -> str:
        with self.one_photo_at_a_time:
            return self._proposed(night_id, self._mats.propose_photo(night_id, decode(data)))

    def _proposed(self, night_id: str, draft: str) -> str:
        hands_free.call(self._table, night_id)
        return draft

    def set_area(self, night_id: str, area: PlayArea) -> None:
        camera, pieces = self._live(night_id)[0].camera, self._table.turn(night_id).facts.pieces
        if pieces is None or self._ledger.night(night_id).ended:
            raise Refusal("nothing-to-watch")
        self.settings.set_area(camera.kind, pieces, area)

    def _live(self, night_id: str | None) -> tuple[_Feed, Frame]:
        feed = self._feeds.get(night_id)
        frame = feed.frame if feed and feed.is_live else None
        if feed is None or frame is None:
            raise Refusal("no-live-camera")
        return feed, frame

    def _from_source(self, frame: Frame) -> None:
        night_id = self.night_of(_SOURCE)
        if feed := self._claim(night_id, _SOURCE, take_over=False):
            self._deliver(night_id, feed, _SOURCE, frame)

    def _source_interval(self) -> float:
        feed = self._feeds.get(self.night_of(_SOURCE))
        return (feed.outlook if feed and feed.camera == _SOURCE else Outlook()).interval

    def _claim(self, night_id: str | None, camera: Camera, *, take_over: bool) -> _Feed | None:
        """The night's feed, if this camera may have it. `--camera` gives way to any browser."""
        with self._lock:
            now = time.monotonic()
            self._feeds = {
                night: feed
                for night, feed in self._feeds.items()
                if night == night_id or now - feed.heard < _FORGOTTEN_SECONDS
            }
            feed = self._feeds.get(night_id)
            if feed is None:
                feed = self._feeds[night_id] = _Feed(camera)
            elif feed.camera != camera:
                if now - feed.heard < LOST_SECONDS and not take_over and feed.camera != _SOURCE:
                    return None
                feed.camera, feed.frame, feed.outlook, feed.heard = camera, None, Outlook(), now
            return feed

    def proposer(self, night_id: str) -> Proposer:
        with self._lock:
            if night_id not in self._proposers:
                played = {each.night.id for each in self._nights() if not each.night.ended}
                self._proposers = {night: kept for night, kept in self._proposers.items() if night in played}
                parts = self._table, self._ledger, self._mats, self._changes, self.settings
                self._proposers[night_id] = Proposer(*parts, night_id)
            return self._proposers[night_id]

    def _deliver(self, night_id: str | None, feed: _Feed, camera: Camera, frame: Frame) -> None:
        with self._lock:
            if feed.camera == camera and (feed.frame is None or frame.at > feed.frame.at):
                feed.frame, feed.heard = frame, time.monotonic()
                self._worker.put(night_id, (feed, camera, frame))
        self._changes.publish(frames_key(night_id or ""))

    def _look(self, night_id: str | None, work: tuple[_Feed, Camera, Frame] | None) -> None:
        with self._looking:
            if work:
                work[0].outlook = self._seen(night_id, *work[1:])
            elif night_id and (proposer := self._proposers.get(night_id)):
                proposer.lose_sight()
        if work and night_id and (plate := self.plate(night_id)) != work[0].told:
            work[0].told = plate
            self._changes.publish(plate_key(night_id))

    def _seen(self, night_id: str | None, camera: Camera, frame: Frame) -> Outlook:
        if night_id is None:
            return Outlook(hints=picture_hints(frame.preview))
        return self.proposer(night_id).see(frame, camera, paused=time.monotonic() < self._lesson_until)

    def _is_in_use(self) -> bool:
        in_use = self._phone_connected() or any(feed.is_live for feed in list(self._feeds.values()))
        return in_use and any(not each.night.ended for each in self._nights())
