"""A few generated, labelled pictures for the demo and the tests. Internal."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Sample:
    path: Path
    kind: Literal["cards", "dice"]
    faces: tuple[str, ...]  # from left to right
    hands: tuple[tuple[str, ...], ...]  # clockwise from the bottom of the picture
    teach: bool  # all three dice show one face

    @property
    def name(self) -> str:
        return self.path.stem


@cache
def samples() -> tuple[Sample, ...]:
    rows = map(json.loads, (FOLDER / "labels.jsonl").read_text("utf-8").splitlines())
    return tuple(
        Sample(
            FOLDER / row["image"],
            "cards" if "cards" in row else "dice",
            tuple(row.get("faces", ())),
            tuple(map(tuple, row.get("hands", ()))),
            row.get("teach", False),
        )
        for row in rows
    )
