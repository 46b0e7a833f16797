"""An emblem for each tarot trump, on a panel 88 wide and 114 high with the origin at its middle."""

from collections.abc import Callable

from handlers.pictures.cards import figures, suits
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
    PAPER,
    PURPLE,
    RED,
    ROSE,
    SAND,
    SKIN,
    SKY,
    STEEL,
    WHITE,
    Pen,
)

_INFINITY = "M0 0 Q7 -8 12 -5 Q16 0 12 5 Q7 8 0 0 Q-7 -8 -12 -5 Q-16 0 -12 5 Q-7 8 0 0"
_CRESCENT = "M3 -10 Q-10 -10 -10 0 Q-10 10 3 10 Q-4 7 -4 0 Q-4 -7 3 -10"


def _fool(pen: Pen) -> None:
    pen.shape("M-44 38 L16 38 4 47 7 57 -44 57", BROWN)
    pen.stroke("M-3 14 L-9 36 M4 14 L15 23 25 32", RED, 5)
    pen.stroke("M14 4 L-33 -22", BROWN, 2.5)
    pen.shape("M-31 -21 Q-46 -2 -31 -1 Q-17 -2 -31 -21", RED)
    figures.jester(pen.at(2, -19, 0.75), BLUE, GREEN)
    pen.disc(34, -46, 6, WHITE)


def _magician(pen: Pen) -> None:
    pen.at(0, -43).stroke(_INFINITY, INK, 2.6)
    pen.stroke("M-5 -5 L-21 -11 -27 -25 M5 -5 L24 10", RED, 6)
    pen.stroke("M-26 -19 L-33 -46", PURPLE, 3)
    pen.disc(-28, -27, 3.5, SKIN)
    figures.person(pen.at(0, -21, 1.2), RED, INK)
    pen.box(-38, 34, 38, 41, BROWN)
    pen.mirrored("M27 41 L33 41 33 57 27 57", BROWN)
    suits.cup(pen.at(-27, 25, 0.9))
    suits.pentacle(pen.at(27, 26, 0.8))


def _priestess(pen: Pen) -> None:
    for side, colour in zip(pen.both_sides(), (WHITE, INK), strict=True):
        side.shape("M24 -48 L41 -48 38 -40 38 50 41 57 24 57 27 50 27 -40", colour)
    pen.mirrored("M0 -27 Q12 -27 14 -8 L22 48 0 48", SKY)
    figures.person(pen.at(0, -13, 1.27), BLUE, SKY)
    pen.at(0, -36, 1.2, -90).shape(_CRESCENT, WHITE)
    pen.disc(0, -38, 5, WHITE)
    pen.mirrored("M0 16 L11 12 11 27 0 31", PAPER)
    pen.stroke("M0 16 L0 31", STEEL, 1)


def _empress(pen: Pen) -> None:
    for turn in range(-60, 61, 20):
        pen.at(0, -8, turn=turn).star(0, -41, 4.6, BRONZE)
    figures.queen(pen.at(0, -1, 1.26), GREEN)
    pen.ring(0, 42, 5, PAPER, 1.8)
    pen.stroke("M0 47 L0 55 M-3.5 51 L3.5 51", PAPER, 1.8)
    for side in pen.both_sides():
        side.stroke("M38 56 L38 20", BRONZE, 1.3)
        for y in (16, 23, 30):
            side.at(38, y).mirrored("M0 6 Q0 0 4.5 -2 Q5 4 0 6", BRONZE)


def _emperor(pen: Pen) -> None:
    pen.mirrored("M0 -48 L22 -48 22 -40 32 -40 32 57 0 57", NIGHT)
    figures.king(pen.at(0, -1, 1.26), RED)
    pen.stroke("M-33 55 L-33 6 M-39 14 L-27 14", GOLD, 3)
    pen.ring(-33, 3, 7, GOLD, 2.8)
    pen.disc(24, 43, 8, GOLD)


def _hierophant(pen: Pen) -> None:
    bust = pen.at(0, 2.7, 1.18)
    figures.shoulders(bust, RED)
    figures.face(bust)
    bust.mirrored("M0 -7 L13 -7 Q15 -27 0 -35", WHITE)
    bust.stroke("M-12 -8 L12 -8 M-11.5 -17 L11.5 -17 M-8 -26 L8 -26 M0 -35 L0 -43 M-3 -40 L3 -40", GOLD, 2.6)
    for side in pen.both_sides():
        key = side.at(0, 39, 0.9, 45)
        key.stroke("M0 10 L0 -17 M0 -16 L6 -16 M0 -10 L5 -10", GOLD, 2.8)
        key.ring(0, 15, 6, GOLD, 2.6)


def _lovers(pen: Pen) -> None:
    suits.heart(pen.at(0, -32, 2.1))
    pen.box(-44, 47, 44, 57, GREEN)
    for side, robe, hair in zip(pen.both_sides(), (BLUE, PURPLE), (INK, BRONZE), strict=True):
        side.stroke("M18 13 L3 26", robe, 5)
        figures.person(side.at(21, -1, 1.1), robe, hair)
    pen.disc(0, 28, 4, SKIN)


def _chariot(pen: Pen) -> None:
    pen.mirrored("M0 -52 Q28 -52 32 -36 L0 -36", BLUE)
    for x, y in ((-17, -42), (0, -45), (17, -42)):
        pen.star(x, y, 4, WHITE)
    figures.king(pen.at(0, -13, 0.62), NIGHT)
    pen.stroke("M-26 -36 L-26 10 M26 -36 L26 10", BROWN, 2.4)
    pen.mirrored("M0 8 L31 8 Q31 34 20 40 L0 40", RED)
    pen.mirrored("M0 17 L17 14 Q12 24 0 24", GOLD)
    for side in pen.both_sides():
        wheel = side.at(25, 39)
        wheel.disc(0, 0, 16, BROWN)
        wheel.disc(0, 0, 12, PAPER)
        for spoke in wheel.around(8):
            spoke.stroke("M0 0 L0 12", BROWN, 2)


def _strength(pen: Pen) -> None:
    pen.at(0, -44).stroke(_INFINITY, INK, 2.6)
    lion = pen.at(0, 12)
    lion.star(0, 0, 42, BROWN, points=14, waist=0.78)
    for side in lion.both_sides():
        side.disc(18, -19, 7, GOLD)
    lion.mirrored("M0 -23 Q24 -23 23 0 Q20 24 0 27", GOLD)
    for side in lion.both_sides():
        side.disc(10, -5, 2.7, INK)
        side.disc(6, 13, 7.5, PAPER)
        side.stroke("M0 9 L0 13 Q4 19 9 15", INK, 1.5)
    lion.mirrored("M0 3 L6.5 3 0 11", INK)


def _hermit(pen: Pen) -> None:
    pen.shape("M-44 57 L-30 46 30 46 44 57", WHITE)
    pen.stroke("M33 -30 L33 47", BRONZE, 3)
    pen.shape("M9 -38 Q-7 -38 -4 -16 L-10 48 28 48 Q28 -38 9 -38", BROWN)
    pen.stroke("M4 -4 L-11 -10 -23 -27 M18 -2 L31 4", BROWN, 7)
    figures.face(pen.at(8, -24, 0.6))
    pen.shape("M0.5 -21 Q8 -17 15.5 -21 Q18 -5 7 -1 Q-1 -7 0.5 -21", STEEL)
    pen.disc(-24, -28, 3.5, SKIN)
    pen.disc(33, 4, 3.5, SKIN)
    lantern = pen.at(-26, -10)
    lantern.star(0, 0, 17, BRONZE, points=12, waist=0.7)
    lantern.mirrored("M0 -16 L8 -9 8 10 0 10", INK)
    lantern.box(-6, -8, 6, 8, GOLD)
    lantern.star(0, 0, 5.5, WHITE, points=6, waist=0.55)


def _wheel(pen: Pen) -> None:
    pen.ring(0, 0, 35, GOLD, 9)
    for spoke in pen.around(8):
        spoke.stroke("M0 0 L0 39", GOLD, 3.6)
        spoke.disc(0, 30.5, 2.4, RED)
    pen.disc(0, 0, 10, GOLD)
    pen.disc(0, 0, 5, RED)
    for side in pen.both_sides():
        side.star(33, -46, 6, WHITE, points=4)
        side.star(33, 46, 6, WHITE, points=4)


def _justice(pen: Pen) -> None:
    suits.sword(pen.at(0, 0, 2.4))
    for side in pen.both_sides():
        side.stroke("M0 -27 L27 -24", BRONZE, 3.5)
        side.stroke("M15 6 L27 -24 39 6", INK, 1.3)
        side.shape("M13 6 L41 6 Q38 16 27 16 Q16 16 13 6", BRONZE)
    pen.disc(0, -27, 4.5, GOLD)


def _hanged_man(pen: Pen) -> None:
    pen.stroke("M-35 -47 L35 -47 M-33 -53 L-33 54 M33 -53 L33 54", BROWN, 5.5)
    pen.disc(0, 35, 16, GOLD)
    pen.stroke("M-2 -3 L-2 -39 M4 -3 L20 -20 -7 -25", RED, 6.5)
    pen.stroke("M-2 -47 L-2 -40 M-6 -38 L2 -38", INK, 2)
    pen.mirrored("M0 -4 L8 -4 11 24 0 27", BLUE)
    pen.stroke("M9 21 L18 10 7 3 M-9 21 L-18 10 -7 3", BLUE, 4.5)
    pen.disc(0, 37, 10, BROWN)
    figures.face(pen.at(0, 34, 0.68, 180))


def _death(pen: Pen) -> None:
    pen.stroke("M34 -49 L31 53", BRONZE, 3.5)
    pen.shape("M34 -49 Q-14 -60 -39 -24 Q-8 -43 34 -37", STEEL)
    skull = pen.at(-5, 8)
    skull.disc(0, -3, 26, PAPER)
    skull.box(-14, 15, 14, 35, PAPER)
    for side in skull.both_sides():
        side.disc(10.5, 0, 7, INK)
    skull.mirrored("M0 8 L4 17 0 17", INK)
    skull.stroke("M-7 26 L-7 35 M0 26 L0 35 M7 26 L7 35", INK, 1.8)


def _temperance(pen: Pen) -> None:
    pen.mirrored("M0 -18 Q14 -44 41 -48 Q41 -36 33 -32 Q36 -23 24 -20 Q22 -10 0 -8", RED)
    pen.disc(0, -30, 14, GOLD)
    figures.person(pen.at(0, -28, 1.2), WHITE, BRONZE)
    pen.mirrored("M0 29 L16.8 29 20 57 0 57", WHITE)
    pen.stroke("M-14 2 Q2 2 4 14 Q6 24 19 26", BLUE, 5)
    suits.cup(pen.at(-23, 4, 1.4, 70))
    suits.cup(pen.at(21, 37, 1.4))


def _devil(pen: Pen) -> None:
    pen.at(0, -39, turn=180).star(0, 0, 11, GOLD)
    pen.mirrored("M0 57 L0 50 8 43 14 51 24 34 29 46 44 24 44 57", ORANGE)
    pen.mirrored("M8 -16 Q28 -22 27 -47 Q42 -20 21 -4", SAND)
    pen.mirrored("M0 -20 Q19 -20 23 -4 L37 -6 24 9 Q20 27 0 43", RED)
    pen.mirrored("M5 3 L18 -4 Q16 8 5 3", GOLD)
    pen.mirrored("M0 19 Q8 19 15 13 Q10 28 0 28", INK)
    pen.mirrored("M3 18.7 L9 17 6.5 24", WHITE)


def _tower(pen: Pen) -> None:
    pen.mirrored("M0 -44 Q4 -36 6 -31 L14 -40 Q21 -26 14 -18 L0 -18", ORANGE)
    pen.mirrored("M0 -25 L4 -25 4 -19 11 -19 11 -25 19 -25 19 -11 14 -8 18 52 0 52", STEEL)
    pen.mirrored("M0 33 Q6 33 6 41 L6 52 0 52 M3 3 L9 3 9 14 3 14", INK)
    pen.shape("M-44 57 L-26 48 24 48 44 57", BROWN)
    pen.shape("M44 -57 L28 -57 17 -37 25 -37 6 -9 37 -43 29 -43", GOLD)
    figures.crown(pen.at(-22, -30, 0.7, -40))
    for x, y in ((-30, -6), (30, 2), (-33, 22), (33, 27)):
        pen.at(x, y).mirrored("M0 -7 Q8 4 0 5", ORANGE)


def _star(pen: Pen) -> None:
    pen.star(0, -12, 32, GOLD, points=8, waist=0.42)
    for x, y in ((-33, -46), (33, -46), (-37, 2), (37, 2), (-24, 23), (24, 23), (0, -51)):
        pen.star(x, y, 5.5, WHITE, points=8, waist=0.45)
    _water(pen)


def _moon(pen: Pen) -> None:
    pen.disc(0, -21, 28, SAND)
    pen.disc(12, -26, 23, NIGHT)
    pen.mirrored("M27 42 L28 14 26 14 26 6 30 6 30 9 35 9 35 6 39 6 39 14 37 14 38 42", STEEL)
    for x, y in ((-13, 19), (0, 26), (13, 19)):
        pen.at(x, y, 0.7).mirrored("M0 -7 Q8 4 0 5", GOLD)
    _water(pen)


def _water(pen: Pen) -> None:
    pen.mirrored("M0 40 Q11 33 22 40 Q33 33 44 40 L44 57 0 57", BLUE)
    pen.stroke("M-32 48 L-16 48 M-6 51 L8 51 M18 47 L33 47", SKY, 1.5)


def _sun(pen: Pen) -> None:
    pen.star(0, -12, 41, ORANGE, points=16, waist=0.62)
    figures.face(pen.at(0, -12, 1.8), GOLD)
    pen.box(-44, 48, 44, 57, GREEN)
    for x in (-30, -10, 10, 30):
        pen.star(x, 43, 9, GOLD, points=10, waist=0.6)
        pen.disc(x, 43, 3.5, BROWN)


def _judgement(pen: Pen) -> None:
    for x, y, radius in ((-30, -42, 12), (-14, -44, 11), (-31, -28, 9)):
        pen.disc(x, y, radius, WHITE)
    pen.shape("M-17 -34 L5 -21 5 3 -17 -10", WHITE)
    pen.stroke("M-6 -25 L-6 -6 M-15 -20.5 L3 -10.5", RED, 3.2)
    trumpet = pen.at(-26, -41, turn=-60)
    trumpet.mirrored("M0 0 L4 0 2 4 2.5 38 Q4 54 15 60 L0 60", GOLD)
    trumpet.stroke("M-14 60 L14 60", BRONZE, 3)
    for x in (-27, 0, 27):
        risen = pen.at(x, 28)
        risen.stroke("M-10 -5 L-5 10 5 10 10 -5 M0 10 L0 20", SKIN, 4)
        risen.box(-5, 9, 5, 20, SKIN)
        figures.face(risen.at(0, 1, 0.45))
        risen.box(-11, 19, 11, 29, INK)


def _world(pen: Pen) -> None:
    for leaves in pen.around(16):
        leaves.shape("M-7 -35 Q-2 -45 9 -41 Q4 -35 -7 -35 M-7 -35 Q0 -26 8 -30 Q4 -36 -7 -35", GREEN)
    pen.disc(0, 0, 24, BLUE)
    pen.shape("M-17 -15 Q-6 -23 -2 -15 L-9 -6 Q2 -2 -2 7 L-8 20 Q-14 10 -12 0 Q-20 -5 -17 -15", MINT)
    pen.shape("M6 -19 Q19 -15 22 -4 L16 -2 Q18 10 11 15 L8 2 Q1 -4 8 -9", MINT)
    for y in (-37, 37):
        pen.at(0, y).mirrored("M0 0 L9 -7 9 7", RED)
    for side in pen.both_sides():
        side.star(34, -47, 6, BRONZE)
        side.star(34, 47, 6, BRONZE)


# By number: the numeral, the panel's colour and the emblem.
TRUMPS: tuple[tuple[str, str, Callable[[Pen], None]], ...] = (
    ("0", SKY, _fool),
    ("I", SAND, _magician),
    ("II", PURPLE, _priestess),
    ("III", SAND, _empress),
    ("IV", ORANGE, _emperor),
    ("V", PURPLE, _hierophant),
    ("VI", ROSE, _lovers),
    ("VII", SAND, _chariot),
    ("VIII", MINT, _strength),
    ("IX", NIGHT, _hermit),
    ("X", BLUE, _wheel),
    ("XI", ROSE, _justice),
    ("XII", MINT, _hanged_man),
    ("XIII", INK, _death),
    ("XIV", SKY, _temperance),
    ("XV", INK, _devil),
    ("XVI", NIGHT, _tower),
    ("XVII", NIGHT, _star),
    ("XVIII", NIGHT, _moon),
    ("XIX", SKY, _sun),
    ("XX", BLUE, _judgement),
    ("XXI", SAND, _world),
)
