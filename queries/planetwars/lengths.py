"""A game of Planet Wars has no frames, races or openings."""

import polars as pl

from comsat.queries.session import ask
from comsat.queries.which_game import game_of
from comsat.warehouse.storage.database import PathLike


def with_turns(db: PathLike, games: pl.DataFrame) -> pl.DataFrame:
    """Games of Brood War stay as they are."""
    if game_of(db) != "planetwars":
        return games
    nothing = [pl.lit(None, pl.String).alias(c) for c in ("matchup", "openings") if c in games]
    games = games.with_columns(nothing)
    return games.join(ask(db, "planetwars/turns"), "game_id", "left", maintain_order="left")
