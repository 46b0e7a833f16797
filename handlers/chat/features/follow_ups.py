"""/push, /keep and their kin. A roll and its follow-ups are one chain, and only its newest link is live."""

import re
from typing import NamedTuple

from engine import rolling
from engine.errors import Question, Refusal
from engine.games.kit import play as games
from engine.games.kit.follow_ups import read_numbers
from engine.result import Choice, Offer, Result, Throw
from engine.text import shorten
from handlers.chat.publish import log, numbered, publish
from handlers.chat.records import OpenRoll, ReplyRecord
from handlers.chat.reply import Reply
from handlers.chat.turn import Turn

_NUMBER = re.compile(r"#([0-9]{1,3})$")
_SPENT_SHOWN = 160  # it has to fit the 200 characters of a tap's answer


class _Found(NamedTuple):
    reply_id: str
    record: ReplyRecord
    roll: OpenRoll


def follow_up(turn: Turn, arguments: str) -> Reply:
    found, arguments = _find(turn, arguments)
    basis = found.roll.basis
    if not isinstance(basis, Throw):
        raise Refusal(f"That roll does not allow /{turn.command}.")
    game = rolling.game_of(basis)
    try:
        result = games.follow_up(game, basis, turn.command, arguments, turn.sheet(), turn.dice)
    except Question as question:
        turn.record.about = found.reply_id
        if len(found.record.rolls) > 1:
            question.offers = [numbered(offer, found.roll.number) for offer in question.offers]
        raise
    step = next(each for each in game.follow_ups if each.action == turn.command)
    return _extend_chain(turn, found, result, f"{step.glyph} {step.title}")


def keep(turn: Turn, arguments: str) -> Reply:
    found, arguments = _find(turn, arguments)
    if not isinstance(found.roll.basis, Choice):
        raise Refusal("That roll has no dice to choose. Try /r 4d6kc2")
    positions = read_numbers(arguments, "/keep 1 3")
    result = rolling.keep(found.roll.basis, found.record.again.partition(" ")[2], positions)
    reply = _extend_chain(turn, found, result, "👆 Keep")
    if result.basis and len(found.record.rolls) == 1:
        # More picks are to come. They share one message, and a quick tap on its old buttons still counts.
        reply.show, found.record.about = "edit", turn.reply_id
    return reply


def _find(turn: Turn, arguments: str) -> tuple[_Found, str]:
    """The live result that the command means, and the arguments without their "#2"."""
    subject = turn.subject()
    if subject is None:
        raise Refusal(f"You have no roll for /{turn.command} to work on. Roll first.")
    if subject[1].secret:
        raise Refusal("A secret roll can be followed up once it is revealed.")
    turn.act_as_asker(subject[1])
    candidates = _results_of(turn, *subject)
    if match := _NUMBER.search(arguments):
        arguments = arguments[: match.start()].strip()
        candidates = [each for each in candidates if each.roll.number == int(match[1])]
    if not candidates:
        raise Refusal(f"That roll does not allow /{turn.command}.")
    live = [each for each in candidates if not each.roll.spent and _allows(turn, each.roll)]
    if len(live) > 1:
        turn.record.about = subject[0]
        offer = Offer(
            turn.command, f"👉 {turn.command.title()}", f"/{turn.command} {arguments}".strip(), mine=True
        )
        raise Question(
            f"Which result? You can also type /{turn.command} #{live[-1].roll.number}",
            [numbered(offer, each.roll.number) for each in live],
        )
    found = (live or candidates)[0]
    if found.roll.spent:
        raise Refusal(f"Already followed up. {found.roll.spent}")
    return found, arguments


def _results_of(turn: Turn, reply_id: str, record: ReplyRecord) -> list[_Found]:
    """A typed command also reaches the other results of the message that this chain began in."""
    found = [_Found(reply_id, record, roll) for roll in record.rolls]
    if not turn.tapped and (first := turn.stored_reply(record.siblings)):
        own = {roll.number for roll in record.rolls}
        found += [_Found(record.siblings, first, roll) for roll in first.rolls if roll.number not in own]
    return found


def _allows(turn: Turn, roll: OpenRoll) -> bool:
    if isinstance(roll.basis, Choice):
        return turn.command == "keep"
    return games.offers(rolling.game_of(roll.basis), roll.basis, turn.command, turn.sheet())


def _extend_chain(turn: Turn, found: _Found, result: Result, step: str) -> Reply:
    source = found.roll
    result.notation, result.label = source.notation, source.label
    source.spent = shorten(" · ".join([f"{step}: {result.headline}", *result.lines]), _SPENT_SHOWN)
    turn.record.again = found.record.again
    turn.record.siblings = found.reply_id if len(found.record.rolls) > 1 else found.record.siblings
    if turn.record.siblings:
        step += f" #{source.number}"
    turn.character.latest_roll = turn.reply_id
    if not isinstance(result.basis, Choice):
        log(turn, [result], step)
    reply = publish(turn, [result], step=step)
    for roll in turn.record.rolls:
        roll.number = source.number
    return reply
