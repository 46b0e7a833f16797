"""What a roll costs in a chat with 100 tables and 100,000 past rolls, against an empty chat."""

from tests.rigs.metering import MeteredChat

PAST_ROLLS = 100_000


def measure():
    empty, full = MeteredChat(), MeteredChat()
    full.fill(tables=100, rolls=PAST_ROLLS)
    before, after = empty.cost_of("tor:3@14"), full.cost_of("tor:3@14")
    names = ("calls", "read_units", "write_units")
    return {
        **{f"empty_{name}": getattr(before, name) for name in names},
        **{f"big_{name}": getattr(after, name) for name in names},
        "big_chat_ratio": max(getattr(after, name) / getattr(before, name) for name in names),
    }
