"""Which building a cancel hit. It names none, and a building's tag is known only if a Drone's."""

from typing import Any

import numpy as np

from comsat.analytics.arrays import Booleans
from comsat.analytics.builds.evidence.attempts import LATENCY_FRAMES, PROVEN
from comsat.analytics.builds.evidence.buildings import BUILDINGS, WALK_ERROR_FRAMES
from comsat.analytics.builds.evidence.requirements import find_indispensable
from comsat.analytics.economy.rules import RULES
from comsat.analytics.maps.geometry import TILE_PIXELS
from comsat.analytics.tracking.records import Tracking
from comsat.broodwar.clock import NEVER
from comsat.broodwar.items import index_of
from comsat.parsers.kernel import kernel
from comsat.parsers.replay import opcodes as op
from comsat.parsers.replay.commands import Rows

_EXTRACTOR = index_of("Extractor")


def apply_cancels(
    tracking: Tracking, buildings: Rows, placements: Rows, research: Rows, needs: Rows
) -> None:
    """Mark the building attempts that were cancelled."""
    cancels = tracking.actions.compress(tracking.actions["opcode"] == op.CANCEL_CONSTRUCTION)
    if not len(cancels):
        return
    of_morphs = set(research["cancel_frame"].tolist())  # a Lair is cancelled by the same command
    is_needed = find_indispensable(needs, buildings)
    for frame, unit in cancels[["frame", "unit"]].tolist():
        if unit >= 0 and frame not in of_morphs:
            _apply_cancel(frame, unit, tracking.units, placements, buildings, is_needed)


@kernel
def _apply_cancel(
    frame: int, unit: int, units: Rows, sites: Rows, attempts: Rows, is_needed: Booleans
) -> None:
    """It spares the buildings that later orders depend on."""
    seen, best, best_fit = units[unit], -1, (False, False, False, -1)
    for site in sites:
        attempt, item = attempts[site["attempt"]], site["item"]
        done_frame = attempt["frame"] + RULES[item]["frames"] + WALK_ERROR_FRAMES
        if not site["ordered_frame"] < frame < done_frame or site["reused_frame"] < frame:
            continue
        if (
            max(seen["first_seen_frame"], frame - 3 * LATENCY_FRAMES)
            <= attempt["cancel_frame"]
            <= frame
        ):
            return  # the same cancel, clicked again
        may_have_tag = (
            attempt["unit"] == unit
            or RULES[item]["is_refinery"] > 0  # it takes over the geyser's tag
            or (not BUILDINGS[item]["is_zerg"] and site["ordered_frame"] < seen["first_seen_frame"])
        )
        if may_have_tag and attempt["cancel_frame"] == NEVER and not is_needed[site["attempt"]]:
            fit = (
                attempt["unit"] == unit,
                _is_clicked(site, seen["clicked_x"], seen["clicked_y"]),
                attempt["log_odds"] > -2,
                int(site["ordered_frame"]),
            )
            if fit > best_fit:
                best, best_fit = site["attempt"], fit
    if best >= 0:
        attempt = attempts[best]
        attempt["log_odds"], attempt["cancel_frame"] = PROVEN, frame
        earliest_frame = frame + 1 - RULES[attempt["item"]]["frames"]
        attempt["frame"] = max(min(attempt["frame"], frame - 1), earliest_frame)


def _is_clicked(site: Any, x: int, y: int) -> bool:
    """Whether a click could be on it. A building's picture stands above its tiles."""
    across, down = x // TILE_PIXELS - site["tile_x"], y // TILE_PIXELS - site["tile_y"]
    building = BUILDINGS[site["item"]]
    return bool(0 <= across < building["tile_width"] and -1 <= down < building["tile_height"])


def time_extractor_tricks(buildings: Rows, units: Rows) -> None:
    """An Extractor that is begun and cancelled frees supply for an egg, so it came first."""
    is_trick = (buildings["item"] == _EXTRACTOR) & (buildings["cancel_frame"] < NEVER)
    for row in np.flatnonzero(is_trick):
        extractor, frames = buildings[row], units["frame"][units["log_odds"] > 0]
        is_between = (extractor["ordered_frame"] + 1 < frames) & (
            frames <= extractor["cancel_frame"]
        )
        if is_between.any():
            extractor["frame"] = min(extractor["frame"], frames[is_between].max() - 1)
