"""How many confirmed events are found, how many of each kind a game has, and what they cost.

python -m benchmarks.events FOLDER, where the folder holds replays/ and labels/events.csv.
"""

import csv
import sys
from collections import Counter
from functools import partial
from pathlib import Path
from statistics import fmean, median
from time import perf_counter
from timeit import repeat
from typing import NamedTuple

from comsat.analytics.builds.build_order import InferredGame, infer_game
from comsat.analytics.maps.naming import locate
from comsat.analytics.openings.rulebook import OpeningRules
from comsat.analytics.story.events.finding import EVENT_KINDS, find_events
from comsat.analytics.story.events.places import Places
from comsat.analytics.story.events.territory import unclaimed_territory
from comsat.analytics.story.records import Event, Story
from comsat.analytics.story.telling import story_of
from comsat.analytics.summary import summarize
from comsat.broodwar import parse_time
from comsat.parsers import ReplayError, read_replay

TOLERANCE_FRAMES = parse_time("0:03")


class Label(NamedTuple):
    """A row of events.csv. The last three may be empty."""

    file: str
    kind: str
    detail: str
    time: str
    oclock: str


def read_labels(folder: Path) -> list[Label]:
    with (folder / "labels/events.csv").open(encoding="utf-8", newline="") as lines:
        return [Label(**row) for row in csv.DictReader(lines)]


def told(path: Path) -> tuple[InferredGame, Story]:
    replay = read_replay(path)
    summary = summarize(replay)
    game = infer_game(replay, summary, OpeningRules())
    return game, story_of(replay, game, summary)


def is_match(label: Label, event: Event, game: InferredGame) -> bool:
    if event.kind != label.kind:
        return False
    if label.time and abs(event.frame - parse_time(label.time)) > TOLERANCE_FRAMES:
        return False
    if label.kind in ("rush", "proxy"):
        return label.detail in (event.detail or "")
    layout = game.layout
    spot = locate(layout, complex(event.x, event.y))
    if "natural" in label.detail:  # which goes by its main's hour
        base = spot.outside if spot.base is None else spot.base
        main = None if base is None else layout.bases[base].natural_of
        return main is not None and layout.bases[main].clock == int(label.oclock)
    is_in_main = spot.base is not None and layout.bases[spot.base].is_main
    return spot.clock == int(label.oclock) and (is_in_main or "main" not in label.detail)


def main(folder: Path) -> None:
    labels, missed = read_labels(folder), 0
    for label in labels:
        game, story = told(folder / "replays" / label.file)
        if not any(is_match(label, event, game) for event in story.events):
            missed += 1
            print("missed:", *label)
    print(f"{len(labels) - missed} of {len(labels)} confirmed events found")
    counts, seconds, whole_seconds = [], 0.0, 0.0
    for path in sorted((folder / "replays").rglob("*.rep")):
        try:
            started = perf_counter()
            game, story = told(path)
            whole_seconds += perf_counter() - started
        except ReplayError:
            continue
        counts.append(Counter(event.kind for event in story.events))
        names = {army.army.start_slot: army.build.player.name for army in game.armies}
        places = Places(game.layout, unclaimed_territory(game, names), names)
        seconds += min(repeat(partial(find_events, game, story.fights, places), number=1, repeat=3))
    each_ms, share = 1000 * seconds / len(counts), seconds / whole_seconds
    print(f"{len(counts)} games, {each_ms:.2f} ms each, {share:.1%} of reading and telling them")
    print(f"{'kind':10}{'games':>7}{'mean':>7}{'median':>7}{'most':>7}")
    for kind in EVENT_KINDS:
        each = [count[kind] for count in counts]
        games = sum(map(bool, each))
        print(f"{kind:10}{games:7}{fmean(each):7.1f}{median(each):7.0f}{max(each):7}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
