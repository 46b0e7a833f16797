import json

import pytest
from hypothesis import HealthCheck, settings

from handlers.terminal import script
from handlers.terminal.session import Session
from infra.store.sqlite import SqliteStore

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


class Table:
    """A chat, played through the same code as `dicebot chat --json`."""

    def __init__(self, store):
        self.store = store
        self.session = Session(store)

    def send(self, request):
        return script.answer(self.session, json.dumps({"user": "ann", **request}))

    def say(self, text, **fields):
        return self.send({"text": text, **fields})

    def tap(self, action, **fields):
        return self.send({"tap": action, **fields})


@pytest.fixture
def table():
    store = SqliteStore(":memory:")
    yield Table(store)
    store.close()
