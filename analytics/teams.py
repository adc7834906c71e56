"""Who played, who watched, and who was on whose side."""

from collections.abc import Hashable

import numpy as np

from comsat.analytics.activity import Activity
from comsat.analytics.tracking.ordered_items import item_ordered
from comsat.broodwar import ITEMS, Race, parse_time
from comsat.parsers import Participant, Replay
from comsat.parsers.replay import opcodes as op

SHARED_ARMY_TYPES = frozenset({"Team Melee", "Team Free For All", "Team Capture the Flag"})

_MOST_ORDERS_OF_AN_OBSERVER = 2  # some press a key on the base that they were given
_ALLIANCES_SETTLED_FRAME = parse_time("2:00")


def teams_by_slot(replay: Replay, activity: dict[int, Activity]) -> dict[int, int]:
    """Each player's team, numbered from 1 in slot order. Observers are left out."""
    players = _without_observers(replay, activity)
    numbers: dict[Hashable, int] = {}
    return {
        slot: numbers.setdefault(side, len(numbers) + 1)
        for slot, side in _sides(replay, players).items()
    }


def shared_base_races(replay: Replay, teams: dict[int, int]) -> dict[int, Race]:
    """By the slot of each team's first person, whose build it is said to be.

    In Team Melee the base is of one member's race, and only the commands say whose.
    """
    if replay.game_type not in SHARED_ARMY_TYPES:
        return {}
    races, rows = {}, replay.commands.rows
    for team in set(teams.values()):
        members = (member for member in replay.participants if teams[member.slot] == team)
        ids = {member.slot: member.player_id for member in members if member.player_id is not None}
        own = rows[np.isin(rows["player_id"], list(ids.values()))]
        if (made := next((item for item in map(item_ordered, own) if item >= 0), None)) is not None:
            races[next(iter(ids))] = ITEMS[made].race
    return races


def _without_observers(replay: Replay, activity: dict[int, Activity]) -> list[Participant]:
    everyone = list(replay.participants)
    if replay.game_type in SHARED_ARMY_TYPES:  # a partner may command only the fighting
        return everyone
    busy = [
        participant
        for participant in everyone
        if participant.computer
        or activity[participant.slot].production_orders > _MOST_ORDERS_OF_AN_OBSERVER
    ]
    if len(busy) < 2 or all(participant.computer for participant in busy):
        return everyone
    if len(busy) == 2 or replay.game_type == "Use Map Settings":
        return busy

    def quit_early(participant: Participant) -> bool:
        left_frame = activity[participant.slot].left_frame
        return left_frame is not None and left_frame < _ALLIANCES_SETTLED_FRAME

    return [player for player in everyone if player in busy or quit_early(player)]


def _sides(replay: Replay, players: list[Participant]) -> dict[int, Hashable]:
    alone: dict[int, Hashable] = {player.slot: player.slot for player in players}
    forces: dict[int, Hashable] = {player.slot: player.force for player in players}
    has_forces = len(set(forces.values())) > 1
    if len(players) <= 2 or replay.game_type == "Free For All":
        return alone
    if has_forces and replay.game_type in {"Top vs Bottom", *SHARED_ARMY_TYPES}:
        return forces
    alliances = _alliances(replay, players)
    if 1 < len(set(alliances.values())) < len(players):
        return alliances
    return forces if has_forces else alone


def _alliances(replay: Replay, players: list[Participant]) -> dict[int, Hashable]:
    """Players grouped by the mutual alliances of the first minutes."""
    settings = replay.commands.of_kind(op.ALLIANCE)
    early = settings[settings["frame"] <= _ALLIANCES_SETTLED_FRAME]
    masks = dict(early[["player_id", "value"]].tolist())

    def allies(one: Participant, other: Participant) -> bool:
        if one.computer and other.computer:  # melee computers gang up
            return replay.game_type != "Use Map Settings"
        return bool(masks.get(one.player_id, 0) >> 2 * other.slot & 3)

    sides: dict[int, Hashable] = {player.slot: player.slot for player in players}
    for one in players:
        for other in players:
            if allies(one, other) and allies(other, one):
                kept, dropped = sides[one.slot], sides[other.slot]
                sides = {slot: kept if side == dropped else side for slot, side in sides.items()}
    return sides
