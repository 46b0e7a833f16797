"""adv, dis and crit, which change the pools of a freshly parsed roll."""

from collections.abc import Sequence

from engine.errors import Refusal
from engine.notation.tree import Expression, Pool


def apply_crit(expression: Expression) -> None:
    for pool in expression.pools:
        # What is kept and dropped doubles too, or 2d6kh1 would gain next to nothing.
        for name in ("count", "keep_high", "keep_low", "keep_chosen", "drop_high", "drop_low"):
            setattr(pool, name, 2 * getattr(pool, name))


def first_d20(expressions: Sequence[Expression]) -> Pool | None:
    return next((pool for each in expressions for pool in each.pools if pool.is_one_d20), None)


def apply_advantage(expressions: Sequence[Expression]) -> None:
    """One adv or dis belongs to the whole message. Written on several rolls, each belongs to its own."""
    asking = [each for each in expressions if "adv" in each.words or "dis" in each.words]
    if len(asking) > 1 and all(first_d20([each]) for each in asking):
        for each in asking:
            _give_advantage([each])
    elif asking:
        _give_advantage(expressions)


def _give_advantage(expressions: Sequence[Expression]) -> None:
    pool = first_d20(expressions)
    if pool is None:
        raise Refusal("adv and dis need a single d20. Try d20+5 adv, or 3d6kh2 for other dice")
    words = {word for each in expressions for word in each.words}
    if not {"adv", "dis"} <= words:
        pool.count, pool.keep_high, pool.keep_low = 2, int("adv" in words), int("dis" in words)
