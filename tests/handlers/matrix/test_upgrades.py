import nio
import pytest

from tests.rigs.matrix_player import RoomView

pytestmark = pytest.mark.synapse


def upgrade(room):
    answer = room.player.call("POST", "rooms", room.id, "upgrade", body={"new_version": "12"})
    return RoomView(room.player, answer["replacement_room"], room.bot)


def wait_for_bot(room):
    def has_joined():
        return room.bot in room.player.call("GET", "rooms", room.id, "joined_members")["joined"]

    room.player.wait_for(has_joined, "the bot to join")
    room.player.sync()


def test_state_follows_to_a_private_successor_once_the_bot_is_invited(room, ann):
    room.ask("!clock alarm 6")
    successor = upgrade(room)
    ann.do(ann.client.room_invite(successor.id, room.bot))
    wait_for_bot(successor)
    assert "alarm" in successor.ask("!clock").body


def test_the_bot_follows_to_a_public_successor_by_itself(ann, bot):
    room = ann.open_room(bot.user, preset=nio.RoomPreset.public_chat, room_version="10")
    room.ask("!clock ritual 8")
    successor = upgrade(room)
    wait_for_bot(successor)
    assert "ritual" in successor.ask("!clock").body


def test_a_room_that_only_claims_to_be_the_successor_gets_nothing(ann, service, new_player):
    room = ann.open_room(service.user)
    room.ask("!clock ritual 8")
    claim = {"room_id": room.id, "event_id": room.greeting.id}
    other = new_player("bo").open_room(service.user, predecessor=claim)
    assert "ritual" not in other.ask("!clock").body


def test_a_bot_that_is_removed_and_invited_again_greets_and_remembers(room, ann):
    room.ask("!clock ritual 8")
    ann.do(ann.client.room_kick(room.id, room.bot))
    room.say("1d20 while it was away")
    assert "!help" in room.invite_bot().body
    assert "ritual" in room.ask("!clock").body
