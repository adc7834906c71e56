"""What each army had alive at each tick. All of it is what the chances lead one to expect."""

import numpy as np

from comsat.analytics.tracking.lives.kinds import KINDS, Role
from comsat.analytics.tracking.lives.records import Paths
from comsat.broodwar.clock import NEVER
from comsat.broodwar.limits import SLOTS
from comsat.broodwar.production import Production
from comsat.parsers.kernel import kernel
from comsat.parsers.replay.commands import Rows

CENSUS = np.dtype(
    [
        ("workers", "f4"),
        ("army_value", "f4"),
        ("building_value", "f4"),  # with those that are unfinished
        ("provided_halves", "f4"),
        ("lost_halves", "f4"),  # these three are of all the ticks before
        ("proven_halves", "f4"),  # lost with units whose places were used again
        ("lost_value", "f4"),
    ]
)


@kernel
def take_census(lives: Rows, paths: Paths) -> Rows:
    """A row of CENSUS for each start slot and tick."""
    ticks = len(paths.tick_starts) - 1
    census = np.zeros((SLOTS, ticks + 1), CENSUS)
    for tick in range(ticks):
        for army in range(SLOTS):
            now, then = census[army, tick], census[army, tick + 1]
            then["lost_halves"], then["lost_value"] = now["lost_halves"], now["lost_value"]
            then["proven_halves"] = now["proven_halves"]
        for moment in paths.moments[paths.tick_starts[tick] : paths.tick_starts[tick + 1]]:
            life, alive = lives[moment["life"]], moment["alive"]
            kind, now, then = (
                KINDS[life["item"]],
                census[life["army"], tick],
                census[life["army"], tick + 1],
            )
            now["workers"] += alive * (kind["role"] == Role.WORKER)
            now["army_value"] += alive * kind["army_value"]
            now["building_value"] += alive * kind["value"] * (kind["role"] == Role.BUILDING)
            is_upgrade = kind["production"] == Production.MORPHED_BUILDING
            if is_upgrade or life["ready_frame"] <= tick * paths.tick_frames:
                now["provided_halves"] += alive * kind["provides_halves"]
            then["lost_halves"] += moment["dies"] * kind["supply_halves"]
            if life["gone_frame"] < NEVER and life["death_frame"] // paths.tick_frames == tick:
                then["proven_halves"] += kind["supply_halves"]
            then["lost_value"] += moment["dies"] * kind["value"]
    return census[:, :ticks]
