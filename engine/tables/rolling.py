"""Rolls a table, and the tables that its rows send the roll on to."""

from collections.abc import Callable

from engine import limits
from engine.dice import Dice
from engine.tables import Row, Table

# A table of one row can only repeat itself.
_TRIES_FOR_ANOTHER_ROW = 20


class Step:
    """One throw on one table."""

    def __init__(self, table: Table, number: int) -> None:
        self.table = table
        self.number = number
        rows = [row for row in table.rows if row.covers(number)]
        self.row = rows[0] if rows else None  # None on a gap
        self.overlap = len(rows) > 1
        self.next: list[Step] = []
        self.missing: list[str] = []  # links that lead nowhere
        self.stopped = False  # a link was not followed, because the roll had gone far enough

    def in_order(self) -> "list[Step]":
        return [self, *(each for step in self.next for each in step.in_order())]


class Roller:
    """One roll. It goes no deeper than four links, and follows no more than `most_links` in all."""

    def __init__(
        self,
        dice: Dice,
        find: Callable[[str], Table | None],
        most_links: int,
        read: Callable[[Row], Row] | None = None,  # what a row becomes when it comes up
    ) -> None:
        self._dice = dice
        self._find = find
        self._links_left = most_links
        self._read = read

    def roll(self, table: Table, number: int | None = None) -> Step:
        """`number` is for a first number that was drawn rather than thrown."""
        return self._follow(Step(table, table.die.throw(self._dice) if number is None else number), 0)

    def _follow(self, step: Step, depth: int) -> Step:
        if step.row is None:
            return step
        if self._read:
            step.row = self._read(step.row)
        for link, times, distinct in step.row.rolls:
            table = self._find(link)
            if table is None:
                step.missing.append(link)
                continue
            seen: list[Row] = []
            for _ in range(times):
                if depth == limits.TABLE_LINKS or not self._links_left:
                    step.stopped = True
                    return step
                self._links_left -= 1
                following = self._throw(table, seen)
                # Two "roll twice" rows are not the same result twice.
                if distinct and following.row and not following.row.rolls:
                    seen.append(following.row)
                step.next.append(self._follow(following, depth + 1))
        return step

    def _throw(self, table: Table, unwanted: list[Row]) -> Step:
        for _ in range(_TRIES_FOR_ANOTHER_ROW):
            step = Step(table, table.die.throw(self._dice))
            if step.row not in unwanted:
                break
        return step
