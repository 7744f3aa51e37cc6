"""Vector art as sprites."""

from pathlib import Path

import cv2
import numpy as np
import resvg_py

from training.pictures.paint import Array, sprite


def render(source: Path | str, width: int, fonts: bool = False) -> Array:
    """Draw an SVG file, or SVG text, at this width."""
    given = {"svg_path": str(source)} if isinstance(source, Path) else {"svg_string": source}
    png = resvg_py.svg_to_bytes(**given, width=width, dpi=96, skip_system_fonts=not fonts)
    return decode_sprite(bytes(png))


def decode_sprite(data: bytes) -> Array:
    picture = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
    assert picture is not None
    return sprite(picture[..., :3].copy(), picture[..., 3].copy())
