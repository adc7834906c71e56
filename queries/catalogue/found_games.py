"""Which games fit some conditions, and which could not be tested."""

from typing import NamedTuple, Unpack

import polars as pl

from comsat.broodwar.serialising import plural
from comsat.queries.catalogue.conditions import (
    Conditions,
    Search,
    condition_parameters,
    split_search,
)
from comsat.queries.filters import Filters, parameters
from comsat.queries.meetings import resolve_names
from comsat.queries.session import read_session, run
from comsat.warehouse.storage.database import Connection, PathLike


class Untested(NamedTuple):
    """Counts of games that fit as far as is known, by why a condition could not be tested."""

    without_replay: int = 0
    without_story: int = 0
    without_build: int = 0
    without_length: int = 0

    @property
    def games(self) -> int:
        return sum(self)

    @property
    def words(self) -> str:
        """Empty if every game was tested."""
        reasons = (
            "with no replay",
            "with no story yet (run 'comsat ingest' again, with the replays in place)",
            "where that side is the built-in computer or shared a base",
            "of unknown length",
        )
        parts = [(count, why) for count, why in zip(self, reasons, strict=True) if count]
        listed = ", ".join(f"{plural(count, 'game')} {why}" for count, why in parts)
        return listed and f"Could not be tested: {listed}."


def untested_games(
    db: PathLike, player: str | None = None, opponent: str | None = None, **filters: Unpack[Search]
) -> Untested:
    """The games that `games` leaves out only because too little is known of them."""
    narrowing, conditions = split_search(filters)
    if conditions.keys() <= {"result"}:  # unknown is a result
        return Untested()
    with read_session(db) as connection:
        tested = _tested(connection, player, opponent, narrowing, conditions)
    return Untested(**dict(tested.drop_nulls("untested").select("untested", "games").rows()))


def found_games(
    connection: Connection,
    player: str | None,
    opponent: str | None,
    filters: Filters,
    conditions: Conditions,
) -> pl.DataFrame:
    """The `game_id` of each game that fits, and the `own_slot` of the first side that does."""
    tested = _tested(connection, player, opponent, filters, conditions)
    return tested.drop_nulls("game_id").select("game_id", "own_slot")


def _tested(
    connection: Connection,
    player: str | None,
    opponent: str | None,
    filters: Filters,
    conditions: Conditions,
) -> pl.DataFrame:
    given = resolve_names(connection, player, opponent) | parameters(filters)
    given |= condition_parameters(connection, conditions)
    return run(connection, "catalogue/tested_games", anyone=opponent is None or None, **given)
