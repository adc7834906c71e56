"""Traces of the made-up duel, laid out as each bot's source writes them."""

import json

from comsat.broodwar import item_named
from comsat.parsers.traces.files import zstd
from tests.records.files import write


def unit(number, name, x=2000, y=2000):
    return {"id": number, "type": item_named(name).id, "x": x, "y": y}


def packed(content):
    return zstd.compress(json.dumps(content).encode())


TREE = {
    **{"id": 0, "frame": 0, "module": "Init", "description": "Origin"},
    "children": [
        {
            **{"id": 5, "frame": 9, "module": "Top", "description": "u5"},
            "children": [{"id": 8, "frame": 10, "module": "Tactics", "description": "u8 (Move=1)"}],
        }
    ],
}


def cherrypi(replay, last_frame=3000, message="Hello", **summary):
    folder = replay.with_name(f"{replay.name}.cvis")
    index = {
        "board_updates": {str(last_frame): {"buildorder": "late"}, "2": {"buildorder": "early"}},
        "logs": [{"frame": 7, "file": "C:\\me\\top.cpp", "line": 1, "message": message, "sev": 1}],
        "tasks": [{"creation_frame": 10, "name": "Squad", "owner": "Combat", "upc_id": 8}],
        "trees": [{"name": "gameupcs", "filename": "tree.json.zstd"}],
        "units_first_seen": {
            "2": [unit(1, "cc"), unit(2, "scv")],
            "900": [unit(3, "marine"), unit(4, "marine")],
        },
        "units_updates": {
            "3": {"900": {"type": 0, "task": 0}, "903": {"task": 0}},
            "4": {"900": {"type": 0, "task": -1}},
        },
    }
    facts = {"cp_opening_bo": "early", "cp_final_bo": "late", "game_duration_frames": last_frame}
    facts |= {"p0_name": "cherrypi", "p0_race": "Terran", "p0_win": True, "map": "(2)Other.scx"}
    facts |= {"p1_name": "Bob", "p1_race": "Terran", "p1_win": False}
    write(folder / "game_summary.json", json.dumps(facts | summary))
    write(folder / "trace.json", packed(index))
    write(folder / "tree.json.zstd", packed(TREE))
    return folder


def stardust(replay, first_seen, logs="logs.json.zstd"):
    folder = replay.with_name(f"{replay.name}.cvis")
    index = {
        "board_updates": "board_updates.json.zstd",
        "logs": logs,
        "units_first_seen": first_seen,
    }
    write(folder / "trace.json.zstd", packed(index | {"units_logs": {"7": {"0": "logs_7.json"}}}))
    write(folder / "board_updates.json.zstd", packed({"0": {"strategy": "Normal"}}))
    write(
        folder / "logs.json.zstd", packed([{"frame": n, "message": f"Line {n}"} for n in range(3)])
    )
    write(folder / "logs_7.json", json.dumps([{"frame": 50, "message": "Mining"}]))
    return folder
