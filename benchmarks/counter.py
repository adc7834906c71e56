"""Counter-builds against real opponents: uv run python -m benchmarks.counter WAREHOUSE

It times the economy's rules as a kernel and as Python, scores counters on games that they have not
seen, and shows what each race finds against Dark Templar, Mutalisks and an early Pool.
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path
from statistics import mean, median

import numpy as np
import polars as pl

from comsat import queries
from comsat.analytics import play_build
from comsat.analytics.counter.converting import entries_of, unlimited
from comsat.analytics.counter.countering import EVALUATIONS
from comsat.analytics.counter.lists import ROW, mend_list, play_list
from comsat.analytics.counter.menu import menu_of
from comsat.broodwar import Race, parse_time
from comsat.queries.what_if.counter import FEWEST_GAMES_TO_TEST

_PAIRS = f"""
    SELECT opponent, race FROM meeting_rows WHERE duel AND has_build AND race IS NOT NULL
    GROUP BY ALL HAVING count(*) >= {FEWEST_GAMES_TO_TEST} ORDER BY count(*) DESC, 1, 2
"""
# Of those with one or two replays, so that the threat has weight, the one who brought it soonest.
_ATTACKER = """
    SELECT player FROM events JOIN games USING (game_id)
    WHERE duel AND kind IN ('attack', 'harass') AND place LIKE '%''s %' AND frame > {earliest}
        AND regexp_matches(detail, '^[2-9] {unit}') AND player IN (
            SELECT opponent FROM meeting_rows WHERE duel AND has_build
            GROUP BY opponent HAVING count(*) < 3
        )
    ORDER BY frame, player LIMIT 1
"""
_THREATS = {"Dark Templar": "4:30", "Mutalisks": "5:00", "Zerglings": "1:55"}  # none is sooner


def cpu_seconds(task: Callable[[], object]) -> float:
    began = time.process_time()
    task()
    return time.process_time() - began


def speed(db: Path, rounds: int = 7) -> None:
    builds = [entry.build for entry in queries.book(db)]
    menus = {race: menu_of(race, None) for race in Race}
    lists = []
    for build in builds:
        entries = entries_of(build, menus[build.race])
        rows = np.zeros(len(entries), ROW)
        rows["entry"] = entries
        lists.append((unlimited(menus[build.race].terms(parse_time("15:00"))), rows, entries))
    tasks: dict[str, Callable[[], object]] = {
        "as Python": lambda: [play_build(build) for build in builds],
        "as a kernel": lambda: [play_list(terms, rows) for terms, rows, _ in lists],
        "mending too": lambda: [mend_list(terms, entries) for terms, _, entries in lists],
    }
    runs = [[cpu_seconds(task) for task in tasks.values()] for _ in range(rounds + 1)][1:]
    print(f"{len(builds)} book builds of {mean(len(b.items) for b in builds):.0f} items, in turns")
    for at, name in enumerate(tasks):
        rate, ratio = len(builds) / median(r[at] for r in runs), median(r[0] / r[at] for r in runs)
        print(f"  {name:12} {rate:8,.0f} a second, {ratio:.0f} times")


def unseen(db: Path, evaluations: int, seed: int) -> None:
    print("On unseen games: the counter's score and attacks held, and the best book build's")
    results = []
    for opponent, race in queries.sql(db, _PAIRS).rows():
        began = time.process_time()
        try:
            found = queries.counter(db, opponent, race, evaluations=evaluations, seed=seed)
        except queries.QueryError:  # all on money maps
            continue
        scores = found.scores.filter(pl.col("against") != "all games")
        if scores.height == 2:
            results.append((*scores["score"], *scores["held"], time.process_time() - began))
            words = "{:6} {:6} {:5.0%} {:5.0%} {:5.0f} s".format(*results[-1])
            print(f"  {opponent:18} {race:8}{words}", flush=True)
    if results:
        ours, books, our_held, book_held, seconds = np.array(results).T
        print(f"  Higher for {(ours > books).sum()} of {len(ours)}.", end=" ")
        print(f"Median scores {median(ours):,.0f} and {median(books):,.0f}.", end=" ")
        print(f"Held {our_held.mean():.0%} and {book_held.mean():.0%}.", end=" ")
        print(f"CPU {median(seconds):.0f} s, and at most {seconds.max():.0f}.")


def threats(db: Path, evaluations: int, seed: int) -> None:
    for unit, earliest in _THREATS.items():
        asked = _ATTACKER.format(unit=unit, earliest=parse_time(earliest))
        for opponent in queries.sql(db, asked)["player"]:
            print(f"{unit} of {opponent}")
            for race in Race:
                found = queries.counter(db, opponent, race, evaluations=evaluations, seed=seed)
                with_it = found.attacks.filter("recorded", pl.col("attackers").str.contains(unit))
                for row in with_it.sort("frame").head(1).to_dicts():
                    print(f"  {race:8}{row['chance']:5.0%}  {row['finding']}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("db", type=Path)
    parser.add_argument("--only", choices=("speed", "unseen", "threats"))
    parser.add_argument("--evaluations", type=int, default=EVALUATIONS)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    if given.only in (None, "speed"):
        speed(given.db)
    for part in (unseen, threats):
        if given.only in (None, part.__name__):
            part(given.db, given.evaluations, given.seed)


if __name__ == "__main__":
    main()
