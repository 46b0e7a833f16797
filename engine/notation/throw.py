"""What was thrown."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.dice import Dice
from engine.notation.tree import THROWS_PER_DIE, Pool


class Link(NamedTuple):
    """One throw in a die's chain of explosions."""

    rerolled: list[int]  # the faces that came before
    face: int
    worth: int


@dataclass(slots=True)
class ThrownPool:
    pool: Pool
    values: list[int]  # each die, with its whole chain added up
    chains: list[list[Link]] | None  # None when each die is just its face
    kept: Sequence[int]  # positions, from 0
    choosable: Sequence[int] = ()  # the positions that kc may add to them

    @property
    def total(self) -> int:
        if self.pool.success is None:
            return (
                sum(self.values)
                if len(self.kept) == len(self.values)
                else sum([self.values[at] for at in self.kept])
            )
        return sum(self.pool.score(self.worths(at)) for at in self.kept)

    def worths(self, position: int) -> list[int]:
        return [link.worth for link in self.chains[position]] if self.chains else [self.values[position]]

    def first_face(self, position: int) -> int:
        return self.chains[position][0].face if self.chains else self.values[position]


def throw_pool(pool: Pool, dice: Dice) -> ThrownPool:
    chains = None
    if pool.alters_throws:
        chains = [_throw_chain(pool, dice) for _ in range(pool.count)]
        values = [sum(link.worth for link in chain) for chain in chains]
    elif pool.kind == "plain":
        values = [dice.throw(pool.sides) for _ in range(pool.count)]
    else:
        values = [_throw_face(pool, dice) for _ in range(pool.count)]
    if not pool.selects:
        return ThrownPool(pool, values, chains, range(pool.count))
    by_rank = sorted(range(pool.count), key=values.__getitem__)
    kept = [by_rank[rank] for rank in pool.kept_ranks()]
    if not pool.picks_needed:
        return ThrownPool(pool, values, chains, kept)
    return ThrownPool(
        pool, values, chains, kept, sorted({by_rank[rank] for rank in pool.undropped_ranks()} - {*kept})
    )


def _throw_face(pool: Pool, dice: Dice) -> int:
    return pool.read([dice.throw(pool.sides) for _ in range(THROWS_PER_DIE.get(pool.kind, 1))])


def _throw_chain(pool: Pool, dice: Dice) -> list[Link]:
    chain: list[Link] = []
    while True:
        rerolled = []
        may_reroll_once = True
        face = _throw_face(pool, dice)
        while pool.rerolls(face) or (may_reroll_once and pool.rerolls_once(face)):
            may_reroll_once = may_reroll_once and pool.rerolls(face)
            rerolled.append(face)
            face = _throw_face(pool, dice)
        clamped, extra_throws = pool.clamp(face), len(chain)
        chain.append(Link(rerolled, face, pool.worth(clamped, extra_throws)))
        if not pool.explodes(clamped, extra_throws):
            return chain
