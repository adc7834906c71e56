"""From reports to games."""

from collections import defaultdict

import polars as pl

from comsat.warehouse.copies import Copy, game_ids
from comsat.warehouse.database import Connection, script
from comsat.warehouse.frames import as_table


def merge_lobbies(connection: Connection, lobby_keys: set[str]) -> None:
    """Decide afresh which reports of these lobbies are one game, whatever order they came in."""
    with as_table(connection, "lobbies", pl.DataFrame({"lobby_key": sorted(lobby_keys)})):
        rows = connection.sql(script("lobby_copies")).fetchall()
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
        connection.execute(script("merge_games"))
