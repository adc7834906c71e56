"""From the map and the start that a user typed to their terrain and bases."""

import re
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from comsat.analytics.maps.terrain import Terrain
from comsat.analytics.maps.walks import Walks
from comsat.analytics.scout_plan.planning import Field
from comsat.analytics.scout_plan.trips import Spot, Start
from comsat.broodwar.errors import did_you_mean
from comsat.broodwar.maps import map_key
from comsat.queries.errors import QueryError
from comsat.queries.session import once_per_session, run
from comsat.queries.story.playback import MapTerrain, unpack_ground
from comsat.warehouse.storage.database import Connection

_NAMES_SHOWN = 6
_NEAR_A_START_PIXELS = 320


class ScoutMap(NamedTuple):
    """`minerals` and `geysers` are centres in pixels. The terrain's bases have no players."""

    name: str
    title: str
    tileset: str | None
    terrain: MapTerrain
    minerals: list[tuple[int, int]]
    geysers: list[tuple[int, int]]


def find_map(connection: Connection, typed: str) -> tuple[ScoutMap, Field, list[str]]:
    """The most played version that fits, and notes on it."""
    versions = _fitting(connection, typed.strip())
    version = versions.row(0, named=True)
    drawn, field = once_per_session(
        ("scout map", *version.values()), lambda: _read_map(connection, version)
    )
    if len(field.starts) < 2:
        raise QueryError(f"{drawn.name} has no two starts that Comsat can make out.")
    notes = []
    if (count := versions["terrain_id"].n_unique()) > 1:
        others = versions.filter(pl.col("terrain_id") != field.terrain_id)["map_title"].drop_nulls()
        titles = [
            title
            for title in others
            if title.lower() not in (drawn.name.lower(), drawn.title.lower())
        ]
        notes.append(
            f"{count} versions of {drawn.name} fit. This is the most played, '{drawn.title}'."
            + "".join(f" A full title, such as '{title}', picks another." for title in titles[:1])
        )
    if not drawn.terrain.is_known:
        notes.append(
            f"The terrain of {drawn.name} is not known, so walks are by air: leave sooner."
        )
    return drawn, field, notes


def find_start(field: Field, typed: str | int, map_name: str) -> Start:
    """By the clock, as `7` or `left 11`, or by its pixels, as `288,3760`."""
    text = re.sub(r"\s*o.?clock\s*|^the\s+|\s*main$", "", str(typed).strip().casefold())
    if match := re.fullmatch(r"([0-9]{1,5}) *, *([0-9]{1,5})", text):
        point = complex(int(match[1]), int(match[2]))
        fitting = [s for s in field.starts if abs(s.main.point - point) < _NEAR_A_START_PIXELS]
    else:
        hours = {start: start.name.removesuffix(" o'clock") for start in field.starts}
        fitting = [start for start, hour in hours.items() if text in (hour, hour.split()[-1])]
    if len(fitting) != 1:
        names = ", ".join(start.name for start in fitting or field.starts)
        fault = "several starts" if fitting else "no start"
        raise QueryError(f"{map_name} has {fault} at '{typed}'. Choose from: {names}.")
    return fitting[0]


def _fitting(connection: Connection, typed: str) -> pl.DataFrame:
    """By the first of these that any map has: the name, a title, a spelling, a part of either."""
    if not typed:
        raise QueryError("Say which map the game is on.")
    versions, names = (
        run(connection, "scouting/map_versions"),
        run(connection, "scouting/map_names"),
    )
    name, title = (pl.col(column).str.to_lowercase() for column in ("map", "map_title"))
    wanted, key = typed.lower(), map_key(typed)
    for test in (name == wanted, title.str.strip_chars() == wanted, pl.col("map_key") == key):
        if (fitting := versions.filter(test)).height:
            return fitting
    bare = names.filter(map_key=key)["name"]
    if bare.is_empty():
        has_part = name.str.contains(wanted, literal=True) | title.str.contains(
            wanted, literal=True
        )
        fitting = versions.filter(has_part)
        if len(several := fitting["map"].unique(maintain_order=True)) == 1:
            return fitting
        if len(several):
            shown = ", ".join(several[:_NAMES_SHOWN]) + " and more" * (len(several) > _NAMES_SHOWN)
            raise QueryError(f"Several maps fit '{typed}': {shown}. Type more of the name.")
        bare = names["name"].filter(
            names["name"].str.to_lowercase().str.contains(wanted, literal=True)
        )
    if len(bare):
        raise QueryError(
            f"The warehouse has results on {bare.sort()[0]}, but not its terrain."
            " Ingest a replay of any game on it."
        )
    raise QueryError(f"No map is called '{typed}'.{did_you_mean(typed, versions['map'])}")


def _read_map(connection: Connection, version: dict[str, Any]) -> tuple[ScoutMap, Field]:
    ids = {name: version[name] for name in ("terrain_id", "map_id")}
    row = run(connection, "scouting/map_terrain", **ids).head(1)
    facts, ground = row.row(0, named=True), unpack_ground(row)
    minerals, geysers = (  # money maps stack hundreds on one spot
        sorted({(at["x"], at["y"]) for at in facts[kind]}) for kind in ("minerals", "geysers")
    )
    terrain = MapTerrain(ground, facts["is_known"], pl.DataFrame(facts["bases"]))
    fields = np.array([complex(*at) for at in minerals], np.complex128)
    walks = Walks(Terrain(ground, terrain.is_known), fields)
    title = version["map_title"] or version["map"]
    drawn = ScoutMap(version["map"], title, facts["tileset"], terrain, minerals, geysers)
    return drawn, Field(version["terrain_id"], walks, _starts(facts["bases"]))


def _starts(bases: list[dict[str, Any]]) -> list[Start]:
    def spot(base: dict[str, Any]) -> Spot:
        return Spot(base["name"], complex(base["x"], base["y"]))

    naturals = {(b["main_x"], b["main_y"]): spot(b) for b in bases if b["kind"] == "natural"}
    return [
        Start(
            base["name"].removeprefix("the ").removesuffix(" main"),
            spot(base),
            naturals.get((base["x"], base["y"])),
        )
        for base in sorted(bases, key=lambda base: (base["clock"], base["name"]))
        if base["kind"] == "main"
    ]
