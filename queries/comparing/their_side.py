"""Whose games my timings are set against."""

from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from comsat.broodwar.serialising import plural
from comsat.queries.filters import Filters
from comsat.queries.results.win_rates import ranked_records
from comsat.warehouse.storage.database import Connection

ENOUGH_IN_MATCHUP = 5
MOST_GAMES = 500  # the latest

_WANTED_GAMES, _WANTED_PLAYERS = 20, 3
_MOST_NAMED = 6


class Theirs(NamedTuple):
    """`matchup` is None if their games are of any."""

    builds: pl.DataFrame
    matchup: str | None
    notes: list[str]


def their_side(
    connection: Connection,
    others: pl.DataFrame,
    matchup: str | None,
    named: Sequence[str],
    filters: Filters,
) -> Theirs:
    """From `others`, which has the builds of the `named` players, or of everyone else."""
    same = others.filter(pl.col("matchup") == matchup) if matchup else others.clear()
    if not named:
        anywhere = filters | {"matchup": None}
        ranked = ranked_records(connection, anywhere)["player"]
        same, others = _of_the_best(same, ranked), _of_the_best(others, ranked)
    is_same = same.height >= ENOUGH_IN_MATCHUP or (
        same.height > 0 and (others["matchup"] == matchup).all()
    )
    builds = (same if is_same else others).tail(MOST_GAMES)
    notes = [f"Against {plural(builds.height, 'game')} of {_players(builds)}."]
    if (same if is_same else others).height > MOST_GAMES:
        notes.append(f"Those are their latest {MOST_GAMES}.")
    if not named:
        notes.append(
            "They are the best others who played it, by the standings: from the top until there "
            f"are {_WANTED_GAMES} games of {_WANTED_PLAYERS} players, and none of the lower half."
        )
    if is_same:
        notes.append(f"All of theirs are {matchup} too.")
    else:
        why = f"{matchup} alone has {plural(same.height, 'game')} of {ENOUGH_IN_MATCHUP} needed"
        counts = builds["matchup"].sort().value_counts().sort("count", "matchup", descending=True)
        listed = ", ".join(f"{count} {name}" for name, count in counts.rows())
        notes.append(f"{why if matchup else 'This was no duel'}, so any matchup counts: {listed}.")
    if absent := [name for name in named if name not in builds["player"]]:
        notes.append(f"No such game of {' or '.join(absent)} counts.")
    return Theirs(builds, matchup if is_same else None, notes)


def _of_the_best(builds: pl.DataFrame, ranked: pl.Series) -> pl.DataFrame:
    counts = dict(builds.group_by("player").len().rows())
    players = [name for name in ranked if name in counts]
    best: list[str] = []
    for name in players[: (len(players) + 1) // 2]:
        if len(best) >= _WANTED_PLAYERS and sum(map(counts.__getitem__, best)) >= _WANTED_GAMES:
            break
        best.append(name)
    return builds.filter(pl.col("player").is_in(best))


def _players(builds: pl.DataFrame) -> str:
    counts = builds.group_by("player").len().sort("len", "player", descending=[True, False]).rows()
    if len(counts) == 1:
        return str(counts[0][0])
    names = [f"{name} ({count})" for name, count in counts[:_MOST_NAMED]]
    if more := len(counts) - len(names):
        names.append(plural(more, "other"))
    return f"{', '.join(names[:-1])} and {names[-1]}"
