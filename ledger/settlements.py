"""Settlements, stored as a row for each change."""

import sqlite3
from collections.abc import Callable, Sequence
from dataclasses import replace

from ledger import codec
from ledger.book import Ledger, checked_id
from ledger.rows import NightRows
from scoring.outcome import SUPPLY
from scoring.refusal import Refusal
from scoring.settling import Parties, Settlement, draw_up, mark


def standing_settlements(connection: sqlite3.Connection) -> list[Settlement]:
    """Each as it stands, newest first, without those cancelled."""
    # With max(), SQLite takes the other columns from the row that holds the maximum.
    rows = connection.execute("SELECT body, max(seq) FROM settlements GROUP BY id ORDER BY 2 DESC")
    return [settlement for body, _ in rows if not (settlement := codec.decode(Settlement, body)).cancelled]


def settlement_of(connection: sqlite3.Connection, night_id: str) -> Settlement | None:
    return next((each for each in standing_settlements(connection) if night_id in each.nights), None)


def parties_of(connection: sqlite3.Connection, settlement: Settlement) -> Parties:
    return Parties([NightRows(connection, night_id).state() for night_id in settlement.nights])


class Settlements:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    def all(self) -> list[Settlement]:
        with self._ledger.database.transaction() as connection:
            return standing_settlements(connection)

    def with_night(self, night_id: str) -> tuple[Settlement, Parties] | None:
        with self._ledger.database.transaction() as connection:
            settlement = settlement_of(connection, night_id)
            return (settlement, parties_of(connection, settlement)) if settlement else None

    def get(self, settlement_id: str) -> tuple[Settlement, Parties]:
        with self._ledger.database.transaction() as connection:
            settlement = _find(connection, settlement_id)
            return settlement, parties_of(connection, settlement)

    def create(
        self, settlement_id: str, nights: Sequence[str], token_value: int | None = None, supply: str = SUPPLY
    ) -> Settlement:
        """A night belongs to at most one settlement. The same id again gives the same settlement."""
        wanted = Settlement(checked_id(settlement_id), tuple(dict.fromkeys(nights)), token_value, supply)
        with self._ledger.database.transaction(write=True) as connection:
            for other in standing_settlements(connection):
                if (other.id, other.nights) == (wanted.id, wanted.nights):
                    return other
                if other.id == wanted.id:
                    raise Refusal("id-reused", id=wanted.id)
                for night_id in set(other.nights).intersection(wanted.nights):
                    raise Refusal("already-settling", name=NightRows(connection, night_id).state().name)
            return self._store(connection, draw_up(wanted, parties_of(connection, wanted)))

    def redraw(self, settlement_id: str, token_value: int | None, supply: str) -> Settlement:
        """Plan what is still unpaid afresh, on these terms and the nights as they now stand."""
        return self._change(
            settlement_id, lambda old, parties: draw_up(replace(old, token_value=token_value, supply=supply), parties)
        )

    def mark(self, settlement_id: str, number: int, paid: bool) -> Settlement:
        return self._change(settlement_id, lambda old, _: mark(old, number, paid))

    def cancel(self, settlement_id: str) -> Settlement:
        return self._change(settlement_id, lambda old, _: replace(old, cancelled=True))

    def _change(self, settlement_id: str, change: Callable[[Settlement, Parties], Settlement]) -> Settlement:
        with self._ledger.database.transaction(write=True) as connection:
            old = _find(connection, settlement_id)
            new = change(old, parties_of(connection, old))
            return old if new == old else self._store(connection, new)

    def _store(self, connection: sqlite3.Connection, settlement: Settlement) -> Settlement:
        row = (settlement.id, self._ledger.clock().isoformat(), codec.encode(Settlement, settlement))
        connection.execute("INSERT INTO settlements (id, at, body) VALUES (?, ?, ?)", row)
        return settlement


def _find(connection: sqlite3.Connection, settlement_id: str) -> Settlement:
    for settlement in standing_settlements(connection):
        if settlement.id == settlement_id:
            return settlement
    raise Refusal("unknown-settlement")
