"""Fate. Plain Fudge dice, such as 4dF+2, are played here too."""

from engine import limits
from engine.games.kit.game import Die, Game, Roll, Verdict
from engine.games.kit.glyphs import joined, plus, row, signed
from engine.games.kit.options import Option, Options, modifier, target
from engine.games.kit.sheet import Sheet
from engine.text import plural

FUDGE = Die("fudge", 3)
USUAL_DICE = 4
LADDER = {
    8: "legendary",
    7: "epic",
    6: "fantastic",
    5: "superb",
    4: "great",
    3: "good",
    2: "fair",
    1: "average",
    0: "mediocre",
    -1: "poor",
    -2: "terrible",
}
STYLE = 3  # the shifts that make a success one with style


class Fate(Game[int]):
    prefix = "fate"
    name = "Fate"
    edition = "Fate Core"
    rules = (
        "Four Fudge dice, each −1, 0 or +1, are added to your skill and named on the ladder, from Terrible "
        "to Legendary. Against an opposition you fail, tie or succeed, with style if by 3 or more. 4dF+2 "
        "is the same roll as fate:+2."
    )
    examples = {
        "fate:+2": "four dice and a Fair (+2) skill",
        "fate:+3@2": "against an opposition of 2",
        "fate:6dF-1": "six dice, with a penalty",
    }
    options = (
        Option("dice", "NdF", "Dice", "how many dice, if not four", 1, limits.POOL, usual=4, bare=USUAL_DICE),
        modifier("your skill and any bonuses"),
        target("Opposition", "the number to beat", usual=2, low=-limits.NUMBER),
    )
    outcomes = {
        "success-with-style": "🌟 Success with Style",
        "success": "✅ Success",
        "tie": "⚖️ Tie",
        "failure": "❌ Failure",
        **{
            name: f"{'🔺' if rung > 0 else '🔻' if rung else '🔸'} {name.title()}"
            for rung, name in LADDER.items()
        },
    }
    empty = 0

    def prepare(self, options: Options, sheet: Sheet) -> None:
        options.setdefault("dice", USUAL_DICE)

    def dice(self, options: Options) -> list[Die]:
        return [FUDGE] * options["dice"]

    def add(self, options: Options, tally: int, die: Die, face: int) -> int:
        return tally + face - 2

    def verdict(self, options: Options, tally: int) -> Verdict:
        total = tally + options["modifier"]
        if "target" not in options:
            return Verdict(total, _rung(total))
        shifts = total - options["target"]
        if shifts <= 0:
            return Verdict(total, "failure" if shifts else "tie")
        return Verdict(total, "success-with-style" if shifts >= STYLE else "success")

    def show(self, roll: Roll[int]) -> list[str]:
        total, opposition = roll.verdict.value, roll.options["target"]
        dice = f"{row('', roll.dice, lambda face: '➖⬜➕'[face - 1])} ({_number(roll.tally)})"
        dice = plus(dice, roll.options["modifier"])
        if "target" not in roll.options:
            return [self.headline(roll, _number(total)), dice]
        shifts = total - opposition
        margin = plural(shifts, "shift") if shifts > 0 else f"short by {-shifts}" if shifts else ""
        return [
            self.headline(roll, f"{_rung(total).title()} {_number(total)}", _number(opposition)),
            joined(dice, margin),
        ]


def _rung(total: int) -> str:
    return LADDER[min(max(total, min(LADDER)), max(LADDER))]


def _number(number: int) -> str:
    return signed(number) or "0"


GAMES = (Fate(),)
