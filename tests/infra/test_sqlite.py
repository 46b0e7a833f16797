import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import pytest

from infra.store import Conflict, Key, StoreUnavailable, Write
from infra.store.sqlite import SqliteStore

A, B = Key("chat", "a"), Key("chat", "b")


def test_state_outlives_the_process_in_a_file_that_only_its_owner_reads(tmp_path):
    path = tmp_path / "new" / "folder" / "dicebot.db"
    with closing(SqliteStore(path)) as store:
        store.commit([Write(A, "kept")])
        assert {file.stat().st_mode & 0o777 for file in path.parent.iterdir()} == {0o600}
    with closing(SqliteStore(path)) as store:
        assert store.get([A])[A].body == "kept"


def test_expired_items_are_purged(tmp_path):
    with closing(SqliteStore(tmp_path / "db")) as store:
        store.commit([Write(A, "old", None, 1), Write(B, "live", None, int(time.time()) + 60)])
    with closing(SqliteStore(tmp_path / "db")) as store:
        store.commit([Write(Key("other", "a"), "")])
        assert list(store.get([A, B])) == [B]


@pytest.mark.parametrize("attempt", range(20))
def test_connections_that_open_a_new_file_together_have_one_winner(tmp_path, attempt):
    start = Barrier(6)

    def wins(_):
        start.wait()
        with closing(SqliteStore(tmp_path / "db")) as store:
            try:
                store.commit([Write(A, "mine")])
            except Conflict:
                return False
        return True

    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(wins, range(6))) == 1


def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("my campaign notes\n" * 99)
    with pytest.raises(StoreUnavailable, match=r"notes\.txt"):
        SqliteStore(path)
    assert path.read_text() == "my campaign notes\n" * 99


def test_a_place_that_cannot_hold_the_file_is_named(tmp_path):
    with pytest.raises(StoreUnavailable, match=tmp_path.name):
        SqliteStore(tmp_path)
