"""Which method loses the fewest games to learning, in worlds built from real records.

python -m benchmarks.regret PATH..., with bots' records, tournament results and replays.
"""

import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np

from comsat import queries
from comsat.analytics import Method, WinTable
from comsat.analytics.arrays import Floats
from comsat.analytics.metagame.methods import METHODS, Choices, Ucb1
from comsat.analytics.metagame.tournament import play
from comsat.warehouse import ingest

GAMES, EARLIER_GAMES, WORLDS, RUNS = 100, 20, 12, 40
_FEWEST_GAMES = 20
_MATCHUPS = ("PvT", "PvZ", "TvZ")


class Habit(Method):
    """Draws from the frequencies in the records. Its chart is those, as one column."""

    def choose(self) -> Choices:
        return self.draw(self.chart[:, 0])


class Switcher(Habit):
    """Repeats what won, and after a loss draws again, as simple bots do."""

    last: Choices | None = None

    def choose(self) -> Choices:
        return super().choose() if self.last is None else self.last

    def learn(self, own: Choices, theirs: Choices, won: Floats, weight: float = 1.0) -> None:
        self.last = np.where(won > 0, own, super().choose())


OPPONENTS: dict[str, type[Method]] = {"fixed": Habit, "switching": Switcher, "learning": Ucb1}


def real_tables(db: Path) -> list[WinTable]:
    """The tournament's players, each bot's openings against plans, and each matchup's openings."""
    bots = queries.sql(
        db, "SELECT DISTINCT writer FROM records WHERE writer IS NOT NULL ORDER BY 1"
    )
    questions: list[dict[str, Any]] = [
        {"source": "Tournament Manager"},
        *({"by": "plans", "player": bot, "top": 8} for bot in bots["writer"]),
        *({"by": "openings", "matchup": m, "source": "replay", "top": 6} for m in _MATCHUPS),
    ]
    tables = []
    for question in questions:
        try:
            tables.append(queries.win_table(db, **question))
        except queries.QueryError:  # these sources have no such games
            continue
    return [
        t
        for t in tables
        if t.games is not None and t.games.sum() >= _FEWEST_GAMES and len(t.rows) > 1
    ]


def regrets(
    table: WinTable, opponent: type[Method], random: np.random.Generator
) -> dict[str, float]:
    """Wins short of the best single opening, in one world that fits the table's games."""
    assert table.games is not None
    truth = table.redrawn(random)
    habits = (table.games.sum(axis=0) / table.games.sum())[:, None]
    ours = random.integers(len(truth), size=EARLIER_GAMES)
    theirs = Habit(habits, EARLIER_GAMES, random).choose()
    won = (random.random(EARLIER_GAMES) < truth[ours, theirs]).astype(float)
    cells = [
        (table.rows[a], table.columns[b], w, 1) for a, b, w in zip(ours, theirs, won, strict=True)
    ]
    chart = WinTable.from_counts(table.rows, table.columns, cells).rates

    def wins(us: Method) -> float:
        return float(GAMES * play(us, opponent(habits, RUNS, random), truth, GAMES, random).mean())

    best = max(wins(Habit(only[:, None], RUNS, random)) for only in np.eye(len(truth)))
    result = {}
    for name, method in METHODS.items():
        us = method(chart, RUNS, random)
        for game in zip(ours, theirs, won, strict=True):
            us.learn(np.full(RUNS, game[0]), np.full(RUNS, game[1]), np.full(RUNS, game[2]))
        result[name] = best - wins(us)
    return result


def main(paths: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        ingest(paths, Path(folder, "regret.duckdb"))
        tables = real_tables(Path(folder, "regret.duckdb"))
    random, results = np.random.default_rng(0), defaultdict(list)
    for table in tables * WORLDS:
        world = [regrets(table, opponent, random) for opponent in OPPONENTS.values()]
        for name in METHODS:
            results[name].append([against[name] for against in world])
    print(f"{len(tables)} tables. Regret in {GAMES} games, with the mean's standard error.")
    print(f"{'method':14}" + "".join(f"{kind:>11}" for kind in (*OPPONENTS, "mean", "error")))
    for name in sorted(results, key=lambda name: float(np.mean(results[name]))):
        means = np.mean(results[name], axis=1)
        figures = *np.mean(results[name], axis=0), means.mean(), means.std() / len(means) ** 0.5
        print(f"{name:14}" + "".join(f"{figure:11.1f}" for figure in figures))


if __name__ == "__main__":
    main(sys.argv[1:])
