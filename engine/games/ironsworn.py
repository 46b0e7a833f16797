"""Ironsworn and Starforged, which share one roll and one momentum track."""

from typing import NamedTuple

from engine.dice import Dice
from engine.games.kit.follow_ups import FollowUp, Rethrown
from engine.games.kit.game import Die, Game, Roll, Verdict
from engine.games.kit.glyphs import d6, joined, plus, row
from engine.games.kit.options import Option, Options, modifier
from engine.games.kit.sheet import Sheet, Tracker
from engine.result import Offer

ACTION, CHALLENGE = Die("action", 6), Die("challenge", 10)
BEST_SCORE = 10
MOMENTUM = Tracker(
    "momentum",
    "Momentum",
    "⚡",
    low=-6,
    high=10,
    start=2,
    command="momentum",
    help="burn it to replace an action score; set it below zero with /momentum =-3",
)


class Tally(NamedTuple):
    action: int = 0
    challenge: tuple[int, ...] = ()

    def beaten_by(self, score: int) -> int:
        return sum(score > face for face in self.challenge)


class Burn(FollowUp):
    action, title, glyph = "burn", "Burn momentum", "🔥"
    help = "Burning makes your momentum the action score, if that improves the outcome, and resets it to 2."

    def offered(self, roll: Roll[Tally], sheet: Sheet) -> bool:
        improves = roll.tally.beaten_by(sheet.get(MOMENTUM)) > roll.tally.beaten_by(roll.verdict.value)
        return improves and "progress" not in roll.options

    def label(self, roll: Roll[Tally], sheet: Sheet) -> str:
        hit = "Strong" if roll.tally.beaten_by(sheet.get(MOMENTUM)) == 2 else "Weak"
        return f"{self.glyph} Burn for a {hit} Hit"

    def run(self, roll: Roll[Tally], sheet: Sheet, dice: Dice, arguments: str) -> Rethrown:
        roll.options["momentum"] = sheet.get(MOMENTUM)
        sheet.set(MOMENTUM, MOMENTUM.start)
        return roll.options, roll.dice


class Ironsworn(Game[Tally]):
    prefix = "iron"
    name = "Ironsworn"
    edition = "core rules"
    rules = (
        "Your score is a d6 plus your stat and adds, up to 10. Over both challenge d10s it is a Strong "
        "Hit, over one a Weak Hit, and otherwise a Miss; a tie is not enough. Matching challenge dice "
        "bring a twist. Negative momentum cancels an action die of the same number. A progress roll scores "
        "the filled boxes and ignores momentum."
    )
    examples = {"iron:+2": "an action roll at +2", "iron:p7": "a progress roll with seven boxes filled"}
    options = (
        modifier("your stat and adds"),
        Option(
            "progress",
            "pN",
            "Progress",
            "a progress roll with this many boxes filled",
            0,
            BEST_SCORE,
            usual=5,
            alone=True,
        ),
    )
    outcomes = {"strong-hit": "⚔️ Strong Hit", "weak-hit": "🛡️ Weak Hit", "miss": "❌ Miss"}
    follow_ups = (Burn(),)
    trackers = (MOMENTUM,)
    empty = Tally()

    def prepare(self, options: Options, sheet: Sheet) -> None:
        if "progress" not in options:
            options["momentum"] = sheet.get(MOMENTUM)

    def dice(self, options: Options) -> list[Die]:
        return [ACTION] * ("progress" not in options) + [CHALLENGE] * 2

    def add(self, options: Options, tally: Tally, die: Die, face: int) -> Tally:
        return Tally(face) if die == ACTION else Tally(tally.action, tuple(sorted((*tally.challenge, face))))

    def verdict(self, options: Options, tally: Tally) -> Verdict:
        score = _score(options, tally)
        outcome = ("miss", "weak-hit", "strong-hit")[tally.beaten_by(score)]
        return Verdict(score, outcome, {"match": int(len(set(tally.challenge)) == 1)})

    def show(self, roll: Roll[Tally]) -> list[str]:
        options, score, action = roll.options, roll.verdict.value, roll.tally.action
        first, second = (die.face for die in roll.of("challenge"))
        cancelled = _is_cancelled(options, roll.tally)
        if "progress" in options:
            source = f"Progress {score}"
        elif options["burn"]:
            source = f"🔥 Momentum {score}"
        else:
            source = plus(
                f"Action ({d6(action)})" if cancelled else f"Action {d6(action)}", options["modifier"]
            )
        twist = "a complication" if roll.verdict.outcome == "miss" else "an opportunity"
        return [
            self.headline(roll, f"{score} vs {first} and {second}"),
            joined(
                source,
                row("Challenge", roll.of("challenge"), lambda face: f"{face}{'✓' if score > face else '✗'}"),
            ),
            joined(
                f"Momentum −{action} cancels the action die" if cancelled else "",
                f"🌀 Match: {twist}" if first == second else "",
            ),
        ]

    def offers(self, roll: Roll[Tally], sheet: Sheet) -> list[Offer]:
        table = "starforged-pay-the-price" if self.prefix == "starforged" else "pay-the-price"
        price = Offer("pay-the-price", "🩸 Pay the Price", f"/r oracle:{table}")
        return [price] if roll.verdict.outcome == "miss" else []


class Starforged(Ironsworn):
    prefix = "starforged"
    name = "Ironsworn: Starforged"
    examples = {
        "starforged:+2": "an action roll at +2",
        "starforged:p7": "a progress roll with seven boxes filled",
    }
    outcomes = {"strong-hit": "🌟 Strong Hit", "weak-hit": "☄️ Weak Hit", "miss": "❌ Miss"}


def _is_cancelled(options: Options, tally: Tally) -> bool:
    return 0 < tally.action == -options["momentum"]


def _score(options: Options, tally: Tally) -> int:
    if "progress" in options:
        return options["progress"]
    if options["burn"]:
        return options["momentum"]
    action = 0 if _is_cancelled(options, tally) else tally.action
    return min(max(action + options["modifier"], 0), BEST_SCORE)


GAMES = (Ironsworn(), Starforged())
