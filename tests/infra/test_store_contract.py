"""What every Store must do."""

import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from infra.store import Conflict, Key, Write
from infra.store.limits import BODY_BYTES

A, B, C = Key("chat", "a"), Key("chat", "b"), Key("other", "a")


@pytest.fixture
def store(any_store):
    return any_store


def bodies(store, *keys):
    return {key: item.body for key, item in store.get(keys).items()}


def version(store, key):
    return store.get([key])[key].version


def sort_keys(items):
    return [item.key.sk for item in items]


def test_what_is_committed_is_read_back(store):
    expires = int(time.time()) + 60
    odd = Key("ро́лл 🎲", "'; %_\"#\\")
    store.commit([Write(A, "百人一首 🎲\x00\n", None, expires), Write(odd, "")])
    found = store.get([A, B, odd, A])
    assert {key: (item.key, item.body, item.expires) for key, item in found.items()} == {
        A: (A, "百人一首 🎲\x00\n", expires),
        odd: (odd, "", None),
    }


def test_asking_for_nothing_does_nothing(store):
    store.commit([])
    store.overwrite([])
    assert store.get([]) == {}
    store.commit([Write(A, "a")])
    assert store.query("chat", limit=0) == []


def test_a_write_replaces_the_expiry_too(store):
    store.commit([Write(A, "1", None, int(time.time()) + 60)])
    store.commit([Write(A, "2", version(store, A))])
    assert store.get([A])[A].expires is None


@pytest.mark.parametrize("beside", [[], [Write(C, "c")]], ids=["alone", "among others"])
@pytest.mark.parametrize("body", ["new", None], ids=["put", "delete"])
class TestConditions:
    def test_an_item_as_read_is_written(self, store, beside, body):
        store.commit([Write(A, "old")])
        store.commit([*beside, Write(A, body, version(store, A))])
        assert bodies(store, A).get(A) == body
        assert len(store.get([C])) == len(beside)

    def test_an_item_still_absent_is_written(self, store, beside, body):
        store.commit([*beside, Write(A, body)])
        assert bodies(store, A).get(A) == body

    def test_an_item_that_appeared_conflicts(self, store, beside, body):
        store.commit([Write(A, "theirs")])
        with pytest.raises(Conflict):
            store.commit([*beside, Write(A, body)])
        assert bodies(store, A, C) == {A: "theirs"}

    @pytest.mark.parametrize(
        "meanwhile", [["theirs"], [None], [None, "old"]], ids=["changed", "gone", "remade"]
    )
    def test_an_item_touched_meanwhile_conflicts(self, store, beside, body, meanwhile):
        store.commit([Write(A, "old")])
        read = version(store, A)
        for theirs in meanwhile:
            store.overwrite([Write(A, theirs)])
        with pytest.raises(Conflict):
            store.commit([*beside, Write(A, body, read)])
        assert bodies(store, A, C) == ({A: meanwhile[-1]} if meanwhile[-1] else {})


def test_a_commit_takes_a_hundred_writes(store):
    keys = [Key("chat", f"{number:03}") for number in range(100)]
    store.commit([Write(key, key.sk) for key in keys])
    assert bodies(store, *keys) == {key: key.sk for key in keys}


@pytest.mark.parametrize(
    "writes",
    [
        [Write(Key("chat", str(number)), "") for number in range(101)],
        [Write(Key("chat", str(number)), "x" * BODY_BYTES) for number in range(11)],
        [Write(A, "1"), Write(A, "2")],
        [Write(A, "a"), Write(B, "é" * (BODY_BYTES // 2 + 1))],
        [Write(A, "a"), Write(Key("chat", "é" * 513), "")],
        [Write(A, "a"), Write(Key("chat", ""), "")],
    ],
    ids=["too many", "too much", "one key twice", "large item", "long key", "empty key"],
)
def test_what_dynamodb_would_refuse_is_refused_whole(store, writes):
    with pytest.raises(ValueError):
        store.commit(writes)
    assert store.query("chat", limit=1) == []


def test_overwrite_takes_any_number_and_the_last_word_stands(store):
    keys = [Key("chat", f"{number:03}") for number in range(130)]
    store.commit([Write(keys[0], "old")])
    store.overwrite([Write(keys[1], "first"), *(Write(key, "new", "no such version") for key in keys)])
    assert bodies(store, *keys) == dict.fromkeys(keys, "new")
    store.overwrite([Write(key, None) for key in [*keys[1:], A]])
    assert sort_keys(store.query("chat", limit=200)) == ["000"]


def test_queries_agree_with_filtering_a_sorted_list(store):
    names = sorted(
        ["R#1", "r", "r#", "r#1", "r#10", "r#2", "r#é", "r#\uffff", "r#\U0010ffffx", "r$", "r%", "s#1"]
    )
    store.overwrite([Write(C, ""), *(Write(Key("chat", name), name) for name in names)])
    for prefix in ["", "r#", "r%", "t"]:
        for after in [None, "", "a", "r#", "r#10", "r#11", "z"]:
            for descending in [False, True]:
                expected = [
                    name
                    for name in sorted(names, reverse=descending)
                    if name.startswith(prefix)
                    and (after is None or (name < after if descending else name > after))
                ]
                found = store.query("chat", prefix, limit=5, after=after, descending=descending)
                assert sort_keys(found) == expected[:5], (prefix, after, descending)


def test_a_query_returns_versions_that_commit_accepts(store):
    store.commit([Write(A, "1")])
    (item,) = store.query("chat", limit=9)
    store.commit([Write(A, "2", item.version)])
    assert bodies(store, A) == {A: "2"}


def test_a_query_fills_its_limit_with_the_largest_items(store):
    store.overwrite([Write(Key("chat", str(number)), "x" * BODY_BYTES) for number in range(6)])
    assert sort_keys(store.query("chat", limit=5)) == list("01234")


def test_of_racing_creators_one_wins(store):
    start = Barrier(8)

    def create(name):
        start.wait()
        try:
            store.commit([Write(A, name)])
        except Conflict:
            return None
        return name

    with ThreadPoolExecutor(8) as pool:
        winners = [name for name in pool.map(create, "abcdefgh") if name]
    assert winners == [bodies(store, A)[A]]


def test_racing_writers_lose_nothing_and_leave_nothing_half_done(store):
    store.commit([Write(A, "0")])

    def take_a_number(player):
        while True:
            counter = store.get([A])[A]
            receipt = Write(Key("receipts", f"{player:02}"), counter.body)
            try:
                return store.commit([receipt, Write(A, str(int(counter.body) + 1), counter.version)])
            except Conflict:
                continue

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(take_a_number, range(16)))
    assert bodies(store, A) == {A: "16"}
    assert sorted(int(item.body) for item in store.query("receipts", limit=99)) == list(range(16))
