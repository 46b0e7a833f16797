"""The Store in one DynamoDB table, whose string keys are `pk` and `sk`."""

import random
import secrets
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import boto3
from botocore import exceptions
from botocore.config import Config

from infra.store import Conflict, Item, Key, StoreUnavailable, Write
from infra.store.limits import check_commit, check_items

# Attribute names count towards an item's size, and writes are billed by the kilobyte.
BODY, VERSION, EXPIRES = "b", "v", "ttl"

# botocore would wait 60 s for an answer, twice as long as the function may run.
_CLIENT = Config(connect_timeout=2, read_timeout=3, retries={"mode": "standard", "total_max_attempts": 3})
_KEYS_IN_A_BATCH = 100
_WRITES_IN_A_BATCH = 25
# The pauses between these add up to about two seconds, and the throughput cap is counted by the second.
_ROUNDS_WITHOUT_PROGRESS = 7

# Error codes, and the reasons given for a cancelled transaction.
_LOST_RACE = {
    "ConditionalCheckFailedException",
    "ConditionalCheckFailed",
    "TransactionConflictException",
    "TransactionConflict",
}
_BUSY = {
    "ThrottlingException",
    "ThrottlingError",
    "ProvisionedThroughputExceededException",
    "ProvisionedThroughputExceeded",
    "RequestLimitExceeded",
    "TransactionInProgressException",
}
_NO_ANSWER = (exceptions.ConnectionError, exceptions.HTTPClientError, exceptions.ChecksumError)


class DynamoStore:
    """The region, credentials and endpoint come from AWS's usual variables and files."""

    def __init__(self, table_name: str) -> None:
        self._table = table_name
        self._client = boto3.Session().client("dynamodb", config=_CLIENT)

    def get(self, keys: Sequence[Key]) -> dict[Key, Item]:
        items: list[Item] = []

        def read(batch: list[Any]) -> Sequence[Any]:
            answer = self._client.batch_get_item(
                RequestItems={self._table: {"Keys": batch, "ConsistentRead": True}}
            )
            items.extend(map(_item, answer["Responses"].get(self._table, [])))
            left = answer.get("UnprocessedKeys", {}).get(self._table)
            return left["Keys"] if left else []

        _in_batches(read, [_key(key) for key in dict.fromkeys(keys)], _KEYS_IN_A_BATCH)
        return {item.key: item for item in items}

    def query(
        self, pk: str, prefix: str = "", *, limit: int, after: str | None = None, descending: bool = False
    ) -> list[Item]:
        request: dict[str, Any] = {
            "TableName": self._table,
            "KeyConditionExpression": "pk = :pk",
            "ExpressionAttributeValues": {":pk": {"S": pk}},
            "ScanIndexForward": not descending,
            "ConsistentRead": True,
        }
        if prefix:
            request["KeyConditionExpression"] += " AND begins_with(sk, :prefix)"
            request["ExpressionAttributeValues"][":prefix"] = {"S": prefix}
        if after and after.startswith(prefix):
            request["ExclusiveStartKey"] = _key(Key(pk, after))
        elif after is not None and (after <= prefix) == descending:
            return []  # DynamoDB refuses a start outside the range; this one is past its end

        items: list[Item] = []
        while len(items) < limit:  # an answer holds 1 MB at most
            with _store_errors():
                page = self._client.query(**request, Limit=limit - len(items))
            items.extend(map(_item, page["Items"]))
            if "LastEvaluatedKey" not in page:
                break
            request["ExclusiveStartKey"] = page["LastEvaluatedKey"]
        return items

    def commit(self, writes: Sequence[Write]) -> None:
        check_commit(writes)
        actions = [self._conditional(write) for write in writes]
        with _store_errors():
            match actions:
                case []:
                    pass
                # A transaction costs twice as much, and one write is atomic by itself.
                case [{"Put": request}]:
                    self._client.put_item(**request)
                case [{"Delete": request}]:
                    self._client.delete_item(**request)
                case _:
                    self._client.transact_write_items(TransactItems=actions)

    def overwrite(self, writes: Sequence[Write]) -> None:
        def write_batch(batch: list[Any]) -> Sequence[Any]:
            answer = self._client.batch_write_item(RequestItems={self._table: batch})
            return answer.get("UnprocessedItems", {}).get(self._table, [])

        check_items(writes)
        requests = [
            {"DeleteRequest": {"Key": _key(write.key)}}
            if write.body is None
            else {"PutRequest": {"Item": _attributes(write)}}
            for write in {write.key: write for write in writes}.values()  # a batch may name a key only once
        ]
        _in_batches(write_batch, requests, _WRITES_IN_A_BATCH)

    def _conditional(self, write: Write) -> Any:
        request: dict[str, Any] = {"TableName": self._table}
        if write.version_read is None:
            request["ConditionExpression"] = "attribute_not_exists(pk)"
        else:
            request["ConditionExpression"] = f"{VERSION} = :read"
            request["ExpressionAttributeValues"] = {":read": {"S": write.version_read}}
        if write.body is None:
            return {"Delete": {**request, "Key": _key(write.key)}}
        return {"Put": {**request, "Item": _attributes(write)}}


def _in_batches(send: Callable[[list[Any]], Sequence[Any]], requests: list[Any], size: int) -> None:
    """`send` returns the requests that DynamoDB left undone, as it does at the throughput cap."""
    stalled = 0
    while requests:
        batch = requests[:size]
        try:
            with _store_errors():
                undone = send(batch)
        except _Throttled:  # how it says that none were done
            undone = batch
        requests = [*undone, *requests[size:]]
        stalled = stalled + 1 if len(undone) == len(batch) else 0
        if stalled >= _ROUNDS_WITHOUT_PROGRESS:
            raise StoreUnavailable("the table is at its throughput cap")
        if undone:
            time.sleep(random.uniform(0.5, 1) * 0.02 * 2**stalled)


class _Throttled(StoreUnavailable):
    pass


@contextmanager
def _store_errors() -> Iterator[None]:
    """Anything else, such as a missing table or permission, will not pass by itself and is left as it is."""
    try:
        yield
    except _NO_ANSWER as error:
        raise StoreUnavailable(type(error).__name__) from error
    except exceptions.ClientError as error:
        answer: Mapping[str, Any] = error.response
        code = answer.get("Error", {}).get("Code", "")
        codes = {code, *(reason.get("Code") for reason in answer.get("CancellationReasons", []))}
        if codes & _LOST_RACE:
            raise Conflict from error
        if codes & _BUSY:
            raise _Throttled("the table is at its throughput cap") from error
        if answer.get("ResponseMetadata", {}).get("HTTPStatusCode", 0) >= 500:
            raise StoreUnavailable(code) from error
        raise


def _key(key: Key) -> dict[str, Any]:
    return {"pk": {"S": key.pk}, "sk": {"S": key.sk}}


def _attributes(write: Write) -> dict[str, Any]:
    attributes = {**_key(write.key), BODY: {"S": write.body}, VERSION: {"S": secrets.token_hex(6)}}
    if write.expires is not None:
        attributes[EXPIRES] = {"N": str(write.expires)}
    return attributes


def _item(attributes: Mapping[str, Any]) -> Item:
    key = Key(attributes["pk"]["S"], attributes["sk"]["S"])
    expires = int(attributes[EXPIRES]["N"]) if EXPIRES in attributes else None
    return Item(key, attributes[BODY]["S"], attributes[VERSION]["S"], expires)
