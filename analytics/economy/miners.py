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


class Miners:
    def __init__(self, race: Race) -> None:
        self.bases = [0]  # the frame at which each one's depot completes
        self.gas_limit = inf  # stop once this much more has been gathered
        self._factor = mining.RACE_FACTORS[race]
        self._absences = [(0, _START_LAG_FRAMES)] * rules.STARTING_WORKERS

    def send_away(self, from_frame: int, until_frame: int) -> None:
        self._absences.append((from_frame, until_frame))

    def rates(self, economy: Economy, frame: int) -> tuple[float, float]:
        """Minerals and gas a frame."""
        self._absences = [span for span in self._absences if span[1] > frame]
        away = len([start for start, _ in self._absences if start <= frame])
        bases = len([ready for ready in self.bases if ready <= frame])
        minerals, gas = _rates(
            int(economy["workers"]) - away, bases, int(economy["refineries"]), self.gas_limit > 0
        )
        return self._factor * minerals, gas

    def next_change(self, frame: int) -> float:
        soonest = inf
        for edge in chain(self.bases, *self._absences):
            if frame < edge < soonest:
                soonest = edge
        return soonest


def _rates(workers: int, bases: int, refineries: int, wants_gas: bool) -> tuple[float, float]:
    workers, wanted = max(workers, 0), mining.WORKERS_PER_GEYSER * refineries * wants_gas
    on_gas = max(min(wanted, workers - _FEWEST_MINERS), min(wanted, workers // 2))
    return (
        mining.mineral_rate(workers - on_gas, mining.PATCHES_PER_BASE * bases),
        mining.gas_rate(on_gas, refineries),
    )
