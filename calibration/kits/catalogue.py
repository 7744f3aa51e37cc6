"""The rules of the list of kits: one kit to a name, a limited number of them, and one sixth face each."""

import sqlite3
from collections.abc import Iterable, Sequence
from itertools import count

from calibration.kits import limits, rows
from calibration.kits.records import SIXTH_FACES, KitInfo
from scoring.faces import Face
from scoring.names import clean_name, name_key
from scoring.refusal import Refusal

_USUAL_NAME = "Bầu cua"  # the same in both languages


def by_id(kits: Iterable[KitInfo], kit_id: str) -> KitInfo:
    for kit in kits:
        if kit.id == kit_id:
            return kit
    raise Refusal("unknown-kit")


def by_name(kits: Iterable[KitInfo], name: str) -> KitInfo | None:
    return next((kit for kit in kits if name_key(kit.name) == name_key(name)), None)


def new_name(others: Iterable[KitInfo], typed: str) -> str:
    name = clean_name(typed, limits.NAME_LENGTH)
    if taken := by_name(others, name):
        raise Refusal("kit-name-taken", name=taken.name)
    return name


def free_name(kits: Sequence[KitInfo], wanted: str = _USUAL_NAME) -> str:
    """The name, with a number after it if it is taken."""
    stem = wanted[: limits.NAME_LENGTH - len(f" {limits.KITS}")].rstrip()
    names = (f"{stem} {number}" if number > 1 else wanted for number in count(1))
    return next(name for name in names if not by_name(kits, name))


def create(db: sqlite3.Connection, name: str, sixth: Face | None, kit_id: str | None = None) -> KitInfo:
    kits = rows.kits(db)
    name = new_name(kits, name)
    if len(kits) >= limits.KITS:
        raise Refusal("too-many-kits", limit=limits.KITS)
    return KitInfo(rows.add_kit(db, name, sixth, kit_id), name, sixth, {}, {})


def holds_sixth(kit: KitInfo) -> bool:
    return kit.sixth is not None and kit.counts[kit.sixth] > 0


def settle_sixth(db: sqlite3.Connection, kit: KitInfo, faces: Iterable[Face]) -> None:
    """A set has the stag or the tiger. The choice can change only while no example shows it."""
    sixths = set(faces).intersection(SIXTH_FACES)
    if len(sixths) > 1:
        raise Refusal("lesson-both-sixths")
    for sixth in sixths - {kit.sixth}:
        if holds_sixth(kit):
            raise Refusal("kit-other-sixth", name=kit.name, has=kit.sixth, face=sixth)
        db.execute("UPDATE kits SET sixth = ? WHERE id = ?", (sixth, kit.id))
