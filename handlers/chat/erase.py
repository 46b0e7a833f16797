"""Erases what a wipe or an import has cut loose from a chat."""

import time

from handlers.chat.ledger import Ledger
from handlers.chat.records import ChatRecord, chat_key
from infra.logs import log_fault
from infra.store import Conflict, Store, StoreUnavailable, Write

# A long history cannot go in one invocation, and a reply is waiting. The chat's next message carries on.
_SECONDS = 3
_BATCH = 100


def erase_discarded(store: Store, chat_id: str) -> None:
    deadline = time.monotonic() + _SECONDS
    try:
        ledger = Ledger(store, time.time())
        chat = ledger.load_or(chat_key(chat_id), ChatRecord.new(chat_id))
        while chat.discarded and time.monotonic() < deadline:
            items = store.query(chat.discarded[0], limit=_BATCH)
            if items:
                store.overwrite([Write(item.key, None) for item in items])
            if len(items) < _BATCH:
                del chat.discarded[0]
        if writes := ledger.changes():
            store.commit(writes)
    except (Conflict, StoreUnavailable) as error:
        log_fault("erasing will go on later", error)
