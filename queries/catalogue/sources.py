"""How the sources fit together."""

import polars as pl

from comsat.queries.session import ask
from comsat.queries.which_game import for_game
from comsat.warehouse.storage.database import PathLike


def conflicts(db: PathLike) -> pl.DataFrame:
    """A row for each source of each game whose sources name different winners, or that may be
    another source's game too and was left unjoined."""
    return ask(db, "catalogue/conflicts")


def aliases(db: PathLike) -> pl.DataFrame:
    """Each `spelling` that was joined to a `name` by hand."""
    return ask(db, "catalogue/aliases")


def sources(db: PathLike, *, limit: int | None = None, status: str | None = None) -> pl.DataFrame:
    """Each file that ingest met, the troubled first, with its `status`, `message` and `games`.

    `tallied_games` are those that it only counts, in running totals. What a file held before it
    changed has a row of its own, as `replaced`.
    """
    return ask(for_game(db, "broodwar"), "catalogue/sources", limit=limit, status=status)


def source_counts(db: PathLike) -> pl.DataFrame:
    """How many files there are of each `status` and `format`."""
    return ask(db, "catalogue/source_counts")
