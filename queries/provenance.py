"""How the sources fit together."""

import polars as pl

from comsat.queries.runner import run, steady
from comsat.warehouse.database import PathLike


def conflicts(db: PathLike) -> pl.DataFrame:
    """A row for each source of each game whose sources name different winners, or that may be
    another source's game too and was left unjoined."""
    with steady(db) as connection:
        return run(connection, "conflicts")


def aliases(db: PathLike) -> pl.DataFrame:
    """Each `spelling` that was joined to a `name` by hand."""
    with steady(db) as connection:
        return run(connection, "aliases")


def sources(db: PathLike, *, limit: int | None = None, status: str | None = None) -> pl.DataFrame:
    """Each file that ingest met, the troubled first, with its `status`, `message` and `games`."""
    with steady(db) as connection:
        return run(connection, "sources", limit=limit, status=status)


def source_counts(db: PathLike) -> pl.DataFrame:
    """How many files there are of each `status` and `format`."""
    with steady(db) as connection:
        return run(connection, "source_counts")
