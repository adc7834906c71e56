"""The Tournament Manager's `detailed_results_json.js`, with one game's object on each line."""

import json
from typing import Any

from comsat.parsers.records.fields import name_of, whole
from comsat.parsers.records.model import Authority, Records
from comsat.parsers.records.source import TextFile
from comsat.parsers.records.tournament import BOTH_STUCK, FORMAT, FRAME_LIMIT, Verdict, game_of


def read(file: TextFile) -> Records | None:
    if "var detailedResults" not in file.head:
        return None
    records = Records(FORMAT, Authority.OFFICIAL)
    first_line = file.text[: file.text.index("var detailedResults")].count("\n") + 1
    for number, line in file.lines():
        if number >= first_line and "{" in line:
            with records.record_at(number):
                fields = json.loads(line[line.index("{") : line.rindex("}") + 1])
                game = game_of(number, _newer(fields) if "bots" in fields else _older(fields))
                records.games.append(game._replace(details={"rounded_length": True}))
    return records


def _newer(fields: dict[str, Any]) -> Verdict:
    names, winner = [name_of(name) for name in fields["bots"]], whole(fields["winner"])
    scores = [whole(score) for score in fields["scores"]]
    crashed, timed_out = (
        names[side] if (side := whole(fields[key])) >= 0 else None for key in ("crash", "timeout")
    )
    reported = (
        winner >= 0
        and min(scores) >= 0
        and fields.get("gameEndType") not in ("NO_REPORT", BOTH_STUCK)
    )
    winner = max(winner, 0)
    return Verdict(
        whole(fields["gameID"]),
        names[winner],
        names[1 - winner],
        crashed,
        timed_out,
        str(fields["map"]),
        _last_frame(fields["duration"]),
        (scores[winner], scores[1 - winner]),
        fields.get("start"),
        reported,
    )


def _older(fields: dict[str, Any]) -> Verdict:
    names = name_of(fields["WinnerName"]), name_of(fields["LoserName"])
    crashed, timed_out = (
        fields[key] if fields.get(key) in names else None for key in ("Crash", "Timeout")
    )
    return Verdict(
        whole(fields["Round/Game"].rpartition("/")[2]),
        *names,
        crashed,
        timed_out,
        str(fields["Map"]),
        -1 if fields.get("Crash") == "unknown" else _last_frame(fields["Duration"]),
        (whole(fields["W Score"]), whole(fields["L Score"])),
        fields.get("Start"),
    )


def _last_frame(duration: str) -> int:
    """The file has whole seconds, of 24 frames each."""
    seconds = sum(
        whole(part) * 60**power for power, part in enumerate(reversed(duration.split(":")))
    )
    return FRAME_LIMIT if seconds == FRAME_LIMIT // 24 else seconds * 24
