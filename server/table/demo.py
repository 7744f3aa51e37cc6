"""A night for trying tetmat with no dice and no cards."""

from functools import cache
from typing import TYPE_CHECKING

from scoring.actions import Open
from scoring.refusal import Refusal
from scoring.settings import PRESETS
from server.table.draft import HAND
from server.table.table import Table
from vision.photos import encode, load

if TYPE_CHECKING:
    from sample_images import Sample

_THUMBNAIL_SIDE = 320
_PLAYERS = ("Ông Nội", "Bà Nội", "Cô Lan", "Bé Bi")


def start_demo(table: Table) -> str:
    """Start a night whose bets are already down in all three games, and give its id."""
    night = table.start(Open("Tết (demo)", _PLAYERS, 100, PRESETS["southern"]))
    faces = night.settings.faces
    with table.editing(night.id) as turn:
        for seat, player in enumerate(night.players[1:]):
            turn.draft.bets[player.id] = {faces[seat + 1]: 5, faces[(seat + 4) % len(faces)]: 2, HAND: 5}
        turn.draft.stake = 5
        turn.mat.keep_bets = True
    return night.id


def _playable() -> dict[str, "Sample"]:
    from sample_images import samples

    return {sample.name: sample for sample in samples() if not sample.teach and (sample.faces or sample.hands)}


def sample_pictures() -> list[dict[str, str]]:
    return [{"name": name, "kind": sample.kind} for name, sample in _playable().items()]


def _sample(name: str) -> "Sample":
    if sample := _playable().get(name):
        return sample
    raise Refusal("unknown-photo")


@cache
def thumbnail(name: str) -> bytes:
    return encode(load(_sample(name).path), _THUMBNAIL_SIDE)


def propose_sample(table: Table, night_id: str, name: str) -> str:
    image = load(_sample(name).path)
    return table.propose(night_id, table.read(night_id, image), image)
