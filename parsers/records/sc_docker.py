"""An sc-docker game folder. `result.json` is the record, and the logs beside it complete it."""

import hashlib
import json
import re
from typing import Any, NamedTuple

from comsat.parsers.records import model
from comsat.parsers.records.fields import frame_of, name_of, race_of, whole
from comsat.parsers.records.model import Authority, GameRecord, Records, Side
from comsat.parsers.records.sc_docker_logs import read_frames, read_starts
from comsat.parsers.records.source import TextFile
from comsat.parsers.records.tournament import json_object
from comsat.parsers.text_files import decode_file

FORMAT = "sc-docker"
_LOGS = ("scores.json", "frames.csv", "unit_events.csv")
_POINTS = ("kill_score", "razing_score")
_HUMAN = "human"
_FRAMES_BETWEEN_ROWS = 24
_HOUR_FRAMES = 3_600_000 // 42
_STOPPED = "Both bots stopped after more than an hour, so a frame limit is inferred, and no crash."


class _Outcome(NamedTuple):
    winner: int | None
    ending: str
    crashed: tuple[int, ...] = ()
    inference: str | None = None


def read(file: TextFile) -> Records | None:
    is_scores = (
        file.head.startswith("{") and '"is_winner"' in file.head and '"kill_score"' in file.head
    )
    if is_scores or re.match(r"frame_count, ?frame_time_max|frame_number,event_type", file.head):
        return Records(f"{FORMAT} log", Authority.OFFICIAL)  # it names no player
    is_result = '"bots"' in file.head and re.search(r'"(is_crashed|game_time)"', file.head)
    begins_as_result = re.match(r'\{\s*"headless":\s*\w+,\s*"game_name"', file.head)
    if not (file.head.startswith("{") and (is_result or begins_as_result)):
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
        records.games.append(_game(json_object(file.text), folder, logs, records))
    return records


def _game(
    result: dict[str, Any], folder: str, logs: list[dict[str, str]], records: Records
) -> GameRecord:
    lengths, timings, starts = [], [], []
    for side, log in enumerate(logs):
        last_frame, gas, supplies = read_frames(log["frames.csv"], side, records)
        lengths += [last_frame] if last_frame else []
        timings += gas
        starts += read_starts(log["unit_events.csv"], side, supplies, records)
    frames = min(lengths, default=None)
    scores = [_scores(log["scores.json"]) for log in logs]
    sides = [
        player._replace(score=None if not own or own["is_crashed"] else own["points"])
        for player, own in zip(_players(result), scores, strict=True)
    ]
    if result.get("winner"):
        outcome = _Outcome(_name_winner(result, sides, scores), model.PLAYED_OUT)
    else:
        outcome = _judge(result, scores, frames)
    one, other = (sides[n]._replace(crashed=n in outcome.crashed) for n in (0, 1))
    name = str(
        result.get("game_name") or (folder if folder.startswith("GAME_") else "")
    ).removeprefix("GAME_")
    return GameRecord(
        1,
        f"{name}|{result.get('game_time')}",
        (one, other),
        outcome.winner,
        outcome.ending,
        str(result["map_name"]) if result.get("map_name") else None,
        frames,
        link=f"name {name}" if name else None,
        timings=tuple(timings),
        starts=tuple(starts),
        details={model.INFERENCE: outcome.inference} if outcome.inference else None,
    )


def _players(result: dict[str, Any]) -> list[Side]:
    """In the order of the logs. `bots` is as typed, and leaves out a human, who comes first."""
    typed = [name_of(name) for name in result["bots"]]
    if len(typed) not in (1, 2):
        raise ValueError(f"it lists {len(typed)} bots, and so is no game of two players")
    bots = [
        Side(name[:-2], race_of(name[-1])) if re.search(r".:[PTZR]$", name) else Side(name)
        for name in typed
    ]
    return [Side(_HUMAN), *bots][-2:]


def _name_winner(result: dict[str, Any], sides: list[Side], scores: list[dict[str, Any]]) -> int:
    """Find the winner in `sides`, and give them their races.

    The winner is named as in its bot.json, which need not be as it was typed.
    """
    winner_name, loser_name = str(result["winner"]), str(result.get("loser"))
    names = [side.name.casefold() for side in sides]
    clues = (
        [n for n in (0, 1) if winner_name.partition(":")[0].casefold() == names[n]],
        [n for n in (0, 1) if loser_name.partition(":")[0].casefold() == names[1 - n]],
        [n for n in (0, 1) if scores[n].get("is_winner")],
    )
    winner = next((clue[0] for clue in clues if len(clue) == 1), 0)
    if names[0] != names[1] and not any(len(clue) == 1 for clue in clues):
        raise ValueError(f"its winner, {winner_name}, is neither of its bots, and no scores tell")
    for side, key in ((winner, "winner_race"), (1 - winner, "loser_race")):
        # sc-docker never learns a human's race, and says Random.
        if sides[side].name != _HUMAN:
            sides[side] = sides[side]._replace(race=race_of(result.get(key)) or sides[side].race)
    return winner


def _judge(result: dict[str, Any], scores: list[dict[str, Any]], frames: int | None) -> _Outcome:
    """A game for which sc-docker names no winner, by BASIL's rules."""
    if result.get("is_realtime_outed"):
        return _Outcome(None, model.TIME_OUT)
    # A bot that wrote no scores crashed, provided that the other's are there to show the logs are.
    crashed = tuple(n for n in (0, 1) if (scores[n]["is_crashed"] if scores[n] else any(scores)))
    if len(crashed) == 1 and not result.get("is_gametime_outed"):
        return _Outcome(1 - crashed[0], model.CRASH, crashed)
    # `timed_out` is the frame limit, and no fault of the bot's.
    if result.get("is_gametime_outed") or any(own.get("timed_out") for own in scores):
        points = [own["points"] for own in scores if own and not crashed]
        is_decided = len(set(points)) == 2
        return _Outcome(points.index(max(points)) if is_decided else None, model.FRAME_LIMIT)
    if all(scores) and not crashed:  # both saw the end, and both or neither won
        return _Outcome(None, model.UNKNOWN)
    # To the referee, any game that is stopped from outside is a crash of both.
    limit = frame_of(result.get("timeout_at_frame"))
    if frames and limit and frames + _FRAMES_BETWEEN_ROWS > limit:
        return _Outcome(None, model.FRAME_LIMIT)
    if frames and not limit and frames >= _HOUR_FRAMES:
        return _Outcome(None, model.FRAME_LIMIT, inference=_STOPPED)
    return _Outcome(None, model.CRASH, crashed)


def _scores(text: str) -> dict[str, Any]:
    """A crash can leave the file cut off, or with garbage for scores."""
    try:
        scores = json.loads(text)
        points = sum(min(abs(whole(scores.get(key, 0))), 1 << 29) for key in _POINTS)
        return {"is_crashed": False, **scores, "points": points}
    except (ValueError, TypeError, AttributeError, OverflowError):
        return {}
