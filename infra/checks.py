"""What `dicebot doctor` finds."""

from typing import NamedTuple


class Check(NamedTuple):
    name: str
    ok: bool
    detail: str  # what was found
    fix: str = ""  # what to do about it, shown when it is not ok
