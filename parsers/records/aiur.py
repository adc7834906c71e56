"""AIUR's `<opponent>.txt`: running totals for each mood, on maps of 2 to 8 players."""

from comsat.parsers.records.model import Authority, Records, Tally
from comsat.parsers.records.source import TextFile

_MOODS = ("cheese", "rush", "aggressive", "fast expand", "macro", "defensive")
_BLOCK = 1 + 2 * len(_MOODS)


def read(file: TextFile) -> Records | None:
    words = file.head.split()
    if len(words) != 7 * _BLOCK or not all(word.isdecimal() and len(word) < 9 for word in words):
        return None
    writer, opponent = file.options.writer or "Aiur", file.opponent()
    records = Records("AIUR", Authority.OWN, writer, opponent)
    for players, at in enumerate(range(0, len(words), _BLOCK), 2):
        count, *results = map(int, words[at : at + _BLOCK])
        if sum(results) != count:
            records.problems.append((at + 1, f"its wins and losses do not add up to {count}"))
            continue
        records.tallies += [
            Tally(writer, opponent, f"{mood} ({players} players)", wins, losses)
            for mood, wins, losses in zip(_MOODS, results[::2], results[1::2], strict=True)
            if wins or losses
        ]
    return records
