"""Every way the engine declines. Each message is written for the player."""

from collections.abc import Sequence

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
