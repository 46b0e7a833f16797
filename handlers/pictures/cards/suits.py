"""Each suit's emblem, centred on the pen's origin."""

from collections.abc import Callable
from typing import NamedTuple

from handlers.pictures.cards.pen import (
    BLUE,
    BRONZE,
    BROWN,
    GOLD,
    GREEN,
    INK,
    MINT,
    NIGHT,
    ORANGE,
    RED,
    ROSE,
    SAND,
    SKY,
    STEEL,
    Pen,
)

_STEM = "M0 2 L1 2 Q1 8 4.5 10 L0 10"


def spade(pen: Pen) -> None:
    pen.mirrored("M0 -10 Q2 -7 6 -3.5 Q10 0 9 3.5 Q7.5 7 4 6.5 Q1.5 6 0 3" + _STEM, INK)


def heart(pen: Pen) -> None:
    pen.mirrored("M0 -5 Q1.5 -9 5 -9 Q9.5 -8.7 9.5 -3.8 Q9.5 -1 6 3 Q2 7 0 10", RED)


def diamond(pen: Pen) -> None:
    pen.mirrored("M0 -10.5 Q3.5 -4.5 8 0 Q3.5 4.5 0 10.5", RED)


def club(pen: Pen) -> None:
    for x, y, radius in ((0, -5.3, 4.7), (-5.1, 2, 4.7), (5.1, 2, 4.7), (0, 0, 2.5)):
        pen.disc(x, y, radius, INK)
    pen.mirrored(_STEM, INK)


def wand(pen: Pen) -> None:
    pen.stroke("M0 -19 L0 19", BROWN, 3)
    pen.shape("M1 -11 Q1 -18 6.5 -19 Q7 -12 1 -11 M-1 -4 Q-1 -11 -6.5 -12 Q-7 -5 -1 -4", GREEN)
    pen.shape("M1 4 Q1 -2 6 -3 Q6.5 3 1 4", GREEN)


def cup(pen: Pen) -> None:
    pen.mirrored("M0 0 L1.3 0 1.3 6 Q2 8 6 8.5 L6 10 0 10", BRONZE)
    pen.mirrored("M0 -10 L8.5 -10 Q8.5 2 0 2.5", GOLD)
    pen.mirrored("M0 -10 L8.5 -10 8.3 -7.3 0 -7.3", BRONZE)


def sword(pen: Pen, blade: str = STEEL) -> None:
    pen.mirrored("M0 -21 L2.7 -16 2.7 10 0 10", blade)
    pen.shape("M0 -21 L2.7 -16 2.7 10 0 10", NIGHT)
    pen.stroke("M0 11 L0 18", RED, 2.6)
    pen.stroke("M-5.5 10 L5.5 10", BRONZE, 2.4)
    pen.disc(0, 19, 2.2, BRONZE)


def pentacle(pen: Pen) -> None:
    pen.disc(0, 0, 10, BRONZE)
    pen.disc(0, 0, 8.7, GOLD)
    pen.stroke("M0 -7.6 L4.5 6.1 -7.2 -2.3 7.2 -2.3 -4.5 6.1 0 -7.6", BROWN, 1.1)


def coin(pen: Pen) -> None:
    pen.disc(0, 0, 10, BRONZE)
    pen.disc(0, 0, 8.8, GOLD)
    pen.star(0, 0, 7.6, ORANGE, points=12, waist=0.6)
    pen.disc(0, 0, 3.4, SAND)
    pen.disc(0, 0, 1.8, RED)


def lidded_cup(pen: Pen) -> None:
    pen.mirrored("M0 2 L1.4 2 1.4 6.5 Q2 8.5 6 9 L6 10.5 0 10.5", BRONZE)
    pen.mirrored("M0 -5 L8.5 -5 Q8.5 4 0 4.5", RED)
    pen.mirrored("M0 -9 Q6 -9 7.5 -5 L0 -5", GREEN)
    pen.stroke("M-8.3 -4.7 L8.3 -4.7", GOLD, 2.2)
    pen.disc(0, -9.5, 1.6, GOLD)
    pen.disc(0, 0, 1.6, GOLD)


def blue_sword(pen: Pen) -> None:
    sword(pen, BLUE)


def cudgel(pen: Pen) -> None:
    pen.shape("M2 2 Q3 -4 7.5 -4 Q8 2 2 2 M-1 10 Q-2 4 -6.5 4 Q-7 10 -1 10", GREEN)
    pen.mirrored("M0 -21 Q5.6 -21 5.2 -14 Q3 0 1.8 19 Q1.8 21 0 21", BROWN)
    pen.stroke("M3 -9 L5.7 -11.5 M-2 -3 L-4.8 -5.5", BROWN, 2.6)
    pen.disc(-1, -15, 1.5, GOLD)
    pen.disc(0.8, -7, 1.1, GOLD)
    pen.stroke("M-1.5 14 L1.5 14", RED, 2)


class Suit(NamedTuple):
    emblem: Callable[[Pen], None]
    colour: str  # of its lettering and its court's robes
    tint: str
    long: bool = False  # about 15 by 42, where the others are 20 by 20


SUITS = {
    "Spades": Suit(spade, INK, SKY),
    "Hearts": Suit(heart, RED, ROSE),
    "Diamonds": Suit(diamond, RED, SAND),
    "Clubs": Suit(club, INK, MINT),
    "Wands": Suit(wand, RED, SAND, long=True),
    "Cups": Suit(cup, BLUE, SKY),
    "Swords": Suit(sword, NIGHT, ROSE, long=True),
    "Pentacles": Suit(pentacle, GREEN, MINT),
    "denari": Suit(coin, BRONZE, SAND),
    "coppe": Suit(lidded_cup, RED, ROSE),
    "spade": Suit(blue_sword, BLUE, SKY, long=True),
    "bastoni": Suit(cudgel, GREEN, MINT, long=True),
}
