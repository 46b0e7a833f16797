"""DynamoDB's limits. Both stores hold to them, so that what works on SQLite works when deployed."""

from collections.abc import Sequence

from infra.store import Write

WRITES_IN_A_COMMIT = 100
PK_BYTES = 2048
SK_BYTES = 1024
# DynamoDB allows 400 KB and 4 MB, counting keys and attribute names too.
BODY_BYTES = 400_000
COMMIT_BYTES = 3_800_000


def check_items(writes: Sequence[Write]) -> None:
    for write in writes:
        if not (0 < len(write.key.pk.encode()) <= PK_BYTES and 0 < len(write.key.sk.encode()) <= SK_BYTES):
            raise ValueError("a key is empty or too long")
        if _size(write) > BODY_BYTES:
            raise ValueError("an item is too large")


def check_commit(writes: Sequence[Write]) -> None:
    check_items(writes)
    if len(writes) > WRITES_IN_A_COMMIT or sum(map(_size, writes)) > COMMIT_BYTES:
        raise ValueError("too much for one commit")
    if len({write.key for write in writes}) < len(writes):
        raise ValueError("a commit writes one item twice")


def _size(write: Write) -> int:
    return len((write.body or "").encode())
