"""A staged table as the live pipeline watches it."""

import contextlib
import io
from collections import defaultdict
from pathlib import Path

from server.services import Services
from tests.support.filming.film import Film
from tests.support.filming.lessons import lessons
from tests.support.filming.staging import Staging
from tetmat.cli import main as tetmat
from vision.bets import LiveReader
from vision.live.events import Settled
from vision.live.mat import MatReader
from vision.live.pipeline import Pipeline, Setup
from vision.live.rolls import Stage
from vision.photos import encode


def taught(staging: Staging, folder: Path) -> Setup:
    """By the commands, from the table's own lessons."""
    shown = defaultdict[str, list[str]](list)
    for name, picture, label in lessons(staging, seats=False):
        (path := folder / f"{name}.jpg").write_bytes(encode(picture))
        if "grid" in label:
            corners = ",".join(str(number) for corner in label["corners"] for number in corner)
            shown["mat"] = ["--corners", corners, "--faces", ",".join(label["grid"]), str(path)]
        else:
            names = label.get("faces") or label["kinds"]
            shown["dice" if "faces" in label else "counters"].append(f"{path}={','.join(names)}")
    for what, arguments in shown.items():
        with contextlib.suppress(SystemExit), contextlib.redirect_stdout(io.StringIO()):
            tetmat(["teach", what, "--data", str(folder), "--kit", "kit", *arguments])
    with Services(folder) as services:
        read, counters = services.kits.for_dice("kit"), services.kits.for_bets("kit")
    return Setup("dice", read, mat=MatReader(LiveReader(counters).read, counters.mat.faces) if counters.mat else None)


def watched(film: Film, setup: Setup, *, brisk: bool = False) -> list[Settled]:
    """At ten frames a second. If `brisk`, at twenty while the bowl moves, as a live camera and a quick computer do."""
    pipeline = Pipeline(setup)
    extra = film.frames(20, wanted=lambda number: number % 2 == 0 or pipeline.rolls.stage is Stage.LIFTING)
    frames = extra if brisk else film.frames()
    return [event for frame in frames for event in pipeline.see(frame) if isinstance(event, Settled)]
