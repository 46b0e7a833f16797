"""Rolls a second, parsed, thrown and written out, against Avrae's d20 library."""

import statistics
import time
from itertools import count

import d20

import engine

ROLLS = ("1d20+5", "2d6+1d8+3", "4d6kh3", "2d20kh1+7", "8d6")
ROUNDS, BATCH = 15, 2_000


def measure():
    unseen = count(1)
    batches = {
        "repeated_text": lambda: list(ROLLS) * (BATCH // len(ROLLS)),
        # A modifier that never recurs defeats both libraries' caches.
        "new_text": lambda: [f"{roll}+{next(unseen)}" for roll in ROLLS * (BATCH // len(ROLLS))],
    }
    figures = {}
    for name, batch in batches.items():
        rounds = [
            (_rate(engine.roll, texts), _rate(d20.roll, texts)) for texts in (batch() for _ in range(ROUNDS))
        ]
        figures[f"{name}_rolls_a_second"] = statistics.median(ours for ours, _ in rounds)
        figures[f"{name}_d20_rolls_a_second"] = statistics.median(theirs for _, theirs in rounds)
        figures[f"{name}_ratio"] = statistics.median(ours / theirs for ours, theirs in rounds)
    return figures


def _rate(roll, texts):
    start = time.process_time()
    for text in texts:
        str(roll(text))
    return len(texts) / (time.process_time() - start)
