"""The ledger's SQLite file, and the ways to open a transaction on it."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ledger.failures import storage_refusals
from ledger.migrate import migrate

_BUSY_SECONDS = 1.5
_LARGEST_ROW = 4 * 1024 * 1024  # a round of seventeen hands takes about 10 KB


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.Lock()
        with storage_refusals(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            is_new = not path.exists()
            self._connection = self._connect()
            try:
                migrate(self._connection, path)
                self._connection.execute("PRAGMA journal_mode = WAL")
            except BaseException:
                self._connection.close()
                if is_new and not path.stat().st_size:  # left there, it would look like a ledger that was lost
                    path.unlink()
                raise

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self.path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False)
        connection.row_factory = sqlite3.Row
        connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _LARGEST_ROW)
        try:
            # fullfsync is for macOS, where a plain fsync leaves the write in the drive's cache.
            for pragma in ("synchronous = FULL", "fullfsync = ON", "foreign_keys = ON", "secure_delete = ON"):
                connection.execute(f"PRAGMA {pragma}")
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        """For short work. What was written is on disk when the block ends, or else none of it is."""
        with self._lock, storage_refusals(self.path):
            try:
                self._connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                yield self._connection
                self._connection.commit()
            finally:
                self._connection.rollback()

    @contextmanager
    def snapshot(self) -> Iterator[sqlite3.Connection]:
        """For long reads: one unchanging view, which keeps no writer waiting."""
        with storage_refusals(self.path), closing(self._connect()) as connection:
            connection.execute("BEGIN")
            yield connection

    def copy_to(self, path: Path) -> None:
        """Write a compact, consistent copy, while play goes on."""
        with storage_refusals(path, source=self.path), closing(self._connect()) as connection:
            connection.execute("VACUUM INTO CAST(? AS TEXT)", [os.fsencode(path)])  # a path need not be UTF-8

    def empty_log(self) -> None:
        """Fold the write-ahead log into the file, so that nothing deleted lingers in it."""
        with self._lock, storage_refusals(self.path):
            self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        with self._lock:
            self._connection.close()
