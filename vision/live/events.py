"""What the pipeline tells of the table. Times are seconds on the camera's clock."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, TypeAlias

from vision.readings import Image, Reading, SeenCard, SeenDie

if TYPE_CHECKING:  # the commands take their words for these without loading OpenCV
    from vision.live.stakes import MatView


class Unseen(StrEnum):
    """Why the camera cannot vouch for a round, which must then wait for a person."""

    NO_FRAMES = "no-frames"
    FROZEN = "frozen"  # the same frame again and again
    GLARE = "glare"
    DARK = "dark"
    BLUR = "blur"
    TURNED = "turned"  # or mirrored, or pointed elsewhere
    SAME_LIE = "same-lie"  # the dice lie as they lay before
    BY_HAND = "by-hand"  # fingers may have put them there
    NOT_THREE = "not-three"
    MORE_DICE = "more-dice"  # three were read, and more like them were thrown


@dataclass(frozen=True)
class _Timed:
    at: float


@dataclass(frozen=True)
class MatChanged:
    mat: "MatView"


class Covered(_Timed):
    """The last roll is out of sight, and the next shake has begun. After Uncovering: that was no roll."""


@dataclass(frozen=True)
class Uncovering(_Timed):
    """Part of a new roll could be seen from that moment, so the bets closed then."""

    mat: "MatView | None"  # as it lay then; None if no mat had been seen


@dataclass(frozen=True)
class Settled:
    """A roll or a deal has come to rest."""

    number: int  # one that is given again is a fuller reading of the same roll or deal
    at: float
    reading: Reading[SeenCard | SeenDie]  # boxed in the whole picture
    image: Image = field(repr=False)
    seen_from: float  # before this, no part of it could be seen
    mat: "MatView | None" = None  # as it lay then
    doubts: tuple[Unseen, ...] = ()
    fixed_camera: bool = True


class Gathered(_Timed):
    """The cards of the last deal have been taken off the table."""


class Unseated(_Timed):
    """The camera sees the table another way round, so each seat that was known would point at somebody else."""


@dataclass(frozen=True)
class SightLost(_Timed):
    why: Unseen


class SightRegained(_Timed):
    """The picture shows the table again."""


Event: TypeAlias = MatChanged | Covered | Uncovering | Settled | Gathered | Unseated | SightLost | SightRegained
