import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime

import pytest

from ledger import Ledger, Mark, Sighting
from scoring.actions import End, Join, Open, Play, Void
from tests.support.nights import NINE, OTHER_NINE, Evening
from tests.support.refusals import refused


@pytest.fixture
def ledger(services):
    return services.ledger


def test_a_repeat_gets_the_first_result_whatever_has_happened_since(ledger):
    table = Evening(ledger)
    action = Play(table.round("bau-cua", dice="crab crab fish", bets={table.b: {"crab": 5, "gourd": 2}}))
    first = table.do(action, "r1")
    table.do(Void("r1"))
    table.do(End())
    reordered = Play(table.round("bau-cua", dice="crab crab fish", bets={table.b: {"gourd": 2, "crab": 5}}))
    again = table.do(reordered, "r1", open_bets={"late": 1})
    assert (first.repeated, again.repeated, again.outcome) == (False, True, first.outcome)
    assert (table.balances, ledger.open_bets(table.id)) == ([100] * 4, {})
    with refused("id-reused"):
        table.roll({table.b: {"crab": 6}}, id="r1")


def test_voiding_again_appends_nothing(ledger):
    table = Evening(ledger)
    table.roll({table.b: {"crab": 5}}, id="r1")
    first, again = table.do(Void("r1", "cocked")), table.do(Void("r1", "another reason"))
    assert (again.seq, again.repeated, table.balances[1]) == (first.seq, True, 100)


def test_a_double_tap_starts_one_night_and_a_refused_start_leaves_none(ledger):
    with refused("no-players"):
        ledger.create_night(Open("Mùng 1", (), 100), "tap")
    assert ledger.nights() == []
    opening = Open("Mùng 1", ("An", "Bình"), 100)
    assert ledger.create_night(opening, "tap") == ledger.create_night(opening, "tap")
    assert len(ledger.nights()) == 1


@pytest.mark.parametrize("entry_id", ["", "a" * 201, "a\nb"])
def test_an_id_is_short_printable_text(ledger, entry_id):
    with refused("bad-id"):
        ledger.append(Evening(ledger).id, entry_id, End())


def test_racing_clients_book_a_round_once(ledger):
    table = Evening(ledger)
    action = Play(table.round("bau-cua", dice="crab crab fish", bets={table.b: {"crab": 5}}))
    with ThreadPoolExecutor(8) as pool:
        entries = list(pool.map(lambda turn: table.do(action, f"r{turn % 4}"), range(32)))
    assert (sum(not entry.repeated for entry in entries), table.balances[1]) == (4, 140)


def test_open_bets_change_with_the_entry_or_not_at_all(ledger):
    table = Evening(ledger)
    ledger.set_open_bets(table.id, {"r1": {"crab": 5}, "r2": [1]})
    with refused("name-taken"):
        table.do(Join("An"), open_bets={"r1": None})
    assert "r1" in ledger.open_bets(table.id)
    table.do(Join("Em"), open_bets={"r1": None})
    assert ledger.open_bets(table.id) == {"r2": [1]}


def test_listeners_hear_after_the_commit_and_cannot_undo_it(ledger, caplog):
    table, heard = Evening(ledger), []
    ledger.listen(lambda change: 1 / 0)
    with closing(Ledger(ledger.database.path)) as elsewhere:
        ledger.listen(lambda change: heard.append(elsewhere.night(change.night_id).played))
        table.roll(id="r1")
        table.roll(id="r1")
    assert heard == [1]
    assert "A listener failed" in caplog.text


def test_a_preview_books_nothing(ledger):
    table = Evening(ledger)
    outcome = ledger.preview(table.id, table.round("bau-cua", dice="crab crab fish", bets={table.b: {"crab": 5}}))
    assert (outcome.net, table.night.played) == ({table.b: 10}, 0)


def test_ending_splits_a_waiting_pot_and_a_void_takes_the_split_back(ledger):
    table = Evening(ledger, pot_ties="playoff")
    table.play("cao-rua", "tie", stake=5, hands={table.a: NINE, table.b: OTHER_NINE, table.c: "folded"})
    table.do(End())
    assert (table.balances, table.night.ended) == ([102, 103, 95, 100], True)
    table.do(Void("tie"))
    assert (table.balances, table.night.ended) == ([100] * 4, True)


def test_what_the_camera_read_is_kept_with_the_round(ledger):
    table = Evening(ledger)
    seen = Sighting("a.jpg", (1280, 720), (Mark((1, 2, 3, 4), "fish", "crab"), Mark(None, None, "fish")))
    table.roll(id="r1", sightings=[seen])
    assert ledger.round(table.id, "r1").sightings == (seen,)


def test_order_survives_midnight_and_a_clock_set_back(ledger):
    times = [
        "2026-02-16T23:59:00+07:00",
        "2026-02-17T00:01:00+07:00",
        "2026-02-16T23:05:00+06:00",
        "1970-01-01T00:00:00+00:00",
    ]
    ledger.clock = map(datetime.fromisoformat, [*times, times[-1]]).__next__
    table = Evening(ledger)
    for name in "123":
        table.roll(id=name)
    later = Evening(ledger)
    assert [record.id for record in ledger.latest_rounds(table.id, 5)] == ["3", "2", "1"]
    assert [summary.night.id for summary in ledger.nights()] == [later.id, table.id]


def test_entries_go_only_with_their_night(ledger):
    table, other = Evening(ledger), Evening(ledger, names=["an", "Em"])
    assert ledger.known_names() == ["an", "Em", "Bình", "Chi", "Dũng"]
    for statement in ("UPDATE entries SET at = ''", "DELETE FROM entries"):
        with pytest.raises(sqlite3.IntegrityError), ledger.database.transaction(write=True) as connection:
            connection.execute(statement)
    ledger.delete_night(table.id)
    with refused("unknown-night"):
        ledger.night(table.id)
    with ledger.database.transaction() as connection:
        left = connection.execute("SELECT night FROM entries UNION SELECT night FROM states").fetchall()
        pragmas = [connection.execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous")]
    assert [row[0] for row in left] == [other.id]
    assert pragmas == ["wal", 2]
