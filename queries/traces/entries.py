"""A trace's entries and its tree of decisions, from the warehouse or straight from its folder."""

from collections.abc import Iterable

import polars as pl

from comsat.parsers import Trace
from comsat.parsers.traces.model import BUILD_KEYS, DECISION_COLUMNS
from comsat.queries.errors import QueryError
from comsat.queries.one_game.facts import game
from comsat.queries.session import read_session, run
from comsat.warehouse.storage.database import Connection, PathLike
from comsat.warehouse.storage.packed_tables import unpack_table

USUAL_KINDS = ("board", "task", "log", "sighting")
KINDS = (*USUAL_KINDS, "value", "order")
NO_TRACE = "This game has no trace. Put NAME.rep.cvis beside its replay, and ingest both."

Kinds = str | Iterable[str] | None


class NoTraceError(QueryError):
    """The game is known, but no trace of it is."""


def traces(connection: Connection) -> pl.DataFrame:
    """The facts of each game's trace. Most warehouses have none, and are spared the search."""
    if not run(connection, "traces/any").item():
        return pl.DataFrame(schema={"game_id": pl.String})
    return run(connection, "traces/traces")


def trace_facts(db: PathLike, game_id: str) -> pl.DataFrame:
    """One row, or none if the game has no trace."""
    with read_session(db) as connection:
        return traces(connection).filter(game_id=game(db, game_id)["game_id"].item())


def stored(db: PathLike, game_id: str, table: str) -> pl.DataFrame:
    """A game's `entries` or `decisions`."""
    with read_session(db) as connection:
        if (facts := trace_facts(db, game_id)).is_empty():
            raise NoTraceError(NO_TRACE)
        source_id = facts["source_id"].item()
        return unpack_table(run(connection, f"traces/{table}", source_id=source_id).item())


def trace(
    db: PathLike,
    game_id: str,
    *,
    kind: Kinds = None,
    search: str | None = None,
    unit: int | None = None,
) -> pl.DataFrame:
    """What a game's bot recorded, in order: `frame`, `kind`, `module`, `key`, `value`.

    The kinds are board, task, log and sighting. Plotted values and units' orders come only if
    `kind` asks for value or order. `search` is any part of a module, a key or a value.
    """
    return _narrowed(stored(db, game_id, "entries"), kind, search, unit)


def trace_rows(
    read: Trace, *, kind: Kinds = None, search: str | None = None, unit: int | None = None
) -> pl.DataFrame:
    """The same as `trace`, with no warehouse."""
    return _narrowed(read.entries, kind, search, unit)


def _narrowed(
    entries: pl.DataFrame, kind: Kinds, search: str | None, unit: int | None
) -> pl.DataFrame:
    kinds = [word.lower() for word in ([kind] if isinstance(kind, str) else kind or ())]
    for word in set(kinds) - set(KINDS):
        raise QueryError(f"'{word}' is no kind of entry. They are {', '.join(KINDS)}.")
    usual = USUAL_KINDS if unit is None else KINDS
    rows = entries.filter(pl.col("kind").is_in(kinds or usual))
    if search:
        texts = pl.col("module", "key", "value").str.to_lowercase()
        rows = rows.filter(pl.any_horizontal(texts.str.contains(search.lower(), literal=True)))
    return rows if unit is None else rows.filter(pl.col("unit").cast(pl.Int64) == unit)


def build_switches(entries: pl.DataFrame) -> pl.DataFrame:
    """The `frame` at which the bot chose each `build`."""
    chosen = entries.filter(pl.col("key").is_in(BUILD_KEYS), kind="board")
    is_new = pl.col("value").ne_missing(pl.col("value").shift())
    return chosen.filter(pl.col("value") != "").filter(is_new).select("frame", build="value")


def decision_chain(db: PathLike, game_id: str, decision: int) -> pl.DataFrame:
    """The modules that refined a decision, from the first down to it."""
    return _chain(stored(db, game_id, "decisions"), decision)


def trace_decision_chain(read: Trace, decision: int) -> pl.DataFrame:
    """The same as `decision_chain`, with no warehouse."""
    return _chain(read.decisions, decision)


def _chain(decisions: pl.DataFrame, decision: int) -> pl.DataFrame:
    if decisions.is_empty():
        raise QueryError("This trace has no tree of decisions.")
    chain: dict[int, tuple[object, ...]] = {}
    at: int | None = decision
    while at is not None and at not in chain:
        if (found := decisions.filter(pl.col("decision").cast(pl.Int64) == at)).is_empty():
            raise QueryError(f"The tree has no decision {at}. Tasks and orders give the numbers.")
        chain[at] = found.row(0)
        at = found["parent"][0]
    return pl.DataFrame([*chain.values()][::-1], DECISION_COLUMNS, orient="row").drop("parent")
