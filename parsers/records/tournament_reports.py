"""The Tournament Manager's `results.txt`: a line from each of a game's two machines."""

import json
import math
from collections import defaultdict
from typing import Any

from comsat.parsers.records.fields import flag, name_of, whole
from comsat.parsers.records.model import Authority, Records
from comsat.parsers.records.source import TextFile
from comsat.parsers.records.tournament import (
    BOTH_STUCK,
    FORMAT,
    FRAME_LIMIT,
    SLOW_FRAME_LIMITS,
    SLOW_FRAME_MS,
    Verdict,
    game_of,
)

Report = dict[str, Any]


def read(file: TextFile) -> Records | None:
    is_json = file.has_line(r'\{.*"reportingBot"')
    if not is_json and not file.has_line(r"\d+\s+\d+\s+\S+\s+\S+\s+.+?(\s+(true|false)){4}\s"):
        return None
    records = Records(FORMAT, Authority.OFFICIAL)
    games: dict[tuple[object, ...], list[tuple[int, Report]]] = defaultdict(list)
    for number, line in file.lines():
        with records.record_at(number):
            report = _json_report(line) if is_json else _plain_report(line)
            # The file is appended to, so a later tournament can use an id again.
            games[report["number"], *sorted(report["names"])].append((number, report))
    for lines in games.values():
        with records.record_at(lines[0][0]):
            reports = [report for _, report in lines]
            verdict = (_merge_json if is_json else _merge_plain)(reports)
            records.games.append(game_of(lines[0][0], verdict, len(reports) == 1))
    return records


def _plain_report(line: str) -> Report:
    words = line.split()
    at = next(place for place in range(5, len(words)) if words[place] in ("true", "false"))
    numbers = [whole(word) for word in words[at + 4 : at + 15] if word.lstrip("-").isdigit()]
    tail = words[at + 4 + len(numbers) :]
    counts = numbers[5:]
    return {
        "number": whole(words[0]),
        "names": words[2:4],
        "map": " ".join(words[4:at]),
        "flags": [flag(word) for word in words[at : at + 3]],  # host won, host and guest crashed
        "scores": [numbers[0], numbers[1]],
        "last_frame": numbers[2],
        "side": int(numbers[3] == 0),  # the guest leaves the host's wall time at 0
        "slow": [counts[: len(counts) // 2], counts[len(counts) // 2 :]],
        "start": tail[2] if len(tail) > 2 else None,
    }


def _merge_plain(reports: list[Report]) -> Verdict:
    """Each rule overrides those before it. Side 0 is the host."""
    names, last_frame = reports[0]["names"], max(report["last_frame"] for report in reports)
    host_won, *crashes = (any(flags) for flags in zip(*(r["flags"] for r in reports), strict=True))
    scores = [max(report["scores"][side] for report in reports) for side in (0, 1)]
    loser, crashed, timed_out = int(host_won), None, None
    if last_frame > 0 and sum(crashes) == 1:
        loser = crashed = crashes.index(True)
    for report in reports:
        if report["last_frame"] == -1:
            loser = crashed = report["side"]
    slow = [
        side
        for place, limit in enumerate(SLOW_FRAME_LIMITS)
        for side in (0, 1)
        if any(
            count >= limit
            for report in reports
            for count in report["slow"][side][place : place + 1]
        )
    ]
    if slow:
        loser = timed_out = slow[0]
    if last_frame >= FRAME_LIMIT:
        loser = int(scores[0] >= scores[1])
    return _verdict(reports, names, scores, loser, crashed, timed_out, last_frame, True)


def _json_report(line: str) -> Report:
    fields = json.loads(line)
    limits = dict(zip(SLOW_FRAME_MS, SLOW_FRAME_LIMITS, strict=True))
    return {
        "number": whole(fields["gameID"]),
        "names": [name_of(fields["reportingBot"]), name_of(fields["opponentBot"])],
        "map": name_of(fields["map"]),
        "won": bool(fields.get("won")),
        "crash": bool(fields.get("crash")),
        "end": fields.get("gameEndType"),
        "score": whole(fields.get("score", 0)),
        "last_frame": whole(fields["finalFrame"]),
        "slow": any(
            whole(timer["frameCount"]) >= limits.get(timer.get("timeInMS", usual_ms), math.inf)
            for timer, usual_ms in zip(fields.get("timers") or (), SLOW_FRAME_MS, strict=False)
        ),
        "start": fields.get("startDate"),
    }


def _merge_json(reports: list[Report]) -> Verdict:
    """Each rule overrides those before it. Side 0 is the first to report."""
    names = reports[0]["names"]
    sides = list({report["names"][0]: report for report in reports}.values())[:2]
    last_frame, ends = max(r["last_frame"] for r in sides), [r["end"] for r in sides]
    scores = [*(report["score"] for report in sides), 0][:2]
    loser, timed_out = 1 - max((n for n, r in enumerate(sides) if r["won"]), default=0), None
    crashed = next((side for side, report in enumerate(sides) if report["crash"]), None)
    if "STARCRAFT_NEVER_DETECTED" in ends:
        crashed = ends.index("STARCRAFT_NEVER_DETECTED")
    elif "STARCRAFT_CRASH" in ends and last_frame == -1:
        crashed = 1
    if crashed is not None:
        loser = crashed
    if slow := [side for side, report in enumerate(sides) if report["slow"]]:
        loser = timed_out = slow[-1]
    if last_frame >= FRAME_LIMIT:
        loser = int(scores[0] >= scores[1])
    reported = len(sides) == 2 and set(ends) != {BOTH_STUCK.removesuffix("_BOTH_BOTS")}
    return _verdict(reports, names, scores, loser, crashed, timed_out, last_frame, reported)


def _verdict(
    reports: list[Report],
    names: list[str],
    scores: list[int],
    loser: int,
    crashed: int | None,
    timed_out: int | None,
    last_frame: int,
    reported: bool,
) -> Verdict:
    blamed = [None if side is None else names[side] for side in (crashed, timed_out)]
    return Verdict(
        reports[0]["number"],
        names[1 - loser],
        names[loser],
        blamed[0],
        blamed[1],
        reports[0]["map"],
        last_frame,
        (scores[1 - loser], scores[loser]),
        reports[-1]["start"],
        reported,
    )
