"""Portfolio Online Evolution against the plain script and two searches, in mirror battles.

python -m benchmarks.evolution [--sizes 4 16] [--units dragoon zealot] [--evaluations N]
"""

import argparse
from collections.abc import Callable

import numpy as np

from benchmarks.searches import greedy_step, tree_step
from comsat.analytics import parse_army, wilson_interval
from comsat.analytics.combat.battles import EVALUATIONS, Chooser, fight_with, leads_of
from comsat.analytics.combat.evolution import evolve_step
from comsat.analytics.combat.records import Field
from comsat.analytics.combat.units import field_of

Search = Callable[[Field, int, int, int, int], None]

RIVALS: dict[str, Search | None] = {
    "plain script": None,
    "greedy search": greedy_step,
    "UCT": tree_step,
}


def chooser(search: Search, scripts: int, evaluations: int) -> Chooser:
    return lambda field, side, seed: search(field, side, scripts, evaluations, seed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[4, 8, 16, 32, 96])
    parser.add_argument("--units", nargs="+", default=["dragoon"])
    parser.add_argument("--evaluations", type=int, default=EVALUATIONS)
    parser.add_argument("--games", type=int, default=100)
    given = parser.parse_args()
    print("a side  scripts", *(f"{name:>20}" for name in RIVALS))
    for size in given.sizes:
        army = parse_army(", ".join(f"{size // len(given.units)} {unit}" for unit in given.units))
        start, seeds = field_of(army, army), np.arange(given.games, dtype=np.int32)
        for scripts in (2, 6):
            cells = []
            for rival in RIVALS.values():
                searches = filter(None, (evolve_step, rival))
                choosers = [chooser(search, scripts, given.evaluations) for search in searches]
                leads = leads_of(start, *fight_with(start, seeds, choosers))
                wins = float((np.sign(leads) + 1).sum() / 2)
                low, high = wilson_interval(wins, given.games)
                cells.append(f"{wins / given.games:.0%} ({low:.0%} to {high:.0%})")
            print(f"{size:6}{scripts:9}", *(f"{cell:>20}" for cell in cells), flush=True)


if __name__ == "__main__":
    main()
