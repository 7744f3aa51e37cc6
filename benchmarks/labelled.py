"""Labelled folders: pictures beside a labels.jsonl, as `tetmat export-labelled` writes them."""

import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from vision.readings import Box


@dataclass(frozen=True)
class Labelled:
    path: Path
    kind: str  # "cards" or "dice"
    names: tuple[str, ...]  # every card or face; in a teaching picture from left to right
    boxes: tuple[Box, ...]  # one for each name, or none
    hands: tuple[frozenset[str], ...]
    teach: bool


def groups_in(folder: Path) -> dict[str, list[Labelled]]:
    """The folder's pictures by group, in the order listed. A group of dice is one set of dice."""
    groups = defaultdict(list)
    for line in (folder / "labels.jsonl").read_text("utf-8-sig").splitlines():
        if line.strip():
            row = json.loads(line)
            kind, names = ("cards", row["cards"]) if "cards" in row else ("dice", row["faces"])
            boxes = tuple(Box(*box) for box in row.get("boxes", ()))
            hands = tuple(map(frozenset, row.get("hands", ())))
            groups[row["group"]].append(
                Labelled(folder / row["image"], kind, tuple(names), boxes, hands, bool(row.get("teach")))
            )
    return dict(groups)


def as_lesson(picture: Labelled) -> str:
    """The picture as an argument of `tetmat teach dice`."""
    faces = set(picture.names) if len(set(picture.names)) == 1 else picture.names
    return f"{picture.path}={','.join(faces)}"
