"""Photos as they arrive, to upright pixels. The bytes say what a file is; its name is never asked."""

import io
import struct
import warnings
from contextlib import closing
from pathlib import Path
from typing import BinaryIO, cast

import cv2
import numpy as np
import pi_heif
from PIL import ExifTags, UnidentifiedImageError
from PIL import Image as Pillow

from scoring.refusal import Refusal
from vision.readings import Image

MAX_PIXELS = 70_000_000  # room for a phone's 64-megapixel mode
# Pillow knows many more, some of which start other programs. Multi-picture and motion photos are JPEG.
_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "BMP", "GIF", "TIFF")
_STRIP_PIXELS = 1_000_000
_BEHIND_TRANSPARENCY = (128, 128, 128)  # neither a card's white nor its ink
_TURNS: dict[object, Pillow.Transpose] = {
    2: Pillow.Transpose.FLIP_LEFT_RIGHT,
    3: Pillow.Transpose.ROTATE_180,
    4: Pillow.Transpose.FLIP_TOP_BOTTOM,
    5: Pillow.Transpose.TRANSPOSE,
    6: Pillow.Transpose.ROTATE_270,
    7: Pillow.Transpose.TRANSVERSE,
    8: Pillow.Transpose.ROTATE_90,
}
# Each decoder has its own way to say so.
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, struct.error)

pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
warnings.filterwarnings("ignore", category=Pillow.DecompressionBombWarning)  # our own limit is lower, and refuses
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.(Tiff|Jpeg)ImagePlugin")  # untidy metadata


def decode(data: bytes, *, max_pixels: int = MAX_PIXELS, at_least: int | None = None) -> Image:
    """The upright picture in `data`, or a Refusal.

    With `at_least`, a JPEG may come out smaller, down to that many pixels on its longer side, which is much quicker.
    """
    return _pixels(io.BytesIO(data), max_pixels, at_least)


def load(path: Path) -> Image:
    """The upright picture in a file, or a Refusal."""
    try:
        with path.open("rb") as file:
            return _pixels(file, MAX_PIXELS, None)
    except OSError:
        raise Refusal("cannot-open-file") from None


def encode(image: Image, longest: int | None = None, quality: int = 85) -> bytes:
    """A JPEG with no metadata, at most `longest` pixels on its longer side."""
    shown = shrunk(image, longest) if longest else image
    return cv2.imencode(".jpg", shown, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def shrunk(image: Image, longest: int) -> Image:
    """The picture at no more than `longest` pixels on its longer side."""
    height, width = image.shape[:2]
    scale = longest / max(height, width)
    if scale >= 1:
        return image
    size = max(1, round(width * scale)), max(1, round(height * scale))
    return cast(Image, cv2.resize(image, size, interpolation=cv2.INTER_AREA))


def _pixels(file: BinaryIO, max_pixels: int, at_least: int | None) -> Image:
    too_large = Refusal("too-many-pixels", megapixels=max_pixels // 1_000_000)
    try:
        with Pillow.open(file, formats=_FORMATS) as photo:
            if photo.width * photo.height > max_pixels:  # known from the header, before any memory is spent
                raise too_large
            if at_least:
                shrink = max(1, max(photo.size) // at_least)
                photo.draft(None, (max(1, photo.width // shrink), max(1, photo.height // shrink)))
            return _blue_green_red(_upright(photo))
    except UnidentifiedImageError:
        raise Refusal("not-a-picture") from None
    except Pillow.DecompressionBombError:
        raise too_large from None
    except _DAMAGE:
        raise Refusal("damaged-picture") from None


def _upright(photo: Pillow.Image) -> Pillow.Image:
    """Pillow's exif_transpose also rewrites the other tags, and fails on any that a camera gave the wrong type."""
    photo.load()  # a TIFF turns itself here
    try:
        turn = _TURNS.get(photo.getexif().get(ExifTags.Base.Orientation))
    except _DAMAGE:
        turn = None
    if turn is None:
        return photo
    with closing(photo):  # frees its pixels
        return photo.transpose(turn)


def _blue_green_red(photo: Pillow.Image) -> Image:
    """Converted a strip at a time, so that a large photo is in memory twice and not four times."""
    image = np.empty((photo.height, photo.width, 3), np.uint8)
    rows = max(1, _STRIP_PIXELS // photo.width)
    for top in range(0, photo.height, rows):
        strip = _opaque_rgb(photo.crop((0, top, photo.width, min(top + rows, photo.height))))
        cv2.cvtColor(np.asarray(strip), cv2.COLOR_RGB2BGR, dst=image[top : top + rows])
    return image


def _opaque_rgb(photo: Pillow.Image) -> Pillow.Image:
    if photo.mode.startswith("I"):  # sixteen-bit grey, which convert() would clip to white
        photo = photo.convert("I").point(lambda value: value / 257)
    if not photo.has_transparency_data:
        return photo if photo.mode == "RGB" else photo.convert("RGB")
    layer = photo if photo.mode == "RGBA" else photo.convert("RGBA")
    flat = Pillow.new("RGB", photo.size, _BEHIND_TRANSPARENCY)
    flat.paste(layer, mask=layer)
    return flat
