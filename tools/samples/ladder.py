"""The made-up ladder of `sample_replays`: its bots, their builds and who won."""

from typing import NamedTuple


class Opening(NamedTuple):
    """A start, then a cycle to repeat. `4 probe` is four of them. Supply is added as needed."""

    name: str
    start: str
    cycle: str
    minutes: tuple[int, int]  # how long its games last
    later: str = ""  # once, after a few cycles
    against_zerg: str = ""  # the cycle, where that differs
    rushes: bool = False
    wall: int = 0  # how many of its first buildings go to the natural

    def against(self, race: str) -> "Opening":
        if race == "Zerg" and self.against_zerg:
            return self._replace(start=f"{self.start}, armory", cycle=self.against_zerg)
        return self


class Bot(NamedTuple):
    name: str
    race: str
    openings: tuple[Opening, ...]


FOUR_POOL = Opening("4Pool", "pool, drone, 5 ling", "ling", (4, 6), rushes=True)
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
    later="refinery, factory, vulture speed, shop, cc",
    against_zerg="2 goliath, scv, goliath, vulture, scv, goliath, tank",
)
RAX_EXPAND = Opening(
    "RaxExpand",
    "5 scv, depot, 2 scv, rax, 4 scv, marine, cc, depot, scv, marine, 2 scv, marine, refinery,"
    " 2 scv, rax, academy, 2 marine, 3 scv, stim, ebay, 2 marine, 2 scv, rax, infantry weapons",
    "2 marine, scv, 2 marine, medic, scv",
    (9, 13),
    later="rax, marine range, rax",
)
BBS = Opening(
    "BBS", "4 scv, rax, rax, scv, depot, scv, 4 marine", "4 marine, scv", (5, 7), rushes=True
)
TWO_GATE = Opening(
    "2Gate",
    "4 probe, pylon, 2 probe, gate, 2 probe, gate, probe, zealot, pylon, probe, 2 zealot",
    "2 zealot, probe",
    (6, 9),
    rushes=True,
)
CORE_REAVER = Opening(
    "CoreReaver",
    "4 probe, pylon, 2 probe, gate, 2 probe, assimilator, probe, core, 2 probe, pylon, 2 probe,"
    " goon, probe, goon range, 2 probe, goon, 2 probe, robo, goon, 2 probe, gate, shuttle,"
    " support bay, 2 probe, goon, reaver, nexus",
    "2 goon, 2 probe",
    (9, 14),
    later="gate, assimilator, gate, reaver, gate",
)
FORGE_EXPAND = Opening(
    "ForgeExpand",
    "4 probe, pylon, 3 probe, forge, 3 probe, nexus, cannon, probe, gate, probe, pylon, probe,"
    " assimilator, 3 probe, core, zealot, 4 probe, stargate, 3 probe, citadel, corsair, gate,"
    " ground weapons, zealot speed, gate",
    "2 zealot, 2 probe, goon",
    (10, 14),
    later="assimilator, archives, gate, 2 zealot, storm, 3 high templar, gate, nexus",
    wall=4,
)

BOTS = (
    Bot("Ironclad", "Terran", (SIEGE_EXPAND, SIEGE_EXPAND, RAX_EXPAND)),
    Bot("Bunkerhead", "Terran", (BBS, RAX_EXPAND)),
    Bot("Mutaflock", "Zerg", (THREE_HATCH_MUTA, THREE_HATCH_MUTA, OVERPOOL_HYDRA)),
    Bot("Lingstorm", "Zerg", (FOUR_POOL, NINE_POOL, NINE_POOL)),
    Bot("Goonsquad", "Protoss", (CORE_REAVER, TWO_GATE)),
    Bot("Warpfield", "Protoss", (FORGE_EXPAND, CORE_REAVER)),
)
# A line is a round, and a sign the seat that won. A dash is a game that stops with no sign of that.
WINNERS = (
    "111212222221211"
    "212111221-12111"
    "111211122111221"
    "221221211121221"
)  # fmt: skip
