"""End-to-end encryption, on matrix-nio's Olm machine.

nio's client would drive the machine itself, but it counts a room key as shared when sending it failed, and
publishes one-time keys before it has saved them. Either leaves messages unreadable after a fault.
"""

import secrets
from collections.abc import Iterable
from pathlib import Path

import nio
from nio.crypto import Olm
from nio.store import SqliteStore

from handlers.matrix.homeserver import Homeserver, Rejected
from handlers.matrix.incoming import Json, object_at
from handlers.matrix.room import Room
from infra.logs import log_fault

Device = tuple[str, str]  # a user's id and the device's


class Encryption:
    """Every key is on disk before anything that depends on it is sent."""

    def __init__(self, homeserver: Homeserver, device: str, database: Path) -> None:
        self._homeserver = homeserver
        database.touch(mode=0o600)
        self._store = SqliteStore(homeserver.user, device, str(database.parent), database_name=database.name)
        self._olm = Olm(homeserver.user, device, self._store)
        self._holders: dict[str, set[Device]] = {}  # for each room, the devices its key was made for
        self._met: set[Device] = set()  # since this process started

    @property
    def signing_key(self) -> str:
        return str(self._olm.account.identity_keys["ed25519"])

    def close(self) -> None:
        self._store.database.close()

    def receive(self, sync: Json) -> None:
        """Saves the keys in a sync, which the next one will make the homeserver forget."""
        # One transaction: a message can be decrypted only once, and its key is saved after that.
        with self._store.database.atomic():
            for event in object_at(sync, "to_device").get("events", []):
                try:
                    if event.get("type") == "m.room.encrypted":
                        self._olm.decrypt_event(nio.ToDeviceEvent.parse_event(event))
                except Exception as error:
                    log_fault("skipped a message between devices", error)
        lists = object_at(sync, "device_lists")
        changed = {*lists.get("changed", []), *lists.get("left", [])}
        # They are looked up again when there is next something to send them.
        self._olm.tracked_users -= changed
        if "device_one_time_keys_count" in sync:
            self._olm.uploaded_key_count = sync["device_one_time_keys_count"].get("signed_curve25519", 0)

    def publish_keys(self) -> None:
        """This device's keys at first, then one-time keys as others use them up."""
        if self._olm.should_upload_keys:
            keys = self._olm.share_keys()
            self._olm.save_account()
            try:
                answer = self._homeserver.request("POST", "keys", "upload", body=keys)
            except Rejected as error:
                if "device_keys" in keys:
                    raise
                # A folder restored from a copy reuses ids that are taken. The next round's are later ones.
                log_fault("gave up some one-time keys", error)
                answer = {}
            count = object_at(answer, "one_time_key_counts").get("signed_curve25519", 0)
            self._olm.handle_response(nio.KeysUploadResponse(0, count))

    def mend_sessions(self) -> None:
        """Starts afresh with each device whose message could not be decrypted, and tells it so."""
        try:
            self._start_sessions((device.user_id, device.id) for device in self._olm.wedged_devices)
            for message in self._olm.outgoing_to_device_messages:
                if message.type == "m.room.encrypted":  # the rest ask for keys, which clients refuse
                    self._send_to_devices(message.as_dict())
        except Rejected as error:
            log_fault("could not mend a session", error)
        self._olm.wedged_devices.clear()
        self._olm.outgoing_to_device_messages.clear()
        self._olm.key_re_requests_events.clear()

    def decrypt(self, event: Json) -> Json | None:
        """The event as its sender wrote it, or None while the key is missing."""
        try:
            inner = self._olm.decrypt_megolm_event(nio.MegolmEvent.from_dict(event), event["room_id"]).source
        except nio.EncryptionError:
            return None
        except Exception as error:
            log_fault("skipped an encrypted event", error)
            inner = {}
        # Only these are the sender's to choose. With no state key it cannot pass for an invitation.
        return {**event, "type": inner.get("type"), "content": object_at(inner, "content")}

    def encrypt(self, room: Room, content: Json) -> Json:
        users = sorted(room.readers())
        devices = self._devices_of(users)
        if self._holders.get(room.id) != devices or self._olm.should_share_group_session(room.id):
            self._share_new_key(room.id, users, devices)
        encrypted = self._olm.group_encrypt(room.id, {"type": "m.room.message", "content": content})
        # The homeserver has to see which thread a message is in.
        return {**encrypted, **{name: content[name] for name in content.keys() & {"m.relates_to"}}}

    def _devices_of(self, users: list[str]) -> set[Device]:
        if unknown := set(users) - self._olm.tracked_users:
            query = {"device_keys": {user: [] for user in unknown}, "timeout": 10_000}
            answer = self._homeserver.request("POST", "keys", "query", body=query)
            for user, keys in object_at(answer, "device_keys").items():
                self._take_keys(nio.KeysQueryResponse({user: keys}, {}))
        known = self._olm.device_store
        return {(user, device.id) for user in users for device in known.active_user_devices(user)}

    def _share_new_key(self, room_id: str, users: list[str], devices: set[Device]) -> None:
        self._holders.pop(room_id, None)
        # A folder restored from a copy holds sessions that the other side has moved past, and nothing
        # shows it. New ones always work.
        missing = {
            (user, each) for user, ids in self._olm.get_missing_sessions(users).items() for each in ids
        }
        self._start_sessions(missing | (devices - self._met))
        self._met |= devices
        self._olm.create_outbound_group_session(room_id)
        for _, messages in self._olm.share_group_session_parallel(room_id, users, True):
            self._send_to_devices(messages)
        self._olm.outbound_group_sessions[room_id].shared = True
        self._holders[room_id] = devices

    def _start_sessions(self, devices: Iterable[Device]) -> None:
        wanted: dict[str, dict[str, str]] = {}
        for user, device in devices:
            wanted.setdefault(user, {})[device] = "signed_curve25519"
        if wanted:
            answer = self._homeserver.request("POST", "keys", "claim", body={"one_time_keys": wanted})
            for user, keys in object_at(answer, "one_time_keys").items():
                for device, key in keys.items():
                    self._take_keys(nio.KeysClaimResponse({user: {device: key}}, {}))

    def _take_keys(self, response: nio.Response) -> None:
        """Given a few at a time, so that a broken key shuts out only its owner."""
        try:
            self._olm.handle_response(response)
        except Exception as error:
            log_fault("skipped a device's key", error)

    def _send_to_devices(self, messages: Json) -> None:
        self._homeserver.request(
            "PUT", "sendToDevice", "m.room.encrypted", secrets.token_hex(), body=messages
        )
