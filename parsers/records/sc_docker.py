"""An sc-docker game folder. `result.json` is the record, and the logs beside it complete it."""

import hashlib
import json
import re
from typing import Any

from comsat.parsers.records import model
from comsat.parsers.records.fields import name_of, race_of, whole
from comsat.parsers.records.model import Authority, GameRecord, Records, Side
from comsat.parsers.records.sc_docker_logs import read_frames, read_starts
from comsat.parsers.records.source import TextFile
from comsat.parsers.text_files import decode_file

FORMAT = "sc-docker"
_LOGS = ("scores.json", "frames.csv", "unit_events.csv")


def read(file: TextFile) -> Records | None:
    is_scores = (
        file.head.startswith("{") and '"is_winner"' in file.head and '"kill_score"' in file.head
    )
    if is_scores or file.head.startswith(("frame_count,frame_time_max", "frame_number,event_type")):
        return Records(f"{FORMAT} log", Authority.OFFICIAL)  # it names no player
    if not (
        file.head.startswith("{")
        and '"bots"' in file.head
        and re.search(r'"(is_crashed|game_time)"', file.head)
    ):
        return None
    logs = [
        {name: decode_file(file.beside(f"logs_{side}/{name}") or b"") for name in _LOGS}
        for side in (0, 1)
    ]
    folder = file.path.parent.name
    digest = hashlib.sha256(repr(logs).encode()).hexdigest()
    records = Records(
        FORMAT, Authority.OFFICIAL, context=folder * folder.startswith("GAME_") + digest
    )
    with records.record_at(1):
        records.games.append(_game(json.loads(file.text), folder, logs, records))
    return records


def _game(
    result: dict[str, Any], folder: str, logs: list[dict[str, str]], records: Records
) -> GameRecord:
    first, second = (name_of(name) for name in result["bots"])
    typed = [re.fullmatch(r"(.+?)(?::([PTZR]))?", name, re.DOTALL) for name in (first, second)]
    names = [match[1] for match in typed if match]
    races = [race_of(match[2]) for match in typed if match]
    scores = [_scores(log["scores.json"]) for log in logs]
    # A bot that wrote no scores crashed, provided that the other's are there to show the logs are.
    crashed = [bool(own["is_crashed"]) if own else any(scores) for own in scores]
    timed_out = [bool(own.get("timed_out")) for own in scores]
    points = [
        None if dead or not own else own["kill_score"] + own["razing_score"]
        for own, dead in zip(scores, crashed, strict=True)
    ]
    winner, ending = None, model.PLAYED_OUT
    if result.get("winner") in (first, second, *names):
        winner = int(result["winner"] not in (first, names[0]))
        if names[0] == names[1]:
            winner = int(bool(scores[1].get("is_winner")))
        races[winner] = race_of(result.get("winner_race")) or races[winner]
        races[1 - winner] = race_of(result.get("loser_race")) or races[1 - winner]
    elif result.get("is_realtime_outed"):
        ending = model.TIME_OUT
    elif result.get("is_gametime_outed") and not any(crashed):  # BASIL's rules, from here on
        ending = model.FRAME_LIMIT
        if points[0] is not None and points[1] is not None and points[0] != points[1]:
            winner = int(points[1] > points[0])
    else:
        ending = model.CRASH
        winner = crashed.index(False) if sum(crashed) == 1 else None

    lengths, timings, starts = [], [], []
    for side, log in enumerate(logs):
        last_frame, gas, supplies = read_frames(log["frames.csv"], side, records)
        lengths += [last_frame] if last_frame else []
        timings += gas
        starts += read_starts(log["unit_events.csv"], side, supplies, records)
    name = str(
        result.get("game_name") or (folder if folder.startswith("GAME_") else "")
    ).removeprefix("GAME_")
    one, other = (
        Side(names[n], races[n], False, crashed[n], timed_out[n], points[n]) for n in (0, 1)
    )
    return GameRecord(
        1,
        f"{name}|{result.get('game_time')}",
        (one, other),
        winner,
        ending,
        str(result["map_name"]) if result.get("map_name") else None,
        min(lengths, default=None),
        link=f"name {name}" if name else None,
        timings=tuple(timings),
        starts=tuple(starts),
    )


def _scores(text: str) -> dict[str, Any]:
    """A crash can leave the file cut off, or with garbage for scores."""
    try:
        scores = json.loads(text)
        points = {
            key: min(abs(whole(scores[key])), 1 << 29) for key in ("kill_score", "razing_score")
        }
        return {"is_crashed": False, **scores, **points}
    except (ValueError, TypeError, KeyError):
        return {}
