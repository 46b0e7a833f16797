"""The people on the cards. A bust has its face at the origin, and is 56 wide and ends at y = 46."""

from handlers.pictures.cards.pen import BRONZE, BROWN, GOLD, GREEN, INK, RED, SKIN, STEEL, WHITE, Pen


def shoulders(pen: Pen, robe: str) -> None:
    pen.mirrored("M0 13 L9 13 Q27 17 28 46 L0 46", robe)


def face(pen: Pen, colour: str = SKIN) -> None:
    pen.disc(0, 0, 13, colour)
    for side in pen.both_sides():
        side.disc(5, 0, 1.5, INK)
    pen.stroke("M-3.5 6 Q0 8.5 3.5 6", INK, 1.1)


def crown(pen: Pen) -> None:
    pen.mirrored("M0 -7 L13 -7 17 -25 8 -17 0 -29", GOLD)
    pen.box(-13, -10, 13, -6.5, BRONZE)
    pen.disc(0, -16, 2.4, RED)


def king(pen: Pen, robe: str) -> None:
    shoulders(pen, robe)
    pen.box(-5, 14, 5, 46, GOLD)
    for side in pen.both_sides():
        side.disc(12, 0, 6, STEEL)
    face(pen)
    pen.mirrored("M0 3.5 Q5 2.5 8 5 L13.3 1 Q15 18 0 27", STEEL)
    pen.stroke("M-3 8.5 L3 8.5", INK, 1.2)
    crown(pen)


def queen(pen: Pen, robe: str) -> None:
    pen.mirrored("M0 -16 Q17 -16 17 2 Q17 12 23 22 L0 26", BROWN)
    shoulders(pen, robe)
    pen.mirrored("M0 10 L5 10 9 14 Q7 24 0 25", SKIN)
    face(pen)
    pen.mirrored("M0 -14 Q14 -14 14 0 Q4 -3 0 -9", BROWN)
    pen.mirrored("M0 -12 L10 -11 14 -22 6 -18 0 -26", GOLD)
    for x, y in ((-14, -23), (0, -27), (14, -23), (0, 27), (-6, 24.5), (6, 24.5)):
        pen.disc(x, y, 2.3, GOLD)


def page(pen: Pen, robe: str) -> None:
    pen.mirrored("M0 -12 L14 -10 Q19 2 16 11 L0 11", BRONZE)
    shoulders(pen, robe)
    pen.mirrored("M0 10 L11 13 8 23 0 17", GOLD)
    for y in (27, 37):
        pen.disc(0, y, 2, GOLD)
    face(pen)
    pen.shape("M2 -15 Q4 -31 23 -30 Q19 -17 2 -15", GREEN if robe == RED else RED)
    pen.shape("M-15 -5 Q-24 -17 -3 -20 Q17 -20 15 -7 Q0 -10 -15 -5", robe)


def knight(pen: Pen, robe: str) -> None:
    """A rider on a horse, in the same space as a bust."""
    pen.stroke("M-21 16 Q-29 17 -28 33", INK, 3.5)
    pen.stroke("M-17 24 L-20 35 -18 44 M-11 26 L-11 44 M10 26 L10 44 M14 24 L23 29 21 37", BROWN, 4)
    pen.stroke("M-14 21 L9 21", BROWN, 17)
    pen.stroke("M17 -5 Q8 0 6 11", INK, 4)
    pen.shape("M5 15 Q9 0 16 -4 L17 -10 21 -4 Q26 0 31 9 Q29 14 25 12 L20 8 17 23", BROWN)
    pen.disc(22, 2, 1.1, WHITE)
    pen.shape("M-13 12 L4 12 4 25 -13 25", GOLD)
    pen.shape("M-9 -8 L1 -8 3 14 -12 14", robe)
    pen.stroke("M-4 12 L1 19 -1 29", robe, 5)
    pen.stroke("M-2 -3 L7 5", robe, 4)
    head = pen.at(-4, -14, 0.55)
    face(head)
    head.shape("M0 -16 Q-4 -33 -24 -27 Q-16 -15 0 -16", RED)
    head.mirrored("M0 -19 Q14 -18 15 -5 L0 -5", STEEL)


def jester(pen: Pen, left: str, right: str) -> None:
    for side, colour, other in zip(pen.both_sides(), (right, left), (left, right), strict=True):
        side.shape("M0 13 L9 13 Q27 17 28 46 L0 46", other)
        side.shape("M0 10 L10 11 21 22 10 21 8 31 0 23", GOLD)
        side.shape("M0 -5 L13 -4 Q17 -19 27 -10 Q25 -34 0 -16", colour)
        side.disc(27, -8, 3.2, GOLD)
    face(pen)
    pen.mirrored("M0 -7 L8 -7 Q8 -22 0 -33", GOLD)
    pen.disc(0, -34, 3.2, right)
    pen.stroke("M-12 -7 Q0 -10 12 -7", right, 4)


def person(pen: Pen, robe: str, hair: str = BROWN) -> None:
    """A whole small figure without arms: its face is at the origin and its hem at y = 48."""
    pen.mirrored("M0 7 L5 7 Q10 9 14 48 L0 48", robe)
    pen.disc(0, -1.5, 8.5, hair)
    face(pen.at(0, 1, 0.55))
