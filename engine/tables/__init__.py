"""Random tables. Oracles and a chat's own tables are the same Table, rolled by the same `rolling.Roller`.

These are plain classes because the first oracle roll after a cold start pays for defining them.
"""

from collections.abc import Sequence

from engine.dice import Dice

Span = tuple[int, int]  # the lowest and the highest number, both included
# A table to roll next, how many times, and whether a row that comes up twice is thrown again.
Link = tuple[str, int, bool]


class Die:
    """What is thrown for a table: dice that are added up, or read as digits as for a d66."""

    def __init__(self, sides: Sequence[int], bonus: int = 0, *, digits: bool = False) -> None:
        self.sides = sides  # of each die
        self.bonus = bonus
        self.digits = digits

    def __str__(self) -> str:
        if self.digits:
            return "d" + "".join(map(str, self.sides))
        groups = []
        for sides in dict.fromkeys(self.sides):
            count = self.sides.count(sides)
            # As in dice notation, d66s is one die with 66 sides.
            groups.append(f"{count if count > 1 else ''}d{sides}{'s' * (sides in (66, 666))}")
        return "+".join(groups) + (f"{self.bonus:+}" if self.bonus else "")

    def throw(self, dice: Dice) -> int:
        faces = [dice.throw(sides) for sides in self.sides]
        return int("".join(map(str, faces))) if self.digits else sum(faces) + self.bonus

    def spans(self) -> list[Span]:
        """The numbers that it can give, in order."""
        if not self.digits:
            return [(len(self.sides) + self.bonus, sum(self.sides) + self.bonus)]
        tens = [0]
        for sides in self.sides[:-1]:
            tens = [10 * (start + face) for start in tens for face in range(1, sides + 1)]
        return [(start + 1, start + self.sides[-1]) for start in tens]


class Row:
    def __init__(
        self,
        spans: Sequence[Span],
        text: str,
        *,
        note: str = "",
        rolls: Sequence[Link] = (),
        template: str = "",
        offers: Sequence[tuple[str, int]] = (),
    ) -> None:
        self.spans = spans
        self.text = text
        self.note = note  # a second column, or what the dice in the text gave
        self.rolls = rolls
        self.template = template  # the text, with {0}, {1}… for what `rolls` give
        self.offers = offers  # tables that the player may roll next, and how many times

    def covers(self, number: int) -> bool:
        for low, high in self.spans:  # noqa: SIM110  (any() is three times slower, on every row)
            if low <= number <= high:
                return True
        return False


class Table:
    def __init__(self, name: str, die: Die, rows: Sequence[Row]) -> None:
        self.name = name
        self.die = die
        self.rows = rows
