"""How units and buildings move and fight, by BWAPI's figures, and what each is worth."""

import csv
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from comsat.broodwar.items import Item, item_named
from comsat.broodwar.production import Production, production_of

_SLOWEST_UPGRADED_SPEED = 3.33  # an upgrade adds half, and an Overlord's more
# Their Scarabs, Interceptors, Marines or storms do the shooting.
_ANTI_AIR = ("Protoss_Carrier", "Terran_Bunker", "Protoss_High_Templar")
_ANTI_GROUND = (*_ANTI_AIR, "Protoss_Reaver")


class Body(NamedTuple):
    """Speeds are in pixels a frame. `size` is small, medium or large, and `radius` in pixels."""

    speed: float
    upgraded_speed: float
    speed_upgrade: Item | None
    shields: int
    hits_ground: bool
    hits_air: bool
    carries_units: bool
    armor: int = 0
    armor_upgrade: str = ""
    size: str = "large"
    sight_range: int = 0
    radius: float = 0
    ground_weapon: str = ""
    air_weapon: str = ""
    ground_hit_count: int = 0
    air_hit_count: int = 0
    space: int = 0  # of a transport's 8. None takes what has 0


def _body(row: dict[str, str]) -> Body:
    speed = float(row["top_speed"])
    upgrade = item_named(row["speed_upgrade"]) if row["speed_upgrade"] else None
    return Body(
        speed,
        max(1.5 * speed, _SLOWEST_UPGRADED_SPEED) if upgrade else speed,
        upgrade,
        int(row["shields"]),
        bool(row["ground_weapon"]) or row["name"] in _ANTI_GROUND,
        bool(row["air_weapon"]) or row["name"] in _ANTI_AIR,
        int(row["space_provided"]) > 0,
        int(row["armor"]),
        row["armor_upgrade"],
        row["size"],
        int(row["sight_range"]),
        (int(row["width"]) + int(row["height"])) / 4,
        row["ground_weapon"],
        row["air_weapon"],
        int(row["ground_hits"]),
        int(row["air_hits"]),
        int(row["space_required"]),
    )


_TABLE = files("comsat.broodwar").joinpath("bodies.csv").read_text(encoding="utf-8")
BODIES = {row["name"]: _body(row) for row in csv.DictReader(_TABLE.splitlines())}
WORKER_SPEED = BODIES["Terran_SCV"].speed  # all three are as fast


@cache
def value_of(item: Item) -> int:
    """The minerals and gas that are lost with one, with those of the units that went into it."""
    price = (item.minerals + item.gas) // (2 if "two_per_egg" in item.traits else 1)
    used = {Production.MORPHED: 1, Production.MORPHED_BUILDING: 1, Production.MERGED: 2}
    count = used.get(production_of(item), 0)
    return price + (count and count * value_of(item_named(item.made_by)))
