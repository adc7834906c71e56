"""Whose commands steer which base. In Team Melee, several people share one."""

from typing import NamedTuple

import numpy as np

from comsat.analytics.summary import Player
from comsat.analytics.teams import SHARED_ARMY_TYPES
from comsat.parsers import Replay
from comsat.parsers.replay import opcodes as op


class Army(NamedTuple):
    player: Player  # whose build it is said to be
    player_ids: tuple[int, ...]
    start_slot: int  # which also identifies it
    end_frame: int


def find_armies(replay: Replay, players: list[Player]) -> list[Army]:
    ids = {p.slot: p.player_id for p in replay.participants if p.player_id is not None}
    people = [player for player in players if player.slot in ids]
    if replay.game_type not in SHARED_ARMY_TYPES:
        return [Army(p, (ids[p.slot],), p.slot, p.left_frame or replay.frames) for p in people]
    teams = [
        [p for p in people if p.team == team] for team in dict.fromkeys(p.team for p in people)
    ]
    return [
        _shared_army(replay, team[0], tuple(ids[player.slot] for player in team)) for team in teams
    ]


def _shared_army(replay: Replay, first: Player, player_ids: tuple[int, ...]) -> Army:
    """The base is at one member's start. Only the commands say whose."""
    rows = replay.commands.rows[np.isin(replay.commands.rows["player_id"], player_ids)]
    clicks = rows[(rows["opcode"] == op.RIGHT_CLICK) & (rows["tag"] != 0)][["x", "y"]][:1].tolist()
    starts = [(abs(s.x - x) + abs(s.y - y), s.slot) for s in replay.map.starts for x, y in clicks]
    return Army(first, player_ids, min(starts, default=(0, first.slot))[1], replay.frames)
