"""A reading drawn on its picture."""

from collections import Counter

import cv2

from vision.bets import SeenCounter
from vision.photos import shrunk
from vision.readings import Image, Reading, SeenCard, SeenDie

_LONGEST = 2400
_SURE, _UNSURE, _INK = (90, 220, 60), (0, 190, 255), (0, 0, 0)
_FONT = cv2.FONT_HERSHEY_SIMPLEX


def marked(image: Image, reading: Reading[SeenCard | SeenDie | SeenCounter]) -> Image:
    """A copy of the picture with a box and a name on each thing read. An unsure name ends in a question mark."""
    picture = shrunk(image, _LONGEST).copy()
    scale = picture.shape[1] / image.shape[1]
    size = max(0.45, max(picture.shape) / 1900)
    stroke = max(1, round(size * 2))
    for seen in reading.items:
        x0, y0, x1, y1 = (round(edge * scale) for edge in seen.box)
        colour = _SURE if seen.sure else _UNSURE
        text = name_of(seen) + ("" if seen.sure else "?")
        (width, height), below = cv2.getTextSize(text, _FONT, size, stroke)
        left = max(0, min(x0, picture.shape[1] - width))
        top = y0 - height - below - stroke if y0 > height + below + stroke else y1
        cv2.rectangle(picture, (x0, y0), (x1, y1), colour, stroke + 1)
        cv2.rectangle(picture, (left, top), (left + width, top + height + below + stroke), colour, cv2.FILLED)
        cv2.putText(picture, text, (left, top + height + stroke), _FONT, size, _INK, stroke, cv2.LINE_AA)
    return picture


def name_of(seen: SeenCard | SeenDie | SeenCounter) -> str:
    if isinstance(seen, SeenCounter):
        return seen.kind or "unknown"
    return str(seen.card if isinstance(seen, SeenCard) else seen.face)


def names_in(reading: Reading[SeenCard | SeenDie]) -> Counter[str]:
    return Counter(map(name_of, reading.items))
