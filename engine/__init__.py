"""The rules, with no I/O, clock or chat platform.

>>> from engine import ScriptedDice, roll
>>> result = roll("tor:3@14", ScriptedDice([7, 6, 3, 1]))
>>> result.value, result.outcome
(17, 'great')
"""

from engine.dice import Dice, ScriptedDice
from engine.errors import Refusal
from engine.result import Result
from engine.rolling import roll, roll_all

__all__ = ["Dice", "Refusal", "Result", "ScriptedDice", "roll", "roll_all"]
