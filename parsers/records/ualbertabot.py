"""UAlbertaBot's `<Opponent>.txt`: running totals for each strategy."""

import re

from comsat.parsers.records.model import Authority, Records, Tally
from comsat.parsers.records.source import TextFile

_LINE = re.compile(r"([A-Za-z\d][\w+.-]*[A-Za-z][\w+.-]*) (\d{1,9}) (\d{1,9})")


def read(file: TextFile) -> Records | None:
    first = [line.strip() for line in file.head.split("\n")[:12] if line.strip()]
    names = [match[1] for line in first if (match := _LINE.fullmatch(line))]
    # Many a text has lines of a word and two numbers, so something else has to point to a bot.
    is_a_bots = (
        file.options.writer
        or file.path.parent.name.lower() in ("read", "write")
        or any(re.match("(?i)protoss|terran|zerg", name) for name in names)
    )
    if (
        not (names and is_a_bots)
        or 3 * len(set(names)) < 2 * len(first)
        or file.path.suffix.lower() != ".txt"
        or "Learning" in file.path.stem  # McRave's totals, which repeat its Info file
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
