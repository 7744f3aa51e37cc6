"""The art at hand for a generator: the training share, the held-out share, or only the project's own."""

import json
import zipfile
import zlib
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from scoring.faces import Face
from training import WORK
from training.pictures.paint import Array

ARCHIVE = WORK / "art.zip"
OWN_DRAWINGS = Path(__file__).parents[2] / "server/web/static/faces"
HELD_OUT_DECKS = {"tigullio", "gnomangelo", "neoclassical"}
HELD_OUT_ONE_IN = 8

Named = dict[str, Array]


@dataclass
class Library:
    """Any list may be empty: the generators then draw that thing themselves."""

    fonts: list[Named] = field(default_factory=list)  # masks by rank
    deck_glyphs: list[Named] = field(default_factory=list)
    signs: list[Named] = field(default_factory=list)  # masks by suit
    decks: list[tuple[Named, list[float]]] = field(default_factory=list)  # whole cards, and where the index is
    courts: list[Named] = field(default_factory=list)
    extras: list[Array] = field(default_factory=list)  # jokers and backs
    icons: list[Array] = field(default_factory=list)
    drawing_sets: list[Named] = field(default_factory=list)  # whole bầu cua sets, by face
    drawings: dict[Face, list[Array]] = field(default_factory=lambda: defaultdict(list))
    mats: list[Array] = field(default_factory=list)
    surfaces: list[Array] = field(default_factory=list)
    photos: Named = field(default_factory=dict)  # real photos of cards, by name
    photo_labels: dict[str, list[list[float]]] = field(default_factory=dict)

    @classmethod
    def own(cls) -> "Library":
        """Only what may be shipped: the dashboard's drawings, and whatever is drawn in code."""
        from training.art.svg import render  # training on packed art needs no SVG renderer

        library = cls()
        library.add_drawings({str(face): render(OWN_DRAWINGS / f"{face}.svg", 256) for face in Face})
        return library

    @classmethod
    def load(cls, held_out: bool = False) -> "Library":
        with zipfile.ZipFile(ARCHIVE) as archive:
            places = json.loads(archive.read("index-places.json"))
            photo_labels = json.loads(archive.read("photo-labels.json"))
            groups = _decode(archive, held_out)
        library = cls(
            fonts=[group for name, group in groups["glyphs"].items() if name.startswith("font-")],
            deck_glyphs=[group for name, group in groups["glyphs"].items() if name in places],
            signs=list(groups["signs"].values()),
            decks=[(group, places[name]) for name, group in groups["decks"].items() if name in places],
            courts=list(groups["decks"].values()),
            extras=_flat(groups["extras"]),
            icons=[_with_alpha(icon) for icon in _flat(groups["icons"])],
            mats=_flat(groups["mats"]),
            surfaces=_flat(groups["surfaces"]),
            photos={name: group["whole"] for name, group in groups["photos"].items()},
            photo_labels=photo_labels,
        )
        for group in groups["drawings"].values():
            library.add_drawings({face: _with_alpha(drawing) for face, drawing in group.items()})
        return library

    def add_drawings(self, drawings: Named) -> None:
        if len(drawings) > 1:
            self.drawing_sets.append(drawings)
        for face, drawing in drawings.items():
            self.drawings[Face(face)].append(drawing)


def _decode(archive: zipfile.ZipFile, held_out: bool) -> dict[str, dict[str, Named]]:
    groups: dict[str, dict[str, Named]] = defaultdict(lambda: defaultdict(dict))
    for path in map(Path, archive.namelist()):
        if len(path.parts) == 3 and _is_held_out(path) in (held_out, None):
            picture = cv2.imdecode(np.frombuffer(archive.read(path.as_posix()), np.uint8), cv2.IMREAD_UNCHANGED)
            assert picture is not None
            groups[path.parts[0]][path.parts[1]][path.stem] = picture
    return groups


def _is_held_out(path: Path) -> bool | None:
    """None for the bầu cua drawings, which are too few to spare and so are in both shares."""
    kind, group, name = path.parts
    if kind == "drawings":
        return None
    if kind in ("decks", "signs", "extras", "glyphs") and not group.startswith("font-"):
        return group in HELD_OUT_DECKS
    return zlib.crc32((name if kind == "icons" else group).encode()) % HELD_OUT_ONE_IN == 0


def _flat(groups: dict[str, Named]) -> list[Array]:
    return [picture for group in groups.values() for picture in group.values()]


def _with_alpha(picture: Array) -> Array:
    """WebP drops an alpha channel that is all opaque, and leaves any colour where it is clear."""
    layer = cv2.cvtColor(picture, cv2.COLOR_BGR2BGRA) if picture.shape[2] == 3 else picture
    return np.minimum(layer, layer[..., 3:])
