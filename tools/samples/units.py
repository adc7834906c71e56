"""A sample game's units, and the engine's table that gives them their tags."""

from dataclasses import dataclass, field
from typing import NamedTuple

from comsat.broodwar import Item, Kind
from comsat.broodwar.bodies import BODIES, value_of

TICK_FRAMES = 24

_PLACES, _PLACE_BITS, _USE_COUNTS = 1700, 11, 32


class Weapon(NamedTuple):
    """Rough figures, in which armour, sizes and splash are averaged out."""

    damage: int  # in a tick
    range_pixels: int
    hits_air: bool = False
    hits_ground: bool = True


WEAPONS = {
    "SCV": Weapon(6, 40),
    "Probe": Weapon(5, 40),
    "Drone": Weapon(5, 40),
    "Marine": Weapon(8, 128, hits_air=True),
    "Vulture": Weapon(10, 160),
    "Goliath": Weapon(15, 176, hits_air=True),
    "Siege Tank": Weapon(17, 224),
    "Zergling": Weapon(9, 40),
    "Hydralisk": Weapon(12, 144, hits_air=True),
    "Mutalisk": Weapon(10, 96, hits_air=True),
    "Sunken Colony": Weapon(24, 224),
    "Zealot": Weapon(15, 40),
    "Dragoon": Weapon(13, 176, hits_air=True),
    "Reaver": Weapon(45, 256),
    "Corsair": Weapon(12, 160, hits_air=True, hits_ground=False),
    "Photon Cannon": Weapon(20, 224, hits_air=True),
}
SIEGED_TANK = Weapon(30, 384)


class Tags:
    """A tag is a place in the engine's table, and a count of that place's uses."""

    def __init__(self) -> None:
        self._free = list(range(1, _PLACES + 1))  # the last is taken first

    def take(self) -> int:
        return (self._free.pop() + (1 << _PLACE_BITS)) % (_USE_COUNTS << _PLACE_BITS)

    def free(self, tag: int) -> None:
        self._free.append(tag)


@dataclass(eq=False)
class Unit:
    """A building is one too."""

    item: Item
    tag: int
    point: complex
    ready_frame: int = 0
    serial: int = 0  # in the economy model
    way: list[complex] = field(default_factory=list)
    is_attacking: bool = True  # it stops to fight what it meets
    is_aboard: bool = False
    is_sieged: bool = False
    is_dead: bool = False
    cargo: "Unit | None" = None
    has_strayed: bool = False  # from its way, after an enemy
    busy_frame: int = 0  # until which a worker is off its minerals, or a templar lacks energy

    def __post_init__(self) -> None:
        self.become(self.item)

    def become(self, item: Item) -> None:
        body = BODIES[item.name]
        self.item, self.label, self.value = item, item.label, value_of(item)
        self.health: float = item.hit_points + body.shields
        self.speed, self.weapon = body.speed, WEAPONS.get(item.label)
        self.flies, self.is_worker = "flyer" in item.traits, "worker" in item.traits
        self.is_building = item.kind is Kind.BUILDING


class Death(NamedTuple):
    frame: int
    slot: int
    item: Item
    tag: int
    point: complex


def value_in(units: list[Unit]) -> int:
    return sum(unit.value for unit in units)


def middle_of(units: list[Unit]) -> complex:
    """The place of the one that is nearest to their mean."""
    return nearest(units, sum(unit.point for unit in units) / len(units)).point


def nearest(units: list[Unit], point: complex) -> Unit:
    return min(units, key=lambda unit: int(abs(unit.point - point)))


def within(units: list[Unit], point: complex, pixels: int) -> list[Unit]:
    return [unit for unit in units if abs(unit.point - point) < pixels]
