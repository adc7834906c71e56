"""The Tournament Manager's `detailed_results.txt`, in its forms before and since mid 2018."""

import re

from comsat.parsers.records.fields import whole
from comsat.parsers.records.model import Authority, GameRecord, Records
from comsat.parsers.records.source import TextFile
from comsat.parsers.records.tournament import BOTH_STUCK, FORMAT, Verdict, game_of

# From the map on. It may have spaces, and the number of slow-frame counts is configurable.
_REST = re.compile(
    r"(.+?\.sc[xm]|\S+)\s+(-?\d+)\s+(?:([A-Z][A-Z_\d]+)\s+)?(-?\d+)\s+(-?\d+)(?:\s+-?\d+)*"
    r"(?:\s+\S+\s+\S+\s+(\S+)\s+(\S+))?",
    re.IGNORECASE,
)


def read(file: TextFile) -> Records | None:
    is_line = file.has_line(r"(?i)\d+\s+\d+(\s+\S+){4}\s+.+\.sc[xm]\s+-?\d+\s+\S+\s+-?\d+")
    if not is_line and not re.match(r"Game ID\s+Round\s+Winner", file.head):
        return None
    records = Records(FORMAT, Authority.OFFICIAL)
    for number, line in file.lines():
        if line.startswith("Game ID"):
            continue
        try:  # a plain try, since there can be hundreds of thousands
            records.games.append(_game(number, line))
        except ValueError as error:
            records.problems.append((number, str(error)))
    *_, before, last = [None, None, *records.games[-2:]]
    if before and last and before.played_at and not last.played_at and file.text[-1] != "\n":
        records.problems.append((records.games.pop().line, "it is cut off"))
    return records


def _game(line_number: int, line: str) -> GameRecord:
    words = line.split(None, 6)
    if len(words) < 7 or not (rest := _REST.fullmatch(words[6])):
        raise ValueError("it does not have a result's columns")
    number, _, winner, loser, crashed, timed_out, _ = words
    map_name, last_frame, end_type, winners_score, losers_score, start, finish = rest.groups()
    scores = whole(winners_score), whole(losers_score)
    # The newer form makes up a winner for a game with one report. A score of -1 gives it away.
    reported = not end_type or (min(scores) >= 0 and end_type not in ("NO_REPORT", BOTH_STUCK))
    blamed = (None if name == "-" else name for name in (crashed, timed_out))
    verdict = Verdict(
        whole(number),
        winner,
        loser,
        next(blamed),
        next(blamed),
        map_name,
        whole(last_frame),
        scores,
        start,
        reported,
    )
    return game_of(line_number, verdict, finish == "unknown")
