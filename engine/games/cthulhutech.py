"""CthulhuTech."""

from engine.games.kit.game import Die, Game, Roll, Verdict, meets_target
from engine.games.kit.glyphs import row
from engine.games.kit.options import Options, pool, target
from engine.text import plural


class CthulhuTech(Game[int]):
    prefix = "ct"
    name = "CthulhuTech"
    edition = "second edition"
    rules = "Each even d10 🐙 is a hit. The test succeeds if the hits reach the Difficulty."
    examples = {"ct:7@3": "seven dice against Difficulty 3", "ct:6": "six dice, only counting the hits"}
    options = (
        pool("Pool", "Attribute plus Skill, in d10s"),
        target("Difficulty", "the hits needed", usual=3),
    )
    outcomes = {"success": "✅ Success", "failure": "❌ Failure"}
    empty = 0

    def dice(self, options: Options) -> list[Die]:
        return [Die("pool", 10)] * options["pool"]

    def add(self, options: Options, tally: int, die: Die, face: int) -> int:
        return tally + _is_hit(face)

    def verdict(self, options: Options, tally: int) -> Verdict:
        return Verdict(tally, meets_target(options, tally))

    def show(self, roll: Roll[int]) -> list[str]:
        return [
            self.headline(roll, plural(roll.tally, "hit")),
            row("", roll.dice, lambda face: f"{'🐙' if _is_hit(face) else '▫️'}{face}"),
        ]


def _is_hit(face: int) -> bool:
    return face % 2 == 0


GAMES = (CthulhuTech(),)
