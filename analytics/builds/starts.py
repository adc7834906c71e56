"""What started, as tracking takes it."""

import numpy as np

from comsat.analytics.builds.evidence.gathering import Evidence
from comsat.analytics.builds.search.beam import Findings
from comsat.analytics.builds.steps import ABSENT, started_attempts
from comsat.analytics.economy.rules import (
    DEPOTS,
    RULES,
    STARTING_WORKERS,
    SUPPLY_PROVIDERS,
    WORKERS,
)
from comsat.analytics.maps.layout import Layout
from comsat.analytics.tracking.lives.records import START
from comsat.broodwar import Race
from comsat.broodwar.clock import NEVER
from comsat.broodwar.production import Production
from comsat.parsers.replay.commands import Rows


def start_rows(evidence: Evidence, findings: Findings, steps: Rows, slot: int) -> Rows:
    """A row of START for each step."""
    attempts = evidence.attempts.take(started_attempts(evidence, findings))
    starts = np.empty(len(steps), START)
    starts["army"], starts["item"], starts["frame"] = slot, steps["item"], steps["frame"]
    starts["cancel_frame"] = np.where(steps["cancel_frame"] == ABSENT, NEVER, steps["cancel_frame"])
    starts["maker"] = attempts["unit"]
    production = RULES["production"][steps["item"]]
    is_placed = (production == Production.PLACED) | (production == Production.ADDED_ON)
    for axis in "xy":
        starts[axis] = np.where(is_placed, evidence.tracking.actions[axis][attempts["action"]], -1)
    return starts


def outset_rows(race: Race, layout: Layout, slot: int) -> Rows:
    """What a melee game gives an army to begin with."""
    main = layout.mains.get(slot, -1 - 1j)
    overlords = [SUPPLY_PROVIDERS[race]] * (race is Race.ZERG)
    items = [DEPOTS[race], *[WORKERS[race]] * STARTING_WORKERS, *overlords]
    return np.array([(slot, item, -1, NEVER, -1, main.real, main.imag) for item in items], START)
