"""What kernels need to know of each kind of unit and building, by its index in ITEMS."""

from enum import IntEnum

import numpy as np

from comsat.broodwar import ITEMS, Item, Kind
from comsat.broodwar.bodies import BODIES, Body, value_of
from comsat.broodwar.items import ITEM_INDEX
from comsat.broodwar.production import duration_frames, production_of


class Role(IntEnum):
    WORKER = 0
    FIGHTER = 1  # any other unit
    BUILDING = 2


_NO_BODY = Body(0.0, 0.0, None, 0, False, False, False)
_WORKER_STRENGTH = 0.1
_FIELDS = [
    ("role", "u1"),
    ("production", "u1"),
    ("made_by", "i2"),
    ("frames", "i4"),  # from its start until it can be used
    ("count", "u1"),  # from one start
    ("value", "i4"),
    ("army_value", "i4"),  # 0 for workers, Overlords and buildings
    ("supply_halves", "i4"),
    ("provides_halves", "i4"),
    ("log_health", "f4"),  # of its hit points and shields, in hundreds
    ("anti_ground", "f4"),  # its value in hundreds, if it is a soldier that can hit such targets
    ("anti_air", "f4"),
    ("speed", "f4"),
    ("upgraded_speed", "f4"),
    ("speed_upgrade", "i2"),
    ("half_width_pixels", "i2"),
    ("half_height_pixels", "i2"),
    ("is_armed", "?"),  # and no worker
    ("flies", "?"),
    ("carries_units", "?"),
    ("can_lift", "?"),
    ("is_depot", "?"),
    ("is_refinery", "?"),
]


def _row(item: Item) -> tuple[object, ...]:
    body, traits = BODIES.get(item.name, _NO_BODY), item.traits
    role = Role.WORKER if "worker" in traits else Role.FIGHTER
    strength = _WORKER_STRENGTH if role is Role.WORKER else value_of(item) / 100
    return (
        Role.BUILDING if item.kind is Kind.BUILDING else role,
        production_of(item),
        ITEM_INDEX.get((item.made_by, 1), -1),
        duration_frames(item),
        2 if "two_per_egg" in traits else int(item.name in BODIES and "Nuclear_M" not in item.name),
        value_of(item),
        value_of(item) * (role is Role.FIGHTER and item.supply_halves > 0),
        item.supply_halves,
        item.provides_halves,
        np.log(max(item.hit_points + body.shields, 1) / 100),
        strength * body.hits_ground,
        strength * body.hits_air,
        body.speed,
        body.upgraded_speed,
        ITEM_INDEX[body.speed_upgrade.name, 1] if body.speed_upgrade else -1,
        16 * item.tile_width,
        16 * item.tile_height,
        role is not Role.WORKER and (body.hits_ground or body.hits_air),
        "flyer" in traits,
        body.carries_units,
        *(trait in traits for trait in ("can_lift", "depot", "refinery")),
    )


KINDS = np.array([_row(item) for item in ITEMS], np.dtype(_FIELDS, align=True))
