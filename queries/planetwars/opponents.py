"""The reviews of many games, summed up."""

from typing import Unpack

import polars as pl

from comsat.queries.filters import Filters
from comsat.queries.meetings import meetings, query_meetings
from comsat.queries.session import read_session
from comsat.queries.which_game import for_game
from comsat.warehouse.storage.database import PathLike


def planetwars_summary(
    db: PathLike, player: str, opponent: str | None = None, **filters: Unpack[Filters]
) -> pl.DataFrame:
    """What the reviews find of a player's one-on-one games, against each opponent.

    `payback_turns` and `idle_share` are means, and the rest are totals.
    """
    with read_session(for_game(db, "planetwars")) as connection:
        games = meetings(connection, player, opponent, filters).filter("duel")
        return query_meetings(connection, "planetwars/by_opponent", games)
