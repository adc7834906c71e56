"""What workers bring in, on an ordinary map."""

from comsat.analytics.economy.rules import STARTING_MINERALS, STARTING_WORKERS
from comsat.broodwar import Race, item_named

# Minerals a frame, fitted to the engine's own totals. A patch serves one worker at a time, so the
# second and third on it add less, and a fourth nothing.
FIRST_MINER_RATE = 0.0445
EXTRA_MINER_RATE = 0.022
RACE_FACTORS = {Race.PROTOSS: 1.06, Race.TERRAN: 1.03, Race.ZERG: 1.03}
MINERS_PER_PATCH = 3
PATCHES_PER_BASE = 8
MAIN_PATCHES, EXPANSION_PATCHES = 9, 7  # as most maps have them

# A worker stays 37 frames inside for 8 gas, and three of them leave hardly a gap.
GAS_WORKER_RATE = 0.071
WORKERS_PER_GEYSER = 3

# From reaching a patch until a steady flow would have brought as much as its trips do.
FIRST_LOAD_LAG_FRAMES = 30

# The first four workers deliver together. By each of the first frames, they have brought what a
# steady flow would have by the second.
FIRST_WAVES = ((0, 170, 240, 370, 430, 600), (0, 0, 260, 270, 430, 600))


def mineral_rate(miners: float, patches: float) -> float:
    extra = min(max(miners - patches, 0.0), (MINERS_PER_PATCH - 1) * patches)
    return FIRST_MINER_RATE * min(miners, patches) + EXTRA_MINER_RATE * extra


def gas_rate(gas_workers: float, refineries: float) -> float:
    return GAS_WORKER_RATE * min(gas_workers, WORKERS_PER_GEYSER * refineries)


def most_minerals(frame: int) -> float:
    """More than anyone has had in all by then: workers come free, and each has its own patch."""
    worker_frames = STARTING_WORKERS * frame + frame**2 / (2 * item_named("scv").build_frames)
    return STARTING_MINERALS + FIRST_MINER_RATE * max(RACE_FACTORS.values()) * worker_frames
