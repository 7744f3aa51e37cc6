"""One night's rows, inside a transaction."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import islice
from typing import Any, Literal

from ledger import codec
from ledger.failures import UnreadableError
from ledger.records import Entry, RoundRecord, Sighting
from scoring.actions import Correct, ErasePhotos, Play, Void
from scoring.fields import excerpt
from scoring.night import Night
from scoring.refusal import Unknown

_ENTRIES = "SELECT * FROM entries LEFT JOIN states USING (night, seq) WHERE night = ?"


def moment(stored: str) -> datetime:
    try:
        return datetime.strptime(stored, "%Y-%m-%dT%H:%M:%S%z")
    except (TypeError, ValueError) as error:
        raise UnreadableError("unreadable time") from error


def columns(entry: Entry) -> dict[str, Any]:
    """An entry's row. The columns from `kind` to `misread` repeat what the JSON says, for looking up."""
    action = entry.action
    played = action.round if isinstance(action, Play | Correct) else None
    about = action.round_id if isinstance(action, Void | Correct | ErasePhotos) else None
    marks = [mark for sighting in entry.sightings for mark in sighting.marks if mark.read or mark.confirmed]
    return {
        "night": entry.night_id,
        "seq": entry.seq,
        "id": entry.id,
        "at": entry.at.isoformat(timespec="seconds"),
        "kind": codec.KINDS[type(action)],
        "round_id": entry.id if isinstance(action, Play) else about,
        "number": entry.number,
        "game": played.game if played else None,
        "playoff_of": played.decides if played else None,
        "marks": len(marks),
        "misread": sum(mark.corrected for mark in marks),
        "changes": codec.dumps(dict(entry.changes)),
        "voided": codec.dumps(entry.voided),
        "action": codec.dumps(codec.action_to_json(action)),
        "sightings": codec.encode(tuple[Sighting, ...], entry.sightings),
        "outcome": entry.outcome and codec.encode_outcome(entry.outcome),
    }


def entry_from(row: sqlite3.Row) -> Entry:
    return Entry(
        night_id=row["night"],
        seq=row["seq"],
        id=row["id"],
        at=moment(row["at"]),
        action=codec.decode_action(row["action"]),
        changes=codec.decode(dict[str, int], row["changes"]),
        outcome=row["outcome"] and codec.decode_outcome(row["outcome"]),
        number=row["number"],
        voided=codec.decode(tuple[str, ...], row["voided"]),
        sightings=codec.decode(tuple[Sighting, ...], row["sightings"]),
        night=codec.decode(Night, row["state"]),
    )


def _photo_names(sightings: str) -> list[str]:
    return [seen.photo for seen in codec.decode(tuple[Sighting, ...], sightings) if seen.photo]


def night_ids(connection: sqlite3.Connection) -> list[str]:
    """Oldest first."""
    return [row[0] for row in connection.execute("SELECT id FROM nights ORDER BY position")]


def evening_tables(connection: sqlite3.Connection, evening: str) -> list[str]:
    query = (
        "SELECT nights.id FROM nights CROSS JOIN entries ON night = nights.id AND seq = 1"
        " WHERE nights.id = ? OR instr(action, ?) ORDER BY position"
    )
    return [row[0] for row in connection.execute(query, [evening, f'"beside":{codec.dumps(evening)}'])]


def night_name(connection: sqlite3.Connection, night_id: str) -> str:
    """The latest name that can still be read, or else the id."""
    for table, column in (("states", "state"), ("entries", "action")):
        name = f"CASE WHEN json_valid({column}) THEN json_extract({column}, '$.name') END"
        only = "" if table == "states" else "AND kind IN ('open', 'rename-night')"
        query = f"SELECT {name} AS name FROM {table} WHERE night = ? AND name NOT NULL {only} ORDER BY seq DESC LIMIT 1"
        with suppress(sqlite3.DatabaseError, UnicodeDecodeError):
            if row := connection.execute(query, [night_id]).fetchone():
                return str(row[0])
    return excerpt(night_id)


class NightRows:
    """Reads and appends a night's entries. It is also the night's past, for scoring voids and corrections."""

    def __init__(self, connection: sqlite3.Connection, night_id: str) -> None:
        self.connection = connection
        self.night_id = night_id
        if not self.execute("SELECT 1 FROM nights WHERE id = ?").fetchone():
            raise Unknown("unknown-night", night=excerpt(night_id))

    def execute(self, query: str, *values: object) -> sqlite3.Cursor:
        """Run a query whose first parameter is the night."""
        return self.connection.execute(query, (self.night_id, *values))

    @property
    def last_seq(self) -> int:
        return self.execute("SELECT max(seq) FROM entries WHERE night = ?").fetchone()[0] or 0

    def state(self, seq: int | None = None) -> Night:
        """The night after entry `seq`, or now."""
        return codec.decode(Night, self.cell(self.last_seq if seq is None else seq, "state"))

    def cell(self, seq: int, column: Literal["at", "action", "sightings", "outcome", "state"]) -> str:
        table = "states" if column == "state" else "entries"
        row = self.execute(f"SELECT {column} FROM {table} WHERE night = ? AND seq = ?", seq).fetchone()
        if row is None:
            raise UnreadableError(f"entry {seq} is missing")
        return str(row[0])

    def time(self, seq: int) -> datetime:
        return moment(self.cell(seq, "at"))

    def entry(self, entry_id: str) -> Entry | None:
        row = self.execute(f"{_ENTRIES} AND id = ?", entry_id).fetchone()
        return entry_from(row) if row else None

    def entry_at(self, seq: int) -> Entry:
        return entry_from(self.execute(f"{_ENTRIES} AND seq = ?", seq).fetchone())

    def every_row(self) -> Iterator[sqlite3.Row]:
        return self.execute(f"{_ENTRIES} ORDER BY seq")

    def insert(self, entry: Entry) -> None:
        row = columns(entry)
        self.connection.execute(f"INSERT INTO entries ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)
        self.execute("INSERT INTO states VALUES (?, ?, ?)", entry.seq, codec.encode(Night, entry.night))

    def delete(self) -> None:
        """Erase the night, and the settlements that include it."""
        self.execute(
            "DELETE FROM settlements WHERE id IN"
            " (SELECT settlements.id FROM settlements, json_each(iif(json_valid(body), body, '{}'), '$.nights')"
            " WHERE value = ?)"
        )
        self.execute("DELETE FROM nights WHERE id = ?")

    def tables(self) -> list[str]:
        """The ids of this night and of those played beside it, the first table first."""
        return evening_tables(self.connection, self.state(1).evening)

    def voids(self) -> dict[str, int]:
        """Each voided round, with the seq of the entry that withdrew it."""
        rows = self.execute(
            "SELECT seq, voided FROM entries INDEXED BY entries_that_void WHERE night = ? AND voided != '[]'"
        )
        return {round_id: seq for seq, voided in rows for round_id in codec.decode(tuple[str, ...], voided)}

    def mentioning(self, player: str) -> set[int]:
        """The seq of each entry that names a player: in a round, whoever dealt, bet or held cards."""
        query = "SELECT seq FROM entries WHERE night = ?1 AND (instr(action, ?2) OR instr(changes, ?2))"
        return {seq for (seq,) in self.execute(query, codec.dumps(player))}

    def photos(self) -> dict[str, int]:
        """The photos that should be on disk, each with its round's number."""
        return {name: number for number, names in self.photos_by_round().values() for name in names}

    def photos_by_round(self) -> dict[str, tuple[int, list[str]]]:
        """Each round's number, and its photos that are kept.

        A round that was booked again shares its photo with the voided one. Erasing a photo takes it from all its
        rounds, but a voided round cannot take it from one that stands.
        """
        rounds: dict[str, tuple[int, list[str]]] = {}
        voids = self.voids()
        query = "SELECT seq, kind, round_id, number, sightings FROM entries WHERE night = ? ORDER BY seq"
        for seq, kind, round_id, number, stored in self.execute(query):
            if kind == "play":
                rounds[round_id] = (number, _photo_names(stored))
            elif kind == "erase-photos" and round_id is None:
                rounds.clear()
            elif kind == "erase-photos":
                erased = set(rounds.pop(round_id, (0, []))[1])
                if voids.get(round_id, seq) < seq:
                    standing = (names for other, (_, names) in rounds.items() if voids.get(other, seq) >= seq)
                    erased.difference_update(*standing)
                for _, names in rounds.values():
                    names[:] = [name for name in names if name not in erased]
        return rounds

    def erased_photos(self) -> set[str]:
        """Those that were deleted on purpose."""
        if not self.execute("SELECT 1 FROM entries WHERE night = ? AND kind = 'erase-photos'").fetchone():
            return set()
        return self._photos_in("SELECT sightings FROM entries WHERE night = ? AND kind = 'play'") - self.photos().keys()

    def once_erased(self) -> set[str]:
        """Photos of single rounds that were erased. Release 1.0 deleted the file even where another round shared it."""
        erasures = "SELECT round_id FROM entries WHERE night = ?1 AND kind = 'erase-photos'"
        return self._photos_in(f"SELECT sightings FROM entries WHERE night = ?1 AND id IN ({erasures})")

    def _photos_in(self, query: str) -> set[str]:
        return {name for (sightings,) in self.execute(query) for name in _photo_names(sightings)}

    def booked(self, round_id: str) -> RoundRecord:
        rows = self.execute("SELECT seq, kind FROM entries WHERE night = ? AND round_id = ?", round_id)
        entries = [self.entry_at(seq) for seq, kind in sorted(map(tuple, rows)) if kind in ("play", "correct")]
        if not entries:
            raise Unknown("unknown-round", round=excerpt(round_id))
        latest = entries[-1]
        if not (isinstance(latest.action, Play | Correct) and latest.outcome and latest.number):
            raise UnreadableError(f"entry {latest.seq} is no round")
        if void := self.voids().get(round_id):
            entries.append(self.entry_at(void))
        first = entries[0].action
        before = (first.under if isinstance(first, Play) else None) or self.state(entries[0].seq - 1)
        return RoundRecord(
            round_id, latest.number, latest.action.round, latest.outcome, before, bool(void), entries=tuple(entries)
        )

    def playoff_of(self, tie: str) -> RoundRecord | None:
        rows = self.execute("SELECT id FROM entries WHERE night = ? AND playoff_of = ? AND kind = 'play'", tie)
        voids = self.voids()
        return next((self.booked(round_id) for (round_id,) in rows.fetchall() if round_id not in voids), None)

    def rounds_beside(self, seq: int) -> list[sqlite3.Row | None]:
        """The id and number of the round before an entry, and of the round after it."""
        query = "SELECT id, number FROM entries WHERE night = ? AND kind = 'play' AND seq"
        return [
            self.execute(f"{query} {side}", seq).fetchone() for side in ("< ? ORDER BY seq DESC", "> ? ORDER BY seq")
        ]

    def latest_rounds(self, limit: int) -> list[RoundRecord]:
        voids = self.voids()
        played = self.execute("SELECT id FROM entries WHERE night = ? AND kind = 'play' ORDER BY seq DESC")
        standing = (round_id for (round_id,) in played if round_id not in voids)
        return list(map(self.booked, islice(standing, limit)))
