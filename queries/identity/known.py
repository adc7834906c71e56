"""The habits of everyone in the warehouse."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from comsat.analytics.arrays import Integers
from comsat.analytics.habits.likeness import (
    MOST_GAMES,
    Profiles,
    fitted_model,
    profiles_of,
    race_numbers,
    with_bots_apart,
)
from comsat.analytics.habits.packing import HABIT_BYTES
from comsat.broodwar.serialising import plural
from comsat.queries.errors import QueryError
from comsat.queries.session import ask, once_per_session, read_session, run
from comsat.queries.story.coverage import RENEW_WORDS
from comsat.warehouse.storage.database import PathLike
from comsat.warehouse.versions import VERSIONS


class Known(NamedTuple):
    players: pl.DataFrame  # each profile's `name` and `race`; their `games`, on the first only
    profiles: Profiles

    @property
    def name_numbers(self) -> Integers:
        return self.players["name"].rle_id().cast(pl.Int32).to_numpy()


def read_known(db: PathLike, left_out: Sequence[str] = ()) -> Known:
    """`left_out` are games' ids."""
    with read_session(db):
        return once_per_session(("known habits", *left_out), lambda: _read_known(db, left_out))


def _read_known(db: PathLike, left_out: Sequence[str]) -> Known:
    with read_session(db) as connection:
        games = run(
            connection,
            "identity/known_games",
            version=VERSIONS["habits"],
            most_games=MOST_GAMES,
            left_out=list(left_out) or None,
        )
        if games.is_empty() and (words := stale_words(db)):
            raise QueryError(words)
    keys = ["name", "race"]
    players = games.filter(age=0).select(*keys, "games").sort(keys)
    seats = games.select(*keys, "age").join(
        players.with_row_index("profile"), keys, nulls_equal=True, maintain_order="left"
    )
    places = np.full((players.height, MOST_GAMES), -1, np.int32)
    places[seats["profile"].to_numpy(), seats["age"].to_numpy()] = np.arange(games.height)
    habits = games["habits"].bin.reinterpret(dtype=pl.Array(pl.UInt8, HABIT_BYTES)).to_numpy()
    places, origins = with_bots_apart(habits, places)
    players = players[origins].with_columns(
        games=pl.when(pl.struct(keys).is_first_distinct()).then("games").otherwise(0)
    )
    races = race_numbers(players["race"].to_list())
    return Known(players, profiles_of(fitted_model().metric, habits, places, races))


def has_habits(db: PathLike, name: str) -> bool:
    return not ask(db, "identity/has_habits", name=name).is_empty()


def slots_with_habits(db: PathLike, game_id: str) -> list[int]:
    return ask(db, "identity/slots", game_id=game_id)["slot"].to_list()


def stale_words(db: PathLike) -> str | None:
    """Says so if some games' habits await the next ingest."""
    if count := ask(db, "identity/stale_games", version=VERSIONS["habits"]).item():
        games = plural(count, "game")
        return f"An older Comsat read {games}, whose habits are not known yet. {RENEW_WORDS}"
    return None
