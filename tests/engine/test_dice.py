import doctest
import os
import random
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

import engine
from engine import dice

# Chi-square values that a fair source passes 999 times in 1,000, by degrees of freedom.
CRITICAL = {5: 20.5, 19: 43.8, 99: 148.2}


@pytest.fixture
def entropy(monkeypatch):
    """Replaces the operating system's bytes, so that the test of our own arithmetic is repeatable."""

    def replace(read):
        monkeypatch.setattr(os, "urandom", read)
        monkeypatch.setattr(dice, "_words", [])

    return replace


def chi_square(throw, sides, throws=100_000):
    seen = Counter(throw(sides) for _ in range(throws))
    assert set(seen) == set(range(1, sides + 1))
    return sum((times - throws / sides) ** 2 for times in seen.values()) / (throws / sides)


@pytest.mark.parametrize("sides", [6, 20, 100])
def test_dice_are_fair(entropy, sides):
    entropy(random.Random(1).randbytes)
    assert chi_square(dice.SystemDice().throw, sides) < CRITICAL[sides - 1]


@pytest.mark.parametrize("sides", [20, 100])
def test_the_same_test_fails_a_source_with_modulo_bias(sides):
    source = random.Random(1)
    assert chi_square(lambda sides: source.randrange(256) % sides + 1, sides) > CRITICAL[sides - 1]


def test_the_real_source_is_fair():
    # Unseeded, so the bar is one that a fair source misses once in 10^12 runs.
    assert chi_square(dice.SystemDice().throw, 20) < 100


def test_words_that_would_favour_low_faces_are_thrown_away(entropy):
    words = [4, 2**32 - 1]  # taken from the end; 2^32 is not a multiple of 6
    entropy(lambda _: b"".join(word.to_bytes(4, sys.byteorder) for word in words))
    assert dice.SystemDice().throw(6) == 5


def test_no_two_threads_get_the_same_word(entropy):
    words = count()
    entropy(lambda size: b"".join(next(words).to_bytes(4, sys.byteorder) for _ in range(size // 4)))
    with ThreadPoolExecutor(8) as pool:
        batches = pool.map(lambda _: [dice.SystemDice().throw(10**6) for _ in range(5_000)], range(8))
    assert len({face for batch in batches for face in batch}) == 40_000


def test_a_forked_child_does_not_repeat_its_parent():
    program = (
        "import os, engine; engine.roll('d6'); os.fork(); "
        "os.write(1, b'%d ' % engine.roll('d1000000*1000000+d1000000').value)"
    )
    one, other = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, check=True
    ).stdout.split()
    assert one != other


def test_the_library_example():
    assert doctest.testmod(engine) == (0, 3)
