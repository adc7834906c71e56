"""Win tables from the warehouse or a file, and tournaments of ways to choose from them."""

import logging
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from dataclasses import replace
from typing import Literal, Unpack

import numpy as np
import polars as pl

from comsat.analytics.arrays import Floats
from comsat.analytics.metagame.equilibrium import Equilibrium
from comsat.analytics.metagame.methods import PUBLISHED, Method, method_named
from comsat.analytics.metagame.table import MOST_STRATEGIES, MOST_THIN_SHARE, WinTable
from comsat.analytics.metagame.tournament import Duel, round_robin
from comsat.broodwar.serialising import percent
from comsat.parsers.win_charts import Cell, read_chart
from comsat.queries.errors import QueryError
from comsat.queries.filters import Filters
from comsat.queries.meetings import SCORE
from comsat.queries.names import find_player
from comsat.queries.results.ratings import pair_records
from comsat.queries.results.win_rates import opening_counts
from comsat.queries.session import read_session
from comsat.queries.which_game import for_game
from comsat.warehouse.formats import Game
from comsat.warehouse.storage.database import PathLike

Strategies = Literal["players", "openings", "plans"]

_FEWEST_GAMES = 5

log = logging.getLogger(__name__)


def usual_strategies(player: str | None, opponent: str | None) -> Strategies:
    return "plans" if player or opponent else "players"


def win_table(
    db: PathLike,
    by: Strategies | None = None,
    *,
    player: str | None = None,
    opponent: str | None = None,
    top: int = MOST_STRATEGIES,
    game: Game | None = None,
    **filters: Unpack[Filters],
) -> WinTable:
    """Players against players, or openings against `openings` or `plans`: the `top` most played.

    `by` is plans if a `player` or an `opponent` is given, and otherwise players.
    """
    by = by or usual_strategies(player, opponent)
    if top < 1:
        raise QueryError("A win table needs at least one strategy.")
    matchup = (filters.get("matchup") or "").upper()
    with read_session(for_game(db, game)) as connection:
        if by == "players":
            if player or opponent:
                raise QueryError("A player's own table needs --by openings or --by plans.")
            cells = _both_ways(pair_records(connection, filters))
        elif not (player or opponent or matchup):
            raise QueryError("Openings meet within a matchup. Give --matchup or --player.")
        else:
            theirs = "opponent_opening" if by == "openings" else "plan"
            cells = (
                opening_counts(connection, player, opponent, filters)
                .select(
                    player="opening", opponent=theirs, wins=SCORE * pl.col("games"), games="games"
                )
                .drop_nulls()
            )
    if cells.is_empty():
        raise QueryError(f"No decided one-on-one game with known {by} fits.")
    mirror_match = by == "openings" and not (player or opponent) and matchup[0] == matchup[-1]
    rows, columns = (_most_played(cells, side, top) for side in ("player", "opponent"))
    mirrored = by == "players" or mirror_match
    if mirrored:  # the most played may never have met
        inside = cells.filter(pl.col("player").is_in(rows), pl.col("opponent").is_in(rows))
        rows = columns = [name for name in rows if name in inside["player"]] or rows
    totals = cells.filter(pl.col("player").is_in(rows)).group_by("player", "opponent").sum()
    table = WinTable.from_counts(rows, columns, totals.iter_rows(), mirrored=mirrored)
    left_out = cells["player"].n_unique() - len(rows)
    left_out += 0 if mirrored else cells["opponent"].n_unique() - len(columns)
    return replace(table, left_out=left_out)


def _both_ways(pairs: pl.DataFrame) -> pl.DataFrame:
    turned = pairs.select(
        player="opponent", opponent="player", wins=pl.col("games") - pl.col("wins"), games="games"
    )
    return pl.concat([pairs, turned])


def _most_played(cells: pl.DataFrame, side: str, top: int) -> list[str]:
    """A strategy of a game or two would pass for an even match against everything."""
    totals = cells.group_by(side).agg(pl.col("games").sum()).sort(-pl.col("games"), side)
    proven = totals.filter(pl.col("games") >= _FEWEST_GAMES)
    return sorted((proven if proven.height > 1 else totals).head(top)[side], key=str.casefold)


def read_win_table(path: PathLike) -> WinTable:
    """From a CSV. An empty cell follows from the opposite one, or else is even."""
    rows, columns, cells = read_chart(path)
    if rows == columns[:-1] and all(columns.index(r) <= columns.index(c) for r, c in cells):
        rows = columns  # a triangle, without its empty last row
    mirrored = set(rows) == set(columns)
    if mirrored:
        columns = rows
        mirrored = _fill_opposites(cells, rows, path)
    elif len(odd := sorted(set(rows) ^ set(columns))) < len(set(rows) & set(columns)):
        log.warning("%s has %s on one side only. Is that a strategy?", path, " and ".join(odd))
    if any(cell.games is not None for cell in cells.values()):
        counts = ((*pair, cell.wins, cell.games or 0) for pair, cell in cells.items())
        return WinTable.from_counts(rows, columns, counts, mirrored=mirrored)
    if empty := [(r, c) for r in rows for c in columns if (r, c) not in cells and r != c]:
        log.warning("Empty cells, such as %s against %s, are taken as even.", *empty[0])
    rates = [[cells[r, c].wins if (r, c) in cells else 0.5 for c in columns] for r in rows]
    return WinTable(
        tuple(rows), tuple(columns), np.array(rates), mirrored=mirrored, blanks=frozenset(empty)
    )


def _fill_opposites(cells: dict[tuple[str, str], Cell], names: list[str], path: PathLike) -> bool:
    """Whether each pair of opposite cells adds up."""
    if not any(cells[name, name].wins for name in names if (name, name) in cells):
        for name in names:  # a diagonal of zeros stands for blanks
            cells.pop((name, name), None)
    odd = []
    for (row, column), cell in list(cells.items()):
        implied = cell._replace(wins=(1 if cell.games is None else cell.games) - cell.wins)
        given = cells.setdefault((column, row), implied)
        if given.games != implied.games or abs(given.wins - implied.wins) > 0.0101:
            odd.append((row, column))
    if odd:
        message = (
            "In %s, %s against %s and its opposite do not add up, so the sides are kept apart."
        )
        log.warning(message, path, *odd[0])
    return not odd


def mixture_table(solved: Equilibrium) -> pl.DataFrame:
    """A row for each strategy. `win_rate` is against the other side's equilibrium.

    `never_met` is how many of the other side's strategies it has no result against.
    """
    table, nothing = solved.table, pl.Series([None] * len(solved.mixture), dtype=pl.Float64)
    answers = table.met & ~np.eye(len(table.rows), dtype=bool) if table.mirrored else table.met
    best = np.where(answers, table.rates, np.inf).argmin(axis=1)
    named = [table.columns[at] if answers[row, at] else None for row, at in enumerate(best)]
    return pl.DataFrame(
        {
            "strategy": table.rows,
            "probability": solved.mixture,
            "low": nothing if solved.low is None else solved.low,
            "high": nothing if solved.high is None else solved.high,
            "support": nothing if solved.support is None else solved.support,
            "games": (nothing if table.games is None else pl.Series(table.games.sum(1))).cast(int),
            "win_rate": table.rates @ solved.their_mixture,
            "best_answer": pl.Series(named, dtype=pl.String),
            "dominated_by": pl.Series(map(solved.dominated.get, table.rows), dtype=pl.String),
            "value": [solved.value] * len(table.rows),
            "never_met": (~table.met).sum(axis=1),
        }
    )


def doubts(solved: Equilibrium) -> list[str]:
    """What the equilibrium assumes for want of games, in sentences."""
    table, found = solved.table, []
    unmet = np.triu(~table.met) if table.mirrored else ~table.met
    if unmet.any():
        pairs = len(table.rows) * (len(table.rows) - 1) // 2 if table.mirrored else unmet.size
        stakes = np.where(unmet, np.add.outer(solved.mixture, solved.their_mixture), -1)
        row, column = np.unravel_index(stakes.argmax(), stakes.shape)
        found.append(
            f"{unmet.sum()} of the {pairs} pairs never met, such as {table.rows[row]} and"
            f" {table.columns[column]}. They are taken as even, so the mixture is a guess."
        )
    if table.thin_share > MOST_THIN_SHARE:
        found.append(f"{percent(table.thin_share)} of the cells have under five games.")
        found += ["This is a guess."] * (not unmet.any())
    return found


def tournament(
    db: PathLike | None,
    chart: WinTable | None = None,
    *,
    methods: Iterable[str] | Mapping[str, type[Method]] = PUBLISHED,
    matches: int = 1000,
    repetitions: int = 30,
    seed: int = 0,
    **filters: Unpack[Filters],
) -> pl.DataFrame:
    """Each method against each other. They know the `chart`, and the warehouse's games decide.

    Without a chart they know the warehouse's own table, and without a warehouse the chart decides.
    """
    if chart is None and db is None:
        raise QueryError("A tournament needs a warehouse or a chart.")
    if not isinstance(methods, Mapping):
        methods = {name: method_named(name) for name in methods}
    if len(methods) < 2 or matches < 1 or repetitions < 1:
        raise QueryError("A tournament needs two methods, a match and a repetition.")
    if chart and not chart.mirrored:
        raise QueryError(
            "A tournament needs the same strategies on both sides, with rates that add up."
        )
    with nullcontext() if db is None else read_session(db):
        chart = chart or win_table(db or "", **filters)
        truth = chart.rates if db is None else _pool(db, chart, filters)
    duels = round_robin(
        methods, chart.rates, truth, matches=matches, repetitions=repetitions, seed=seed
    )
    return pl.DataFrame(duels, Duel._fields, orient="row")


def _pool(db: PathLike, chart: WinTable, filters: Filters) -> Floats:
    """To draw one of a pair's games is to win at the pair's rate."""
    with read_session(db) as connection:
        names = [find_player(connection, name) for name in chart.rows]
        pool = WinTable.from_counts(
            names, names, _both_ways(pair_records(connection, filters)).rows()
        )
    assert pool.wins is not None
    assert pool.games is not None
    if unplayed := int(np.triu(pool.games == 0, 1).sum()):
        log.warning("%d of the pairs never met, so the chart decides their matches.", unplayed)
    truth = np.divide(pool.wins, pool.games, out=chart.rates.copy(), where=pool.games > 0)
    np.fill_diagonal(truth, 0.5)
    return truth
