"""Bringing another ledger's nights into this one, row for row."""

import sqlite3
from dataclasses import dataclass, field
from itertools import zip_longest

from ledger.book import Ledger
from ledger.records import Change
from ledger.rows import NightRows, night_ids
from ledger.settlements import standing_settlements


@dataclass(slots=True)
class Merge:
    """Night ids, by what became of them."""

    added: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    same: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)  # they differ, and were left as they are here


def merge(ledger: Ledger, other: Ledger, replace: bool) -> Merge:
    """All in one transaction. A night that is here already is touched only with `replace`."""
    done = Merge()
    with other.database.snapshot() as source, ledger.database.transaction(write=True) as target:
        here, incoming = night_ids(target), night_ids(source)
        positions = _positions(source, target)
        for night_id in incoming:
            theirs = NightRows(source, night_id)
            if night_id not in here:
                _copy_night(theirs, target, positions.get(night_id))
                done.added.append(night_id)
            elif _same(ours := NightRows(target, night_id), theirs):
                done.same.append(night_id)
            elif replace:
                position = ours.execute("SELECT position FROM nights WHERE id = ?").fetchone()[0]
                ours.delete()
                _copy_night(theirs, target, position)
                done.replaced.append(night_id)
            else:
                done.kept.append(night_id)
        _copy_settlements(source, target, set(incoming) - set(done.kept))
    for night_id in done.added + done.replaced:
        ledger.announce(Change(night_id))
    return done


def _same(ours: NightRows, theirs: NightRows) -> bool:
    return all(mine == other for mine, other in zip_longest(ours.every_row(), theirs.every_row()))


def _positions(source: sqlite3.Connection, target: sqlite3.Connection) -> dict[str, int]:
    """Places in the list of nights, before those here, for the nights that began earlier than they did."""
    first = target.execute("SELECT id, position FROM nights ORDER BY position").fetchone()
    if first is None:
        return {}
    began = NightRows(target, first["id"]).time(1)
    older = [night_id for night_id in night_ids(source) if NightRows(source, night_id).time(1) < began]
    return {night_id: place for place, night_id in enumerate(older, start=first["position"] - len(older))}


def _copy_night(night: NightRows, target: sqlite3.Connection, position: int | None) -> None:
    target.execute("INSERT INTO nights VALUES (?, ?)", (position, night.night_id))
    for table in ("entries", "states", "open_bets"):
        rows = night.execute(f"SELECT * FROM {table} WHERE night = ?")
        target.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows.description))})", rows)


def _copy_settlements(source: sqlite3.Connection, target: sqlite3.Connection, nights: set[str]) -> None:
    """Those over nights that now match the source, unless a settlement here has them."""
    free = nights - {night_id for settlement in standing_settlements(target) for night_id in settlement.nights}
    for settlement in reversed(standing_settlements(source)):
        known = target.execute("SELECT 1 FROM settlements WHERE id = ?", [settlement.id]).fetchone()
        if free.issuperset(settlement.nights) and not known:
            rows = source.execute("SELECT id, at, body FROM settlements WHERE id = ? ORDER BY seq", [settlement.id])
            target.executemany("INSERT INTO settlements (id, at, body) VALUES (?, ?, ?)", rows)
