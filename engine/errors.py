"""Every way the engine declines. Each message is written for the player."""

from collections.abc import Sequence

from engine import limits
from engine.result import Offer


class Refusal(Exception):
    """The request cannot be carried out, and nothing has changed."""


class NotationError(Refusal):
    """The text is not notation. Any other Refusal means that it was understood."""


class LimitError(Refusal):
    """The request is past a limit, which the message names."""


class Question(Refusal):
    """The player has to choose first. The offers are the possible answers."""

    def __init__(self, message: str, offers: Sequence[Offer]) -> None:
        super().__init__(message)
        self.offers = offers


# The limits that more than one place enforces.


def too_long() -> LimitError:
    return LimitError(f"Notation can be at most {limits.NOTATION_CHARACTERS:,} characters long.")


def too_many_dice() -> LimitError:
    return LimitError(f"One message can roll at most {limits.DICE:,} dice.")


def too_many_results() -> LimitError:
    return LimitError(f"One message can have at most {limits.RESULTS} results.")


def number_too_large() -> LimitError:
    return LimitError(f"A number can be at most {limits.NUMBER:,} (10^9).")
