"""The one form in which every kind of camera delivers a picture."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from vision.glance import Glance
from vision.photos import decode, shrunk
from vision.readings import Image

FRAME_INTERVAL = 0.1  # seconds: more frames than this tell the watcher nothing new, but while a bowl is lifted
EXTRA_FRAME = 0.075  # one that follows sooner is such a frame
MAX_FRAME_PIXELS = 9_000_000  # 4K video
_PREVIEW = 320


@dataclass(frozen=True)
class Frame:
    """A moment of video. Most are only glanced at, so the full picture is not decoded until it is asked for."""

    at: float  # seconds, on the camera's own clock
    preview: Image  # at least 320 pixels on its longer side, unless the picture itself is smaller
    load: Callable[[], Image]
    jpeg: bytes | None = None  # as it came, which a browser can show at no cost to the server

    @cached_property
    def image(self) -> Image:
        return self.load()

    @cached_property
    def glance(self) -> Glance:
        return Glance(self.at, shrunk(self.preview, _PREVIEW))

    @classmethod
    def of_image(cls, at: float, image: Image) -> "Frame":
        return cls(at, image, lambda: image)

    @classmethod
    def of_jpeg(cls, at: float, data: bytes) -> "Frame":
        preview = decode(data, max_pixels=MAX_FRAME_PIXELS, at_least=_PREVIEW)
        return cls(at, preview, lambda: decode(data, max_pixels=MAX_FRAME_PIXELS), data)
