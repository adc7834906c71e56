"""AIUR's `<opponent>.txt`: running totals for each mood, on maps of 2 to 8 players."""

from comsat.parsers.records.model import Authority, Records, RecordsError, Tally
from comsat.parsers.records.source import TextFile

_MOODS = ("cheese", "rush", "aggressive", "fast expand", "macro", "defensive")
_MAP_SIZES = 7
# A block is a count of games, then each mood's wins and losses. The last mood came in June 2014.
_BLOCK, _OLD_BLOCK = 1 + 2 * len(_MOODS), 1 + 2 * len(_MOODS[:-1])


def read(file: TextFile) -> Records | None:
    words = file.head.split()
    if not _BLOCK <= len(words) <= _MAP_SIZES * _BLOCK or not all(
        word.isdecimal() and len(word) < 9 for word in words
    ):
        return None
    numbers = [int(word) for word in words]
    if len(numbers) == _MAP_SIZES * _BLOCK:
        size = _BLOCK
    elif len(numbers) == _MAP_SIZES * _OLD_BLOCK and _adds_up(numbers, _OLD_BLOCK):
        size = _OLD_BLOCK
    elif any(numbers) and _adds_up(numbers, _BLOCK):
        raise RecordsError(
            f"AIUR's totals are cut off after {len(numbers)} of {_MAP_SIZES * _BLOCK} lines."
        )
    else:
        return None
    writer, opponent = file.options.writer or "Aiur", file.opponent("AIUR_")  # as on SSCAIT
    records = Records("AIUR", Authority.OWN, writer, file.opponent())
    for players, at in enumerate(range(0, len(numbers), size), 2):
        count, *results = numbers[at : at + size]
        if sum(results) != count:
            records.problems.append((at + 1, f"its wins and losses do not add up to {count}"))
            continue
        records.tallies += [
            Tally(writer, opponent, f"{mood} ({players} players)", wins, losses)
            for mood, wins, losses in zip(_MOODS, results[::2], results[1::2], strict=False)
            if wins or losses
        ]
    return records


def _adds_up(numbers: list[int], size: int) -> bool:
    """Whether each whole block does."""
    starts = range(0, len(numbers) - size + 1, size)
    return all(numbers[at] == sum(numbers[at + 1 : at + size]) for at in starts)
