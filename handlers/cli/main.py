"""Reads the command line. Each module adds its own commands, and imports their libraries only to run them."""

import argparse
import io
import re
import sys
from collections.abc import Sequence

from handlers.cli import content, doctor, matrix, table, telegram, terminal
from infra.store import StoreUnavailable


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows pipes default to a code page without the glyphs
            stream.reconfigure(encoding="utf-8", errors="replace")
    parser = argparse.ArgumentParser(
        prog="dicebot", description="Dice, cards and oracles for tabletop groups."
    )
    subparsers = parser.add_subparsers(title="commands", required=True)
    for module in (terminal, telegram, matrix, doctor, table, content):
        module.add_commands(subparsers)
    words = list(sys.argv[1:] if argv is None else argv) or ["chat"]
    if words[0] == "roll":  # "-1d4+1" is a roll, not a flag
        words = [f" {word}" if re.match(r"-[0-9(d]", word) else word for word in words]
    args = parser.parse_args(words)
    try:
        return int(args.run(args))
    except StoreUnavailable as error:
        print(f"The database can't be used: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
