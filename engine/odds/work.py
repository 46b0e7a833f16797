"""Counts work, so that a roll is answered or refused alike on every machine.

A step is about a microsecond of one full core. The prices beside each loop were fitted by timing it.
"""

from engine.errors import LimitError

# Within 2 s even on a core half as fast, with the chart still to be drawn.
STEPS = 750_000
# With the size of their counts, these bound the memory of any one table of results.
ENTRIES = 50_000
TABLE_BITS = 16 * 8 * 2**20
# Python will not write out an integer of over 4,300 digits.
FRACTION_DIGITS = 4_000


class TooMuchWork(LimitError):
    def __init__(self, limit: str = "about 2 s of work") -> None:
        super().__init__(f"Those exact odds would pass the limit of {limit}. Try fewer or smaller dice.")


class Work:
    def __init__(self) -> None:
        self.left: float = STEPS

    def foresee(self, steps: float) -> None:
        """Refuses now what would be refused after that many steps."""
        if steps > self.left:
            raise TooMuchWork

    def spend(self, steps: float) -> None:
        """Called before the work is done."""
        self.foresee(steps)
        self.left -= steps


def product_steps(left_bits: int, right_bits: int) -> float:
    """The price of multiplying two big counts and adding the product to a third."""
    return (left_bits + 60) * (right_bits + 60) / 500_000


def require_room(entries: int, bits: int) -> None:
    """For a table of `entries` results, each with a count of up to `bits` bits."""
    if entries > ENTRIES:
        raise TooMuchWork(f"{ENTRIES:,} different results")
    if entries * bits > TABLE_BITS:
        raise TooMuchWork(f"{TABLE_BITS // 8 // 2**20} MB of fractions")
