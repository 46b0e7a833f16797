"""The Store in one SQLite file, for the terminal and for bots that run as a process."""

import secrets
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from infra.store import Conflict, Item, Key, StoreUnavailable, Write
from infra.store.limits import check_commit, check_items

_SCHEMA = """
CREATE TABLE IF NOT EXISTS items (
    pk TEXT NOT NULL, sk TEXT NOT NULL, body TEXT NOT NULL, version TEXT NOT NULL, expires INTEGER,
    PRIMARY KEY (pk, sk)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS items_by_expiry ON items (expires) WHERE expires IS NOT NULL;
"""
_PURGE_EVERY_SECONDS = 3600
_WAIT_SECONDS = 10


class SqliteStore:
    def __init__(self, path: Path | str) -> None:
        try:
            self._db = _open(path)
        except (OSError, sqlite3.DatabaseError) as error:
            raise StoreUnavailable(f"Cannot keep state in {path}: {error}") from error
        self._lock = threading.Lock()
        self._next_purge = 0.0

    def get(self, keys: Sequence[Key]) -> dict[Key, Item]:
        select = "SELECT body, version, expires FROM items WHERE pk = ? AND sk = ?"
        with self._transaction("BEGIN"):
            return {key: Item(key, *row) for key in keys for row in self._db.execute(select, key)}

    def query(
        self, pk: str, prefix: str = "", *, limit: int, after: str | None = None, descending: bool = False
    ) -> list[Item]:
        past, order = ("<", "DESC") if descending else (">", "ASC")
        select = (
            "SELECT sk, body, version, expires FROM items WHERE pk = :pk"
            " AND sk BETWEEN :prefix AND :prefix || x'FF'"  # a byte above any in UTF-8
            f"{'' if after is None else f' AND sk {past} :after'} ORDER BY sk {order} LIMIT :limit"
        )
        values = {"pk": pk, "prefix": prefix, "after": after, "limit": max(limit, 0)}
        with self._transaction("BEGIN"):
            return [Item(Key(pk, sk), *rest) for sk, *rest in self._db.execute(select, values)]

    def commit(self, writes: Sequence[Write]) -> None:
        check_commit(writes)
        with self._transaction("BEGIN IMMEDIATE"):
            for write in writes:
                row = self._db.execute(
                    "SELECT version FROM items WHERE pk = ? AND sk = ?", write.key
                ).fetchone()
                if (row[0] if row else None) != write.version_read:
                    raise Conflict
            self._apply(writes)

    def overwrite(self, writes: Sequence[Write]) -> None:
        check_items(writes)
        with self._transaction("BEGIN IMMEDIATE"):
            self._apply(writes)

    def close(self) -> None:
        self._db.close()

    def _apply(self, writes: Sequence[Write]) -> None:
        if time.monotonic() >= self._next_purge:
            self._next_purge = time.monotonic() + _PURGE_EVERY_SECONDS
            self._db.execute("DELETE FROM items WHERE expires < ?", (time.time(),))
        for write in writes:
            if write.body is None:
                self._db.execute("DELETE FROM items WHERE pk = ? AND sk = ?", write.key)
            else:
                row = (*write.key, write.body, secrets.token_hex(6), write.expires)
                self._db.execute("REPLACE INTO items VALUES (?, ?, ?, ?, ?)", row)

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        try:
            with self._lock, self._db:
                self._db.execute(begin)
                yield
        except sqlite3.OperationalError as error:
            raise StoreUnavailable(str(error)) from error


def _open(path: Path | str) -> sqlite3.Connection:
    if path != ":memory:" and not Path(path).exists():
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).touch(mode=0o600)  # it holds secret rolls
    db = sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None, check_same_thread=False)
    deadline = time.monotonic() + _WAIT_SECONDS
    while True:
        try:
            db.executescript("PRAGMA journal_mode = WAL; PRAGMA secure_delete = ON;" + _SCHEMA)
            return db
        except sqlite3.DatabaseError as error:
            # When two processes switch a new file to WAL at once, SQLite fails one instead of waiting.
            if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                db.close()
                raise
            time.sleep(0.01)
