"""The Tournament Manager's `detailed_results_json.js`, with one game's object on each line."""

from typing import Any

from comsat.parsers.records.fields import name_of, whole
from comsat.parsers.records.model import Authority, Records
from comsat.parsers.records.source import TextFile
from comsat.parsers.records.tournament import (
    BOTH_STUCK,
    FORMAT,
    FRAMES_A_SECOND,
    Verdict,
    game_of,
    json_object,
    time_of,
)
from comsat.parsers.records.tournament_settings import mark_frame_limit, read_limits

_LIST = "var detailedResults"


def read(file: TextFile) -> Records | None:
    if not file.has_line(rf"(var .*;\s*)?{_LIST}\s*=\s*\["):
        return None
    records = Records(FORMAT, Authority.OFFICIAL)
    limits, verdicts = read_limits(file, records), []
    first_line = file.text[: file.text.index(_LIST)].count("\n") + 1
    for number, line in file.lines():
        if number >= first_line and "{" in line:
            with records.record_at(number):
                fields = json_object(line[line.index("{") :].rstrip("],; \t"))
                verdict = (_newer if "bots" in fields else _older)(number, fields)
                verdicts.append(_started_if_scored(verdict))
    last_line = file.text.rstrip().count("\n") + 1
    is_closed = file.text.rstrip().removesuffix(";").endswith("]")
    if not is_closed and last_line not in dict(records.problems):
        records.problems.append((last_line, "the list is cut off after it"))
    records.games = [game_of(verdict) for verdict in mark_frame_limit(verdicts, limits.frames)]
    return records


def _newer(line: int, fields: dict[str, Any]) -> Verdict:
    """Since June 2018."""
    names, scores, end_type = fields["bots"], fields["scores"], fields.get("gameEndType")
    return Verdict(
        line,
        whole(fields["gameID"]),
        (name_of(names[0]), name_of(names[1])),
        (whole(scores[0]), whole(scores[1])),
        str(fields["map"]),
        _last_frame(fields["duration"]),
        time_of(fields.get("start")),
        winner=_side(fields["winner"]),
        crashed=_side(fields["crash"]),
        timed_out=_side(fields["timeout"]),
        counted=end_type not in ("NO_REPORT", BOTH_STUCK),
        one_sided=end_type == "NO_REPORT",
        rounded=True,
    )


def _side(index: Any) -> int | None:
    if (side := whole(index)) not in (-1, 0, 1):
        raise ValueError(f"{side} is neither of its bots")
    return None if side < 0 else side


def _older(line: int, fields: dict[str, Any]) -> Verdict:
    names = name_of(fields["WinnerName"]), name_of(fields["LoserName"])
    sides = {names[1]: 1, names[0]: 0}
    return Verdict(
        line,
        whole(fields["Round/Game"].rpartition("/")[2]),
        names,
        (whole(fields["W Score"]), whole(fields["L Score"])),
        str(fields["Map"]),
        -1 if fields.get("Crash") == "unknown" else _last_frame(fields["Duration"]),
        time_of(fields.get("Start")),
        winner=0,
        crashed=sides.get(fields.get("Crash", "")),
        timed_out=sides.get(fields.get("Timeout", "")),
        one_sided=fields.get("Finish") == "unknown",
        rounded=True,
    )


def _last_frame(duration: str) -> int:
    """The file has whole seconds."""
    parts = reversed(duration.split(":"))
    return FRAMES_A_SECOND * sum(whole(part) * 60**power for power, part in enumerate(parts))


def _started_if_scored(verdict: Verdict) -> Verdict:
    """A bot can time out within the first second, which is written like no game at all."""
    was_played = verdict.crashed is None and min(verdict.scores) > 0
    return verdict._replace(last_frame=1) if verdict.last_frame == 0 and was_played else verdict
