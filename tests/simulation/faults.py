"""A store that misbehaves in every way that DynamoDB and Lambda can."""

from infra.store import Conflict, StoreUnavailable
from infra.store.sqlite import SqliteStore


class Crash(BaseException):
    """The process dies: no handler may catch it."""


class FaultyStore:
    """`meanwhile` lets another delivery run, whole, in the middle of this one: a repeatable race."""

    def __init__(self, strikes, meanwhile, *, check_versions=True):
        self.real = SqliteStore(":memory:")
        self.committed = []  # reply ids, in the order in which they became true
        self.conflicts = 0
        self._strikes, self._meanwhile = strikes, meanwhile
        self._commit = self.real.commit if check_versions else self.real.overwrite

    def get(self, keys):
        self._may_throttle()
        if len(keys) > 1 and self._strikes("torn read", 0.05):  # a batch read is not a snapshot
            first = self.real.get(keys[: len(keys) // 2])
            self._meanwhile()
            return first | self.real.get(keys[len(keys) // 2 :])
        return self.real.get(keys)

    def query(self, *args, **options):
        self._may_throttle()
        return self.real.query(*args, **options)

    def overwrite(self, writes):
        self._may_throttle()
        self.real.overwrite(writes)

    def commit(self, writes):
        if self._strikes("race", 0.25):
            self._meanwhile()
        self._may_throttle()
        if self._strikes("crash before commit", 0.02):
            raise Crash
        try:
            self._commit(writes)
        except Conflict:
            self.conflicts += 1
            raise
        self.committed += [each.key.sk[6:] for each in writes if self._is_new_reply(each)]
        if self._strikes("crash after commit", 0.02):
            raise Crash
        if self._strikes("write answer lost", 0.04):
            self._meanwhile()
            # The SDK's own retry meets the first attempt's write, unless it is lost too.
            raise StoreUnavailable if self._strikes("retry lost too", 0.5) else Conflict

    def _is_new_reply(self, write):
        return write.key.sk.startswith("reply#") and write.version_read is None

    def _may_throttle(self):
        if self._strikes("throttled", 0.03):
            raise StoreUnavailable
