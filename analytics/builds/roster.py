"""What each of an army's tags stood for. A tag tells neither type nor owner."""

import numpy as np

from comsat.analytics.builds.attempts import is_likely
from comsat.analytics.economy.rules import HATCHED, MERGED, MORPHED, PLACED, RULES, index_of
from comsat.analytics.economy.state import NEVER
from comsat.broodwar import ITEMS
from comsat.parsers.kernel import kernel
from comsat.parsers.replay.commands import Rows

UNKNOWN_HALVES = -1

ROLE = np.dtype(
    [
        ("mining_frame", "i4"),  # from when it could mine
        ("halves", "i4"),  # the supply that its death would free
        ("mobile", "?"),  # ours, and no building
    ],
    align=True,
)

_ZERGLING, _DRONE = index_of("Zergling"), index_of("Drone")
_HALVES_OF_ONE = np.array([item.supply_halves for item in ITEMS])
_ZERGLING_FRAMES, _DRONE_FRAMES = ITEMS[_ZERGLING].build_frames, ITEMS[_DRONE].build_frames
_FIRST_TRICK_FRAME = 1000


@kernel
def take_roster(units: Rows, lives: Rows, attempts: Rows, army: int, is_zerg: bool) -> Rows:
    """A role for each unit of the game."""
    roles = np.empty(len(units), ROLE)
    for unit in range(len(units)):
        role, life = roles[unit], lives[unit]
        ours = units[unit]["army"] == army and life["first_order"] < NEVER
        role["mobile"] = ours and (life["mobile"] or life["worker"]) and not life["building"]
        gathers = ours and life["worker"] and (is_zerg or role["mobile"])
        role["mining_frame"] = 0 if gathers else NEVER
        role["halves"] = 2 if life["worker"] else UNKNOWN_HALVES
    if is_zerg:
        _keep_unhatched_drones(units, attempts, roles)
        _follow_larvae(units, attempts, roles)
    else:
        for attempt in attempts:
            if is_likely(attempt, MERGED):
                roles[attempt["unit"]]["halves"] = 0
    for role in roles:
        role["halves"] *= role["mobile"]
    return roles


def _keep_unhatched_drones(units: Rows, attempts: Rows, roles: Rows) -> None:
    """A Drone from no egg is one of the first four, or came back from a cancelled Extractor.

    Players also send the Overlord to the minerals, and set the Hatchery's rally point there, but
    the engine makes the Drones after those and counts tags down.
    """
    for attempt in attempts:
        if is_likely(attempt, HATCHED):
            roles[attempt["unit"]]["mining_frame"] = NEVER
    last_drone_tag = 0
    for _ in range(4):
        next_tag = 1 << 32
        for unit in range(len(units)):
            early = roles[unit]["mining_frame"] == 0 and _is_early(units, unit)
            if early and units[unit]["tag"] > last_drone_tag:
                next_tag = min(next_tag, int(units[unit]["tag"]))
        last_drone_tag = next_tag
    for unit in range(len(units)):
        if _is_early(units, unit) and units[unit]["tag"] > last_drone_tag:
            roles[unit]["mining_frame"] = NEVER


def _is_early(units: Rows, unit: int) -> bool:
    return bool(units[unit]["first_seen"] < _FIRST_TRICK_FRAME)


def _follow_larvae(units: Rows, attempts: Rows, roles: Rows) -> None:
    """A larva's tag stays with what it becomes. The second Zergling of a pair gets a new one."""
    first_pair_frame = NEVER
    for attempt in attempts:
        if attempt["item"] == _ZERGLING and is_likely(attempt, HATCHED):
            first_pair_frame = min(first_pair_frame, attempt["frame"] + _ZERGLING_FRAMES)
    for unit in range(len(units)):
        is_drone = roles[unit]["mining_frame"] == 0
        roles[unit]["halves"] = 2 if is_drone else int(units[unit]["first_seen"] > first_pair_frame)
    for stage in (HATCHED, MORPHED, PLACED):
        for attempt in attempts:
            if attempt["unit"] < 0 or not is_likely(attempt, stage):
                continue
            role, item = roles[attempt["unit"]], attempt["item"]
            if item == _DRONE:
                role["mining_frame"] = attempt["frame"] + _DRONE_FRAMES
            # Even a cancelled Extractor uses up its Drone's tag.
            if attempt["cancel_frame"] == NEVER or RULES[item]["refinery"]:
                role["halves"] = _HALVES_OF_ONE[item]
