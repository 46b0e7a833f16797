"""Where replies go, who may press what, and joining a group."""

import pytest

from tests.rigs.telegram import (
    ANN,
    ANONYMOUS_ADMIN,
    BO,
    GROUP,
    buttons,
    membership,
    message,
    private_chat,
    tap,
)

PUSHABLE = [2, 3, 4]
AS_THE_GROUP = {"user": ANONYMOUS_ADMIN, "sender_chat": GROUP}
CHANNEL_BOT = {"id": 136817688, "is_bot": True, "first_name": "Channel"}
OTHER_GROUP = {"id": -1009, "type": "supergroup", "title": "Elsewhere"}


def as_channel(number, title):
    return {"user": CHANNEL_BOT, "sender_chat": {"id": number, "type": "channel", "title": title}}


def test_a_roll_answers_its_message_in_its_topic_and_names_the_player(telegram):
    update = message("tor:3@14 Climb", topic=77)
    telegram.deliver(update, faces=[7, 6, 3, 1])
    (sent,) = telegram.api.params("sendMessage")
    assert (sent["chat_id"], sent["message_thread_id"]) == (GROUP["id"], 77)
    assert sent["reply_parameters"]["message_id"] == update["message"]["message_id"]
    assert all(word in sent["text"] for word in ("Ann", "Climb", "17"))
    assert "again" in buttons(sent)


def test_a_chain_of_replies_is_not_a_topic(telegram):
    assert "message_thread_id" not in telegram.say("2d6", reply_to=message("hello")["message"])


def test_a_deleted_request_is_still_answered(telegram):
    update = message("2d6")
    telegram.api.deleted.add(update["message"]["message_id"])
    telegram.deliver(update)
    assert len(telegram.api.sent) == 1


def test_what_players_write_stays_text(telegram):
    sent = telegram.say("2d6<7 # <b>x</b> &lt", user=ANN | {"first_name": "<i>A&", "last_name": "\ud800"})
    assert "<b>x</b> &lt" in sent["text"] and "<i>A&" in sent["text"]


def test_push_belongs_to_the_roller_and_works_once(telegram):
    roll = telegram.say("yz:3", PUSHABLE, topic=77)
    assert {"push", "again"} <= buttons(roll).keys()
    assert telegram.tap(roll, "push", user=BO) is None
    assert telegram.answer["show_alert"]

    pushed = telegram.tap(roll, "push", [6, 6, 2])
    assert pushed["message_id"] != roll["message_id"] and pushed["message_thread_id"] == 77
    assert telegram.api.params("sendMessage")[-1]["reply_parameters"]["message_id"] == roll["message_id"]
    assert "text" not in telegram.answer

    assert telegram.tap(roll, "push") is None
    assert "2" in telegram.answer["text"] and telegram.answer["show_alert"]


def test_a_slip_of_the_thumb_rolls_once(telegram):
    roll = telegram.say("2d6")
    assert telegram.tap(roll, "again")
    telegram.seconds_between_updates = 0.5
    assert telegram.tap(roll, "again") is None
    assert "double tap" in telegram.answer["text"] and "show_alert" not in telegram.answer


@pytest.mark.parametrize("data", ["", "push", "x" * 64, "A" * 16 + ":push", "é:é"])
def test_made_up_callback_data_is_answered_and_does_nothing(telegram, data):
    assert telegram.tap(telegram.say("2d6"), data=data) is None
    assert telegram.answer["show_alert"]


def test_a_button_works_only_in_its_own_chat(telegram):
    assert telegram.tap(telegram.say("2d6") | {"chat": OTHER_GROUP}, "again") is None


def test_a_tap_on_an_inaccessible_message_works(telegram):
    roll = telegram.say("yz:3", PUSHABLE)
    inaccessible = {"chat": GROUP, "message_id": roll["message_id"], "date": 0}
    assert telegram.tap(inaccessible, data=buttons(roll)["push"])


def test_a_tap_without_a_message_is_answered(telegram):
    update = tap(telegram.say("2d6"), "again")
    del update["callback_query"]["message"]
    assert telegram.deliver(update) == 200
    assert len(telegram.api.sent) == len(telegram.api.answers) == 1


def test_updates_that_share_their_numbers_are_still_different_events(telegram):
    first, second = message("d100"), message("d100")
    second["update_id"] = first["update_id"]
    telegram.deliver(first, [11])
    telegram.deliver(second, [22])
    third = tap(telegram.api.sent[0], "again")
    third["callback_query"]["id"] = str(first["message"]["message_id"])
    telegram.deliver(third, [33])
    assert [
        face in sent["text"] for face, sent in zip(("11", "22", "33"), telegram.api.sent, strict=True)
    ] == [True] * 3


@pytest.mark.parametrize("quoting", ["the result", "the request"])
def test_a_typed_push_acts_on_the_roll_that_it_replies_to(telegram, quoting):
    request = message("yz:3 first")
    telegram.deliver(request, PUSHABLE)
    quoted = telegram.api.sent[-1] if quoting == "the result" else request["message"]
    telegram.say("yz:3 second", PUSHABLE)
    assert "first" in telegram.say("/push", reply_to=quoted)["text"]


def test_a_topics_opener_is_not_being_replied_to(telegram):
    assert "Bo" not in telegram.say("/gm", topic=77)["text"]
    assert "Bo" in telegram.say("/gm", topic=77, reply_to=message("hi", user=BO, topic=77)["message"])["text"]


def test_an_admin_may_push_an_anonymous_admins_roll(telegram):
    roll = telegram.say("yz:3", PUSHABLE, author_signature="Keeper", **AS_THE_GROUP)
    assert "Keeper" in roll["text"]
    assert telegram.tap(roll, "push", user=BO) is None
    assert telegram.tap(roll, "push", user=ANN)


def test_channels_are_told_apart(telegram):
    assert "Red" in telegram.say("yz:3 mine", PUSHABLE, **as_channel(-1002, "Red"))["text"]
    telegram.say("yz:3 other", PUSHABLE, **as_channel(-1003, "Blue"))
    assert "mine" in telegram.say("/push", **as_channel(-1002, "Red"))["text"]


@pytest.mark.parametrize(
    ("sender", "allowed"),
    [
        ({"user": ANN}, True),
        ({"user": BO}, False),
        (AS_THE_GROUP, True),
        (as_channel(-1002, "Red"), False),
        ({"user": BO, "chat": private_chat(BO)}, True),
    ],
)
def test_who_counts_as_an_admin(telegram, sender, allowed):
    assert ("Only an admin" not in telegram.say("/settings bare off", **sender)["text"]) == allowed


def test_joining_says_hello_once_and_how_to_fix_privacy_mode(telegram):
    joined = membership()
    telegram.deliver(joined)
    telegram.say(None, new_chat_members=[joined["my_chat_member"]["new_chat_member"]["user"]])
    telegram.deliver(membership("member", "administrator"))
    (hello,) = telegram.api.sent
    assert all(advice in hello["text"] for advice in ("admin", "/setprivacy", "/r@test_dice_bot"))


@pytest.mark.parametrize(("privacy_mode", "status"), [(False, "member"), (True, "administrator")])
def test_no_privacy_advice_where_bare_rolls_arrive(telegram, privacy_mode, status):
    telegram.api.privacy_mode = privacy_mode
    telegram.deliver(membership("left", status))
    (hello,) = telegram.api.sent
    assert "privacy" not in hello["text"]


def test_being_removed_and_added_again_keeps_the_state_and_greets_afresh(telegram):
    telegram.deliver(membership())
    roll = telegram.say("yz:3", PUSHABLE)
    telegram.deliver(membership("member", "kicked"))
    assert len(telegram.api.sent) == 2
    telegram.api.privacy_mode = False
    back = membership("kicked", "member")
    back["my_chat_member"]["date"] += 60
    telegram.deliver(back)
    assert len(telegram.api.sent) == 3 and "privacy" not in telegram.api.sent[-1]["text"]
    assert telegram.tap(roll, "push")


def test_being_blocked_and_unblocked_is_silent(telegram):
    for old, new in (("member", "kicked"), ("kicked", "member")):
        assert telegram.deliver(membership(old, new, chat=private_chat(ANN))) == 200
    assert not telegram.api.calls


@pytest.mark.parametrize("owner", ["42", "@Ann"])
def test_only_an_owners_chats_are_served(telegram, monkeypatch, owner):
    monkeypatch.setenv("DICEBOT_OWNERS", owner)
    assert "private" in telegram.say("2d6", user=BO, chat=OTHER_GROUP)["text"]
    assert telegram.say("2d6", user=BO, chat=OTHER_GROUP) is None
    telegram.deliver(membership(user=ANN))
    roll = telegram.say("2d6", user=BO)
    assert "again" in buttons(roll)
    assert telegram.tap(roll | {"chat": OTHER_GROUP}, "again", user=BO) is None


def test_a_bracketed_roll_in_a_caption_is_rolled(telegram):
    assert telegram.say(None, caption="I swing [[2d6]]", photo=[])
