"""/as and /party."""

from pydantic import Field

from engine.errors import LimitError, Refusal
from handlers.chat import limits
from handlers.chat.features.saved import SavedRolls, saved_key
from handlers.chat.features.trackers import describe_all
from handlers.chat.layout import dotted
from handlers.chat.records import Character, Player, Record, digest
from handlers.chat.reply import Button, Reply, bold, line, say
from handlers.chat.turn import Turn, clean_name, shown_name


class Unclaimed(Record):
    """An imported character, until a player takes it with /as."""

    character: Character
    saved: dict[str, str] = Field(default_factory=dict)


def unclaimed_item(name: str) -> str:
    return f"unclaimed#{digest(name.casefold())}"


def all_players(turn: Turn) -> dict[str, Player]:
    found = turn.ledger.load_all(Player, turn.key("player#"), limits.PARTY)
    return {key.sk.removeprefix("player#"): player for key, player in found.items()}


def all_unclaimed(turn: Turn) -> list[Unclaimed]:
    return list(turn.ledger.load_all(Unclaimed, turn.key("unclaimed#"), limits.PARTY).values())


def play_as(turn: Turn, arguments: str) -> Reply:
    verb, _, rest = arguments.partition(" ")
    if verb.lower() == "forget" and rest:
        return _forget(turn, clean_name(rest))
    name = clean_name(arguments)
    if not name:
        return _own_characters(turn)
    key = "" if name.lower() == "me" else name.casefold()
    claimed = ""
    if key and key not in turn.player.characters:
        if len(turn.player.characters.keys() - {""}) >= limits.CHARACTERS:
            raise LimitError(
                f"A player can have {limits.CHARACTERS} characters. Remove one with /as forget NAME"
            )
        imported = _claim(turn, name)
        claimed = "claimed from the import" if imported else ""
        turn.player.characters[key] = imported or Character(name=name)
    turn.player.playing = turn.playing = key
    return say(dotted(f"🎭 Now playing {turn.who}", claimed, *_summary(turn, turn.character)))


def party(turn: Turn, arguments: str) -> Reply:
    lines = [
        dotted(bold(shown_name(character, player.name)), *(_summary(turn, character) or ["no trackers"]))
        for player in all_players(turn).values()
        for key, character in player.characters.items()
        if key == player.playing or _summary(turn, character)
    ]
    lines += [
        dotted(bold(each.character.name), *_summary(turn, each.character), "unclaimed: take it with /as")
        for each in all_unclaimed(turn)
    ]
    lines += map(line, describe_all(turn.chat.settings.trackers, int(turn.event.at)))
    title = dotted(bold("👥 The party"), f"GM: {turn.chat.gm_name}" if turn.chat.gm else "")
    return say(title, *(lines or [line("Nobody has rolled or tracked anything yet. Try /track hp 12")]))


def _summary(turn: Turn, character: Character) -> list[str]:
    counters = [f"{name} {value}" for name, value in character.counters.items()]
    return describe_all(character.trackers, int(turn.event.at)) + counters


def _claim(turn: Turn, name: str) -> Character | None:
    key = turn.key(unclaimed_item(name))
    unclaimed = turn.ledger.load(Unclaimed, key)
    if unclaimed is None:
        return None
    turn.ledger.delete(key)
    turn.ledger.load_or(
        saved_key(turn, turn.record.player, name.casefold()), SavedRolls()
    ).by_name = unclaimed.saved
    return unclaimed.character


def _forget(turn: Turn, name: str) -> Reply:
    if not name or turn.player.characters.pop(name.casefold(), None) is None:
        raise Refusal("You have no character of that name. /as lists yours.")
    turn.ledger.delete(saved_key(turn, turn.record.player, name.casefold()))
    if turn.playing == name.casefold():
        turn.player.playing = turn.playing = ""
    return say(dotted(bold(turn.who), f"forgot {name}, with their trackers and saved rolls"))


def _own_characters(turn: Turn) -> Reply:
    names = ["me", *(each.name for each in turn.player.characters.values() if each.name)]
    buttons = [
        Button(action=f"as-{number}", label=f"🎭 {name}", command=f"/as {name}", mine=True)
        for number, name in enumerate(names, 1)
    ]
    return say(
        f"🎭 You are playing {turn.who}. To play another: /as Marcus", buttons=buttons * (len(names) > 1)
    )
