"""The pictures behind unconfirmed drafts. They are held in memory, and reach the disk only with their round."""

from dataclasses import dataclass

from scoring.refusal import Refusal
from server.store.photos import LONGEST_SIDE
from server.table.draft import Mat
from vision.photos import encode
from vision.readings import Box, Image, Reading, SeenCard, SeenDie

_QUALITY = 90  # it is encoded once more when it is stored
_CLOSE_UP_SIDE = 240
_CLOSE_UP_SPAN = 1.8  # times the longer side of the box


@dataclass(frozen=True, slots=True)
class Picture:
    jpeg: bytes
    close_ups: tuple[bytes, ...]  # one for each item read, cut at full detail
    crops: tuple[Image, ...]  # of dice, as a kit stores them

    @classmethod
    def of(cls, image: Image, reading: Reading[SeenCard | SeenDie]) -> "Picture":
        return cls(
            encode(image, LONGEST_SIDE, _QUALITY),
            tuple(_close_up(image, item.box) for item in reading.items),
            tuple(item.crop for item in reading.items if isinstance(item, SeenDie)),
        )

    def close_up(self, index: int) -> bytes:
        if index >= len(self.close_ups):
            raise Refusal("unknown-photo")
        return self.close_ups[index]


def _close_up(image: Image, box: Box) -> bytes:
    height, width = image.shape[:2]
    side = min(height, width, max(8, round(max(box.x1 - box.x0, box.y1 - box.y0) * _CLOSE_UP_SPAN)))
    x, y = box.centre
    left = min(max(0, round(x - side / 2)), width - side)
    top = min(max(0, round(y - side / 2)), height - side)
    return encode(image[top : top + side, left : left + side], _CLOSE_UP_SIDE, _QUALITY)


class Pictures:
    def __init__(self) -> None:
        self._by_night: dict[str, dict[str, Picture]] = {}

    def of_night(self, night_id: str) -> dict[str, Picture]:
        return self._by_night.get(night_id, {})

    def get(self, night_id: str, picture_id: str) -> Picture:
        if picture := self.of_night(night_id).get(picture_id):
            return picture
        raise Refusal("unknown-photo")

    def add(self, night_id: str, picture_id: str, picture: Picture) -> None:
        self._by_night[night_id] = self.of_night(night_id) | {picture_id: picture}

    def keep_those_on(self, night_id: str, mat: Mat) -> None:
        wanted = {picture for draft in mat.drafts for picture in draft.pictures}
        self._by_night[night_id] = {name: each for name, each in self.of_night(night_id).items() if name in wanted}

    def forget(self, night_id: str) -> None:
        self._by_night.pop(night_id, None)
