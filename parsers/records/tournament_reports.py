"""The Tournament Manager's `results.txt`: a line from each of a game's two machines."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from itertools import chain
from typing import NamedTuple

from comsat.parsers.records.fields import flag, name_of, whole
from comsat.parsers.records.model import Authority, Records
from comsat.parsers.records.source import TextFile
from comsat.parsers.records.tournament import (
    BOTH_STUCK,
    FORMAT,
    Verdict,
    cut_line,
    game_of,
    json_object,
    time_of,
)
from comsat.parsers.records.tournament_referee import Reported, apply_limits
from comsat.parsers.records.tournament_settings import (
    SHIPPED_SLOW_FRAMES,
    Limits,
    read_limits,
    read_script_limits,
)

_NO_STARCRAFT = ("STARCRAFT_NEVER_DETECTED", "NO_STARCRAFT")  # renamed in October 2018
_UNKNOWN_MS = -1
_STUCK = BOTH_STUCK.removesuffix("_BOTH_BOTS")


class _PlainReport(NamedTuple):
    """Until June 2018. Pairs are host, then guest. A game's second line repeats its first."""

    line: int
    number: int
    names: tuple[str, str]
    map: str
    start: datetime | None
    host_won: bool
    crashes: tuple[bool, bool]
    past_the_hour: bool
    scores: tuple[int, int]
    last_frame: int
    host_wall_ms: int
    slow_counts: tuple[list[int], list[int]]


class _JsonReport(NamedTuple):
    """What one bot says of itself. For two weeks of June 2018 it did not name its opponent."""

    line: int
    number: int
    name: str
    opponent: str | None
    map: str
    start: datetime | None
    won: bool
    crashed: bool
    past_the_hour: bool
    end_type: str | None
    score: int
    last_frame: int
    was_host: bool
    slow_counts: dict[int, int]


def read(file: TextFile) -> Records | None:
    is_json = file.has_line(r'\{.*"reportingBot"')
    if not is_json and not file.has_line(r"\d+\s+\d+\s+\S+\s+\S+\s+.+?(\s+(true|false)){4}\s"):
        return None
    records = Records(FORMAT, Authority.OFFICIAL)
    limits, cut = read_limits(file, records), cut_line(file)
    if limits.slow_frames is None:
        limits = read_script_limits(file, records)
    plain: dict[object, list[_PlainReport]] = defaultdict(list)
    own: dict[object, list[_JsonReport]] = defaultdict(list)
    seen = set()  # files that were joined can overlap
    for number, line in file.lines():
        if line in seen:
            continue
        seen.add(line)
        with records.record_at(number):
            if number == cut:
                raise ValueError("it is cut off")
            if line.startswith("{"):
                report = _json_report(number, line)
                pair = report.opponent and frozenset((report.name, report.opponent))
                own[report.number, report.map, pair].append(report)
            else:
                row = _plain_report(number, line)
                plain[row.number, row.map, row.names, row.start].append(row)
    games = [
        _merge_plain(rows[at : at + 2], limits)
        for rows in plain.values()
        for at in range(0, len(rows), 2)
    ]
    for reports in chain.from_iterable(map(_games_among, own.values())):
        with records.record_at(reports[0].line):
            games.append(_merge_json(reports))
    games.sort(key=lambda game: game.verdict.line)
    records.games = [game_of(verdict) for verdict in apply_limits(games, limits)]
    return records


def _plain_report(line_number: int, line: str) -> _PlainReport:
    words = line.split()
    at = next(place for place in range(5, len(words)) if words[place] in ("true", "false"))
    host_won, host_crashed, guest_crashed, past_the_hour = (flag(words[at + n]) for n in range(4))
    host_score, guest_score, last_frame, host_ms, _ = (whole(words[at + n]) for n in range(4, 9))
    # Slow-frame counts, if the game started. Then, since October 2015, two addresses and two times.
    rest = words[at + 9 :]
    ends = next((n for n, word in enumerate(rest) if not re.fullmatch(r"-?\d+", word)), len(rest))
    counts, tail = [whole(word) for word in rest[:ends]], rest[ends:]
    if len(counts) % 2 or len(tail) not in (0, 2, 4):
        raise ValueError("it does not have a report's columns")
    if at > 5 and not words[4].startswith("("):  # as a map's name would
        raise ValueError("a name in it has a space, so its bots cannot be told apart")
    return _PlainReport(
        line_number,
        whole(words[0]),
        (words[2], words[3]),
        " ".join(words[4:at]),
        time_of(tail[2]) if len(tail) == 4 else None,
        host_won,
        (host_crashed, guest_crashed),
        past_the_hour,
        (host_score, guest_score),
        last_frame,
        host_ms,
        (counts[: len(counts) // 2], counts[len(counts) // 2 :]),
    )


def _merge_plain(reports: list[_PlainReport], limits: Limits) -> Reported:
    """Side 0 is the host. On the first line, the guest leaves the host's wall time at 0."""
    first = reports[0]
    first_side = int(first.host_wall_ms == 0)
    by_side = dict(zip((first_side, 1 - first_side), reports, strict=False))
    winner, crashed, crashes, last_frame = 1, None, set[int](), -1
    for side, report in by_side.items():  # the Manager judges anew after each line
        winner = 0 if report.host_won else winner
        crashes |= {n for n in (0, 1) if report.crashes[n]}
        last_frame = max(last_frame, report.last_frame)
        if report.last_frame == -1:
            crashes = {side}
        if len(crashes) == 1 and (last_frame > 0 or report.last_frame == -1):
            (crashed,) = crashes
            winner = 1 - crashed
    host_score, guest_score = (max(report.scores[side] for report in reports) for side in (0, 1))
    verdict = Verdict(
        first.line,
        first.number,
        first.names,
        (host_score, guest_score),
        first.map,
        last_frame,
        first.start,
        winner,
        crashed,
        one_sided=len(reports) == 1,
    )
    times_ms = list(SHIPPED_SLOW_FRAMES if limits.slow_frames is None else limits.slow_frames)
    if (columns := max(len(report.slow_counts[0]) for report in reports)) != len(times_ms):
        times_ms = [_UNKNOWN_MS] * columns
    slow_counts = [
        (side, ms, count)
        for place, ms in enumerate(times_ms)
        for side in (0, 1)
        for report in reports
        for count in report.slow_counts[side][place : place + 1]
    ]
    # The guest says that the host won whenever it did not. Past the hour, the scores speak.
    claims = {
        side
        for side, report in by_side.items()
        if report.host_won == (side == 0) and not crashes and not report.past_the_hour
    }
    return Reported(
        verdict,
        claims,
        both_ended=len(reports) == 2 and not crashes,
        past_the_hour=any(report.past_the_hour for report in reports),
        slow_counts=slow_counts,
    )


def _json_report(line_number: int, line: str) -> _JsonReport:
    fields = json_object(line)
    return _JsonReport(
        line_number,
        whole(fields["gameID"]),
        name_of(fields["reportingBot"]),
        name_of(fields["opponentBot"]) if "opponentBot" in fields else None,
        name_of(fields["map"]),
        time_of(fields.get("startDate")),
        flag(fields.get("won", False)),
        flag(fields.get("crash", False)),
        flag(fields.get("gameTimeout", fields.get("timeout", False))),
        fields.get("gameEndType"),
        whole(fields.get("score", 0)),
        whole(fields["finalFrame"]),
        flag(fields.get("wasHost", False)),
        {whole(t["timeInMS"]): whole(t["frameCount"]) for t in fields.get("timers") or ()},
    )


def _games_among(reports: list[_JsonReport]) -> Iterator[list[_JsonReport]]:
    """The file is appended to, so a tournament that is run again repeats ids, bots and maps."""

    def seconds_apart(at: int) -> float:
        """Between the starts of a report and the next, if they can be of one game."""
        if at + 1 >= len(reports):
            return float("inf")
        one, other = reports[at : at + 2]
        if one.name == other.name and (one.name != one.opponent or one.was_host == other.was_host):
            return float("inf")
        return abs((one.start - other.start).total_seconds()) if one.start and other.start else 0

    at = 0
    while at < len(reports):
        is_pair = float("inf") > seconds_apart(at) <= seconds_apart(at + 1)
        yield reports[at : at + 1 + is_pair]
        at += 1 + is_pair


def _merge_json(reports: list[_JsonReport]) -> Reported:
    """Side 0 is the first to report."""
    first, last = reports[0], reports[-1]
    is_complete = len(reports) == 2
    if not (opponent := last.name if is_complete else first.opponent):
        raise ValueError("it does not name the opponent, whose own report is missing")
    last_frame = max(report.last_frame for report in reports)
    claims = {side for side, report in enumerate(reports) if report.won}
    crashed = next((side for side, report in enumerate(reports) if report.crashed), None)
    for side, report in enumerate(reports):
        if report.end_type in _NO_STARCRAFT:
            crashed = side
    verdict = Verdict(
        first.line,
        first.number,
        (first.name, opponent),
        (first.score, last.score if is_complete else 0),
        first.map,
        last_frame,
        last.start,
        winner=max(claims, default=None) if crashed is None else 1 - crashed,
        crashed=crashed,
        counted=is_complete and not first.end_type == last.end_type == _STUCK,
        one_sided=not is_complete,
    )
    return Reported(
        verdict,
        claims,
        both_ended=is_complete and crashed is None,
        past_the_hour=first.past_the_hour or last.past_the_hour,
        slow_counts=[
            (side, ms, count)
            for side in reversed(range(len(reports)))
            for ms, count in reports[side].slow_counts.items()
        ],
    )
