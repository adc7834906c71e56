"""Listing games."""

from typing import Literal, Unpack, get_args

import polars as pl

from comsat.broodwar.serialising import plural
from comsat.queries.catalogue.conditions import Conditions, Search, split_search
from comsat.queries.catalogue.found_games import found_games
from comsat.queries.errors import QueryError
from comsat.queries.filters import Filters, parameters, with_tallies
from comsat.queries.meetings import resolve_names
from comsat.queries.planetwars.lengths import with_turns
from comsat.queries.session import read_session, run
from comsat.queries.which_game import for_game
from comsat.warehouse.formats import Game
from comsat.warehouse.storage.database import PathLike

GameOrder = Literal["played_at", "map", "frames"]


def games(
    db: PathLike,
    *,
    player: str | None = None,
    opponent: str | None = None,
    limit: int | None = None,
    offset: int = 0,
    order_by: GameOrder = "played_at",
    descending: bool = True,
    game: Game | None = None,
    **filters: Unpack[Search],
) -> pl.DataFrame:
    """Games, by default newest first. `result` is the `player`'s.

    Besides `Filters` it takes `Conditions`, such as `result="loss", event="drop", before="9:00"`.
    The side that fits them comes first in `players`. `untested_games` counts those that may fit.
    Where a strategy is asked for, `openings` has each side's strategy. Planet Wars has `turns`
    in place of `frames`.
    """
    db = for_game(db, game)
    narrowing, conditions = split_search(filters)
    if limit is not None and limit < 0:
        raise QueryError("The limit cannot be negative.")
    if offset < 0:
        raise QueryError("The offset cannot be negative.")
    if order_by not in get_args(GameOrder):
        raise QueryError(f"Games sort by {', '.join(get_args(GameOrder))}.")
    with read_session(db) as connection:
        found = (
            found_games(connection, player, opponent, narrowing, conditions) if conditions else None
        )
        rows = run(
            connection,
            "catalogue/games",
            found,
            found=None if found is None else True,
            **resolve_names(connection, player, opponent),
            by_strategy=bool(conditions.keys() & {"strategy", "their_strategy"}),
            limit=limit,
            offset=offset,
            paged=limit is not None or offset > 0 or None,
            order="-" * descending + order_by,
            **parameters(narrowing),
        )
        return with_turns(db, rows)


def game_count(
    db: PathLike,
    filters: Filters,
    player: str | None = None,
    opponent: str | None = None,
    conditions: Conditions | None = None,
) -> int:
    if conditions:
        with read_session(db) as connection:
            return found_games(connection, player, opponent, filters, conditions).height
    return int(_about(db, "game_count", player, opponent, filters)["games"].item())


def running_totals(
    db: PathLike, player: str | None = None, opponent: str | None = None, **filters: Unpack[Filters]
) -> pl.DataFrame:
    """The pairs whose games are known only as a bot's wins and losses, which no list can show."""
    return _about(db, "running_totals", player, opponent, filters)


def undated_games(
    db: PathLike, player: str | None = None, opponent: str | None = None, **filters: Unpack[Filters]
) -> int:
    """How many games `since` or `until` leaves out only because they have no date."""
    if not (filters.get("since") or filters.get("until")):
        return 0
    anytime = filters | {"since": None, "until": None}
    with read_session(db):
        single = _about(db, "game_count", player, opponent, anytime)["undated"].item()
        return int(single + running_totals(db, player, opponent, **anytime)["games"].sum())


def undated_words(count: int) -> str:
    return f"{plural(count, 'undated game')} {'is' if count == 1 else 'are'} left out."


def _about(
    db: PathLike, query: str, player: str | None, opponent: str | None, filters: Filters
) -> pl.DataFrame:
    with read_session(db) as connection:
        names = resolve_names(connection, player, opponent)
        return run(connection, f"catalogue/{query}", **names, **with_tallies(filters))
