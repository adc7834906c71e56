"""From reports to games."""

from collections import defaultdict
from importlib.resources import files

import polars as pl

from comsat.warehouse.copies import Copy, game_ids
from comsat.warehouse.database import Connection
from comsat.warehouse.frames import as_table

_MERGE_GAMES = files("comsat.warehouse").joinpath("sql/merge_games.sql").read_text(encoding="utf-8")


def merge_lobbies(connection: Connection, lobby_keys: set[str]) -> None:
    """Decide afresh which reports of these lobbies are one game, whatever order they came in."""
    with as_table(connection, "lobbies", pl.DataFrame({"lobby_key": sorted(lobby_keys)})):
        rows = connection.sql(
            "SELECT lobby_key, report_id, checkpoints, frames, played_at IS NOT NULL"
            " FROM reports SEMI JOIN lobbies USING (lobby_key)"
        ).fetchall()
    lobbies = defaultdict(list)
    for key, *copy in rows:
        lobbies[key].append(Copy(*copy))
    pairs = [pair for copies in lobbies.values() for pair in game_ids(copies).items()]
    regrouped = pl.DataFrame(pairs, {"report_id": pl.String, "game_id": pl.String}, orient="row")
    with as_table(connection, "regrouped", regrouped):
        connection.execute(
            "UPDATE reports SET game_id = r.game_id FROM regrouped r"
            " WHERE reports.report_id = r.report_id AND reports.game_id <> r.game_id"
        )
        connection.execute(_MERGE_GAMES)
