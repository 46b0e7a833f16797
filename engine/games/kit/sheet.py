"""Trackers, and the sheet that holds their values while one message is played."""

import re
from dataclasses import dataclass, field

from engine import limits
from engine.errors import Refusal, number_too_large
from engine.result import Offer
from engine.text import Folded

_CHANGE = re.compile(r"(=?)([-+]?)([0-9]+)")


@dataclass(frozen=True)
class Tracker:
    """A number that a game remembers. Subclass it to read or change in another way."""

    name: str  # where it is stored, so it can never change
    title: str
    glyph: str
    low: int
    high: int
    start: int
    command: str = ""  # without one it is the game's own note, and is not shown
    help: str = ""
    party: bool = False  # one for the chat, rather than one for each character
    usual: bool = False  # the one meant when two games share a command and nothing else decides

    def holds(self, value: int) -> bool:
        """Whether an import may set it to this."""
        return self.low <= value <= self.high

    def show(self, value: int, now: int) -> str:
        return str(value)

    def change(self, sheet: "Sheet", arguments: str) -> None:
        """Carries out the command, such as the "+1" of /hunger +1."""
        sheet.set(
            self, changed(sheet.get(self), arguments, self.title, self.low, self.high, f"/{self.command}")
        )

    def offers(self, sheet: "Sheet") -> list[Offer]:
        """The buttons under the command's reply."""
        return []

    def describe(self, value: int, now: int) -> str:
        return f"{self.glyph} {self.title} {self.show(value, now)}"

    def describe_move(self, old: int, new: int, now: int) -> str:
        return f"{self.describe(old, now)} → {self.show(new, now)}" if old != new else self.describe(old, now)


@dataclass
class Sheet:
    """The character's and the party's trackers, changed in place."""

    own: dict[str, int] = field(default_factory=dict)
    party: dict[str, int] = field(default_factory=dict)
    game: str = ""  # the chat's
    now: int = 0
    notes: list[str] = field(default_factory=list)  # lines for the reply, under the dice

    def get(self, tracker: Tracker) -> int:
        return (self.party if tracker.party else self.own).get(tracker.name, tracker.start)

    def set(self, tracker: Tracker, value: int) -> None:
        if tracker.command:
            self.notes.append(tracker.describe_move(self.get(tracker), value, self.now))
        (self.party if tracker.party else self.own)[tracker.name] = value

    def move(self, tracker: Tracker, by: int) -> None:
        self.set(tracker, min(max(self.get(tracker) + by, tracker.low), tracker.high))

    def take_notes(self) -> list[str]:
        notes, self.notes = self.notes, []
        return notes


def changed(value: int, typed: str, title: str, low: int, high: int, command: str) -> int:
    """ "3" and "=-3" set a value, and must be in range. "+1" and "-1" move it, and stop at the ends."""
    match = _CHANGE.fullmatch("".join(Folded(typed).text.split()))
    if match is None:
        raise Refusal(f"Set {title} with {command} 3, or move it with {command} +1 or {command} -1.")
    equals, sign, digits = match.groups()
    if len(digits) > 20 or int(digits) > limits.NUMBER:
        raise number_too_large()
    number = int(sign + digits)
    if sign and not equals:
        return min(max(value + number, low), high)
    if not low <= number <= high:
        raise Refusal(f"{title} runs from {low:,} to {high:,}.")
    return number
