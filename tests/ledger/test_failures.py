"""A disk or a file that fails: a clear refusal, and nothing acknowledged is lost."""

import os
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from ledger import Ledger
from scoring.refusal import Refusal
from server.store.checking import check_ledger
from tests.support.nights import Evening
from tests.support.refusals import refused


def play_until_refused(table):
    for acknowledged in range(500):
        try:
            table.roll({table.b: {"crab": 1}}, id=f"r{acknowledged}")
        except Refusal as refusal:
            return acknowledged, refusal.code
    pytest.fail("every write succeeded")


def assert_recovers(table, acknowledged):
    assert table.balances[1] == 100 + 2 * acknowledged
    table.roll({table.b: {"crab": 1}}, id=f"r{acknowledged}")
    with closing(Ledger(table.ledger.database.path)) as reopened:
        assert reopened.night(table.id).played == acknowledged + 1
        assert check_ledger(reopened).problems == []


def test_a_full_disk(services):
    table = Evening(services.ledger)

    def allow_pages(count):
        with services.ledger.database.transaction() as connection:
            connection.execute(f"PRAGMA max_page_count = {count}")

    allow_pages(24)
    acknowledged, code = play_until_refused(table)
    assert (acknowledged > 0, code) == (True, "disk-full")
    allow_pages(10**6)
    assert_recovers(table, acknowledged)


def test_a_write_that_the_system_cuts_short(services):
    resource = pytest.importorskip("resource")
    table = Evening(services.ledger)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, limits[1]))
    try:
        acknowledged, code = play_until_refused(table)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (acknowledged > 0, code) == (True, "write-failed")
    assert_recovers(table, acknowledged)


@contextmanager
def not_as_root():
    """Permissions do not hold root back."""
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
@pytest.mark.parametrize("has_ledger", [False, True])
def test_a_read_only_folder(has_ledger):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "ledger.sqlite3")
        if has_ledger:
            Ledger(path).close()
            path.chmod(0o444)
        path.parent.chmod(0o555)
        with refused("folder-read-only"), not_as_root():
            Ledger(path)


def test_a_ledger_held_by_another_program(services, monkeypatch):
    monkeypatch.setattr("ledger.database._BUSY_SECONDS", 0.05)
    table = Evening(services.ledger)
    with closing(sqlite3.connect(services.ledger.database.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with refused("ledger-busy"):
            table.roll()
    assert_recovers(table, 0)


def test_a_file_that_is_no_ledger_is_refused_untouched(tmp_path):
    noise, foreign = tmp_path / "noise", tmp_path / "foreign"
    noise.write_bytes(b"not a database" * 500)
    with closing(sqlite3.connect(foreign)) as connection:
        connection.execute("CREATE TABLE recipes (name)")
    for path in (noise, foreign):
        before = path.read_bytes()
        with refused("ledger-damaged"):
            Ledger(path)
        assert path.read_bytes() == before


@pytest.mark.parametrize(("exists", "room", "code"), [(False, 0, "write-failed"), (True, 4096, "disk-full")])
def test_a_start_with_no_room_leaves_the_folder_as_it_was(tmp_path, exists, room, code):
    resource = pytest.importorskip("resource")
    path = tmp_path / "ledger.sqlite3"
    if exists:
        Ledger(path).close()
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        with refused(code):
            Ledger(path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert path.exists() == exists
