"""The made-up ladder of `sample_replays`: its bots, their builds and its maps."""

from typing import NamedTuple

from tools.replay_writer import placed_unit, write_map

Point = tuple[int, int]


class Opening(NamedTuple):
    """A start, then a cycle to repeat. `4 probe` is four of them. Supply is added as needed."""

    name: str
    start: str
    cycle: str
    minutes: tuple[int, int]  # how long its games last


class Bot(NamedTuple):
    name: str
    race: str
    rating: int
    openings: tuple[Opening, ...]


FOUR_POOL = Opening("4Pool", "pool, drone, 5 ling", "ling", (4, 6))
NINE_POOL = Opening(
    "9PoolSpire",
    "5 drone, pool, drone, extractor, overlord, drone, 3 ling, ling speed, 2 ling, lair, 2 drone,"
    " 2 ling, spire",
    "muta, ling",
    (7, 10),
)
THREE_HATCH_MUTA = Opening(
    "3HatchMuta",
    "5 drone, overlord, 3 drone, hatch, pool, 3 drone, hatch, extractor, 2 ling, 3 drone, lair,"
    " 5 drone, extractor, ling speed, spire, 6 drone, creep colony, sunken",
    "3 muta, drone",
    (9, 14),
)
OVERPOOL_HYDRA = Opening(
    "OverpoolHydra",
    "5 drone, overlord, pool, 3 drone, hatch, 2 ling, 2 drone, hatch, extractor, 4 drone, den,"
    " 4 drone, hydralisk speed, 6 hydra, hydralisk range",
    "4 hydra, drone",
    (8, 12),
)
SIEGE_EXPAND = Opening(
    "SiegeExpand",
    "5 scv, depot, 3 scv, rax, refinery, 3 scv, depot, scv, factory, marine, 2 scv, marine, 2 scv,"
    " shop, 2 scv, tank, cc, siege, 2 scv, ebay, tank, 3 scv, factory, mines, factory",
    "tank, scv, vulture, scv, vulture",
    (10, 15),
)
RAX_EXPAND = Opening(
    "RaxExpand",
    "5 scv, depot, 2 scv, rax, 4 scv, marine, cc, depot, scv, marine, 2 scv, marine, refinery,"
    " 2 scv, rax, academy, 2 marine, 3 scv, stim, ebay, 2 marine, 2 scv, rax, infantry weapons",
    "2 marine, scv, 2 marine, medic, scv",
    (9, 13),
)
BBS = Opening("BBS", "4 scv, rax, rax, scv, depot, scv, 4 marine", "4 marine, scv", (5, 7))
TWO_GATE = Opening(
    "2Gate",
    "4 probe, pylon, 2 probe, gate, 2 probe, gate, probe, zealot, pylon, probe, 2 zealot",
    "2 zealot, probe",
    (6, 9),
)
CORE_REAVER = Opening(
    "CoreReaver",
    "4 probe, pylon, 2 probe, gate, 2 probe, assimilator, probe, core, 2 probe, pylon, 2 probe,"
    " goon, probe, goon range, 2 probe, goon, 2 probe, robo, goon, 2 probe, gate, shuttle,"
    " support bay, 2 probe, goon, reaver, nexus",
    "2 goon, 2 probe",
    (9, 14),
)
FORGE_EXPAND = Opening(
    "ForgeExpand",
    "4 probe, pylon, 3 probe, forge, 3 probe, nexus, cannon, probe, gate, probe, pylon, probe,"
    " assimilator, 3 probe, core, zealot, 4 probe, stargate, 3 probe, citadel, corsair, gate,"
    " ground weapons, zealot speed, gate",
    "2 zealot, 2 probe, goon",
    (10, 14),
)

BOTS = (
    Bot("Ironclad", "Terran", 1650, (SIEGE_EXPAND, SIEGE_EXPAND, RAX_EXPAND)),
    Bot("Bunkerhead", "Terran", 1400, (BBS, RAX_EXPAND)),
    Bot("Mutaflock", "Zerg", 1600, (THREE_HATCH_MUTA, THREE_HATCH_MUTA, OVERPOOL_HYDRA)),
    Bot("Lingstorm", "Zerg", 1420, (FOUR_POOL, NINE_POOL, NINE_POOL)),
    Bot("Goonsquad", "Protoss", 1550, (CORE_REAVER, TWO_GATE)),
    Bot("Warpfield", "Protoss", 1480, (FORGE_EXPAND, CORE_REAVER)),
)


class Base(NamedTuple):
    """Top-left tiles. Minerals lie to the left of the depot, and the geyser above it."""

    depot: Point

    @property
    def centre(self) -> Point:
        return self.depot[0] * 32 + 64, self.depot[1] * 32 + 48

    @property
    def geyser(self) -> Point:
        return self.depot[0], self.depot[1] - 5


class SampleMap(NamedTuple):
    name: bytes
    file: str
    bases: tuple[tuple[Base, ...], ...]  # for each slot: main, natural, third

    def chk(self) -> bytes:
        units = [placed_unit(214, *bases[0].centre, slot) for slot, bases in enumerate(self.bases)]
        for base in (base for bases in self.bases for base in bases):
            x, y = base.centre
            units += [
                placed_unit(176, x - 192 - 32 * (n % 2), y - 96 + 32 * n, amount=1500)
                for n in range(8)
            ]
            units.append(placed_unit(188, x, y - 176, amount=5000))
        return write_map(self.name, 128, units)


def _bases(*depots: Point) -> tuple[Base, ...]:
    return tuple(map(Base, depots))


MAPS = (
    SampleMap(
        b"\x03Twin \x04Mesa 1.1",
        "(2)TwinMesa1.1.scx",
        (_bases((10, 10), (12, 42), (50, 10)), _bases((100, 104), (108, 72), (66, 112))),
    ),
    SampleMap(
        b"Long Ravine 2.0",
        "(2)Long_Ravine_2.0.scx",
        (_bases((10, 104), (44, 112), (10, 66)), _bases((100, 10), (72, 10), (110, 54))),
    ),
    SampleMap(
        b"Cold Crossing",
        "(2)ColdCrossing.scx",
        (_bases((10, 50), (16, 86), (16, 14)), _bases((102, 50), (104, 22), (104, 100))),
    ),
)
