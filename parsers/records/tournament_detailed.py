"""The Tournament Manager's `detailed_results.txt`, in its forms before and since mid 2018."""

import re
from itertools import product

from comsat.parsers.records.fields import whole
from comsat.parsers.records.model import Authority, Records
from comsat.parsers.records.source import TextFile
from comsat.parsers.records.tournament import (
    BOTH_STUCK,
    FORMAT,
    Verdict,
    cut_line,
    game_of,
    time_of,
)
from comsat.parsers.records.tournament_settings import mark_frame_limit, read_limits

# From the map on. It may have spaces, and the number of slow-frame counts is a setting.
_REST = re.compile(
    r"(.+?\.sc[xm]|\S+)\s+(-?\d+)\s+(?:([A-Z][A-Z_\d]+)\s+)?(-?\d+)\s+(-?\d+)((?:\s+-?\d+)*)"
    r"(?:\s+\S+\s+\S+\s+(\S+)\s+(\S+))?",
    re.IGNORECASE,
)
_NAME_WIDTH = 15
_MOST_WORDS_IN_A_NAME = 5
_MOST_CHARACTERS = 2000


def read(file: TextFile) -> Records | None:
    is_line = file.has_line(r"(?i)\d+\s+\d+(\s+\S+){4}\s+.+\.sc[xm]\s+-?\d+\s+\S+\s+-?\d+")
    if not is_line and not file.has_line(r"Game ID\s+Round\s+Winner\s+Loser\s+Crash"):
        return None
    records = Records(FORMAT, Authority.OFFICIAL)
    limits, cut, verdicts = read_limits(file, records), cut_line(file), []
    for number, line in file.lines():
        if line.startswith("Game ID"):
            continue
        try:  # a plain try, since there can be hundreds of thousands
            if number == cut:
                raise ValueError("it is cut off")
            verdicts.append(_verdict(number, line))
        except (ValueError, OverflowError) as error:
            records.problems.append((number, str(error)))
    records.games = [game_of(verdict) for verdict in mark_frame_limit(verdicts, limits.frames)]
    return records


def _verdict(line_number: int, line: str) -> Verdict:
    words = line.split(None, 6)
    if len(words) < 7 or len(line) > _MOST_CHARACTERS:
        raise ValueError("it does not have a result's columns")
    number, _, winner, loser, crashed, timed_out, rest = words
    if not {crashed, timed_out} <= {"-", winner, loser} or rest.startswith("- "):
        winner, loser, crashed, timed_out, rest = _names_with_spaces(line)
    if not (columns := _REST.fullmatch(rest)):
        raise ValueError("it does not have a result's columns")
    map_name, last_frame, end_type, *points, counts, start, finish = columns.groups()
    scores = whole(points[0]), whole(points[1])
    # The newer form makes up a winner for a game with one report, and has -1 for all that is
    # missing. A score of -1 alone is from a bot that reported a crash before its first frame.
    lacks_report = end_type == "NO_REPORT" or bool(
        end_type and min(scores) < 0 and (end_type == "NORMAL" or "-1" in counts)
    )
    sides = {loser: 1, winner: 0}
    return Verdict(
        line_number,
        whole(number),
        (winner, loser),
        scores,
        map_name,
        whole(last_frame),
        time_of(start),
        winner=0,
        crashed=sides.get(crashed),
        timed_out=sides.get(timed_out),
        counted=not lacks_report and end_type != BOTH_STUCK,
        one_sided=lacks_report or finish == "unknown",
    )


def _names_with_spaces(line: str) -> tuple[str, str, str, str, str]:
    """Winner, loser, crashed, timed out and the rest. Only the padding shows where a name ends."""
    words, readings = line.split()[2:], set()
    for split, more in product(range(1, _MOST_WORDS_IN_A_NAME + 1), repeat=2):
        winner, loser = " ".join(words[:split]), " ".join(words[split : split + more])
        for crashed, timed_out in product(("-", winner, loser), repeat=2):
            columns = "".join(
                f" {name:>{_NAME_WIDTH}}" for name in (winner, loser, crashed, timed_out)
            )
            before, found, rest = line.partition(columns + " ")
            if found and len(before.split()) == 2:
                readings.add((winner, loser, crashed, timed_out, rest.strip()))
    if len(readings) != 1:
        raise ValueError("its bots' names cannot be told apart; use results.txt or the script")
    return readings.pop()
