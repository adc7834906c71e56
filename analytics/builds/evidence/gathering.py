"""The evidence stage: each rule in turn, over one army's actions."""

from typing import NamedTuple

import numpy as np

from comsat.analytics.arrays import Integers
from comsat.analytics.builds.evidence.attempts import ATTEMPT
from comsat.analytics.builds.evidence.buildings import building_attempts
from comsat.analytics.builds.evidence.cancels import apply_cancels, time_extractor_tricks
from comsat.analytics.builds.evidence.depots import find_depots
from comsat.analytics.builds.evidence.income import Income, estimate_income
from comsat.analytics.builds.evidence.requirements import find_needs, prove_needs
from comsat.analytics.builds.evidence.research import research_attempts
from comsat.analytics.builds.evidence.unit_uses import find_uses
from comsat.analytics.builds.evidence.units import unit_attempts
from comsat.analytics.economy.rules import DEPOTS
from comsat.analytics.economy.state import MAX_LOG_ROWS
from comsat.analytics.maps.layout import Layout
from comsat.analytics.tracking.armies import Army
from comsat.analytics.tracking.deaths import death_frames
from comsat.analytics.tracking.records import Tracking
from comsat.broodwar import Race
from comsat.parsers.replay.commands import Rows


class Evidence(NamedTuple):
    tracking: Tracking  # with this army's actions alone
    race: Race
    end_frame: int
    attempts: Rows  # in the order given
    uses: Rows  # these two have a row for each unit of the game
    death_frames: Integers
    income: Income


def gather_evidence(
    tracking: Tracking, attempts: Rows, layout: Layout, army: Army, race: Race
) -> Evidence:
    """What follows from the attempts. `tracking` has this army's actions alone."""
    end_frame = army.end_frame
    depots = find_depots(tracking.actions, attempts, layout.mains.get(army.start_slot))
    deaths = death_frames(tracking.units, depots.centres, end_frame)
    uses = find_uses(tracking.units, attempts, army.start_slot, race is Race.ZERG)
    income = estimate_income(tracking, layout, attempts, depots, uses, deaths, race, end_frame)
    return Evidence(tracking, race, end_frame, attempts, uses, deaths, income)


def weigh_attempts(tracking: Tracking, race: Race) -> Rows:
    units, research = unit_attempts(tracking), research_attempts(tracking)
    buildings, placements = building_attempts(tracking)
    needs = find_needs(tracking, DEPOTS[race])
    apply_cancels(tracking, buildings, placements, research, needs)
    prove_needs(needs, buildings)
    prove_needs(needs, research)
    time_extractor_tricks(buildings, units)
    attempts = np.concatenate([units, research, buildings], dtype=ATTEMPT)
    return attempts.take(attempts["action"].argsort(kind="stable")[:MAX_LOG_ROWS])
