"""What the readers take and give."""

import math
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Generic, NamedTuple, Protocol, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from scoring.cards import Card
from scoring.faces import Face
from scoring.refusal import Refusal
from vision.seats import Whose

Image: TypeAlias = NDArray[np.uint8]  # upright, height x width x 3, in OpenCV's blue-green-red order
THREE_CARDS = (3,)  # the sizes that a hand may have, unless a game says otherwise


class NotAPicture(Refusal):
    """A file is no photo, though it may be a film."""


class Box(NamedTuple):
    x0: int
    y0: int
    x1: int
    y1: int

    @property
    def centre(self) -> tuple[float, float]:
        return (self.x0 + self.x1) / 2, (self.y0 + self.y1) / 2


def lies_in(point: tuple[float, float], box: Box) -> bool:
    x, y = point
    return box.x0 <= x <= box.x1 and box.y0 <= y <= box.y1


class Hint(StrEnum):
    """Why a reading may be poor, in terms of what the dealer can do about it."""

    TOO_DARK = "too-dark"
    BLURRED = "blurred"
    TOO_FAR = "too-far"
    TOO_CLOSE = "too-close"
    OTHER_DICE = "other-dice"
    LEFT_OUT = "left-out"  # something like a card or a die was seen, and is not among the items


class Known(NamedTuple):
    """What is known beside the picture, such as what a live camera has learnt from earlier frames."""

    size: float | None = None  # the longer side of the items' boxes, in pixels
    mirrored: bool | None = None
    live: bool = False  # another frame follows at once, so the costliest searches are left out
    shown: bool = False  # a person says that the items are there
    largest: float = math.inf  # anything larger is a part of the table
    counters: tuple[NDArray[np.float32], ...] = ()  # embeddings of those that pass for dice


NOTHING_KNOWN, A_LESSON = Known(), Known(shown=True)


@dataclass(frozen=True, slots=True)
class SeenCard:
    card: Card
    confidence: float
    sure: bool
    box: Box  # round its clearest corner index
    hand: int  # the same for cards that lie together; hands count clockwise from 0
    alternatives: tuple[Card, ...] = ()  # likeliest first
    whose: Whose | None = None  # known only to a live camera

    def as_json(self) -> dict[str, Any]:
        owned = {**self.whose.as_json(), "sure": self.sure and self.whose.sure} if self.whose else {}
        return {"card": str(self.card), **_shared_json(self), "hand": self.hand, **owned}


@dataclass(frozen=True, slots=True)
class SeenDie:
    face: Face
    confidence: float
    sure: bool
    box: Box  # round its top face
    crop: Image = field(repr=False, compare=False)  # the top face straightened, as a kit stores it
    alternatives: tuple[Face, ...] = ()  # likeliest first
    guess: bool = False  # named by the built-in kit, not by a taught one
    die_odds: float = field(default=math.inf, compare=False)  # the log odds that it is a die at all
    marked: bool = False  # found only where a person pointed

    def as_json(self) -> dict[str, Any]:
        return {"face": str(self.face), **_shared_json(self), "guess": self.guess}


def _shared_json(seen: SeenCard | SeenDie) -> dict[str, Any]:
    return {
        "confidence": round(seen.confidence, 4),
        "sure": seen.sure,
        "box": list(seen.box),
        "alternatives": [str(other) for other in seen.alternatives],
    }


class Seen(Protocol):
    def as_json(self) -> dict[str, Any]: ...


Seen_co = TypeVar("Seen_co", bound=Seen, covariant=True)


@dataclass(frozen=True)
class Reading(Generic[Seen_co]):
    """Everything read in one picture: cards by hand, dice from left to right. Nothing found is empty."""

    items: tuple[Seen_co, ...]
    size: tuple[int, int]  # width and height of the picture
    ms: float
    hints: tuple[Hint, ...] = ()
    mirrored: bool | None = None  # None where the picture does not tell
    counters: tuple[NDArray[np.float32], ...] = field(default=(), repr=False, compare=False)  # for `Known`

    def as_json(self, kind: str) -> dict[str, Any]:
        """The printed form, with the items under `kind`: "cards" or "dice"."""
        return {
            "ms": round(self.ms, 1),
            kind: [item.as_json() for item in self.items],
            "hints": [str(hint) for hint in self.hints],
        }
