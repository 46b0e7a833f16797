"""The odds of any game: its own `add`, folded over every face, and then its own `verdict`."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from itertools import groupby
from typing import TypeVar

from engine.games.kit.follow_ups import Push
from engine.games.kit.game import AnyGame, Die, Verdict
from engine.games.kit.options import Options
from engine.odds.answer import Odds, as_fractions, mean
from engine.odds.counts import counted_from_dice
from engine.odds.work import TooMuchWork, Work, product_steps, require_room

State = TypeVar("State", bound=Hashable)
# The tally of the first throw, the tally after a push, and whether the push throws any die again.
Pushed = tuple[int, int, bool]

_ADD_STEPS, _VERDICT_STEPS = 2.5, 6


class _Tallies:
    """Numbers a game's tallies, and asks the game only once where each face takes each of them."""

    def __init__(self, game: AnyGame, options: Options, work: Work) -> None:
        self._game, self._options, self._work = game, options, work
        self._tallies = [game.empty]
        self._numbers = {game.empty: 0}
        self._die: Die | None = None
        self._after: dict[int, list[int]] = {}
        self._verdicts: dict[int, Verdict] = {}

    def after(self, number: int, die: Die) -> list[int]:
        """The tally that each face makes, from face 1."""
        if die != self._die:
            self._die, self._after = die, {}
        if number not in self._after:
            self._work.spend(die.sides * _ADD_STEPS)
            add, tally = self._game.add, self._tallies[number]
            row = self._after[number] = []
            for face in range(1, die.sides + 1):
                added = add(self._options, tally, die, face)
                row.append(self._numbers.setdefault(added, len(self._tallies)))
                if row[-1] == len(self._tallies):
                    self._tallies.append(added)
            require_room(len(self._tallies), 0)
        return self._after[number]

    def verdict(self, number: int) -> Verdict:
        if number not in self._verdicts:
            self._work.spend(_VERDICT_STEPS)
            self._verdicts[number] = self._game.verdict(self._options, self._tallies[number])
        return self._verdicts[number]


def game_odds(game: AnyGame, options: Options, work: Work) -> Odds:
    tallies = _Tallies(game, options, work)
    ways = _fold({0: 1}, game.dice(options), lambda at, die: Counter(tallies.after(at, die)), work)
    found = _read(game, [(tallies.verdict(at), count) for at, count in ways.items()], work)
    found.at_least_one |= counted_from_dice(game, options, work)
    push = next((each for each in game.follow_ups if isinstance(each, Push)), None)
    if push and "failure" in found.outcomes:
        try:
            found.after_push = _after_push(game, push, options, tallies, work)
        except TooMuchWork:
            found.push_too_costly = True
    return found


def _fold(
    ways: dict[State, int], dice: Sequence[Die], step: Callable[[State, Die], dict[State, int]], work: Work
) -> dict[State, int]:
    """`step` gives the states that one more die makes of a state, with the ways to each."""
    dice_left = len(dice)
    for die, alike in groupby(dice):
        steps: dict[State, dict[State, int]] = {}
        for _ in alike:
            new = [state for state in ways if state not in steps]
            work.spend(4 * len(new))
            steps.update((state, step(state, die)) for state in new)
            bits = sum(ways.values()).bit_length()
            price = sum(len(steps[state]) + 2 for state in ways) * (0.28 + product_steps(bits, 0))
            # Pools only grow, so no later die is much cheaper than this one.
            work.foresee(price * dice_left)
            work.spend(price)
            dice_left -= 1
            grown: dict[State, int] = defaultdict(int)
            for state, count in ways.items():
                for after, faces in steps[state].items():
                    grown[after] += count * faces
            ways = grown
            require_room(len(ways), bits)
    return ways


def _after_push(game: AnyGame, push: Push, options: Options, first: _Tallies, work: Work) -> Odds | None:
    """Folds the first throw and the pushed one side by side, since they share the dice that are kept."""
    pushing = Options(options, **{push.action: 1})
    pushing.typed = options.typed
    second, added = _Tallies(game, pushing, work), push.adds(pushing)
    dice = game.dice(options)
    rethrown = {
        die: [push.rethrows(pushing, die, face + 1) for face in range(die.sides)] for die in set(dice)
    }

    def both_throws(state: Pushed, die: Die) -> dict[Pushed, int]:
        firsts, seconds = first.after(state[0], die), second.after(state[1], die)
        ways: dict[Pushed, int] = defaultdict(int)
        loose: dict[int, int] = defaultdict(int)
        for tally, kept, again in zip(firsts, seconds, rethrown[die], strict=True):
            if again:
                loose[tally] += 1
            else:
                ways[tally, kept, state[2]] += die.sides
        work.spend(die.sides * (1 + len(loose)) * 0.45)
        for tally, faces in loose.items():
            for fresh in seconds:
                ways[tally, fresh, True] += faces
        return ways

    def added_throw(state: Pushed, die: Die) -> dict[Pushed, int]:
        work.spend(die.sides * 0.45)
        return Counter((state[0], fresh, True) for fresh in second.after(state[1], die))

    start: dict[Pushed, int] = {(0, 0, False): 1}
    ways = _fold(_fold(start, dice, both_throws, work), added, added_throw, work)
    work.spend(len(ways))
    verdicts, ever_pushes = [], False
    for (before, after, changes), count in ways.items():
        verdict = first.verdict(before)
        if changes and verdict.outcome == "failure" and push.allowed(options, verdict):
            verdict, ever_pushes = second.verdict(after), True
        verdicts.append((verdict, count))
    return _read(game, verdicts, work) if ever_pushes else None


def _read(game: AnyGame, verdicts: Iterable[tuple[Verdict, int]], work: Work) -> Odds:
    values: Counter[int] = Counter()
    outcomes: Counter[str | None] = Counter()
    counts: Counter[str] = Counter()
    for verdict, ways in verdicts:
        work.spend(2)
        values[verdict.value] += ways
        outcomes[verdict.outcome] += ways
        for name, count in verdict.counts.items():
            counts[name] += ways if count > 0 else 0
    total = values.total()
    return Odds(
        as_fractions(values, total, work),
        {name: Fraction(outcomes[name], total) for name in game.outcomes if outcomes[name]},
        {name: Fraction(ways, total) for name, ways in counts.items() if ways},
        mean(values),
    )
