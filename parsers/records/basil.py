"""The BASIL ladder's `games_24h.json` and each bot's `allGameResults.json`."""

import json
import re
from typing import Any

from comsat.parsers.records import model
from comsat.parsers.records.fields import frame_of, from_unix, name_of, race_of, whole
from comsat.parsers.records.model import Authority, GameRecord, Records, RecordsError, Side
from comsat.parsers.records.source import TextFile


def read(file: TextFile) -> Records | None:
    if not re.match(r'\{\s*"?(bots|maps|results)"?\s*:\s*\[', file.head):
        return None
    is_window = '"botIndex"' in file.text
    if not is_window and not re.search(r'[{,]\s*"?eR"?\s*:', file.text):
        return None
    writer = None if is_window else file.options.writer or file.path.parent.name
    records = Records("BASIL", Authority.OFFICIAL, writer, writer or "")
    try:  # a bot's file is JavaScript, whose keys have no quotes
        quoted = re.sub(
            r'("(?:[^"\\]|\\.)*")|(\w+)(?=\s*:)', lambda m: m[1] or f'"{m[2]}"', file.text
        )
        content = json.loads(file.text if is_window else quoted)
        results = list(content["results"])
    except (ValueError, KeyError, TypeError) as error:
        raise RecordsError(f"BASIL's results are cut off or damaged: {error}.") from None
    for number, result in enumerate(results, 1):  # all are on one line, so they are counted instead
        with records.record_at(number):
            records.games.append(
                _of_bot(number, result, content, writer)
                if writer
                else _of_ladder(number, result, content)
            )
    return records


def _name(entry: Any) -> str:
    return name_of(entry["name"] if isinstance(entry, dict) else entry)


def _of_ladder(number: int, result: dict[str, Any], content: dict[str, Any]) -> GameRecord:
    bots = result["botA"], result["botB"]
    one, other = (
        Side(
            _name(content["bots"][bot["botIndex"]]),
            race_of(bot.get("race")),
            crashed=bool(bot.get("crashed")),
        )
        for bot in bots
    )
    winners = [side for side, bot in enumerate(bots) if bot.get("winner")]
    endings = {
        model.TIME_OUT: result.get("realTimeout"),
        model.CRASH: one.crashed or other.crashed,
        model.FRAME_LIMIT: result.get("frameTimeout"),
        model.NO_REPORT: result.get("invalidGame"),
    }
    return GameRecord(
        number,
        str(result["gameHash"]),
        (one, other),
        winners[0] if len(winners) == 1 and not result.get("invalidGame") else None,
        next((ending for ending, holds in endings.items() if holds), model.PLAYED_OUT),
        _name(content["maps"][result["mapIndex"]]) if result.get("mapIndex") is not None else None,
        frame_of(result.get("frameCount")),
        from_unix(whole(result["endedAt"])),
        link=f"name {result['gameHash']}",
    )


def _of_bot(
    number: int, result: dict[str, Any], content: dict[str, Any], writer: str
) -> GameRecord:
    if (enemy := whole(result["e"])) < 1:  # enemies count from 1, and maps from 0
        raise ValueError("its enemy is not listed")
    sides = (
        Side(writer, race_of(result.get("r"))),
        Side(_name(content["bots"][enemy - 1]), race_of(result.get("eR"))),
    )
    hours, frames, won = int(result["t"], 16), frame_of(result.get("fc")), result.get("w") == 1
    map_name = (
        _name(content["maps"][result["m"]]) if result.get("m") else None
    )  # 0 is also unlisted
    key = f"{hours}|{frames}|{won}"
    return GameRecord(
        number,
        key,
        sides,
        int(not won),
        map=map_name,
        frames=frames,
        played_at=from_unix(hours * 3600),
    )
