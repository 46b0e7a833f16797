"""Every command, once. Help, Telegram's menu and dispatch all read this list.

A command's code is named rather than imported, so that a message loads only what it uses.
"""

from functools import cache
from typing import NamedTuple


class Command(NamedTuple):
    name: str
    code: str  # "module.function" in features/, called with the Turn and the arguments
    summary: str
    examples: tuple[str, ...] = ()  # they work when typed in this order
    in_menu: bool = True


COMMANDS = (
    Command("r", "rolls.roll", "Roll dice, a game, cards or a table", ("/r 1d20+5 stealth", "/r tor:3@14")),
    Command("again", "rolls.again", "Roll your latest roll afresh", ("/r 2d6", "/again")),
    Command("keep", "follow_ups.keep", "Pick the dice to keep, by position", ("/r 4d6kc2", "/keep 1 3")),
    Command(
        "game",
        "settings.game",
        "Set the chat's game, to leave out its prefix",
        ("/game v5", "/r 7@3", "/game off"),
    ),
    Command("odds", "odds.odds", "Exact chances of a roll", ("/odds 2d6+3@10", "/odds v5:6h2@4")),
    Command("pool", "keypad.pool", "Build a roll by tapping", ("/pool", "/pool yz")),
    Command(
        "save", "saved.save", "Save a roll under a name", ("/save axe 1d20+7; 1d12+4", "/r axe", "/r axe adv")
    ),
    Command("saved", "saved.saved", "Your saved rolls, as buttons", ("/saved",)),
    Command("forget", "saved.forget", "Delete a saved roll", ("/save bow 1d20+4", "/forget bow")),
    Command(
        "as",
        "characters.play_as",
        "Play another of your characters",
        ("/as Marcus", "/as me", "/as forget Marcus"),
    ),
    Command("party", "characters.party", "Everyone's trackers", ("/party",)),
    Command(
        "track",
        "trackers.track",
        "Keep a counter for your character",
        ("/track hp 12", "/track hp -3", "/track hp off"),
    ),
    Command(
        "clock",
        "clocks.clock",
        "The chat's progress clocks",
        ("/clock alarm 6", "/clock alarm +1", "/clock alarm off"),
    ),
    Command("undo", "undo.undo", "Take back your last typed tracker change", ("/track gold 30", "/undo")),
    Command(
        "init",
        "initiative.init",
        "Turn order",
        ("/init 1d20+2", "/init add Goblin 1d20+1", "/init next", "/init remove Goblin", "/init end"),
    ),
    Command("pick", "rolls.pick", "Pick one at random", ("/pick Ann, Bo, Cy",)),
    Command("shuffle", "decks.shuffle", "Shuffle the deck used last", ("/r deck:3", "/shuffle")),
    Command(
        "oracles",
        "oracles.browse",
        "Browse and search the Ironsworn oracles",
        ("/oracles", "/oracles desert"),
    ),
    Command(
        "table",
        "tables.table",
        "The chat's own random tables",
        ("/table add Road\n1-4 Nothing\n5-6 Wolves", "/table Road", "/table show Road", "/table delete Road"),
    ),
    Command("gm", "settings.gm", "Become the GM, or appoint the player you reply to", ("/gm", "/gm off")),
    Command(
        "secret", "secrets.secret", "A roll that only you and the GM can see", ("/secret d20", "/reveal")
    ),
    Command("blind", "secrets.blind", "A roll that only the GM can see", ("/gm", "/blind d20")),
    Command("peek", "secrets.peek", "Look at a secret roll", ("/secret d20", "/peek"), in_menu=False),
    Command(
        "reveal", "secrets.reveal", "Show a secret roll to all", ("/secret d20", "/reveal"), in_menu=False
    ),
    Command(
        "press",
        "press.press",
        "Press buttons by their numbers",
        ("/pool", "/press 2", "/press 2 9 13"),
        in_menu=False,
    ),
    Command("history", "history.history", "Recent rolls", ("/history",)),
    Command("export", "backup.export", "The log as CSV and the chat's state as JSON", ("/export",)),
    Command("import", "backup.restore", "Restore an export: send its JSON file with this as the caption"),
    Command(
        "settings",
        "settings.settings",
        "Bare rolls and pictures, on or off",
        ("/settings", "/settings pictures off"),
    ),
    Command("wipe", "wipe.wipe", "Erase this chat's data", ("/wipe",)),
    Command(
        "help",
        "help.show_help",
        "How to roll, and every game and command",
        ("/help", "/help v5", "/help dice"),
    ),
    Command("about", "help.about", "Version, licence and credits", ("/about",)),
    Command("start", "help.start", "A first look", ("/start",), in_menu=False),
)

_ALIASES = {"roll": "r", "tables": "table", "clocks": "clock"}
_BY_NAME = {command.name: command for command in COMMANDS}


@cache
def game_commands() -> dict[str, Command]:
    """The follow-ups and trackers that the games declare."""
    from engine.games.registry import all_games

    commands: dict[str, Command] = {}
    for game in all_games():
        for follow_up in game.follow_ups:
            summary = f"{follow_up.title}: follow up your latest roll"
            commands[follow_up.action] = Command(follow_up.action, "follow_ups.follow_up", summary)
        for tracker in game.trackers:
            if tracker.command:
                summary = f"Show or change {tracker.title}"
                commands[tracker.command] = Command(tracker.command, "trackers.game_tracker", summary)
    return commands


def find_command(name: str) -> Command | None:
    return _BY_NAME.get(_ALIASES.get(name, name)) or game_commands().get(name)


def menu() -> list[tuple[str, str]]:
    """Names and descriptions, for a platform's command menu."""
    return [(each.name, each.summary) for each in (*COMMANDS, *game_commands().values()) if each.in_menu]
