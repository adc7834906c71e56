"""Battles of real fights' armies, against who lost less: uv run python -m benchmarks.what_if FOLDER

The duels in the folder are scored by Comsat's estimates of the losses. Those that are laid out as
for `benchmarks.story` are also scored by the engine's deaths.
"""

import argparse
import csv
import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.story import NEAR_PIXELS, ONE_SIDED_RATIO, ONE_SIDED_VALUE, SLACK_FRAMES
from comsat.analytics import Fight, fight_battle, parse_army, summarize, tell_story
from comsat.analytics.combat.armies import Army
from comsat.broodwar import ITEMS, ComsatError
from comsat.broodwar.bodies import BODIES, value_of
from comsat.parsers import read_replay

CLOSE_RATIO = 2  # of the armies' values
RESAMPLES = 2000

_VALUES = {item.name: value_of(item) for item in ITEMS if item.name in BODIES}


class Death(NamedTuple):
    frame: int
    point: complex
    player: str
    value: int


class Verdict(NamedTuple):
    """`battle` and `dearer` are 1 if they named the side that lost less, and a half for a tie."""

    judge: str
    is_close: bool
    battle: float
    dearer: float


def logged_deaths(replay_path: Path) -> tuple[list[Death], int]:
    """With the frame up to which the log is trusted."""
    if not (detail := replay_path.with_suffix(".detail.csv")).exists():
        return [], 0
    meta = json.loads(replay_path.with_suffix(".meta.json").read_text(encoding="utf-8"))
    with detail.open(encoding="utf-8") as file:
        deaths = [
            Death(int(r["frame"]), complex(int(r["x"]), int(r["y"])), r["player_name"], value)
            for r in csv.DictReader(file)
            if r["event"] == "destroy" and r["x"] and "cancelled" not in r["note"]
            if (value := _VALUES.get(r["name"]))
        ]
    return deaths, meta["trusted_until_frame"]


def logged_loss(fight: Fight, player: str, deaths: list[Death]) -> int:
    return sum(
        death.value
        for death in deaths
        if death.player == player
        and abs(death.point - complex(fight.x, fight.y)) <= NEAR_PIXELS
        and fight.frame - SLACK_FRAMES <= death.frame <= fight.end_frame + SLACK_FRAMES
    )


def price_of(army: Army) -> int:
    """Static defence counts. Workers, Overlords and a Comsat do not."""
    idle = ("Zerg_Overlord", "Terran_Comsat_Station")
    groups = (g for g in army.groups if "worker" not in g.item.traits and g.item.name not in idle)
    return sum(group.count * value_of(group.item) for group in groups)


def verdicts(replay_path: Path) -> Iterator[Verdict]:
    try:
        replay = read_replay(replay_path)
    except ComsatError:
        return
    summary = summarize(replay)
    names = {player.slot: player.name for player in summary.players if not player.observer}
    deaths, trusted_frame = logged_deaths(replay_path)
    for fight in tell_story(replay, summary).fights if len(names) == 2 else ():
        armies = [parse_army(one.army) for one in fight.fighters if one.army]
        prices = [price_of(army) for army in armies]
        if len(armies) < 2 or not all(prices):
            continue
        judges = {"fights": [one.lost_value for one in fight.fighters]}
        if deaths and fight.end_frame <= trusted_frame:
            judges["engine"] = [logged_loss(fight, names[f.slot], deaths) for f in fight.fighters]
        for judge, losses in judges.items():
            if max(losses) >= max(ONE_SIDED_VALUE, ONE_SIDED_RATIO * min(losses)):
                leads = fight_battle(armies[0], armies[1]).first_wins - 0.5, prices[0] - prices[1]
                scores = (1 + np.sign(leads) * np.sign(losses[1] - losses[0])) / 2
                yield Verdict(judge, max(prices) <= CLOSE_RATIO * min(prices), *scores)


def summary_line(games: list[list[Verdict]]) -> str:
    """The interval is from resampling whole games."""
    sums = np.array([(len(g), sum(v.battle for v in g), sum(v.dearer for v in g)) for g in games])
    fights, battle, dearer = sums.sum(axis=0)
    draws = sums[np.random.default_rng(0).integers(len(sums), size=(RESAMPLES, len(sums)))].sum(1)
    low, high = np.percentile(100 * (draws[:, 1] - draws[:, 2]) / draws[:, 0], [2.5, 97.5])
    shares = f"{battle / fights:8.1%}{dearer / fights:8.1%}"
    return f"{len(games):6}{fights:8.0f}{shares}  {low:+.1f} to {high:+.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    paths = sorted(path for folder in parser.parse_args().folders for path in folder.rglob("*.rep"))
    lines = defaultdict[str, dict[Path, list[Verdict]]](lambda: defaultdict(list))
    for path in paths:
        for verdict in verdicts(path):
            for which in ("all", "close")[: 1 + verdict.is_close]:
                lines[f"{verdict.judge}, {which}"][path].append(verdict)
    print(f"{'losses by':14} games  fights  battle  dearer  difference, 95%")
    for name, games in sorted(lines.items()):
        print(f"{name:14}{summary_line(list(games.values()))}")


if __name__ == "__main__":
    main()
