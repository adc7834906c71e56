"""The BASIL ladder's lists of recent games, and each bot's `allGameResults.json`."""

import json
import re
from typing import Any

from comsat.parsers.records import basil_crosstable, model
from comsat.parsers.records.fields import frame_of, from_unix, name_of, race_of, whole
from comsat.parsers.records.model import Authority, GameRecord, Records, RecordsError, Side
from comsat.parsers.records.source import TextFile

# From March 2019 to November 2020, the list of recent games had these short keys.
_GAME_KEYS = {"a": "botA", "b": "botB", "m": "mapIndex", "h": "gameHash", "fc": "frameCount"}
_GAME_KEYS |= {"iv": "invalidGame", "to": "realTimeout", "fo": "frameTimeout"}
_BOT_KEYS = {"b": "botIndex", "r": "race", "w": "winner", "c": "crashed"}


def read(file: TextFile) -> Records | None:
    if totals := basil_crosstable.read(file):
        return totals
    is_bare_list = re.match(r'\[\s*\{\s*"botA"\s*:', file.head) and '"realTimeout"' in file.head
    if not is_bare_list and not re.match(r'\{\s*"?(bots|maps|results)"?\s*:\s*\[', file.head):
        return None
    is_ladders = is_bare_list or re.search(r'"botIndex"|[{,]\s*"?a"?\s*:\s*\{\s*"?b\b', file.text)
    if not is_ladders and not re.search(r'[{,]\s*"?eR"?\s*:', file.text):
        return None
    writer = None if is_ladders else file.options.writer or file.path.parent.name
    records = Records("BASIL", Authority.OFFICIAL, writer, writer or "")
    try:
        content = json.loads(_with_quoted_keys(file.text))
        results = list(content if is_bare_list else content["results"])
    except (ValueError, KeyError, TypeError) as error:
        raise RecordsError(f"BASIL's results are cut off or damaged: {error}.") from None
    for number, result in enumerate(results, 1):  # all are on one line, so they are counted instead
        with records.record_at(number):
            records.games.append(
                _of_ladder(number, _in_latest_layout(result, content))
                if is_ladders
                else _of_bot(number, result, content, name_of(writer))
            )
    return records


def _with_quoted_keys(text: str) -> str:
    """Some of the files are JavaScript."""
    if re.match(r'\s*[\[\s]*\{\s*"', text):
        return text
    return re.sub(r'("(?:[^"\\]|\\.)*"?)|\b(\w+)(?=\s*:)', lambda m: m[1] or f'"{m[2]}"', text)


def _listed(content: dict[str, Any], kind: str, index: Any) -> dict[str, Any]:
    if not 0 <= whole(index) < len(content[kind]):
        raise ValueError(f"it names a place in '{kind}' that is not there")
    entry = content[kind][whole(index)]
    return entry if isinstance(entry, dict) else {"name": entry}


def _in_latest_layout(result: dict[str, Any], content: Any) -> dict[str, Any]:
    """A recent game with the keys of today, and with names in the place of indexes."""
    if "h" in result:
        game = {key: result[short] for short, key in _GAME_KEYS.items() if short in result}
        game["endedAt"] = 60 * int(result["e"], 16)
        for bot in ("botA", "botB"):
            game[bot] = {
                key: game[bot][short] for short, key in _BOT_KEYS.items() if short in game[bot]
            }
    else:
        game = dict(result)
    for bot in ("botA", "botB"):
        if isinstance(name := game[bot], str):  # until December 2018
            game[bot] = {"name": name, "race": game.get(f"{bot}Race")}
            game[bot] |= {"winner": game["winner"] == name, "crashed": game.get(f"{bot}Crashed")}
        elif "botIndex" in game[bot]:  # a game may leave out a race that is the bot's usual one
            game[bot] = _listed(content, "bots", game[bot]["botIndex"]) | game[bot]
    if game.get("mapIndex") not in (None, -1):
        game["map"] = _listed(content, "maps", game["mapIndex"])["name"]
    return game


def _of_ladder(number: int, result: dict[str, Any]) -> GameRecord:
    bots = result["botA"], result["botB"]
    one, other = (
        Side(name_of(bot["name"]), race_of(bot.get("race")), crashed=bool(bot.get("crashed")))
        for bot in bots
    )
    winners = [side for side, bot in enumerate(bots) if bot.get("winner")]
    is_valid = bool(winners) and not result.get("invalidGame")
    has_no_frames = "frameCount" in result and not result["frameCount"]
    endings = {
        model.TIME_OUT: result.get("realTimeout"),
        model.NEVER_STARTED: one.crashed and other.crashed and has_no_frames,
        model.CRASH: one.crashed or other.crashed,
        model.FRAME_LIMIT: result.get("frameTimeout"),
        model.NO_REPORT: not is_valid,
    }
    return GameRecord(
        number,
        str(result["gameHash"]),
        (one, other),
        winners[0] if is_valid else None,
        next((ending for ending, holds in endings.items() if holds), model.PLAYED_OUT),
        name_of(result["map"]) if result.get("map") else None,
        frame_of(result.get("frameCount")),
        from_unix(whole(result["endedAt"])),
        link=f"name {result['gameHash']}",
    )


def _of_bot(
    number: int, result: dict[str, Any], content: dict[str, Any], writer: str
) -> GameRecord:
    enemy = _listed(content, "bots", whole(result["e"]) - 1)  # enemies count from 1
    sides = (
        Side(writer, race_of(result.get("r"))),
        Side(name_of(enemy["name"]), race_of(result.get("eR"))),
    )
    hours, frames, won = int(result["t"], 16), frame_of(result.get("fc")), result.get("w") == 1
    # Maps count from 0, but 0 also stands for one that is not listed.
    map_name = name_of(_listed(content, "maps", result["m"])["name"]) if result.get("m") else None
    return GameRecord(
        number,
        f"{hours}|{frames}|{won}",
        sides,
        int(not won),
        map=map_name,
        frames=frames,
        played_at=from_unix(hours * 3600),
    )
