"""Fights and states against the engine's own log: uv run python -m benchmarks.story FOLDER

The folder holds NAME.rep, NAME.detail.csv, NAME.meta.json and perhaps NAME.economy.csv.
"""

import argparse
import csv
import json
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np

from comsat.analytics import Fight, summarize, tell_story
from comsat.broodwar import ITEMS, parse_time
from comsat.broodwar.bodies import BODIES, value_of
from comsat.parsers import read_replay
from comsat.parsers.replay.commands import Rows

NEAR_PIXELS = 512
SLACK_FRAMES, LULL_FRAMES, SECOND_FRAMES = 120, 240, 24
MINUTE_FRAMES = parse_time("1:00")
ONE_SIDED_VALUE, ONE_SIDED_RATIO = 300, 1.5
STATE_COLUMNS = ("supply", "mineral_income", "gas_income", "minerals", "gas")

_VALUES = {item.name: value_of(item) for item in ITEMS if item.name in BODIES}


class Deaths(NamedTuple):
    frames: Rows
    points: Rows
    slots: Rows
    values: Rows


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def tally_game(replay_path: Path) -> Counter[str]:
    """Sums that can be added up over games. There are none if the log has no deaths."""
    meta = json.loads(replay_path.with_suffix(".meta.json").read_text(encoding="utf-8"))
    end_frame, replay = meta["trusted_until_frame"], read_replay(replay_path)
    summary = summarize(replay)
    slots = {player.name: player.slot for player in summary.players if not player.observer}
    deaths = [
        (int(row["frame"]), complex(int(row["x"]), int(row["y"])), slots[row["player_name"]], value)
        for row in read_rows(replay_path.with_suffix(".detail.csv"))
        if row["event"] == "destroy" and row["x"] and "cancelled" not in row["note"]
        if (value := _VALUES.get(row["name"])) and int(row["frame"]) <= end_frame
    ]
    if not deaths:
        return Counter()
    story = tell_story(replay, summary)
    sums = tally_fights(Deaths(*map(np.array, zip(*deaths, strict=True))), story.fights, end_frame)
    if (economy := replay_path.with_suffix(".economy.csv")).exists():
        for name, slot in slots.items():
            states = story._states[story._states["slot"] == slot]
            logged = [row for row in read_rows(economy) if row["player_name"] == name]
            sums.update(tally_states(states[states["frame"] < end_frame - MINUTE_FRAMES], logged))
    return sums


def tally_fights(deaths: Deaths, fights: list[Fight], end_frame: int) -> Counter[str]:
    sums, is_told = Counter[str](), np.zeros(len(deaths.frames), bool)
    errors = np.zeros((deaths.slots.max() + 1, end_frame // MINUTE_FRAMES + 1))
    np.add.at(errors, (deaths.slots, deaths.frames // MINUTE_FRAMES), deaths.values)
    for fight in (fight for fight in fights if fight.frame <= end_frame):
        seconds = np.arange(fight.frame, min(fight.end_frame, end_frame) + 1, SECOND_FRAMES)
        is_near = abs(deaths.points - complex(fight.x, fight.y)) <= NEAR_PIXELS
        is_after = deaths.frames >= fight.frame - SLACK_FRAMES
        is_in = is_near & is_after & (deaths.frames <= fight.end_frame + SLACK_FRAMES)
        is_told |= is_in
        is_deadly = (abs(seconds[:, None] - deaths.frames[is_near]) <= LULL_FRAMES).any(axis=1)
        sums.update(seconds=len(seconds), deadly_seconds=int(is_deadly.sum()))
        losses = []
        for one in fight.fighters:
            np.add.at(errors[one.slot], seconds // MINUTE_FRAMES, -one.lost_value / len(seconds))
            losses.append((deaths.values[is_in & (deaths.slots == one.slot)].sum(), one.lost_value))
        (less, told_less), (more, told_more) = sorted(losses)
        if more >= max(ONE_SIDED_VALUE, ONE_SIDED_RATIO * less):
            sums.update(one_sided=1, right=int(told_more > told_less))
    sums.update(value=int(deaths.values.sum()), told_value=int(deaths.values[is_told].sum()))
    sums.update(error=int(abs(errors).sum()))
    return sums


def tally_states(states: Rows, logged: list[dict[str, str]]) -> Counter[str]:
    def true(column: str, later_frames: int = 0) -> Rows:
        frames, values = ([int(row[name]) for row in logged] for name in ("frame", column))
        return np.asarray(np.interp(states["frame"] + later_frames, frames, values))

    def income(column: str) -> Rows:
        after, before = (true(column, way * MINUTE_FRAMES // 4) for way in (1, -1))
        return np.asarray(2 * (after - before))

    incomes = income("minerals_gathered"), income("gas_gathered")
    truths = true("supply_used_half") / 2, *incomes, true("minerals"), true("gas")
    sums = Counter(states=len(states))
    for name, truth in zip(STATE_COLUMNS, truths, strict=True):
        sums[name] = round(abs(states[name] - truth).sum())
    return sums


def figures(games: list[Counter[str]]) -> dict[str, float]:
    sums = sum(games, Counter[str]())
    recall, precision = sums["told_value"] / sums["value"], sums["deadly_seconds"] / sums["seconds"]
    return {
        "recall": recall,
        "precision": precision,
        "F1": 2 * recall * precision / (recall + precision),
        "verdicts": sums["right"] / max(sums["one_sided"], 1),
        "losses off": sums["error"] / sums["value"],
    } | {f"{name} off": sums[name] / max(sums["states"], 1) for name in STATE_COLUMNS}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    games = list(filter(None, map(tally_game, sorted(parser.parse_args().folder.rglob("*.rep")))))
    others = [figures([other for other in games if other is not game]) for game in games]
    print(f"{'':20}all games   with one left out     single games")
    for name, score in figures(games).items():
        left_out = sorted(scores[name] for scores in others)
        singles = sorted(filter(None, (figures([game])[name] for game in games)))
        spreads = (f"{some[0]:8.3f} to {some[-1]:<8.3f}" for some in (left_out, singles))
        print(f"{name:20}{score:9.3f}", *spreads)


if __name__ == "__main__":
    main()
