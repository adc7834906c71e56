"""Writing the stories of a batch of replays, and the terrain of their maps."""

from collections.abc import Sequence

import polars as pl

from comsat.analytics import Tactics, story_tables
from comsat.warehouse.ingesting.rows.source_rows import SourceRows
from comsat.warehouse.storage.arrow import append, as_table, frame_of_rows
from comsat.warehouse.storage.database import Connection

_TABLES = {
    "report_states": story_tables.state_table,
    "report_buildings": story_tables.building_table,
}
_TABLES_WITH_PLACES = {
    "report_fights": story_tables.fight_table,
    "report_events": story_tables.event_table,
}
_LINK_COLUMNS = ("report_id", "terrain_id", "squads")
_TACTICS = pl.Schema(
    {"report_id": str, "slot": int}
    | dict.fromkeys(Tactics._fields, int)
    | {"gas_frames": pl.List(int)}
)


def write_stories(connection: Connection, replays: Sequence[SourceRows]) -> None:
    stories = {replay.source_id: replay.story for replay in replays if replay.story}
    for table, rows_of in _TABLES.items():
        append(connection, table, rows_of(stories))
    tactics = (
        {"report_id": report_id, "slot": slot} | one._asdict()
        for report_id, story in stories.items()
        for slot, one in story.tactics.items()
    )
    append(connection, "report_tactics", pl.DataFrame(tactics, _TACTICS))
    names = pl.DataFrame(
        [(replay.source_id, player["name"]) for replay in replays for player in replay.players],
        {"report_id": pl.String, "place_owner": pl.String},
        orient="row",
    )
    for table, rows_of in _TABLES_WITH_PLACES.items():
        append(connection, table, _with_place_owners(rows_of(stories), names))
    terrains, links = {}, []
    for replay in replays:
        if replay.terrain:
            terrains[terrain_id := replay.terrain["terrain_id"]] = replay.terrain
            links.append((replay.source_id, terrain_id, replay.packed_squads))
    append(connection, "report_stories", pl.DataFrame(links, _LINK_COLUMNS, orient="row"))
    with as_table(connection, "incoming", frame_of_rows(terrains.values())):
        connection.execute(
            "INSERT INTO terrains BY NAME SELECT * REPLACE (bases::JSON AS bases)"
            " FROM incoming ANTI JOIN terrains USING (terrain_id)"
        )


def _with_place_owners(rows: pl.DataFrame, names: pl.DataFrame) -> pl.DataFrame:
    """Whose name a place holds, so that it can follow an alias. One name may end with another."""
    place, owner = ("report_id", "place"), pl.col("place_owner")
    owners = (
        rows.select(place)
        .unique()
        .join(names, on="report_id")
        .filter(pl.col("place").str.contains(owner + "'s ", literal=True))
        .sort(owner.str.len_bytes())
        .unique(place, keep="last")
    )
    return rows.join(owners, on=place, how="left", maintain_order="left")
