"""Bases, income and the bank through the whole game, from the workers and depots that lived."""

from typing import Any

import numpy as np

from comsat.analytics.economy import mining
from comsat.analytics.economy.rules import STARTING_MINERALS
from comsat.analytics.maps.bases import BASE_PIXELS, FEWEST_FIELDS
from comsat.analytics.maps.geometry import Points
from comsat.analytics.tracking.lives.kinds import KINDS
from comsat.analytics.tracking.records import point_of
from comsat.broodwar.clock import FRAMES_PER_MINUTE
from comsat.broodwar.production import Production
from comsat.parsers.kernel import kernel
from comsat.parsers.replay.commands import Rows

_GEYSER_AMOUNT = 5000
_EMPTY_GEYSER_SHARE = 0.25  # a trip brings 2 in place of 8
# One worker is always building or scouting. Late in a game, a further share is idle or on its way.
_IDLE_SHARE, _LATE_FRAME = 0.2, 20_000
# Errors of income would pile up in the bank, so it forgets a little from each state to the next.
_KEPT_SHARE = 0.97
# Where a player has had a depot.
_BASE = np.dtype(
    [("centre", "c16"), ("patches", "f8"), ("minerals", "f8"), ("is_held", "?")], align=True
)


@kernel
def fill_in_economy(
    states: Rows, buildings: Rows, fields: Points, amounts: Rows, spent: Rows, rate_factor: float
) -> None:
    """Bases, income and bank, by each state's workers. `spent` has rows of minerals and gas."""
    bases, base_of = _find_bases(buildings, fields, amounts)
    gas_left = np.full(len(buildings), float(_GEYSER_AMOUNT))
    minerals, gas = float(STARTING_MINERALS), 0.0
    for at, state in enumerate(states):
        frame, frames = state["frame"], state["frame"] - states[max(at - 1, 0)]["frame"]
        for base in bases:
            base["is_held"] = False
        refineries = yields = patches = 0.0
        for row, building in enumerate(buildings):
            if _works(building, frame):
                if base_of[row] >= 0:
                    bases[base_of[row]]["is_held"] = True
                elif KINDS[building["item"]]["is_refinery"]:
                    refineries += 1
                    yields += 1 if gas_left[row] > 0 else _EMPTY_GEYSER_SHARE
                    gas_left[row] -= frames * mining.gas_rate(mining.WORKERS_PER_GEYSER, 1)
        for base in bases:
            state["bases"] += base["is_held"]
            patches += base["patches"] * (base["is_held"] and base["minerals"] > 0)
        on_gas = min(mining.WORKERS_PER_GEYSER * refineries, state["workers"] // 2) * (
            state["bases"] > 0
        )
        miners = (state["workers"] - on_gas) * (1 - _IDLE_SHARE * min(frame / _LATE_FRAME, 1))
        mineral_rate = rate_factor * mining.mineral_rate(max(miners - 1, 0), patches)
        gas_rate = mining.gas_rate(on_gas, refineries) * yields / max(refineries, 1)
        for base in bases:
            if base["is_held"] and base["minerals"] > 0:
                base["minerals"] -= frames * mineral_rate * base["patches"] / patches
        minerals = max(minerals * _KEPT_SHARE + frames * mineral_rate - spent[0, at], 0.0)
        gas = max(gas * _KEPT_SHARE + frames * gas_rate - spent[1, at], 0.0)
        state["mineral_income"] = min(mineral_rate * FRAMES_PER_MINUTE, 32_000)
        state["gas_income"] = min(gas_rate * FRAMES_PER_MINUTE, 32_000)
        state["minerals"], state["gas"] = minerals, gas


def _works(building: Any, frame: int) -> bool:
    is_upgrade = KINDS[building["item"]]["production"] == Production.MORPHED_BUILDING
    is_ready = is_upgrade or 0 <= building["complete_frame"] <= frame
    return bool(is_ready and building["frame"] <= frame and not 0 <= building["end_frame"] <= frame)


def _find_bases(buildings: Rows, fields: Points, amounts: Rows) -> tuple[Rows, Rows]:
    """And each building's base, or -1. A second depot beside the same minerals is no new base."""
    bases, count = np.zeros(len(buildings), _BASE), 0
    base_of, is_mined = np.full(len(buildings), -1), np.zeros(len(fields), np.bool_)
    for row, building in enumerate(buildings):
        if not KINDS[building["item"]]["is_depot"]:
            continue
        centre, base = point_of(building), bases[count]
        base["centre"], base["patches"], base["minerals"] = centre, 0, 0
        for at, field in enumerate(fields):
            if not is_mined[at] and abs(field - centre) < BASE_PIXELS:
                base["patches"] += 1
                base["minerals"] += amounts[at]
        if not len(fields):  # the map is lost
            base["patches"], base["minerals"] = mining.PATCHES_PER_BASE, np.inf
        if base["patches"] >= FEWEST_FIELDS:
            for at, field in enumerate(fields):
                is_mined[at] |= abs(field - centre) < BASE_PIXELS
            base_of[row], count = count, count + 1
        else:
            for other in range(count):
                if abs(bases[other]["centre"] - centre) < BASE_PIXELS // 2:
                    base_of[row] = other
    return bases[:count], base_of
