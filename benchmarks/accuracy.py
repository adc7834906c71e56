"""Build orders against what the engine really started: uv run python -m benchmarks.accuracy FOLDER

The folder holds NAME.rep, NAME.truth.csv and NAME.meta.json, at any depth.
"""

import argparse
import csv
import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from comsat.analytics import Step, build_orders
from comsat.broodwar import Kind, item_named, parse_time
from comsat.parsers import read_replay

TOLERANCE_FRAMES = 120
WINDOWS = {"5:00": parse_time("5:00"), "10:00": parse_time("10:00"), "whole game": 10**9}
_UNOPENED = ("Zerg_Egg", "Zerg_Cocoon")  # the engine's log never learnt what these held


@dataclass(eq=False)
class Start:
    name: str
    frame: int
    supply: int | None
    step: Step | None = None  # None for one of the engine's
    match: "Start | None" = None

    @property
    def is_building(self) -> bool:
        return item_named(self.name).kind is Kind.BUILDING


def compare(replay_path: Path) -> list[Start]:
    """The engine's starts and ours in one game, each matched with at most one of the other."""
    meta = json.loads(replay_path.with_suffix(".meta.json").read_text(encoding="utf-8"))
    with replay_path.with_suffix(".truth.csv").open(encoding="utf-8") as file:
        logged = [row for row in csv.DictReader(file) if row["event"] == "start"]
    builds = {build.player.name: build for build in build_orders(read_replay(replay_path))}
    starts = []
    for player in (entry["name"] for entry in meta["players_covered"]):
        real = [
            Start(row["name"], int(row["frame"]), int(row["supply_used"] or 0) or None)
            for row in logged
            if row["player_name"] == player
        ]
        ours = [
            Start(step.item.name, step.frame, step.supply, step)
            for step in builds[player].steps
            if meta["research_logged"] or step.item.kind in (Kind.UNIT, Kind.BUILDING)
        ]
        _match(real, ours)
        starts += real + ours
    return [
        start
        for start in starts
        if start.frame <= meta["trusted_until_frame"]
        and (start.match or start).name not in _UNOPENED
        and start.name not in _UNOPENED
    ]


def _match(real: list[Start], ours: list[Start]) -> None:
    by_name = defaultdict(list)
    for start in ours:
        by_name[start.name].append(start)
        for egg in _UNOPENED if start.step and start.step.item.kind is Kind.UNIT else ():
            by_name[egg].append(start)
    pairs = [
        (a, b) for a in real for b in by_name[a.name] if abs(a.frame - b.frame) <= TOLERANCE_FRAMES
    ]
    pairs.sort(key=lambda pair: (pair[0].name in _UNOPENED, abs(pair[0].frame - pair[1].frame)))
    for one, other in pairs:
        if not one.match and not other.match:
            one.match, other.match = other, one


def f1(starts: list[Start]) -> float:
    precision = mean(start.match is not None for start in starts if start.step)
    recall = mean(start.match is not None for start in starts if not start.step)
    return 2 * precision * recall / (precision + recall)


def figures(starts: list[Start]) -> dict[str, float]:
    scores = {}
    for window, end_frame in WINDOWS.items():
        within = [start for start in starts if start.frame <= end_frame]
        buildings = [start for start in within if start.is_building]
        scores[f"{window} everything"] = f1(within)
        scores[f"{window} buildings"] = f1(buildings)
        exact = [
            s.supply == s.match.supply for s in buildings if s.match and s.supply and not s.step
        ]
        scores[f"{window} supply"] = mean(exact or [float("nan")])
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    games = {path.stem: compare(path) for path in sorted(parser.parse_args().folder.rglob("*.rep"))}
    starts = [start for game in games.values() for start in game]
    print(f"{'':22}all games   with one left out")
    others = [figures([s for name in games if name != out for s in games[name]]) for out in games]
    for name, score in figures(starts).items():
        spread = sorted(scores[name] for scores in others)
        print(f"{name:22}{score:9.3f}   {spread[0]:.3f} to {spread[-1]:.3f}")

    print("\nconfidence     steps   right")
    for low, high in ((0, 0.59), (0.6, 0.89), (0.9, 0.99), (1, 1)):
        band = [s.match is not None for s in starts if s.step and low <= s.step.confidence <= high]
        print(f"{low:.2f} to {high:.2f}{len(band):8}{mean(band or [0]):8.3f}")
    for sure in (True, False):
        errors = [
            abs(s.step.supply - s.match.supply)
            for s in starts
            if s.step and s.match and s.match.supply and s.step.supply_sure == sure
        ]
        exact = mean(error == 0 for error in errors)
        print(
            f"supply_sure {sure}: {len(errors)} steps, {exact:.3f} exact, off by {mean(errors):.1f}"
        )


if __name__ == "__main__":
    main()
