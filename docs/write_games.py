"""Writes games.md from what the game modules declare: `python docs/write_games.py`."""

from pathlib import Path

from engine.games.registry import all_games

PAGE = Path(__file__).with_name("games.md")
_INTRODUCTION = """\
# Games

<!-- Written by docs/write_games.py. Change the game's module, then run that. -->

Type a game's prefix and its options, in any order. `N` stands for a number. A roll without its optional
target reports the dice and leaves the verdict to the table. [Playing](playing.md) explains follow-ups and
trackers, and `/help` with a prefix shows a game's section in the chat.

| Game | Prefix | Edition followed |
|---|---|---|"""


def page():
    rows = [f"| {game.name} | `{game.prefix}:` | {game.edition} |" for game in all_games()]
    return "\n\n".join(["\n".join([_INTRODUCTION, *rows]), *map(_section, all_games())]) + "\n"


def _section(game):
    rolls = [f"| `{example}` | {meaning} |" for example, meaning in game.examples.items()]
    options = [
        f"| {', '.join(f'`{form}`' for form in each.forms.split())} | {each.help} |" for each in game.options
    ]
    commands = [f"- `/{each.action}`: {each.help}" for each in game.follow_ups]
    commands += [
        f"- `/{each.command}` tracks {each.title}: {each.help}." for each in game.trackers if each.command
    ]
    blocks = [
        [f"## {game.name}"],
        [game.rules],
        ["| Roll | Means |", "|---|---|", *rolls],
        ["| Option | Sets |", "|---|---|", *options],
        commands,
        [f"Outcomes, for scripts: {', '.join(f'`{outcome}`' for outcome in game.outcomes)}."],
    ]
    return "\n\n".join("\n".join(block) for block in blocks if block)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
