"""Lays out one card, with the pen's origin at the middle of its top edge."""

from collections.abc import Callable
from typing import NamedTuple

from engine.cards.decks import RANK_SIGNS, Card
from handlers.pictures.cards import figures
from handlers.pictures.cards.pen import BLUE, GREEN, INK, NIGHT, RED, STEEL, Pen
from handlers.pictures.cards.suits import SUITS, Suit
from handlers.pictures.cards.trumps import TRUMPS

WIDTH = 100
_PANEL = 44  # how far the art reaches to each side

# How many emblems go in each row, from the ace to the ten.
_ROUND_ROWS = ("1", "11", "12", "22", "212", "222", "232", "323", "333", "3223")
_LONG_ROWS = ("1", "2", "3", "22", "32", "33", "43", "44", "54", "55")

Figure = Callable[[Pen, str], None]


def _playing(pen: Pen, card: Card) -> None:
    if not card.suit:
        red = card.name.startswith("Red")
        pen.text(0, 32, "JOKER", 27, RED if red else INK)
        figures.jester(pen.at(0, 85, 1.25), *((RED, GREEN) if red else (INK, STEEL)))
        return
    suit = SUITS[card.suit]
    # One large index, since a phone shows the card at the size of a thumbnail.
    pen.text(-22, 37, RANK_SIGNS[card.rank - 1], 39, suit.colour, room=44)
    suit.emblem(pen.at(25, 23, 1.5))
    if card.rank > 10:
        pen.box(-_PANEL, 47, _PANEL, 142, suit.tint)
        figure = (figures.page, figures.queen, figures.king)[card.rank - 11]
        figure(pen.at(0, 87, 1.2), RED if suit.colour == RED else NIGHT)
    else:
        pen.stroke("M-42 46 L42 46", suit.colour, 0.8)
        _pips(pen.at(0, 96), suit, card.rank, 88)


def _tarot(pen: Pen, card: Card) -> None:
    panel = pen.at(0, 84)
    if card.suit:
        suit = SUITS[card.suit]
        top = card.name.split()[0]  # in words, since a reversed 6 is a 9
        panel.box(-_PANEL, -57, _PANEL, 57, suit.tint)
        if card.rank > 10:
            _court(panel, suit, (figures.page, figures.knight, figures.queen, figures.king)[card.rank - 11])
        else:
            _pips(panel, suit, card.rank, 106)
    else:
        top, colour, emblem = TRUMPS[card.rank]
        panel.box(-_PANEL, -57, _PANEL, 57, colour)
        emblem(panel)
    pen.text(0, 21, top, 18, INK)
    pen.text(0, 160, card.suit or card.name.removeprefix("The "), 16, INK, room=90)


def _neapolitan(pen: Pen, card: Card) -> None:
    suit = SUITS[card.suit]
    panel = pen.at(0, 65)
    if card.rank > 7:
        panel.box(-_PANEL, -59, _PANEL, 57, suit.tint)
        _court(panel, suit, (figures.page, figures.knight, figures.king)[card.rank - 8])
    else:
        _pips(panel, suit, card.rank, 112)
    pen.text(0, 141, card.name.split()[0], 18, INK)
    pen.text(0, 155, f"di {card.suit}", 13, INK)


def _pips(pen: Pen, suit: Suit, count: int, height: float) -> None:
    rows = [int(digit) for digit in (_LONG_ROWS if suit.long else _ROUND_ROWS)[count - 1]]
    wide, tall = (16, 45) if suit.long else (24, 24)
    across, down = 84 / max(rows), height / len(rows)
    scale = min(across / wide, down / tall, 3.1)
    for row, emblems in enumerate(rows):
        for column in range(emblems):
            x, y = (column - (emblems - 1) / 2) * across, (row - (len(rows) - 1) / 2) * down
            suit.emblem(pen.at(x, y, scale))


def _court(pen: Pen, suit: Suit, figure: Figure) -> None:
    robe = suit.colour if suit.colour in (RED, GREEN, NIGHT) else BLUE
    figure(pen.at(6, 6.4, 1.1), robe)
    suit.emblem(pen.at(-30, -20, 1.5) if suit.long else pen.at(-26, -38, 1.45))


class Design(NamedTuple):
    draw: Callable[[Pen, Card], None]
    height: int
    columns: int  # the most cards in a row that can still be read on a phone


DESIGNS = {
    "deck": Design(_playing, 148, 5),
    "tarot": Design(_tarot, 168, 4),
    "nap": Design(_neapolitan, 162, 4),
}
