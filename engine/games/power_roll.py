"""Draw Steel and Crows, which read 2d10 in three tiers."""

from engine import limits
from engine.dice import Dice
from engine.games.kit.follow_ups import FollowUp, Rethrown, throw
from engine.games.kit.game import Die, Game, Roll, Verdict
from engine.games.kit.glyphs import d6, joined, plus, row
from engine.games.kit.options import Option, Options, modifier
from engine.games.kit.sheet import Sheet
from engine.text import plural

POWER_DIE, USAGE_DIE = Die("power", 10), Die("usage", 6)
CRITICAL, DOOM = 19, 3  # on the bare dice: this or more, and this or less
SPENT = 2  # a usage die showing this or less
EDGES = {2: "Double edge: one tier up", 1: "Edge +2", 0: "", -1: "Bane −2", -2: "Double bane: one tier down"}
POWER_OPTIONS = (
    modifier("your characteristic and any bonuses"),
    Option(
        "edges", "eN", "Edges", "one adds 2; two or more raise the tier instead", 0, limits.POOL, adds=True
    ),
    Option(
        "banes",
        "bN",
        "Banes",
        "one takes off 2; two or more lower the tier instead",
        0,
        limits.POOL,
        adds=True,
    ),
)


class PowerRoll(Game[int]):
    """The tally is the sum of the bare dice."""

    empty = 0

    def dice(self, options: Options) -> list[Die]:
        return [POWER_DIE] * 2

    def add(self, options: Options, tally: int, die: Die, face: int) -> int:
        return tally + face

    def power_dice(self, roll: Roll[int], glyph: str) -> str:
        dice = plus(row("", roll.dice, lambda face: f"{glyph}{face}"), roll.options["modifier"])
        return joined(dice, EDGES[_edge(roll.options)])


class DrawSteel(PowerRoll):
    prefix = "ds"
    name = "Draw Steel"
    edition = "core rules"
    rules = (
        "Add your characteristic to 2d10: up to 11 is tier 1, 12-16 tier 2, and from 17 tier 3. At most "
        "two edges and two banes count, and they cancel. A natural 19 or 20 is a critical: always tier 3, "
        "and on an ability roll another main action."
    )
    examples = {"ds:+2": "a characteristic of +2", "ds:+2e1": "with an edge", "ds:+1b2": "with a double bane"}
    options = POWER_OPTIONS
    outcomes = {"tier-3": "🥇 Tier 3", "tier-2": "🥈 Tier 2", "tier-1": "🥉 Tier 1"}

    def verdict(self, options: Options, tally: int) -> Verdict:
        total, tier = _total_and_tier(options, tally)
        return Verdict(total, f"tier-{tier}", {"critical": int(tally >= CRITICAL)})

    def show(self, roll: Roll[int]) -> list[str]:
        critical = f"⚔️ Critical: a natural {roll.tally} is tier 3, and an ability gives an extra main action"
        return [self.headline(roll), self.power_dice(roll, "🔷"), critical if roll.tally >= CRITICAL else ""]


class Expertise(FollowUp):
    action, title, glyph = "expertise", "Expertise", "🎓"
    help = "An expertise raises a failure or a partial success by one tier, once, and never a Doom."

    def offered(self, roll: Roll[int], sheet: Sheet) -> bool:
        return roll.verdict.outcome in ("failure", "partial") and not roll.verdict.counts["doom"]

    def run(self, roll: Roll[int], sheet: Sheet, dice: Dice, arguments: str) -> Rethrown:
        return roll.options, roll.dice


class Usage(FollowUp):
    action, title, glyph = "usage", "Usage dice", "⏳"
    help = "After a usage roll, this rolls the dice that remain."

    def offered(self, roll: Roll[int], sheet: Sheet) -> bool:
        return bool(roll.options["usage_dice"] and roll.tally)

    def label(self, roll: Roll[int], sheet: Sheet) -> str:
        return f"{self.glyph} Roll the {roll.tally} left"

    def run(self, roll: Roll[int], sheet: Sheet, dice: Dice, arguments: str) -> Rethrown:
        # New options, so that the next turn's roll is offered in its turn.
        return Options(usage_dice=roll.tally), throw([USAGE_DIE] * roll.tally, dice)


class Crows(PowerRoll):
    """On a usage roll, the tally is the dice that remain."""

    prefix = "crows"
    name = "Crows"
    edition = "Playtest 2"
    rules = (
        "Add your characteristic to 2d10: up to 11 fails, 12-16 is a partial success, and from 17 a "
        "success. At most two edges and two banes count, and they cancel. A natural 2 or 3 is a Doom and "
        "always fails; a natural 19 or 20 is a Critical and always succeeds. A usage die showing 1 or 2 is "
        "spent."
    )
    examples = {
        "crows:+1": "a characteristic of +1",
        "crows:+2e1": "with an edge",
        "crows:u3": "three usage dice",
    }
    options = (
        *POWER_OPTIONS,
        Option(
            "usage_dice",
            "uN",
            "Usage dice",
            "an item's usage dice, instead of a test",
            1,
            limits.POOL,
            usual=3,
            alone=True,
        ),
    )
    outcomes = {"success": "✅ Success", "partial": "⚠️ Partial Success", "failure": "❌ Failure"}
    follow_ups = (Expertise(), Usage())

    def dice(self, options: Options) -> list[Die]:
        return [USAGE_DIE] * options["usage_dice"] or super().dice(options)

    def add(self, options: Options, tally: int, die: Die, face: int) -> int:
        return tally + (face > SPENT if die == USAGE_DIE else face)

    def verdict(self, options: Options, tally: int) -> Verdict:
        if options["usage_dice"]:
            return Verdict(tally, None, {"spent": options["usage_dice"] - tally})
        total, tier = _total_and_tier(options, tally)
        outcome = (
            "failure" if tally <= DOOM else ("failure", "partial", "success")[tier - 1 + options["expertise"]]
        )
        return Verdict(total, outcome, {"doom": int(tally <= DOOM), "critical": int(tally >= CRITICAL)})

    def show(self, roll: Roll[int]) -> list[str]:
        if roll.options["usage_dice"]:
            left = f"{plural(roll.tally, 'usage die', 'usage dice')} left" if roll.tally else "Used up"
            return [
                f"⏳ {left} · {roll.verdict.counts['spent']} spent",
                row("", roll.dice, lambda face: d6(face) if face > SPENT else f"({d6(face)})"),
            ]
        return [
            self.headline(roll),
            self.power_dice(roll, "◆"),
            joined(
                f"💀 Doom: a natural {roll.tally} always fails" if roll.tally <= DOOM else "",
                f"🌟 Critical: a natural {roll.tally} always succeeds" if roll.tally >= CRITICAL else "",
                "🎓 Expertise spent: one tier up" if roll.options["expertise"] else "",
            ),
        ]


def _edge(options: Options) -> int:
    """From -2, a double bane, to 2, a double edge."""
    return min(options["edges"], 2) - min(options["banes"], 2)


def _total_and_tier(options: Options, natural: int) -> tuple[int, int]:
    edge = _edge(options)
    bonus, shift = (0, edge // 2) if abs(edge) == 2 else (2 * edge, 0)
    total = natural + options["modifier"] + bonus
    tier = 1 + (total >= 12) + (total >= 17) + shift
    return total, 3 if natural >= CRITICAL else min(max(tier, 1), 3)


GAMES = (DrawSteel(), Crows())
