"""UAlbertaBot's `<Opponent>.txt`: running totals for each strategy."""

import re

from comsat.parsers.records.model import Authority, Records, Tally
from comsat.parsers.records.source import TextFile

_LINE = re.compile(r"([A-Za-z\d][\w+.-]*[A-Za-z][\w+.-]*) (\d{1,9}) (\d{1,9})")


def read(file: TextFile) -> Records | None:
    first = [line.strip() for line in file.head.split("\n")[:12] if line.strip()]
    fitting = sum(bool(_LINE.fullmatch(line)) for line in first)
    # McRave's totals look the same, and repeat the games of its Info file.
    if (
        3 * fitting < 2 * len(first)
        or not fitting
        or file.path.suffix.lower() != ".txt"
        or "Learning" in file.path.stem
    ):
        return None
    writer, opponent = file.options.writer or "UAlbertaBot", file.opponent()
    records = Records("UAlbertaBot", Authority.OWN, writer, opponent)
    for number, line in file.lines():
        if match := _LINE.fullmatch(line):
            records.tallies.append(Tally(writer, opponent, match[1], int(match[2]), int(match[3])))
        else:
            records.problems.append((number, "it is not a strategy with its wins and losses"))
    return records
