"""Unrelated icons for dice faces, and the few among them that show one of the seven pictures."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from scoring.faces import Face
from training.art.svg import render
from training.pictures.paint import Array, at_most, trimmed

UNRELATED = {"game-icons": 2200, "noto": 800, "openmoji": 700, "fluent-emoji-high-contrast": 400, "hugeicons": 400}
# Near twins of one another, or of pips and numerals, which have their own labels.
TWINS = re.compile(r"skin|flag|man|person|people|face|clock|family|button|keycap|square|circle|arrow|dice|die|letter")
PICTURES = {
    Face.CRAB: r"(sad-)?crab",
    Face.SHRIMP: r"(shrimp|prawn|lobster)(-bold|-fill|-thin)?|crawfish.*",
    Face.FISH: r"(tropical-?|gold|clown|flat)?fish(-fins|-one|-fill|-line|-bold|-thin)?|salmon|piranha|flying-trout"
    r"|(brown_fish|clown_loach|giraffe_cichlid|yellow_gourami|pescetto_arancione|arctic_greyling)_.*",
    Face.ROOSTER: r"rooster|chicken(-zodiac)?|(rooster|hen)_01",
    Face.STAG: r"(deer|stag)(-head|-fill|-line)?|deer_matt.*",
    Face.TIGER: r"tiger(-face|-head|-zodiac|side)?|.*tiger_(graig|susan).*",
}


def draw_icons(downloads: Path) -> Iterator[tuple[str, Array]]:
    rng = np.random.default_rng(0)
    for file in sorted(downloads.glob("npm/iconify*/package/icons.json")):
        collection = json.loads(file.read_text("utf-8"))
        prefix, names = collection["prefix"], sorted(collection["icons"])
        for name in names:
            if face := _face_of(name):
                yield (
                    f"drawings/{prefix}-{name}/{face}.webp",
                    at_most(trimmed(render(_svg(collection, name), 160)), 112),
                )
        others = [name for name in names if not TWINS.search(name) and not _face_of(name)]
        for name in rng.permutation(others)[: UNRELATED.get(prefix, 0)]:
            yield f"icons/{prefix}/{name}.webp", at_most(trimmed(render(_svg(collection, name), 128)), 64)
    for file in sorted((downloads / "deb/usr/share/openclipart/svg/animals").rglob("*.svg")):
        if not file.is_symlink() and (face := _face_of(file.stem)):
            yield f"drawings/openclipart-{file.stem}/{face}.webp", at_most(trimmed(render(file, 256)), 112)


def _face_of(name: str) -> Face | None:
    return next((face for face, pattern in PICTURES.items() if re.fullmatch(pattern, name)), None)


def _svg(collection: dict[str, Any], name: str) -> str:
    icon = {"left": 0, "top": 0, "width": 16, "height": 16} | collection | collection["icons"][name]
    box = " ".join(str(icon[key]) for key in ("left", "top", "width", "height"))
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f'<svg {spaces} viewBox="{box}">{icon["body"]}</svg>'
