"""Refuses, before anything is thrown, the rolls that are well written but cannot be made."""

import re

from engine import limits
from engine.errors import LimitError, Refusal, number_too_large, too_many_dice
from engine.notation.faces import face_classes
from engine.notation.tree import THROWS_PER_DIE, Expression, Pool

_LONG_NUMBER = re.compile(r"[0-9]{10,}")


def check_numbers(notation: str) -> None:
    if any(int(number) > limits.NUMBER for number in _LONG_NUMBER.findall(notation)):
        raise number_too_large()


def check(expression: Expression) -> None:
    for pool in expression.pools:
        if not 1 <= pool.count <= limits.DICE or not 1 <= pool.sides <= limits.SIDES:
            raise _bad_size(pool)
        if pool.kind in ("block", "mayhem"):
            _check_special(pool, expression)
        if pool.selects:
            _check_selection(pool, expression)
        if pool.minimum is not None and pool.maximum is not None and pool.minimum > pool.maximum:
            raise Refusal("min is above max. Try 4d6min2max5")


def expected_throws(pool: Pool) -> float:
    """How many throws the pool takes on average. Refuses one that could never end."""
    throws = pool.count * THROWS_PER_DIE.get(pool.kind, 1)
    if not pool.alters_throws:
        return throws
    classes = face_classes(pool)
    standing = {face: ways for face, ways in classes.items() if not pool.rerolls(face)}
    if not standing:
        raise Refusal(
            "Every face would be rerolled, so that could never end. Try ro to reroll once, like 1d6ro2"
        )
    per_face = sum(classes.values()) / sum(standing.values()) + bool(pool.reroll_once)
    if not pool.explosion:
        return throws * per_face
    chance = sum(ways for face, ways in standing.items() if pool.explodes(pool.clamp(face), 0)) / sum(
        standing.values()
    )
    if pool.explosion == "!o":
        return throws * per_face * 2
    if chance == 1:
        raise Refusal("Every face would explode, so that could never end. Try 1d6!")
    return throws * per_face * min(1 / (1 - chance), limits.EXPLOSIONS)


def _bad_size(pool: Pool) -> Refusal:
    if pool.count > limits.DICE:
        return too_many_dice()
    if pool.sides > limits.SIDES:
        return LimitError(f"A die can have at most {limits.SIDES:,} sides.")
    return Refusal("Roll at least one die, with at least one side. Try 1d6")


def _check_special(pool: Pool, expression: Expression) -> None:
    modified = pool.alters_throws or pool.selects or pool.success or expression.words
    if pool.kind == "mayhem" and modified:
        raise Refusal("d6³ takes only a bonus and a target. Try d6³+2@12")
    if pool.kind == "block" and (
        modified or pool.count > 3 or expression.root is not pool or expression.target
    ):
        raise Refusal("Block dice are rolled by themselves, one to three of them. Try 2db")


def _check_selection(pool: Pool, expression: Expression) -> None:
    if not pool.undropped_ranks():
        raise Refusal("That drops every die. Try 4d6dl1")
    if pool.picks_needed and pool.count > limits.DICE_SHOWN:
        raise LimitError(f"kc can choose among at most {limits.DICE_SHOWN} dice.")
    if pool.keep_chosen and sum(bool(each.keep_chosen) for each in expression.pools) > 1:
        raise Refusal("A roll can have one kc. Try two rolls, like 4d6kc2; 3d8kc1")
