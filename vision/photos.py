"""Photos as they arrive, to upright pixels. The bytes say what a file is; its name is never asked."""

import io
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import pi_heif
from PIL import Image as Pillow
from PIL import ImageOps, UnidentifiedImageError

from scoring.refusal import Refusal
from vision.readings import Image

MAX_PIXELS = 70_000_000  # room for a phone's 64-megapixel mode
# Pillow knows many more, some of which start other programs. Multi-picture and motion photos are JPEG.
_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "BMP", "GIF", "TIFF")
_BEHIND_TRANSPARENCY = (128, 128, 128)  # neither a card's white nor its ink

pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
warnings.filterwarnings("ignore", category=Pillow.DecompressionBombWarning)  # our own limit is lower, and refuses


def decode(data: bytes, *, max_pixels: int = MAX_PIXELS, at_least: int | None = None) -> Image:
    """The upright picture in `data`, or a Refusal.

    With `at_least`, a JPEG may come out smaller, down to that many pixels on its longer side, which is much quicker.
    """
    with _opened(data, max_pixels) as photo:
        if at_least:
            shrink = max(1, max(photo.size) // at_least)
            photo.draft(None, (max(1, photo.width // shrink), max(1, photo.height // shrink)))
        ImageOps.exif_transpose(photo, in_place=True)
        pixels = _opaque_rgb(photo).tobytes("raw", "BGR")
        shape = (photo.height, photo.width, 3)
    return np.frombuffer(pixels, np.uint8).reshape(shape).copy()


@contextmanager
def _opened(data: bytes, max_pixels: int) -> Iterator[Pillow.Image]:
    too_large = Refusal("too-many-pixels", megapixels=max_pixels // 1_000_000)
    try:
        with Pillow.open(io.BytesIO(data), formats=_FORMATS) as photo:
            if photo.width * photo.height > max_pixels:  # known from the header, before any memory is spent
                raise too_large
            yield photo
    except UnidentifiedImageError:
        raise Refusal("not-a-picture") from None
    except Pillow.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, struct.error):
        raise Refusal("damaged-picture") from None  # each decoder has its own way to say so


def _opaque_rgb(photo: Pillow.Image) -> Pillow.Image:
    if photo.mode.startswith("I"):  # sixteen-bit grey, which convert() would clip to white
        photo = photo.convert("I").point(lambda value: value / 257)
    if not photo.has_transparency_data:
        return photo if photo.mode == "RGB" else photo.convert("RGB")
    layer = photo if photo.mode == "RGBA" else photo.convert("RGBA")
    flat = Pillow.new("RGB", photo.size, _BEHIND_TRANSPARENCY)
    flat.paste(layer, mask=layer)
    return flat
