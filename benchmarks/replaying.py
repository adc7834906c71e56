"""Exported builds, played in the model, against the engine: uv run python -m benchmarks.replaying

It takes folders laid out as for `benchmarks.accuracy`.
"""

import argparse
import csv
from pathlib import Path
from statistics import median

from comsat.analytics import build_orders, compare_builds, play_build, playable_build
from comsat.analytics.books.exporting import Target
from comsat.broodwar import FRAME_MS, item_named, parse_time
from comsat.parsers import read_replay

TARGETS: tuple[Target, ...] = ("kasobot", "steamhammer", "ualbertabot")


def building_errors(replay_path: Path, target: Target) -> list[int]:
    """How many frames late each building of the first five minutes is in the model."""
    with replay_path.with_suffix(".truth.csv").open(encoding="utf-8") as file:
        logged = [
            r for r in csv.DictReader(file) if (r["event"], r["kind"]) == ("start", "building")
        ]
    errors = []
    for build in build_orders(read_replay(replay_path)):
        steps = [step for step in build.steps if step.frame <= parse_time("6:00")]
        if not steps:
            continue
        exported, _ = playable_build("game", steps[0].item.race, steps, target)
        played = [(started.item, started.frame) for started in play_build(exported).started]
        real = [
            (item_named(r["name"]), int(r["frame"]))
            for r in logged
            if r["player_name"] == build.player.name
        ]
        early = [start for start in real if start[1] <= parse_time("5:00")]
        errors += [
            p.late_frames for p in compare_builds(played, early) if p.late_frames is not None
        ]
    return errors


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    paths = [path for folder in parser.parse_args().folders for path in folder.rglob("*.rep")]
    for target in TARGETS:
        seconds = [e * FRAME_MS / 1000 for path in paths for e in building_errors(path, target)]
        off, late = median(map(abs, seconds)), median(seconds)
        print(f"{target:12} {len(seconds)} buildings, a median {off:.1f} s off, {late:+.1f} s late")


if __name__ == "__main__":
    main()
