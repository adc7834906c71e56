"""Stardust's `stardust_<opponent>.json`, which has one JSON object on each line."""

import json
from typing import Any

from comsat.broodwar import Race
from comsat.parsers.records.fields import flag, frame_of, known
from comsat.parsers.records.model import Authority, GameRecord, Records, Side, Timing
from comsat.parsers.records.source import TextFile

_EVENTS = {
    "firstDarkTemplarCompleted": ("unit", "Protoss_Dark_Templar"),
    "firstMutaliskCompleted": ("unit", "Zerg_Mutalisk"),
    "firstLurkerAtOurMain": ("in our main", "Zerg_Lurker"),
    "pylonInOurMain": ("in our main", "Protoss_Pylon"),
    "sneakAttack": ("sneak attack", None),
}


def read(file: TextFile) -> Records | None:
    # The first files, of 2021, had only the map and the result.
    if not (
        file.has_line(r'\{.*"myStrategy".*\}$')
        or file.has_line(r'\{(?=.*"mapHash").*"won" *:')
        or (file.path.name.startswith("stardust_") and file.has_line(r'\{.*"mapHash"'))
    ):
        return None
    writer, opponent = file.options.writer or "Stardust", file.opponent("stardust_")
    records = Records("Stardust", Authority.OWN, writer, opponent, rolling=True)
    for number, line in file.lines():
        with records.record_at(number):
            if not line.endswith("}"):
                raise ValueError("it is cut off, or is no JSON object")
            game = json.loads(line)
            sides = (
                Side(writer, Race.PROTOSS, opening=_first(game.get("myStrategy", ()))),
                Side(opponent, loose=True, plan=_first(game.get("enemyStrategy", ()))),
            )
            timings = tuple(
                Timing(1, event, frame, True, name)
                for key, (event, name) in _EVENTS.items()
                if (frame := frame_of(game.get(key)))
            )
            details = {key: value for key, value in game.items() if key not in (*_EVENTS, "won")}
            key = json.dumps(game, sort_keys=True)
            records.games.append(
                GameRecord(
                    number, key, sides, int(not flag(game["won"])), timings=timings, details=details
                )
            )
    return records


def _first(changes: Any) -> str | None:
    return next(filter(None, (known(name) for _, name in changes)), None)
