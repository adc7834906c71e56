"""What a story is made of. All of it is inferred, and a `slot` is a player's."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from comsat.broodwar.reprs import short_repr
from comsat.parsers.replay.commands import Rows


class Fighter(NamedTuple):
    """One player's part in a fight. Values are minerals plus gas.

    `army` is what they had there, as `parse_army` reads it: empty for nothing, None if unknown.
    """

    slot: int
    army_value: int  # the most that they had there at once
    lost_value: int
    lost_workers: int
    lost_buildings: int
    army: str | None = None


class Fight(NamedTuple):
    """`x` and `y` are its middle, in pixels."""

    frame: int
    end_frame: int
    x: int
    y: int
    place: str
    fighters: tuple[Fighter, ...]


class Event(NamedTuple):
    """Something that the player in `slot` did, perhaps to the one in `target_slot`."""

    kind: str
    frame: int
    slot: int
    target_slot: int | None
    x: int
    y: int
    place: str
    detail: str | None


class Tactics(NamedTuple):
    """How a player played their opening. A frame is None for what they never did.

    `gas_frames` are when they went on gas, off it, on again and so on, if that can be made out.
    """

    scout_frame: int | None = None  # when the first worker left to scout
    scout_back_frame: int | None = None
    move_out_frame: int | None = None
    steal_frame: int | None = None  # of a gas steal that stood
    gas_frames: tuple[int, ...] | None = None


STATE_SECONDS = 5
# A player, every STATE_SECONDS for as long as they play.
STATE = np.dtype(
    [
        ("slot", "i1"),
        ("frame", "i4"),
        ("workers", "i2"),
        ("army_value", "i4"),
        ("supply", "i2"),
        ("supply_limit", "i2"),
        ("bases", "i1"),
        ("mineral_income", "i2"),  # these two are a minute
        ("gas_income", "i2"),
        ("minerals", "i4"),  # these two are in the bank
        ("gas", "i4"),
        ("tech_value", "i4"),  # of the finished research and tech buildings
        ("tech", "i2"),  # the deepest of those buildings, as an index of ITEMS, or -1
        ("lost_value", "i4"),  # so far
        ("win_percent", "i1"),  # or -1 where nothing is known of an enemy
    ]
)
# A building's stay in one place. Frames that never came are -1.
BUILDING = np.dtype(
    [
        ("slot", "i1"),
        ("item", "i2"),
        ("x", "i2"),
        ("y", "i2"),
        ("frame", "i4"),
        ("complete_frame", "i4"),
        ("end_frame", "i4"),  # when it was destroyed, became another or landed elsewhere
        ("is_destroyed", "?"),
    ]
)
# Units of one player that are together, every few seconds. Workers are left out.
SQUAD = np.dtype(
    [
        ("slot", "i1"),
        ("frame", "i4"),
        ("x", "i2"),
        ("y", "i2"),
        ("units", "i2"),
        ("value", "i2"),
        ("item", "i2"),  # that most of the value is in
    ]
)


@short_repr
@dataclass(frozen=True, slots=True, eq=False)
class Story:
    """What happened in a game, as far as its commands let it be inferred.

    Without `knows_terrain`, the map's tiles were never seen, and every way is taken to be by air.
    """

    fights: list[Fight]
    events: list[Event]
    knows_terrain: bool
    tactics: dict[int, Tactics]  # by slot
    _states: Rows
    _buildings: Rows
    _squads: Rows
