"""/r, /again and /pick."""

import re
from collections.abc import Sequence

from engine import limits, rolling
from engine.cards.ask import DrawAsk
from engine.errors import LimitError, Refusal, too_many_results
from engine.games.kit.play import GameAsk
from engine.request import Lookup, Part
from engine.result import Result
from engine.text import one_line
from handlers.chat import dispatch
from handlers.chat.features import saved
from handlers.chat.features.trackers import moves_since, remember_game
from handlers.chat.publish import log, publish
from handlers.chat.reply import SPREAD_CARDS, Reply, Spread
from handlers.chat.turn import Turn


def roll(turn: Turn, arguments: str) -> Reply:
    parts = saved.resolve(turn, arguments)
    if len(parts) == 1 and (ask := _deck_housekeeping(parts[0])):
        from handlers.chat.features import decks

        return decks.manage(turn, ask)
    before = turn.peek_sheet()
    results, picture = throw_parts(turn, parts)
    return _finish(turn, f"/r {as_text(parts)}", results, picture, moves_since(before, turn.sheet()))


def again(turn: Turn, arguments: str) -> Reply:
    if arguments:
        raise Refusal("/again takes nothing after it. To change the roll, type it anew.")
    subject = turn.subject()
    if subject is None or not subject[1].again:
        raise Refusal("You have no roll to repeat yet. Try /r 2d6")
    return dispatch.run_text(turn, subject[1].again)


def pick(turn: Turn, arguments: str) -> Reply:
    pieces = re.split(r"[,;\n，、]", arguments)
    choices = [
        name for piece in (pieces if len(pieces) > 1 else arguments.split()) if (name := one_line(piece))
    ]
    if len(choices) < 2:
        raise Refusal("Give me at least two to pick from, like /pick Ann, Bo, Cy")
    if len(choices) > limits.RESULTS:
        raise LimitError(f"I can pick among at most {limits.RESULTS}.")
    number = turn.dice.throw(len(choices))
    picked = choices[number - 1]
    result = Result("pick", f"👉 {picked}", [f"number {number} of {len(choices)}"], number, items=[picked])
    return _finish(turn, f"/pick {', '.join(choices)}", [result])


def as_text(parts: Sequence[Part]) -> str:
    return "; ".join(part.text for part in parts)


def throw_parts(turn: Turn, parts: Sequence[Part]) -> tuple[list[Result], Spread | None]:
    """Each result moves its trackers before the next is thrown, unless the turn is secret."""
    results: list[Result] = []
    spreads: list[Spread | None] = []
    for part in parts:
        if _deck_housekeeping(part):
            raise Refusal(f"Send {part.notation} by itself, with /r.")
        for _ in range(part.repeat):
            if isinstance(part.ask, Lookup):
                results += _look_up(turn, part.ask)
            elif isinstance(part.ask, DrawAsk):
                from handlers.chat.features import decks

                result, spread = decks.draw(turn, part.ask)
                result.notation, result.label = part.notation, part.label
                results.append(result)
                spreads.append(spread)
            else:
                results.append(_throw_dice(turn, part))
            if len(results) > limits.RESULTS:
                raise too_many_results()
    return results, _one_spread(spreads)


def _one_spread(spreads: list[Spread | None]) -> Spread | None:
    """Several draws from one deck share a picture, if it can show them all."""
    decks = {spread.deck if spread else "" for spread in spreads}
    cards = [card for spread in spreads if spread for card in spread.cards]
    if len(decks) != 1 or not 1 <= len(cards) <= SPREAD_CARDS:
        return None
    return Spread(deck=decks.pop(), cards=cards)


def _throw_dice(turn: Turn, part: Part) -> Result:
    sheet = turn.sheet()
    result = rolling.throw(part, sheet, turn.dice)
    if isinstance(part.ask, GameAsk):
        remember_game(turn.character, part.ask.game)
    if not turn.secret:
        rolling.settle(result, sheet)
    return result


def _look_up(turn: Turn, lookup: Lookup) -> list[Result]:
    if lookup.prefix == "oracle":
        from handlers.chat.features import oracles

        return oracles.roll(turn, lookup.text)
    from handlers.chat.features import table_rolls

    return table_rolls.roll(turn, lookup.text)


def _deck_housekeeping(part: Part) -> DrawAsk | None:
    return part.ask if isinstance(part.ask, DrawAsk) and part.ask.verb in ("shuffle", "discard") else None


def _finish(
    turn: Turn, command: str, results: list[Result], picture: Spread | None = None, moves: Sequence[str] = ()
) -> Reply:
    turn.record.again = command
    turn.character.latest_roll = turn.reply_id
    log(turn, results)
    return publish(turn, results, picture=picture, moves=moves)
