"""What a warehouse holds, at a glance."""

from datetime import datetime
from typing import NamedTuple

from comsat.queries.session import ask
from comsat.queries.which_game import for_game, game_of
from comsat.warehouse.formats import Game
from comsat.warehouse.storage.database import PathLike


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


def overview(db: PathLike, *, game: Game | None = None) -> Overview:
    """Counts, dates, and the values that the filters can take."""
    db = for_game(db, game)
    return Overview(*ask(db, "catalogue/overview", game=game_of(db)).row(0))


def revision(db: PathLike) -> str:
    """A word that changes with the files, names or rules that the warehouse holds."""
    return str(ask(db, "catalogue/revision").item())
