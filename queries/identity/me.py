"""Which of the players the user is."""

import polars as pl

from comsat.queries.session import ask, read_session, run
from comsat.warehouse.preferences import stored_me
from comsat.warehouse.samples import SAMPLES_PREFIX
from comsat.warehouse.storage.database import PathLike


def me(db: PathLike) -> str | None:
    """The player that the dashboard was told, by today's aliases."""
    with read_session(db) as connection:
        name = stored_me(connection)
        return (
            next(iter(run(connection, "player_called", typed=name)["name"]), None) if name else None
        )


def likely_me(db: PathLike) -> pl.DataFrame:
    """The likeliest names first, by how many `games` they played and how many they `saved`.

    The samples do not count.
    """
    return ask(db, "identity/likely_me", samples=SAMPLES_PREFIX)


def is_me_asked(db: PathLike) -> bool:
    """Whether the user has said who they are, and that player is still known."""
    with read_session(db) as connection:
        return stored_me(connection) == "" or me(db) is not None
