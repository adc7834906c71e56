"""What a sample bot could have traced of its game, in CherryPi's form or in Stardust's."""

import json
from collections import defaultdict
from typing import Any

from comsat.broodwar import Item
from comsat.broodwar.bodies import BODIES
from tools.samples.player import Player, xy
from tools.samples.units import Unit

Files = dict[str, Any]

_REPORT_FRAMES = 240
_SWITCH_LOSSES = 8


class Tracer:
    """It only watches, so a traced game goes as it would have gone."""

    def __init__(self, own: Player, enemy: Player, build: str) -> None:
        self._own, self._enemy, self._builds = own, enemy, [build]
        self._ids: dict[Unit, int] = {}
        self._seen: dict[Unit, Item] = {}
        self._jobs: dict[Unit, str] = {}
        self._board: dict[int, dict[str, str]] = defaultdict(dict)
        self._values: dict[int, dict[str, int]] = {}
        self._first_seen: dict[int, list[dict[str, int]]] = defaultdict(list)
        self._updates: dict[int, dict[int, dict[str, int]]] = defaultdict(dict)
        self._logs = [{"frame": 0, "message": f"Running build {build}"}]
        self._tasks: list[dict[str, Any]] = []
        self._tree: dict[str, Any] = {"id": 0, "frame": 0, "module": "Init", "children": []}
        self._decisions = 0
        self._board[0]["build"] = build

    def look(self, frame: int) -> None:
        own = [unit for unit in self._own.units if not unit.is_dead]
        for unit in own:
            self._note(frame, unit)
        for unit in self._enemy.units:
            if self._seen.get(unit) is not unit.item and not unit.is_aboard and _is_seen(unit, own):
                if unit.item not in [
                    self._seen.get(other) for other in self._ids if other not in self._jobs
                ]:
                    self._logs.append({"frame": frame, "message": f"Spotted a {unit.item.name}"})
                self._note(frame, unit)
        self._give_tasks(frame, own)
        if frame % _REPORT_FRAMES == 0:
            army, workers = len(self._own.army), sum(unit.is_worker for unit in own)
            self._values[frame] = {"army": army, "workers": workers}
            self._board[frame]["fighters"] = str(army)
        if len(self._builds) == 1 and sum(unit.is_dead for unit in self._jobs) >= _SWITCH_LOSSES:
            self._builds.append("Recover")
            self._board[frame]["build"] = "Recover"
            self._logs.append({"frame": frame, "message": "Heavy losses: switching to Recover"})

    def _note(self, frame: int, unit: Unit) -> None:
        if self._seen.get(unit) is not unit.item:
            self._seen[unit] = unit.item
            if unit not in self._ids:
                self._ids[unit] = len(self._ids)
                x, y = xy(unit.point)
                self._first_seen[frame].append(
                    {"id": self._ids[unit], "type": unit.item.id, "x": x, "y": y}
                )
            self._updates[self._ids[unit]][frame] = {"type": unit.item.id}

    def _give_tasks(self, frame: int, own: list[Unit]) -> None:
        changed = defaultdict(list)
        for unit in own:
            job = "Build" if unit.is_building else "Gather" if unit.is_worker else "Defend"
            job = ("Scout" if job == "Gather" else "Attack") if unit.way else job
            if self._jobs.get(unit) != job:
                self._jobs[unit] = job
                changed[job].append(unit)
        for job, units in changed.items():
            node = self._tree
            for module in ("Top", "Strategy", *_MODULES[job]):
                self._decisions += 1
                child = {"id": self._decisions, "frame": frame, "module": f"{module}Module"}
                node.setdefault("children", []).append(node := child)
            task = {
                "creation_frame": frame,
                "name": job,
                "owner": node["module"],
                "upc_id": node["id"],
            }
            for unit in units:
                self._updates[self._ids[unit]].setdefault(frame, {})["task"] = len(self._tasks)
            self._tasks.append(task)

    def as_cherrypi(self, names: list[str], map_file: str, frames: int, has_won: bool) -> Files:
        summary = {"cp_final_bo": self._builds[-1], "cp_opening_bo": self._builds[0], "draw": False}
        summary |= {"game_duration_frames": frames, "map": map_file, "p0_cherrypi_crash": False}
        for side, player in enumerate((self._own, self._enemy)):
            facts = {"name": names[player.slot], "race": player.race, "win": has_won != bool(side)}
            summary |= {f"p{side}_{key}": value for key, value in facts.items()}
        tree = f"tree__0__f{frames}.json"
        index = {
            "board_updates": self._board_with("buildorder"),
            "game_values": self._values,
            "logs": [line | {"file": "src/strategy.cpp", "sev": 0} for line in self._logs],
            "tasks": self._tasks,
            "trees": [{"filename": tree, "frame": frames, "name": "gameupcs"}],
            "units_first_seen": self._first_seen,
            "units_updates": self._updates,
        }
        return {"game_summary.json": summary, "trace.json": index, tree: self._tree}

    def as_stardust(self) -> Files:
        index = {"board_updates": "board_updates.json", "logs": "logs.json"}
        return {
            "trace.json": index | {"units_first_seen": self._first_seen},
            "board_updates.json": self._board_with("strategy"),
            "logs.json": self._logs,
        }

    def _board_with(self, build_key: str) -> dict[int, dict[str, str]]:
        return {
            frame: {build_key if key == "build" else key: value for key, value in values.items()}
            for frame, values in self._board.items()
        }


_MODULES = {
    "Build": ("AutoBuild", "Builder"),
    "Gather": ("Gatherer",),
    "Scout": ("Scouting",),
    "Defend": ("Tactics", "SquadCombat"),
    "Attack": ("Tactics", "SquadCombat"),
}


def _is_seen(unit: Unit, watchers: list[Unit]) -> bool:
    return any(abs(one.point - unit.point) <= BODIES[one.item.name].sight_range for one in watchers)


def trace_files(replay_name: str, files: Files) -> dict[str, bytes]:
    """As plain JSON, which is the same bytes with every version of Zstandard."""
    return {
        f"{replay_name}.cvis/{name}": json.dumps(content, separators=(",", ":")).encode()
        for name, content in files.items()
    }
