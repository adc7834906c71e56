"""The opponent's games that a counter-build rests on."""

from collections import defaultdict
from typing import Any, NamedTuple

import polars as pl

from comsat.analytics.counter.attacks import LAST_FRAME, PastEvent, PastGame
from comsat.analytics.step import Step
from comsat.broodwar import Race, item_named, parse_time
from comsat.queries.errors import QueryError
from comsat.queries.filters import Filters
from comsat.queries.meetings import meetings, query_meetings
from comsat.queries.session import run
from comsat.warehouse.storage.database import Connection

ENOUGH_GAMES = 3  # against my race, to do without the others

_LATEST_GAMES = 60
_SHORTEST_GAME_FRAMES = parse_time("2:00")


class TheirGames(NamedTuple):
    """Oldest first. `other_matchups` are the ids of those that were not against my race."""

    games: list[PastGame]
    other_matchups: frozenset[str]


def their_games(
    connection: Connection, opponent: str, race: Race, player: str | None, filters: Filters
) -> TheirGames:
    met = meetings(connection, player, opponent, filters | {"duels": True}).filter(
        "has_build",
        pl.col("opponent_race").is_not_null(),
        pl.col("end_frame") >= _SHORTEST_GAME_FRAMES,
    )
    if met.height:
        money_games = run(connection, "what_if/counter_money_games", met)
        met = met.join(money_games, "game_id", "anti", maintain_order="left")
    if met.is_empty():
        narrowed = " that fits the filters" * bool(player or any(filters.values()))
        raise QueryError(
            f"{opponent} has no build{narrowed} to counter. That takes a replay of a one-on-one"
            " game of two minutes or more, on no money map. A record holds no build."
        )
    if (against_me := met.filter(race=race.value)).height >= ENOUGH_GAMES:
        met = against_me
    met = met.tail(_LATEST_GAMES)
    steps, events = _by_game(connection, "steps", met), _by_game(connection, "events", met)
    games = [
        PastGame(
            row["game_id"],
            Race(row["opponent_race"]),
            row["opponent_strategy"] or "Unnamed",
            [Step(item_named(name, level), start, 0, end) for name, level, start, end in steps[at]],
            [PastEvent(*event) for event in events[at]],
            row["end_frame"],
        )
        for at, row in enumerate(met.to_dicts())
    ]
    return TheirGames(
        games, frozenset(met.filter(pl.col("race").ne_missing(race.value))["game_id"])
    )


def _by_game(connection: Connection, what: str, met: pl.DataFrame) -> dict[int, list[Any]]:
    rows = defaultdict(list)
    answer = query_meetings(connection, f"what_if/counter_{what}", met, last_frame=LAST_FRAME)
    for row in answer.rows():
        rows[row[0]].append(row[1:])
    return rows
