"""UAlbertaBot's `<Opponent>.txt`: running totals for each strategy."""

import re

from comsat.parsers.records.model import Authority, Records, Tally
from comsat.parsers.records.source import TextFile
from comsat.parsers.records.strategy_totals import add_totals, first_strategies, is_known_as_a_bots

# Until 2015 the file had only the wins and the losses of these, one number on each line.
_UNNAMED = ("ProtossZealotRush", "ProtossDarkTemplar", "ProtossDragoons")


def read(file: TextFile) -> Records | None:
    writer, opponent = file.options.writer or "UAlbertaBot", file.opponent()
    records = Records("UAlbertaBot", Authority.OWN, writer, opponent)
    if re.fullmatch(r"(\d{1,9}[ \t]*\n\s*){5}\d{1,9}\s*", file.head):
        if not is_known_as_a_bots(file) or file.path.suffix.lower() != ".txt":
            return None
        counts = [int(word) for word in file.head.split()]
        records.tallies += [
            Tally(writer, opponent, strategy, wins, losses)
            for strategy, wins, losses in zip(_UNNAMED, counts[::2], counts[1::2], strict=True)
        ]
        return records
    names = first_strategies(file)
    has_its_names = any(re.match("(?i)protoss|terran|zerg", name) for name in names)
    # McRave's totals start with a sum, and count each game several times.
    is_mcraves = re.match(r"(Total )?\d+ \d+ *\n", file.head)
    if not names or is_mcraves or not (has_its_names or is_known_as_a_bots(file)):
        return None
    add_totals(file, records, writer, opponent)
    return records
