"""What each of an army's tags stood for. A tag tells neither type nor owner."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.economy.rules import HATCHED, MERGED, MORPHED, PLACED, RULES, index_of
from comsat.analytics.economy.state import NEVER
from comsat.broodwar import ITEMS, Race
from comsat.parsers.replay.commands import Rows

UNKNOWN_HALVES = -1

_ZERGLING, _DRONE = index_of("Zergling"), index_of("Drone")
_HALVES_OF_ONE = np.array([item.supply_halves for item in ITEMS])
_FIRST_TRICK_FRAME = 1000


class Roster(NamedTuple):
    """One entry for each unit of the game."""

    mobile: NDArray[np.bool]  # ours, and no building
    mining_frames: NDArray[np.int32]  # from when it could mine
    halves: NDArray[np.int64]  # the supply that its death would free


def take_roster(units: Rows, lives: Rows, army: int, race: Race, likely: Rows) -> Roster:
    """`likely` are the attempts that probably took effect."""
    ours = (units["army"] == army) & (lives["first_order"] < NEVER)
    mobile = ours & (lives["mobile"] | lives["worker"]) & ~lives["building"]
    likely = likely.compress(likely["unit"] >= 0)
    method = RULES["method"][likely["item"]]
    if race is Race.ZERG:
        mining_frames, halves = _zerg_types(units, ours & lives["worker"], likely)
    else:
        mining_frames = np.where(mobile & lives["worker"], 0, NEVER).astype(np.int32)
        halves = np.where(lives["worker"], 2, UNKNOWN_HALVES)
        halves[likely["unit"][method == MERGED]] = 0
    return Roster(mobile, mining_frames, halves * mobile)


def _zerg_types(
    units: Rows, gatherers: NDArray[np.bool], likely: Rows
) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    """A larva's tag stays with what it becomes. The second Zergling of a pair gets a new one."""
    method = RULES["method"][likely["item"]]
    eggs = likely.compress(method == HATCHED)
    # Drones that came from no egg are the first four, and those that cancelled Extractors gave
    # back. Players also send the Overlord to the minerals, and set the Hatchery's rally point
    # there, but the engine makes the Drones after those and counts tags down.
    drones = gatherers.copy()
    drones[eggs["unit"]] = False
    first = np.flatnonzero(drones & (units["first_seen"] < _FIRST_TRICK_FRAME))
    drones[first[np.argsort(units["tag"][first])[4:]]] = False
    mining_frames = np.where(drones, 0, NEVER).astype(np.int32)
    hatched = eggs.compress(eggs["item"] == _DRONE)
    mining_frames[hatched["unit"]] = hatched["frame"] + ITEMS[_DRONE].build_frames

    first_pair = eggs["frame"][eggs["item"] == _ZERGLING].min(initial=NEVER)
    halves = np.where(drones, 2, units["first_seen"] > first_pair + ITEMS[_ZERGLING].build_frames)
    # Even a cancelled Extractor uses up its Drone's tag.
    lasting = (likely["cancel_frame"] == NEVER) | (RULES["refinery"][likely["item"]] == 1)
    for stage in (HATCHED, MORPHED, PLACED):
        made = likely.compress(lasting & (method == stage))
        halves[made["unit"]] = _HALVES_OF_ONE[made["item"]]
    return mining_frames, halves
