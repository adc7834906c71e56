"""The files of the Tournament Manager, and what is read from them."""

import json

from tests.records.files import json_report, read

WON = {"won": True}


def verdict(game):
    return None if game.winner is None else game.sides[game.winner].name, game.ending


def both_reports(number=7, ann=None, bob=None, **fields):
    """Ann reports first, and Bob has the higher score."""
    fields = {"gameID": number} | fields
    return json_report("Ann", "Bob", **fields | (ann or {})) + json_report(
        "Bob", "Ann", **fields | {"score": 100 + number} | (bob or {})
    )


def slow(count, ms=55):
    return {"timers": [{"timeInMS": ms, "frameCount": count}]}


def script(*entries, above=""):
    usual = {"gameID": 7, "bots": ["Ann", "Bob"], "scores": [10, 107], "winner": 1, "crash": -1}
    usual |= {"timeout": -1, "map": "(2)Benzene.scx", "gameEndType": "NORMAL"}
    usual |= {"duration": "00:06:15", "start": "2019-06-01T10:00:00Z"}
    rows = ",\n".join(json.dumps(usual | entry) for entry in entries)
    return f"var replayPath = '../replays/';\n{above}var detailedResults = [\n{rows}\n];"


def detailed(names=("Ann", "Bob", "-", "-"), rest="9000 NORMAL 107 10 0 0 0 0 0 0"):
    return (
        "Game ID  Round  Winner  Loser  Crash  Timeout  Map  Final Frame  Game End Type\n"
        f"      7      0{''.join(f' {name:>15}' for name in names)}   (2)Benzene.scx {rest}"
        " a b 2019-06-01T10:00:00Z 2019-06-01T10:09:00Z\n"
    )


def verdicts(path, text):
    records = read(path, text)
    assert records.problems == []
    return [verdict(game) for game in records.games]


def settings(frames=86_400, slow=((55, 320),)):
    limits = [{"timeInMS": ms, "frameCount": count} for ms, count in slow]
    return json.dumps(
        {"tournamentModuleSettings": {"gameFrameLimit": frames, "timeoutLimits": limits}}
    )
