"""Erases what a wipe or an import has cut loose from a chat."""

import time

from handlers.chat.ledger import Ledger
from handlers.chat.records import ChatRecord, chat_key
from infra.logs import log_fault
from infra.store import Conflict, Store, StoreUnavailable, Write

# A long history cannot go in one invocation, and a reply is waiting. The chat's next message carries on.
_SECONDS = 3
_BATCH = 100
# A command that was under way may still write to the old place, until its function times out.
_LATE_WRITES_SECONDS = 60


def erase_discarded(store: Store, chat_id: str, now: float) -> None:
    deadline = time.monotonic() + _SECONDS
    try:
        ledger = Ledger(store, now)
        chat = ledger.load_or(chat_key(chat_id), ChatRecord.new(chat_id))
        for partition, since in list(chat.discarded.items()):
            if _empty(store, partition, deadline) and now > since + _LATE_WRITES_SECONDS:
                del chat.discarded[partition]
        if writes := ledger.changes():
            store.commit(writes)
    except (Conflict, StoreUnavailable) as error:
        log_fault("erasing will go on later", error)


def _empty(store: Store, partition: str, deadline: float) -> bool:
    """Whether it got to the end."""
    while time.monotonic() < deadline:
        items = store.query(partition, limit=_BATCH)
        if not items:
            return True
        store.overwrite([Write(item.key, None) for item in items])
    return False
