"""What a warehouse holds, at a glance."""

from datetime import datetime
from typing import NamedTuple

from comsat.queries.runner import run, steady
from comsat.warehouse.database import PathLike


class Overview(NamedTuple):
    games: int
    replays: int
    first_played_at: datetime | None
    last_played_at: datetime | None
    matchups: list[str]
    usual_matchup: str
    maps: list[str]
    formats: list[str]
    players: list[str]


def overview(db: PathLike) -> Overview:
    """Counts, dates, and the values that the filters can take."""
    with steady(db) as connection:
        return Overview(*run(connection, "overview").row(0))
