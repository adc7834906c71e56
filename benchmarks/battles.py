"""The battle model against real battles and against a peer.

python -m benchmarks.battles BATTLES.csv [--peer PROGRAM]

The file has `attacker`, `defender` and `winner`. The peer is given a number of Dragoons a side and
a number of battles, and prints the seconds that one took.
"""

import argparse
import subprocess
import time
from itertools import pairwise
from pathlib import Path
from statistics import median

import numpy as np
import polars as pl

from comsat import queries
from comsat.analytics import fight_battle, parse_army
from comsat.analytics.combat.units import field_of

# The most that twelve of the first beat in SparCraft.
BREAK_EVEN = {
    ("marine", "zergling"): 13,
    ("zealot", "zergling"): 30,
    ("dragoon", "marine"): 29,
    ("dragoon", "zealot"): 9,
    ("hydralisk", "zealot"): 5,
    ("hydralisk", "dragoon"): 8,
}
BATTLES_BY_SIZE = {8: 1000, 32: 100, 96: 10}
ROUNDS = 7


def most_beaten(first: str, second: str) -> int:
    count = 0
    while fight_battle(f"12 {first}", f"{count + 1} {second}").first_wins >= 0.5:
        count += 1
    return count


def is_first_dearer(first: str, second: str) -> bool:
    units = field_of(parse_army(first), parse_army(second)).units
    values = np.bincount(units["side"], units["value"] * (units["is_armed"] & ~units["is_worker"]))
    return bool(values[0] > values[1])


def print_accuracy(path: Path) -> None:
    rows = pl.read_csv(path).with_columns(chance=queries.battles(path)["first_wins"])
    dearer = pl.Series([is_first_dearer(*row) for row in rows["attacker", "defender"].rows()])
    won = pl.col("winner") == "attacker"
    right = (pl.col("chance") > 0.5) == won
    for words, is_right in (("The model", right), ("The dearer army", won == dearer)):
        print(f"{words} is right in {rows.select(is_right.mean()).item():.1%} of {rows.height}")
    sureness = pl.max_horizontal("chance", 1 - pl.col("chance"))
    for low, high in pairwise((0.5, 0.8, 0.95, 1.01)):
        some = rows.filter(sureness.is_between(low, high, "left"))
        print(
            f"  at chances from {low:.0%}: {some.select(right.mean()).item():.0%} of {some.height}"
        )


def print_speed(peer: str | None) -> None:
    print("a side  ours, ms  the peer's  ratio")
    for size, battles in BATTLES_BY_SIZE.items():
        army, ours, theirs = parse_army(f"{size} dragoon"), [], []
        for _ in range(ROUNDS):
            began = time.process_time()
            fight_battle(army, army, trials=battles)
            ours.append((time.process_time() - began) / battles)
            if peer:
                theirs.append(float(subprocess.check_output([peer, str(size), str(battles)])))
        our_ms, their_ms = (1000 * median(seconds or [np.nan]) for seconds in (ours, theirs))
        print(f"{size:6}{our_ms:10.2f}{their_ms:12.2f}{our_ms / their_ms:7.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("battles", type=Path)
    parser.add_argument("--peer")
    given = parser.parse_args()
    print_accuracy(given.battles)
    for (first, second), theirs in BREAK_EVEN.items():
        print(f"12 {first} beat {most_beaten(first, second)} {second}, and {theirs} in SparCraft")
    print_speed(given.peer)


if __name__ == "__main__":
    main()
