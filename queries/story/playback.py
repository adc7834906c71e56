"""What plays a game back: its map's terrain, and the buildings and squads on it."""

import zlib
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from comsat.analytics.build_tables import columns_of
from comsat.broodwar import ITEMS, Kind
from comsat.broodwar.reprs import short_repr
from comsat.queries.one_game.facts import game_players
from comsat.queries.session import read_session
from comsat.queries.story.coverage import query_story
from comsat.warehouse.storage.database import PathLike
from comsat.warehouse.storage.squads import unpack_squads

_UNIT_NAMES = {item.id: item.name for item in ITEMS if item.kind in (Kind.UNIT, Kind.BUILDING)}


@short_repr
@dataclass(frozen=True, slots=True, eq=False)
class MapTerrain:
    """`ground` is by tile, y then x: 0 unknown, 1 blocked, 2 walkable, 3 buildable.

    `bases` has `name`, `kind` (main, natural, island or base), `clock` (0 is the centre), `x`, `y`,
    `has_gas`, and the `player` and `slot` of whoever started at that main or behind that natural.
    """

    ground: NDArray[np.uint8]
    is_known: bool
    bases: pl.DataFrame


def terrain(db: PathLike, game_id: str) -> MapTerrain:
    """The ground and the bases of a game's map."""
    with read_session(db):
        row, players = query_story(db, "story/terrain", game_id), game_players(db, game_id)
    starts = players.select("slot", player="name", main_x="start_x", main_y="start_y")
    main = ("main_x", "main_y")
    bases = row["bases"][0].struct.unnest()
    owned = bases.join(starts.unique(main, keep="first"), main, "left", maintain_order="left")
    return MapTerrain(unpack_ground(row), row["is_known"].item(), owned.drop(main))


def unpack_ground(row: pl.DataFrame) -> NDArray[np.uint8]:
    """Of a row of `terrains`."""
    ground = np.frombuffer(zlib.decompress(row["ground"].item()), np.uint8)
    return ground.reshape(row["height_tiles"].item(), row["width_tiles"].item())


def buildings(db: PathLike, game_id: str) -> pl.DataFrame:
    """Each stay of a building in one place, by its centre in pixels. All are inferred.

    `end_frame` is when it was destroyed, became another or landed elsewhere, and null if it stayed.
    """
    return query_story(db, "story/buildings", game_id)


def squads(db: PathLike, game_id: str) -> pl.DataFrame:
    """Each group of fighting units, every few seconds. All are estimates.

    `name` is the unit that most of its `value` is in.
    """
    with read_session(db):
        packed, players = query_story(db, "story/squads", game_id), game_players(db, game_id)
    return (
        columns_of(unpack_squads(packed.item()))
        .join(players.select("slot", player="name"), "slot")
        .with_columns(name=pl.col("unit_id").replace_strict(_UNIT_NAMES, return_dtype=pl.String))
        .select("player", "slot", "name", "frame", "x", "y", "units", "value")
        .sort("frame", "slot", -pl.col("value"), "x", "y", "name")
    )
