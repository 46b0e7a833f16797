"""Finds the command that a message or a button stands for, and runs it."""

from importlib import import_module

from engine.errors import Refusal
from handlers.chat import limits
from handlers.chat.commands import find_command
from handlers.chat.events import Message, Tap
from handlers.chat.intent import Intent, interpret
from handlers.chat.records import ReplyRecord, digest
from handlers.chat.reply import Button, Reply, say
from handlers.chat.turn import Turn


def answer(turn: Turn) -> Reply | None:
    event = turn.event
    if isinstance(event, Tap):
        return _tap(turn, event)
    assert isinstance(event, Message)
    if event.intent.bare and not turn.chat.settings.bare_rolls:
        return None
    return run(turn, event.intent)


def run(turn: Turn, intent: Intent) -> Reply:
    command = find_command(intent.command)
    assert command is not None
    module, function = command.code.split(".")
    turn.command = command.name
    reply: Reply = getattr(import_module(f"handlers.chat.features.{module}"), function)(
        turn, intent.arguments
    )
    return reply


def run_text(turn: Turn, command: str) -> Reply:
    intent = interpret(command)
    if intent is None:
        raise Refusal("That button no longer does anything.")
    return run(turn, intent)


def _tap(turn: Turn, tap: Tap) -> Reply:
    record = turn.stored_reply(tap.reply_id)
    if record is None:
        raise Refusal("That button has expired. Buttons last 30 days.")
    button = next((each for each in record.reply.buttons if each.action == tap.action), None)
    if button is None:
        raise Refusal("That message has no such button.")
    if button.repeats and tap.may_slip:
        effect = digest(button.command + record.again)[:8]
        previous = turn.player.latest_tap
        if previous and previous[0] == effect and abs(tap.at - previous[1]) < limits.SLIP_SECONDS:
            # A stored reply, so that the slip cannot count when it is delivered again later.
            return say("That was a double tap, so it counted once.", show="toast")
        turn.player.latest_tap = (effect, tap.at)
    return press(turn, tap.reply_id, record, button)


def press(turn: Turn, reply_id: str, record: ReplyRecord, button: Button) -> Reply:
    if button.mine:
        turn.act_as_asker(record)
    if button.once:
        if button.action in record.spent:
            raise Refusal("That button has been used already.")
        record.spent.append(button.action)
    turn.pressed = reply_id
    return run_text(turn, button.command)
