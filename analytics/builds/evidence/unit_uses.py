"""What each of an army's tags stood for. A tag tells neither type nor owner."""

import numpy as np

from comsat.analytics.builds.evidence.attempts import is_likely
from comsat.analytics.economy.rules import RULES, STARTING_WORKERS, WORKER_HALVES
from comsat.broodwar import ITEMS
from comsat.broodwar.clock import NEVER
from comsat.broodwar.items import index_of
from comsat.broodwar.production import Production
from comsat.parsers.kernel import kernel
from comsat.parsers.replay.commands import Rows

UNKNOWN_HALVES = -1

UNIT_USE = np.dtype(
    [
        ("mining_frame", "i4"),  # from when it could mine
        ("supply_halves", "i4"),  # that its death would free; or UNKNOWN_HALVES
        ("is_own_unit", "?"),  # ours, and no building
    ],
    align=True,
)

_ZERGLING, _DRONE = index_of("Zergling"), index_of("Drone")
_HALVES_OF_ONE = np.array([item.supply_halves for item in ITEMS])
_ZERGLING_FRAMES, _DRONE_FRAMES = ITEMS[_ZERGLING].build_frames, ITEMS[_DRONE].build_frames
_FIRST_TRICK_FRAME = 1000


@kernel
def find_uses(units: Rows, attempts: Rows, army: int, is_zerg: bool) -> Rows:
    """A use for each unit of the game."""
    uses = np.empty(len(units), UNIT_USE)
    for row, unit in enumerate(units):
        use, is_ours = uses[row], unit["army"] == army and unit["first_task_frame"] < NEVER
        moves = unit["is_mobile"] or unit["is_worker"]
        use["is_own_unit"] = is_ours and moves and not unit["is_building"]
        gathers = is_ours and unit["is_worker"] and (is_zerg or use["is_own_unit"])
        use["mining_frame"] = 0 if gathers else NEVER
        use["supply_halves"] = WORKER_HALVES if unit["is_worker"] else UNKNOWN_HALVES
    if is_zerg:
        _keep_unhatched_drones(units, attempts, uses)
        _follow_larvae(units, attempts, uses)
    else:
        for attempt in attempts:
            if is_likely(attempt, Production.MERGED):
                uses[attempt["unit"]]["supply_halves"] = 0
    for use in uses:
        use["supply_halves"] *= use["is_own_unit"]
    return uses


def _keep_unhatched_drones(units: Rows, attempts: Rows, uses: Rows) -> None:
    """A Drone from no egg is one of the first four, or came back from a cancelled Extractor.

    Players also send the Overlord to the minerals, and set the Hatchery's rally point there, but
    the engine makes the Drones after those and counts tags down.
    """
    for attempt in attempts:
        if is_likely(attempt, Production.HATCHED):
            uses[attempt["unit"]]["mining_frame"] = NEVER
    last_drone_tag = 0
    for _ in range(STARTING_WORKERS):
        next_tag = 1 << 32
        for unit in range(len(units)):
            early = uses[unit]["mining_frame"] == 0 and _is_early(units, unit)
            if early and units[unit]["tag"] > last_drone_tag:
                next_tag = min(next_tag, int(units[unit]["tag"]))
        last_drone_tag = next_tag
    for unit in range(len(units)):
        if _is_early(units, unit) and units[unit]["tag"] > last_drone_tag:
            uses[unit]["mining_frame"] = NEVER


def _is_early(units: Rows, unit: int) -> bool:
    return bool(units[unit]["first_seen_frame"] < _FIRST_TRICK_FRAME)


def _follow_larvae(units: Rows, attempts: Rows, uses: Rows) -> None:
    """A larva's tag stays with what it becomes. The second Zergling of a pair gets a new one."""
    first_pair_frame = NEVER
    for attempt in attempts:
        if attempt["item"] == _ZERGLING and is_likely(attempt, Production.HATCHED):
            first_pair_frame = min(first_pair_frame, attempt["frame"] + _ZERGLING_FRAMES)
    for unit in range(len(units)):
        is_drone = uses[unit]["mining_frame"] == 0
        may_be_zergling = units[unit]["first_seen_frame"] > first_pair_frame
        uses[unit]["supply_halves"] = WORKER_HALVES if is_drone else int(may_be_zergling)
    for production in (Production.HATCHED, Production.MORPHED, Production.PLACED):
        for attempt in attempts:
            if attempt["unit"] < 0 or not is_likely(attempt, production):
                continue
            use, item = uses[attempt["unit"]], attempt["item"]
            if item == _DRONE:
                use["mining_frame"] = attempt["frame"] + _DRONE_FRAMES
            # Even a cancelled Extractor uses up its Drone's tag.
            if attempt["cancel_frame"] == NEVER or RULES[item]["is_refinery"]:
                use["supply_halves"] = _HALVES_OF_ONE[item]
