"""Real photos of cards. Their source gives loose boxes and names; the shipped reader adds exact spots."""

import json
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from scoring.cards import FULL_DECK
from training.pictures.paint import Array, at_most
from vision.cards.indices import read_indices
from vision.finding import sigmoid, softmax
from vision.photos import decode
from vision.spots import Pyramid, box_round, rescaled

SIDE = 448
PLAUSIBLE = 0.01  # a source's name to which the reader gives less is taken to be wrong
NAMES = [str(card) for card in FULL_DECK]


def label_photos(folder: Path, labels: dict[str, list[list[float]]]) -> Iterator[tuple[str, Array]]:
    """Yield named pictures and note their labels. Whatever the source and the reader disagree on is painted out."""
    for row in map(json.loads, (folder / "labels.jsonl").read_text("utf-8").splitlines()):
        # The median removes the speckles that the source added.
        photo = np.asarray(cv2.medianBlur(decode((folder / row["image"]).read_bytes()), 3))
        seen = read_indices(Pyramid(photo))
        scale = min(1, SIDE / max(photo.shape[:2]))
        unclaimed, disputed, kept = set(range(len(seen))), [], []
        for index in row["indices"]:
            inside = ((seen.spots[:, 0] >= index["box"][:2]) & (seen.spots[:, 0] <= index["box"][2:])).all(axis=1)
            name = NAMES.index(index["card"]) if index["card"] in NAMES else None
            agreement = inside * sigmoid(seen.real) * (0 if name is None else softmax(seen.names)[:, name])
            if len(seen) and agreement.max() > PLAUSIBLE and (at := int(agreement.argmax())) in unclaimed:
                unclaimed.remove(at)
                kept.append([*rescaled(seen.spots[at], scale).ravel(), *seen.anchors[at] * scale, name, 1])
            else:
                disputed.append(index["box"])
        disputed += [box_round(seen.spots[at], 0.5, (-0.6, 1.5), photo.shape[1::-1]) for at in unclaimed if seen.real[at] > 1]
        for box in disputed:
            x0, y0, x1, y1 = np.maximum(box, 0).astype(int)
            if (patch := photo[y0:y1, x0:x1]).size:
                patch[:] = np.median(patch, axis=(0, 1))
                kept = [label for label in kept if not (x0 <= label[0] / scale <= x1 and y0 <= label[1] / scale <= y1)]
        name = Path(row["image"]).stem
        labels[name] = np.array(kept, float).round(2).tolist()
        yield f"photos/{name}/whole.webp", at_most(photo, SIDE)
