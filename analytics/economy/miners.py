"""Who mines what, as a bot arranges it: three on each geyser and the rest on minerals."""

from itertools import chain
from math import inf

from comsat.analytics.economy import mining, rules
from comsat.analytics.economy.state import Economy
from comsat.broodwar import Race

# From leaving the building until a new worker's mining counts, and the same for the first four.
WORKER_LAG_FRAMES = 70
_START_LAG_FRAMES = 80
_FEWEST_MINERS = 2
# Of their time, as the engine's totals show. The rest goes in looking for a patch, and in errands.
_BUSY_SHARE = 0.96


class Miners:
    def __init__(self, race: Race) -> None:
        self.bases = [0]  # the frame at which each one's depot completes
        self.gas_limit = inf  # stop once this much more has been gathered
        self.kept_on_minerals = 0  # before any goes to gas
        self.main_patches, self.expansion_patches = mining.MAIN_PATCHES, mining.EXPANSION_PATCHES
        self.mining_factor = _BUSY_SHARE * mining.RACE_FACTORS[race]
        self._absences = [(0, _START_LAG_FRAMES)] * rules.STARTING_WORKERS

    def patches(self, bases: int) -> int:
        return self.main_patches + self.expansion_patches * (bases - 1)

    def send_away(self, from_frame: int, until_frame: int) -> None:
        self._absences.append((from_frame, until_frame))

    def rates(self, economy: Economy, frame: int) -> tuple[float, float]:
        """Minerals and gas a frame."""
        self._absences = [span for span in self._absences if span[1] > frame]
        away = len([start for start, _ in self._absences if start <= frame])
        bases = len([ready for ready in self.bases if ready <= frame])
        workers, refineries = max(int(economy["workers"]) - away, 0), int(economy["refineries"])
        wanted = mining.WORKERS_PER_GEYSER * refineries * (self.gas_limit > 0)
        spare = max(workers - _FEWEST_MINERS, workers // 2)
        on_gas = min(wanted, spare, max(workers - self.kept_on_minerals, 0))
        minerals = mining.mineral_rate(workers - on_gas, self.patches(bases))
        gas = mining.gas_rate(on_gas, refineries)
        return self.mining_factor * minerals, gas

    def next_change(self, frame: int) -> float:
        soonest = inf
        for edge in chain(self.bases, *self._absences):
            if frame < edge < soonest:
                soonest = edge
        return soonest
