"""Lines of `strategy wins losses`, which UAlbertaBot and many of its descendants write."""

import re

from comsat.parsers.records.model import Records, Tally
from comsat.parsers.records.source import TextFile

TOTAL = re.compile(r"([A-Za-z\d]\S*)\s+(\d{1,9})\s+(\d{1,9})")


def first_strategies(file: TextFile) -> list[str]:
    """Those of the first lines, or none if the file is not mostly such lines."""
    first = [line.strip() for line in file.head.split("\n")[:12] if line.strip()]
    names = [
        match[1]
        for line in first
        if (match := TOTAL.fullmatch(line)) and re.search("[A-Za-z]", match[1])
    ]
    return names if file.path.suffix.lower() == ".txt" and 2 * len(set(names)) >= len(first) else []


def is_known_as_a_bots(file: TextFile) -> bool:
    """Many a text has a few words and numbers, so something else has to point to a bot."""
    return bool(file.options.writer) or file.path.parent.name.lower() in ("read", "write")


def add_totals(file: TextFile, records: Records, writer: str, opponent: str) -> None:
    for number, line in file.lines():
        if match := TOTAL.fullmatch(line):
            records.tallies.append(Tally(writer, opponent, match[1], int(match[2]), int(match[3])))
        else:
            records.problems.append((number, "it is not a strategy with its wins and losses"))
