"""Long polling, with the redelivery that Telegram itself does for a webhook."""

import time
from collections.abc import Callable
from typing import NoReturn

from handlers.telegram.api import Api
from handlers.telegram.faults import Unavailable
from handlers.telegram.incoming import ALLOWED_UPDATES, Json
from handlers.telegram.updates import Redeliver, UpdateHandler
from infra.logs import log_fault

_POLL_SECONDS = 25
_RETRY_SECONDS = 5
# While an update is unconfirmed, getUpdates returns at once instead of waiting.
_BUSY_PAUSE_SECONDS = 1


class Poller:
    """An update is confirmed only once it is handled. One that has to wait holds up only its own chat."""

    def __init__(
        self,
        api: Api,
        handler: UpdateHandler,
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._api = api
        self._handler = handler
        self._clock = clock
        self._sleep = sleep
        self._offset = 0
        self._handled: set[int] = set()
        self._not_before: dict[int, float] = {}

    def run(self) -> NoReturn:
        """Raises Rejected if the token is revoked, or if a webhook or another process takes over."""
        while True:
            self.poll()

    def poll(self) -> None:
        try:
            updates: list[Json] = self._api.json(
                "getUpdates",
                offset=self._offset,
                timeout=_POLL_SECONDS,
                allowed_updates=ALLOWED_UPDATES,
                read_timeout=_POLL_SECONDS + 10,
            )
        except Unavailable as fault:
            log_fault("could not fetch updates", fault)
            self._sleep(fault.retry_after or _RETRY_SECONDS)
            return
        waiting: dict[object, int] = {}  # each held-up queue's first update
        for update in updates:
            queue = _queue_of(update)
            if queue not in waiting and not self._settle(update):
                waiting[queue] = update["update_id"]
        # With nothing left to confirm, start from 0: after an idle week the ids can begin again lower.
        self._offset = min(waiting.values(), default=updates[-1]["update_id"] + 1 if updates else 0)
        self._handled = {each for each in self._handled if each >= self._offset} if waiting else set()
        self._not_before = {each: self._not_before[each] for each in waiting.values()}
        if waiting:
            self._sleep(_BUSY_PAUSE_SECONDS)

    def _settle(self, update: Json) -> bool:
        """Whether the update is now done with."""
        number = update["update_id"]
        if number not in self._handled and self._clock() >= self._not_before.get(number, 0):
            try:
                self._handler.handle(update)
                self._handled.add(number)
            except Redeliver as fault:
                self._not_before[number] = self._clock() + (fault.retry_after or _RETRY_SECONDS)
        return number in self._handled


def _queue_of(update: Json) -> object:
    """Messages keep their order within a chat. A tap cannot wait behind them for its answer."""
    about = update.get("message") or update.get("my_chat_member")
    return about["chat"]["id"] if about else ("alone", update["update_id"])
