"""Which building a cancel hit. It names none, and a building's tag is known only if a Drone's."""

from typing import Any

from comsat.analytics.builds.attempts import LATENCY_FRAMES, PROVEN
from comsat.analytics.builds.sites import BUILDINGS, WALK_ERROR_FRAMES
from comsat.analytics.economy.rules import RULES
from comsat.analytics.economy.state import NEVER
from comsat.parsers.kernel import kernel
from comsat.parsers.replay.commands import Rows


@kernel
def place_cancel(
    frame: int, unit: int, units: Rows, sites: Rows, attempts: Rows, needed: Rows
) -> None:
    """`needed` marks the attempts whose buildings later orders depend on."""
    seen, best, best_fit = units[unit], -1, (False, False, False, -1)
    for site in sites:
        attempt, item = attempts[site["attempt"]], site["item"]
        done_frame = attempt["frame"] + RULES[item]["frames"] + WALK_ERROR_FRAMES
        if not site["ordered_frame"] < frame < done_frame or site["reused_frame"] < frame:
            continue
        if max(seen["first_seen"], frame - 3 * LATENCY_FRAMES) <= attempt["cancel_frame"] <= frame:
            return  # the same cancel, clicked again
        may_have_tag = (
            attempt["unit"] == unit
            or RULES[item]["refinery"] > 0  # it takes over the geyser's tag
            or (not BUILDINGS[item]["zerg"] and site["ordered_frame"] < seen["first_seen"])
        )
        if may_have_tag and attempt["cancel_frame"] == NEVER and not needed[site["attempt"]]:
            fit = (
                attempt["unit"] == unit,
                _holds(site, seen["clicked_x"], seen["clicked_y"]),
                attempt["odds"] > -2,
                site["ordered_frame"] + 0,
            )
            if fit > best_fit:
                best, best_fit = site["attempt"], fit
    if best >= 0:
        attempt = attempts[best]
        attempt["odds"], attempt["cancel_frame"] = PROVEN, frame
        earliest_frame = frame + 1 - RULES[attempt["item"]]["frames"]
        attempt["frame"] = max(min(attempt["frame"], frame - 1), earliest_frame)


def _holds(site: Any, x: int, y: int) -> bool:
    """Whether a click could be on it. A building's picture stands above its tiles."""
    across, down = x // 32 - site["tile_x"], y // 32 - site["tile_y"]
    building = BUILDINGS[site["item"]]
    return bool(0 <= across < building["width"] and -1 <= down < building["height"])
