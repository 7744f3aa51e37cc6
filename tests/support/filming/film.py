"""A run of shots, and the camera that films it."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple, cast

import cv2
import numpy as np

from vision.readings import Image
from vision.sources.frames import Frame

Shot = Callable[[float], Image]  # from how far through it the film is, 0 to 1


@dataclass(frozen=True)
class Lens:
    """What the camera and the lamp do to the picture."""

    tremor: float = 0.0  # pixels of a stand's shaking, from frame to frame
    sway: float = 0.0  # pixels that a hand drifts by, with turning and leaning to match
    flicker: float = 0.0  # the share by which a lamp's light varies, in bands that roll down the picture
    noise: float = 2.0

    def expose(self, scene: Image, second: float, rng: np.random.Generator, grain: Image) -> Image:
        height, width = scene.shape[:2]
        picture: cv2.typing.MatLike = scene
        if self.tremor or self.sway:
            waves = np.sin(second * np.array([1.1, 1.7, 0.8, 1.3, 0.9]) + np.arange(5)) * 0.8
            waves += np.sin(second * np.array([5.3, 6.1, 4.3, 3.7, 4.9])) * 0.2
            x, y, turn, lean, tilt = waves * self.sway
            matrix = np.eye(3)
            matrix[:2] = cv2.getRotationMatrix2D((width / 2, height / 2), turn / 12, 1 + lean / 1500)
            matrix[:2, 2] += np.array([x, y]) + rng.normal(0, self.tremor, 2)
            matrix[2, 1] = tilt / height / 1500
            picture = cv2.warpPerspective(picture, matrix, (width, height), borderMode=cv2.BORDER_REFLECT)
        if self.flicker:
            bands = np.sin(np.linspace(0, 3 * math.tau, height) + 9 * second) / 3 + rng.uniform(-1, 1)
            light = np.repeat((128 * (1 + self.flicker * bands)).astype(np.uint8), width * 3).reshape(scene.shape)
            picture = cv2.multiply(picture, light, scale=1 / 128)
        row = rng.integers(len(grain) - height)
        return cast(Image, cv2.addWeighted(picture, 1, grain[row : row + height], self.noise / 32, -4 * self.noise))


def grain_for(picture: Image, rng: np.random.Generator) -> Image:
    """Taller than the picture, so that each frame can take another part of it."""
    height, width = picture.shape[:2]
    grain = np.empty((height + 64, width, 3), np.uint8)
    grain[:] = (rng.standard_normal((height + 64, width, 1), np.float32) * 32 + 128).clip(0, 255)
    return grain


Trouble = Literal["flare", "dark", "white", "blur", "freeze", "gap", "turn", "half-turn", "mirror"]


class Upset(NamedTuple):
    """What goes wrong with the camera between two seconds, while the play goes on."""

    trouble: Trouble
    begins: float
    ends: float


def _spoiled(picture: Image, trouble: Trouble) -> cv2.typing.MatLike:
    match trouble:
        case "flare" | "dark" | "white":
            gain, veil = {"flare": (2.6, 50), "dark": (0.12, 0), "white": (0.04, 245)}[trouble]
            return cv2.convertScaleAbs(picture, alpha=gain, beta=veil)
        case "blur":
            return cv2.blur(cv2.blur(picture, (25, 25)), (25, 25))
        case "turn":
            return cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE)
    return cv2.flip(picture, 1 if trouble == "mirror" else -1)


@dataclass
class Film:
    lens: Lens = field(default_factory=Lens)
    shots: list[tuple[float, Shot]] = field(default_factory=list)
    upsets: list[Upset] = field(default_factory=list)

    @property
    def seconds(self) -> float:
        return sum(seconds for seconds, _ in self.shots)

    def play(self, seconds: float, shot: Shot) -> "Film":
        self.shots.append((seconds, shot))
        return self

    def hold(self, seconds: float, picture: Image) -> "Film":
        return self.play(seconds, lambda _: picture)

    def frames(
        self, rate: float = 10, since: float = 0, wanted: Callable[[int], bool] = lambda _: True
    ) -> Iterator[Frame]:
        """A freeze repeats the last picture exactly, and a gap has no frames. Those not `wanted` are not drawn."""
        rng, picture = np.random.default_rng(round(since * rate)), None
        grain = _grain(self.shots[0][1](0).shape)
        number, start = math.ceil(since * rate - 1e-6), 0.0
        for seconds, shot in self.shots:
            while (second := number / rate) < start + seconds - 1e-6:
                troubles = [upset.trouble for upset in self.upsets if upset.begins <= second < upset.ends]
                number += 1
                if "gap" in troubles or not wanted(number - 1):
                    continue
                if "freeze" not in troubles or picture is None:
                    picture = self.lens.expose(shot(max(0, second - start) / seconds), second, rng, grain)
                    for trouble in troubles:
                        picture = picture if trouble == "freeze" else cast(Image, _spoiled(picture, trouble))
                yield Frame.of_image(second, picture)
            start += seconds

    def save(self, path: Path, rate: float = 10) -> Path:
        """As Motion JPEG in .avi, or as MPEG-4 under any other ending. Such a file can hold no gap and no turn."""
        assert not any(upset.trouble in ("gap", "turn") for upset in self.upsets)
        height, width = self.shots[0][1](0).shape[:2]
        codec = cv2.VideoWriter.fourcc(*("MJPG" if path.suffix == ".avi" else "mp4v"))
        writer = cv2.VideoWriter(str(path), codec, rate, (width, height))
        for frame in self.frames(rate):
            writer.write(frame.image)
        writer.release()
        return path


@cache
def _grain(shape: tuple[int, ...]) -> Image:
    return grain_for(np.empty(shape, np.uint8), np.random.default_rng(0))
