"""Who sends frames, and what is reported back about them."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, TypedDict

from scoring.refusal import Refusal
from vision.live.area import WHOLE_PICTURE, PlayArea
from vision.live.events import Unseen
from vision.live.rolls import Stage
from vision.live.views import Phase
from vision.readings import Hint
from vision.sources.frames import FRAME_INTERVAL

_LONG_STILL = 3.0  # seconds


class CameraKind(StrEnum):
    CONSOLE = "console"  # the dealer's own browser, on the computer or a phone
    PHONE = "phone"  # joined as a camera only
    SOURCE = "source"  # --camera


@dataclass(frozen=True)
class Camera:
    kind: CameraKind
    device: str = ""
    tab: str = ""


class BoxedPiece(NamedTuple):
    name: str
    sure: bool
    box: tuple[float, float, float, float]  # shares of the picture


@dataclass(frozen=True)
class Outlook:
    """What a night's camera sees now, for the live view."""

    camera: Camera | None = None
    live: bool = False  # with a camera, False means that it is lost
    blind: Unseen | None = None  # why its pictures show nothing just now
    subject: str | None = None  # dice or cards; None when nothing is being looked for
    phase: Phase = Phase.MOVING
    marks: tuple[BoxedPiece, ...] = ()
    hints: tuple[Hint, ...] = ()
    area: PlayArea = WHOLE_PICTURE
    problem: Refusal | None = None  # why it cannot be opened, or the table did not take the last proposal
    busy: bool = False  # a change of the bets waits to be seen again
    stage: Stage = Stage.IDLE
    close_up: PlayArea | None = None  # the plate, once it is known where the table is
    grid: tuple[tuple[float, float], ...] | None = None  # the mat's corners, in shares of the picture
    still_for: float = 0.0
    sure_rounds: int = 0  # that it has proposed tonight

    @property
    def is_quiet(self) -> bool:
        """Nothing is wanted of the camera until something stirs."""
        return not (self.busy or (self.subject and (self.phase is Phase.MOVING or self.stage is Stage.LIFTING)))

    @property
    def interval(self) -> float:
        """The seconds until another frame is wanted, from a camera that cannot tell for itself when something stirs."""
        if not self.is_quiet:
            return FRAME_INTERVAL / 2 if self.stage is Stage.LIFTING else FRAME_INTERVAL
        return (4 if self.still_for > _LONG_STILL else 2) * FRAME_INTERVAL


class PlateState(TypedDict):
    """What the table screen is told of the live plate."""

    live: bool
    stage: Stage


def plate_key(night_id: str) -> str:
    """Published when that state changes."""
    return f"{night_id}/plate"


def frames_key(night_id: str) -> str:
    """Published with each frame of the night's camera."""
    return f"{night_id}/frames"
