"""`dicebot table check`: a table file as the bot would understand it."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path


def add_commands(subparsers: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = subparsers.add_parser("table", help="check a random table before sending it to a chat")
    verbs = parser.add_subparsers(metavar="VERB", required=True)
    check = verbs.add_parser("check", help="print a table as understood, and its report")
    check.add_argument("file", type=Path, help="a .txt, .csv, .tsv or .md file")
    check.set_defaults(run=_check)


def _check(args: argparse.Namespace) -> int:
    from engine.errors import Refusal
    from engine.tables import decoding, parsing, report

    try:
        with args.file.open("rb") as file:
            text = decoding.decode(file.read(decoding.FILE_BYTES + 1))
        table, notes = parsing.parse(args.file.stem, text)
    except OSError as error:
        print(f"{args.file}: {error.strerror}.", file=sys.stderr)
        return 2
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return 2
    found = report.check(table, names=None)
    print(report.summary(table), *map(report.row_line, table.rows), "", *found.lines, sep="\n")
    for note in notes:
        print(note, file=sys.stderr)
    return 0
