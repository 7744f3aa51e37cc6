"""Draw `sample_images/` from the project's own art: `python -m training.samples`."""

import json
from collections.abc import Iterator
from typing import Any

import cv2

from sample_images import FOLDER
from scoring.cards import FULL_DECK, NORTHERN_DECK
from scoring.faces import Face, six_faces
from training.art.library import Library
from training.pictures.paint import Array
from training.stills import DealStills, DiceStills, shuffled_hands

DICE_TABLE = 1
ROLLS = ["crab crab fish", "gourd rooster stag", "shrimp fish gourd", "rooster shrimp shrimp"]
DEALS = {
    "south-1": (1, FULL_DECK),
    "south-2": (2, FULL_DECK),
    "north-1": (3, NORTHERN_DECK),
    "north-2": (4, NORTHERN_DECK),
}
SEATS = 4


def draw_samples(library: Library) -> Iterator[tuple[str, Array, dict[str, Any]]]:
    table = DiceStills(DICE_TABLE, library)
    throws = {f"roll-{number}": list(map(Face, faces.split())) for number, faces in enumerate(ROLLS, 1)}
    throws |= {f"lesson-{face}": [face] * 3 for face in six_faces(Face.STAG)} | {"empty-table": []}
    for name, faces in throws.items():
        roll = table.roll(faces)
        yield name, roll.picture, {"group": "dice", "faces": roll.faces, "boxes": roll.boxes, "teach": "lesson" in name}
    for name, (seed, deck) in DEALS.items():
        hands = shuffled_hands(seed, SEATS, deck)
        picture = DealStills(seed, library, SEATS, (1280, 720)).deal(hands).picture
        names = [[str(card) for card in hand] for hand in hands.values()]
        yield name, picture, {"group": "cards", "cards": [card for hand in names for card in hand], "hands": names}


def main() -> None:
    lines = []
    for name, picture, label in draw_samples(Library.own()):
        (FOLDER / f"{name}.jpg").write_bytes(cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 78])[1].tobytes())
        lines.append(json.dumps({"image": f"{name}.jpg", **label, "labelled_by": "generator"}) + "\n")
    (FOLDER / "labels.jsonl").write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    main()
