"""A staged table as the live pipeline is to watch it."""

import contextlib
import io
from collections import defaultdict
from pathlib import Path

from server.services import Services
from tests.support.filming.lessons import lessons
from tests.support.filming.staging import Staging
from tetmat.cli import main as tetmat
from vision.bets import LiveReader
from vision.live.mat import MatReader
from vision.live.pipeline import Setup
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
