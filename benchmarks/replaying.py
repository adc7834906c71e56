"""Exported builds, played in the model, against the engine: uv run python -m benchmarks.replaying

It takes folders laid out as for `benchmarks.accuracy`.
"""

import argparse
import csv
from pathlib import Path
from statistics import median

from comsat.analytics import build_orders, compare_builds, play_build, playable_build, tell_story
from comsat.analytics.books.exporting import Target, bot_for
from comsat.broodwar import FRAME_MS, item_named, parse_time
from comsat.parsers import read_replay

TARGETS: tuple[Target, ...] = ("kasobot", "steamhammer", "ualbertabot")


def building_errors(replay_path: Path, target: Target, *, by_bot: bool = False) -> list[int]:
    """How many frames late each building of the first five minutes is in the model."""
    with replay_path.with_suffix(".truth.csv").open(encoding="utf-8") as file:
        logged = [
            r for r in csv.DictReader(file) if (r["event"], r["kind"]) == ("start", "building")
        ]
    errors, replay = [], read_replay(replay_path)
    bot = bot_for(target, "sunken", None) if by_bot else None
    story = tell_story(replay)
    for build in build_orders(replay):
        steps = [step for step in build.steps if step.frame <= parse_time("6:00")]
        if not steps:
            continue
        race, tactics = steps[0].item.race, story.tactics[build.player.slot]
        exported, _ = playable_build("game", race, steps, target, tactics=tactics)
        played = [(one.item, one.frame) for one in play_build(exported, bot=bot).started]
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
    replays = (path for folder in parser.parse_args().folders for path in folder.rglob("*.rep"))
    if not (paths := [path for path in replays if path.with_suffix(".truth.csv").exists()]):
        parser.error("no replay there has a .truth.csv beside it")
    for by_bot, targets in ((False, TARGETS), (True, TARGETS[1:])):
        print("By the bot's own queue rules" if by_bot else "Each item in turn")
        for target in targets:
            errors = [e for path in paths for e in building_errors(path, target, by_bot=by_bot)]
            seconds = [error * FRAME_MS / 1000 for error in errors]
            off, late = median(map(abs, seconds)), median(seconds)
            print(f"  {target:12} {len(seconds)} buildings, {off:.1f} s off, {late:+.1f} s late")


if __name__ == "__main__":
    main()
