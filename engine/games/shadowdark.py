"""Shadowdark, and the party's torch."""

from engine import limits
from engine.errors import Refusal
from engine.games.kit.d20 import ADVANTAGES, D20Check
from engine.games.kit.game import Roll, Verdict, meets_target
from engine.games.kit.options import Options, modifier, target
from engine.games.kit.sheet import Sheet, Tracker
from engine.result import Offer
from engine.text import Folded

NATURALS = {20: "critical", 1: "fumble"}
NAMED_DCS = (("easy", 9), ("normal", 12), ("hard", 15), ("extreme", 18))
MINUTE = 60
BURNS_FOR, GUTTERS_UNDER = 60 * MINUTE, 10 * MINUTE
UNLIT = 0


class Torch(Tracker):
    """Its value is the Unix time at which it burns out, so nothing has to run while it burns."""

    def show(self, value: int, now: int) -> str:
        left = value - now
        if value == UNLIT:
            return "out: it is dark"
        if left <= 0:
            return "burnt out: darkness"
        return f"gutters: {_time_left(left)}" if left < GUTTERS_UNDER else _time_left(left)

    def describe_move(self, old: int, new: int, now: int) -> str:
        if old == new or (new == UNLIT and old <= now):
            return self.describe(new, now)
        before = _time_left(old - now) if old > now else "out"
        return f"{self.glyph} {self.title} {before} → {self.show(new, now)}"

    def change(self, sheet: Sheet, arguments: str) -> None:
        ends = {"light": sheet.now + BURNS_FOR, "out": UNLIT}.get(Folded(arguments).text.strip())
        if ends is None:
            raise Refusal("Light a torch for one hour with /torch light, or snuff it with /torch out")
        sheet.set(self, ends)

    def offers(self, sheet: Sheet) -> list[Offer]:
        burning = sheet.get(self) > sheet.now
        light = Offer(
            "torch-light", "🔥 Light a new torch" if burning else "🔥 Light a torch", "/torch light"
        )
        return [light, Offer("torch-out", "💨 Snuff it", "/torch out")] if burning else [light]


TORCH = Torch(
    "torch",
    "Torch",
    "🔥",
    low=UNLIT,
    high=limits.TOTAL,
    start=UNLIT,
    command="torch",
    help="one for the whole party; /torch light starts one real hour, and /torch out snuffs it",
    party=True,
)


class Shadowdark(D20Check):
    prefix = "sd"
    name = "Shadowdark"
    edition = "core rules"
    rules = (
        "A d20 and your modifier have to reach the DC. A natural 20 always succeeds, and doubles an "
        "attack's damage dice; a natural 1 always fails. Once a torch is lit, every roll shows how long it "
        "has left."
    )
    examples = {
        "sd:+2@12": "+2 against DC 12",
        "sd:+3@hard": "against a Hard DC, 15",
        "sd:+1a": "with advantage, for the GM to judge",
    }
    options = (
        modifier("your stat modifier and any bonuses"),
        *ADVANTAGES,
        target("DC", "a number, or easy (9), normal (12), hard (15) or extreme (18)", usual=12)._replace(
            names=NAMED_DCS
        ),
    )
    outcomes = {
        "critical": "🌟 Critical",
        "success": "✅ Success",
        "failure": "❌ Failure",
        "fumble": "💀 Fumble",
    }
    trackers = (TORCH,)

    def verdict(self, options: Options, tally: int) -> Verdict:
        total = tally + options["modifier"]
        return Verdict(total, NATURALS.get(tally) or meets_target(options, total))

    def show(self, roll: Roll[int]) -> list[str]:
        named = {dc: f"{dc} ({name.title()})" for name, dc in NAMED_DCS}
        naturals = {20: "Natural 20: an attack rolls double damage dice", 1: "Natural 1: it always fails"}
        return [
            self.headline(roll, against=named.get(roll.options["target"], "")),
            self.dice_line(roll, "🕯️"),
            naturals.get(roll.tally, ""),
        ]

    def settle(self, roll: Roll[int], sheet: Sheet) -> None:
        if sheet.get(TORCH) != UNLIT:
            sheet.notes.append(TORCH.describe(sheet.get(TORCH), sheet.now))

    def offers(self, roll: Roll[int], sheet: Sheet) -> list[Offer]:
        return TORCH.offers(sheet) if UNLIT < sheet.get(TORCH) <= sheet.now else []


def _time_left(seconds: int) -> str:
    minutes = -(-seconds // MINUTE)  # rounded up, so that a burning torch never shows 0
    return f"{minutes} min left"


GAMES = (Shadowdark(),)
