"""Call of Cthulhu and Delta Green, which roll 1-100 at or under a skill."""

from typing import NamedTuple

from engine import limits
from engine.dice import Dice
from engine.games.kit.follow_ups import FollowUp, Push, Rethrown
from engine.games.kit.game import Die, Game, Roll, Verdict
from engine.games.kit.glyphs import joined, keeping
from engine.games.kit.options import Option, Options
from engine.games.kit.sheet import Sheet
from engine.text import plural

TENS, UNITS = Die("tens", 10), Die("units", 10)
EXTRA_TENS = 10  # low enough that coc:b60 is refused, not read as 60 bonus dice


class Tally(NamedTuple):
    """Which tens die is best depends on the units, since 00 with 0 is 100. So both answers are carried."""

    tens: int | None = None  # the one kept if the units are 1-9, where 00 is 0
    tens_with_zero: int | None = None  # the one kept if the units are 0, where 00 is 100
    number: int = 0  # once the units are down


def _skill(title: str, help: str) -> Option:
    return Option("target", "N @N", title, help, 0, limits.NUMBER, usual=50)


class Percentile(Game[Tally]):
    empty = Tally()

    def dice(self, options: Options) -> list[Die]:
        return [TENS] * (1 + abs(_bonus(options))) + [UNITS]

    def add(self, options: Options, tally: Tally, die: Die, face: int) -> Tally:
        if tally.tens is None or tally.tens_with_zero is None:
            return Tally(face % 10 * 10, face * 10)
        if die == UNITS:
            return Tally(number=tally.tens_with_zero if face == 10 else tally.tens + face)
        pick = min if _bonus(options) > 0 else max
        return Tally(pick(tally.tens, face % 10 * 10), pick(tally.tens_with_zero, face * 10))

    def dice_line(self, roll: Roll[Tally], glyph: str) -> str:
        *all_tens, units = roll.faces
        kept = roll.tally.number // 10 or 10
        return f"{glyph} Tens {keeping(all_tens, [kept], lambda face: f'{face % 10}0')} · Units {units % 10}"


class CthulhuPush(Push):
    help = "After a plain failure, a push throws the whole roll again, once, and not after spending Luck."

    def rethrows(self, options: Options, die: Die, face: int) -> bool:
        return True

    def allowed(self, options: Options, verdict: Verdict) -> bool:
        return verdict.outcome == "failure"


class Luck(FollowUp):
    action, title, glyph = "luck", "Luck", "🍀"
    help = (
        "After a plain failure, Luck buys the roll down to your skill, point for point, and not after a push."
    )

    def offered(self, roll: Roll[Tally], sheet: Sheet) -> bool:
        return roll.verdict.outcome == "failure" and not roll.options["push"] and roll.options["target"] > 0

    def label(self, roll: Roll[Tally], sheet: Sheet) -> str:
        return f"{self.glyph} Spend {_luck_needed(roll)} Luck"

    def run(self, roll: Roll[Tally], sheet: Sheet, dice: Dice, arguments: str) -> Rethrown:
        return roll.options, roll.dice


class CallOfCthulhu(Percentile):
    prefix = "coc"
    name = "Call of Cthulhu"
    edition = "seventh edition"
    rules = (
        "A d100 at or under your skill is a Regular success, at or under half of it Hard, and at or under "
        "a fifth Extreme, rounding down. 01 is a Critical. 100 is a Fumble, and so is 96-99 with a skill "
        "under 50."
    )
    examples = {
        "coc:55": "a skill of 55",
        "coc:55b": "with a bonus die",
        "coc:70p2": "with two penalty dice",
        "coc:": "the number alone",
    }
    options = (
        _skill("Skill", "the skill or characteristic"),
        Option("bonus", "bN", "Bonus dice", "more tens dice, keeping the best", 0, EXTRA_TENS, adds=True),
        Option(
            "penalty",
            "pN",
            "Penalty dice",
            "more tens dice, keeping the worst; each cancels a b",
            0,
            EXTRA_TENS,
            adds=True,
        ),
    )
    outcomes = {
        "critical": "🌟 Critical Success",
        "extreme": "✅ Extreme Success",
        "hard": "✅ Hard Success",
        "regular": "✅ Regular Success",
        "failure": "❌ Failure",
        "fumble": "🦑 Fumble",
    }
    follow_ups = (CthulhuPush(), Luck())

    def verdict(self, options: Options, tally: Tally) -> Verdict:
        number, skill = tally.number, options["target"]
        if "target" not in options:
            return Verdict(number)
        if options["luck"]:
            return Verdict(skill, "regular")
        if number >= (96 if skill < 50 else 100):
            return Verdict(number, "fumble")
        at_most = {"critical": 1, "extreme": skill // 5, "hard": skill // 2, "regular": skill}
        return Verdict(number, next((name for name, most in at_most.items() if number <= most), "failure"))

    def show(self, roll: Roll[Tally]) -> list[str]:
        options, bonus = roll.options, _bonus(roll.options)
        kind = "bonus" if bonus > 0 else "penalty"
        failed = roll.verdict.outcome in ("failure", "fumble")
        return [
            self.headline(roll),
            joined(
                self.dice_line(roll, "🔍"), plural(abs(bonus), f"{kind} die", f"{kind} dice") if bonus else ""
            ),
            f"🍀 Spend {_luck_needed(roll)} Luck: {roll.tally.number} → {options['target']}"
            if options["luck"]
            else "",
            "🔁 Pushed" + ", and failed: the Keeper names a dire consequence" * failed
            if options["push"]
            else "",
        ]


class DeltaGreen(Percentile):
    prefix = "dg"
    name = "Delta Green"
    edition = "Agent's Handbook"
    rules = (
        "A d100 at or under your target succeeds. Doubles make a success a Critical and a failure a "
        "Fumble. 01 is always a Critical, and 100 always a Fumble."
    )
    examples = {"dg:50": "a target of 50", "dg:": "the number alone"}
    options = (_skill("Target", "a skill, or five times a stat"),)
    outcomes = {
        "critical": "🌟 Critical Success",
        "success": "✅ Success",
        "failure": "❌ Failure",
        "fumble": "☣️ Fumble",
    }

    def verdict(self, options: Options, tally: Tally) -> Verdict:
        number = tally.number
        if "target" not in options:
            return Verdict(number)
        special = number in (1, 100) or number % 11 == 0
        if number == 1 or number <= min(options["target"], 99):
            return Verdict(number, "critical" if special else "success")
        return Verdict(number, "fumble" if special else "failure")

    def show(self, roll: Roll[Tally]) -> list[str]:
        return [self.headline(roll), self.dice_line(roll, "Δ")]


def _bonus(options: Options) -> int:
    return options["bonus"] - options["penalty"]


def _luck_needed(roll: Roll[Tally]) -> int:
    return roll.tally.number - roll.options["target"]


GAMES = (CallOfCthulhu(), DeltaGreen())
