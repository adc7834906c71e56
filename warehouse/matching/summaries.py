"""A trace's summary is of the replay beside it, though it may call the bot by another name."""

import json
from itertools import groupby
from typing import NamedTuple

import polars as pl

from comsat.warehouse.storage.arrow import as_table
from comsat.warehouse.storage.database import Connection, script

_COLUMNS = {"report_id": pl.String, "slot": pl.Int8, "name": pl.String, "link": pl.String}


class _Seat(NamedTuple):
    name: str
    race: str | None


def name_summaries(connection: Connection) -> None:
    """Within `merging`: give each summary the names in its replay, and a link to that."""
    if not connection.sql("FROM sources WHERE format = 'CherryVis' LIMIT 1").fetchall():
        return
    rows = []
    found = connection.sql(script("matching", "summary_seats")).fetchall()
    for (report_id, names, races, replay_id), seats in groupby(found, lambda row: row[:4]):
        told = [_Seat(*seat) for seat in zip(json.loads(names), races, strict=True)]
        played = _in_told_order(told, [_Seat(*seat[4:]) for seat in seats if replay_id])
        link = f"replay {replay_id}" if played else None
        rows += [(report_id, slot, seat.name, link) for slot, seat in enumerate(played or told)]
    with as_table(connection, "named", pl.DataFrame(rows, _COLUMNS, orient="row")):
        connection.execute(script("matching", "name_summaries"))


def _in_told_order(told: list[_Seat], played: list[_Seat]) -> list[_Seat] | None:
    """Whichever way round more names agree, and then more races."""
    if len(played) != 2:
        return None

    def agreement(seats: list[_Seat]) -> tuple[int, int]:
        pairs = list(zip(told, seats, strict=True))
        return sum(a.name == b.name for a, b in pairs), sum(a.race == b.race for a, b in pairs)

    worse, better = sorted((played, played[::-1]), key=agreement)
    return better if agreement(better) > agreement(worse) else None
