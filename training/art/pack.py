"""Gather all art into one small archive: `python -m training.art.pack DATA`."""

import json
import zipfile
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import click
import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from scoring.cards import Rank
from scoring.faces import Face
from training import WORK
from training.art.card_photos import label_photos
from training.art.fetch import fetch
from training.art.icons import draw_icons
from training.art.library import ARCHIVE, Library
from training.art.printed_decks import cut_decks
from training.art.svg import decode_sprite
from training.pictures.paint import Array, at_most, trimmed
from vision.photos import decode

NOT_UPRIGHT_LATIN = ("italic", "oblique", "slant", "symbol", "d050", "z003", "math", "initials", "chorus", "_k.", "_i.")
PHOTOS = """
aloeL apple baboon basketball1 blox board box_in_scene building butterfly fruits graf1 home imageTextN left01 leuvenA
licenseplate_motion messi5 notes orange rubberwhale1 smarties squirrel_cls starry_night stuff sudoku
"""
# Marked for training, but cut from a photo that the readers are measured on.
MEASURED_DRAWINGS = {"vn-hotda-mat-photo"}


def font_glyphs(debian: Path) -> Iterator[tuple[str, Array]]:
    for file in sorted(debian.glob("usr/share/**/*.[ot]tf")):
        if "doc" in file.parts or any(word in file.name.lower() for word in NOT_UPRIGHT_LATIN):
            continue
        font = ImageFont.truetype(file, 64)
        glyphs = {}
        for rank in Rank:
            page = Image.new("L", (160, 128))
            ImageDraw.Draw(page).text((20, 10), rank, fill=255, font=font)
            glyphs[rank] = trimmed(np.array(page))
        if glyphs[Rank.TWO].shape[0] > 0.9 * glyphs[Rank.KING].shape[0]:  # no deck has old-style figures
            yield from ((f"glyphs/font-{file.stem}/{rank}.png", glyph & 0xF0) for rank, glyph in glyphs.items())


def bau_cua_drawings(art: Path) -> Iterator[tuple[str, Array]]:
    for name, source in json.loads((art / "sources.json").read_text("utf-8")).items():
        if source["use"] == "train" and name not in MEASURED_DRAWINGS:
            for file in sorted((art / name).glob("*.png")):
                if file.stem in list(Face):
                    yield f"drawings/set-{name}/{file.stem}.webp", at_most(decode_sprite(file.read_bytes()), 160)


def own_drawings() -> Iterator[tuple[str, Array]]:
    for face, drawing in Library.own().drawing_sets[0].items():
        yield f"drawings/tetmat/{face}.webp", at_most(drawing, 160)


def surfaces(data: Path, debian: Path) -> Iterator[tuple[str, Array]]:
    examples = debian / "usr/share/doc/opencv-doc/examples/data"
    photos = [file for file in examples.glob("*.[jp][pn]g") if file.stem in PHOTOS.split()]
    nature = debian.glob("usr/share/backgrounds/mate/nature/*.jpg")
    for file in sorted([*(data / "surfaces").glob("*.jpg"), *photos, *nature]):
        kind = "mats" if file.name.startswith("mat-") else "surfaces"
        yield f"{kind}/{file.stem}/whole.webp", at_most(decode(file.read_bytes()), 1000 if kind == "mats" else 560)


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.option("--downloads", type=click.Path(path_type=Path), default=WORK / "downloads", help="Fetched if missing.")
def main(data: Path, downloads: Path) -> None:
    if not (downloads / "npm").exists():
        fetch(downloads)
    debian = downloads / "deb"
    index_places: dict[str, list[float]] = {}
    photo_labels: dict[str, list[list[float]]] = {}
    pictures = chain(
        cut_decks(debian, index_places),
        font_glyphs(debian),
        bau_cua_drawings(data / "art"),
        own_drawings(),
        surfaces(data, debian),
        label_photos(data / "cards-train", photo_labels),
        draw_icons(downloads),
    )
    WORK.mkdir(exist_ok=True)
    with zipfile.ZipFile(ARCHIVE, "w") as archive:
        for name, picture in pictures:
            quality = [cv2.IMWRITE_WEBP_QUALITY, 80] if name.endswith("webp") else [cv2.IMWRITE_PNG_COMPRESSION, 9]
            archive.writestr(name, cv2.imencode(Path(name).suffix, picture, quality)[1].tobytes())
        archive.writestr("index-places.json", json.dumps(index_places))
        archive.writestr("photo-labels.json", json.dumps(photo_labels))


if __name__ == "__main__":
    main()
