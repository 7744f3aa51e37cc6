"""What has come to rest, as it is handed to the rule of a game, and what that gives back."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Generic, Protocol, TypeVar

from vision.glance import Glance
from vision.live.change import compare
from vision.readings import NOTHING_KNOWN, Box, Image, Known, Reading, Seen_co, SeenCard, SeenDie

Seen = TypeVar("Seen", SeenCard, SeenDie)


class Phase(StrEnum):
    """What is made of the table, for the dealer's live view."""

    MOVING = "moving"
    EMPTY = "empty"  # or covered
    TOO_FEW = "too-few"
    UNCOVERING = "uncovering"  # part of a new roll shows from under the bowl
    NOT_ROLLED = "not-rolled"  # dice in sight that were not uncovered
    PROPOSED = "proposed"


@dataclass(frozen=True)
class View(Generic[Seen]):
    """The table as one frame showed it, or as several voted it."""

    reading: Reading[Seen]
    image: Image  # the last of those frames, which the boxes fit
    glance: Glance
    glimpsed: int = 0  # the most that any one frame showed, moving or not

    @property
    def scale(self) -> float:
        """From the reading's pixels to the thumbnail's."""
        return self.glance.size[0] / self.reading.size[0]

    def followed(self, now: Glance) -> list[Seen]:
        """Its pieces, boxed where the camera would see them now."""
        if now is self.glance or now.size != self.glance.size:
            return list(self.reading.items)
        change = compare(self.glance, now)
        return [replace(item, box=change.follow(item.box, self.scale)) for item in self.reading.items]


@dataclass(frozen=True)
class Proposal(Generic[Seen]):
    number: int  # of the roll or deal; a number given again is a fuller reading of the same one
    reading: Reading[Seen]
    seen_from: float  # before this second, no part of it could be seen


class Read(Protocol[Seen_co]):
    def __call__(self, image: Image, /, *, known: Known = NOTHING_KNOWN) -> Reading[Seen_co]: ...


def placed(part: Reading[Any], left: int, top: int, whole: Image, zoom: float = 1) -> Reading[Any]:
    """The reading of a window, boxed in the picture that the window was cut from."""
    items = (
        replace(item, box=Box(*(round(edge / zoom + by) for edge, by in zip(item.box, (left, top) * 2, strict=True))))
        for item in part.items
    )
    return replace(part, items=tuple(items), size=(whole.shape[1], whole.shape[0]))


def extent(box: Box) -> int:
    return max(box.x1 - box.x0, box.y1 - box.y0, 1)


def around(boxes: Sequence[Box], margin: float) -> Box:
    """One box round them all, with `margin` times the largest to spare on each side."""
    spare, (left, top, right, bottom) = round(margin * max(map(extent, boxes))), zip(*boxes, strict=True)
    return Box(min(left) - spare, min(top) - spare, max(right) + spare, max(bottom) + spare)


def in_place(one: Box, other: Box, slack: float = 0.5) -> bool:
    """Whether two boxes lie within `slack` of their own size of each other."""
    return math.dist(one.centre, other.centre) <= slack * max(extent(one), extent(other))


def share_in(box: Box, other: Box) -> float:
    """The share of a box that lies in another."""
    across, down = min(box.x1, other.x1) - max(box.x0, other.x0), min(box.y1, other.y1) - max(box.y0, other.y0)
    return max(0, across) * max(0, down) / max(1, (box.x1 - box.x0) * (box.y1 - box.y0))
