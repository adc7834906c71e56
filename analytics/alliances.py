"""Who was allied with whom, and when. Each player sets their own side of it."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from operator import attrgetter
from typing import NamedTuple

from comsat.analytics.summary import Player
from comsat.analytics.teams import SHARED_ARMY_TYPES
from comsat.parsers import Replay
from comsat.parsers.replay import opcodes as op

_ALLIED_IN_THE_LOBBY = {"Top vs Bottom", *SHARED_ARMY_TYPES}


class Alliance(NamedTuple):
    """One player's ally. It also ends when either leaves. Without an `end_frame`, it lasted."""

    slot: int
    ally_slot: int
    frame: int
    end_frame: int | None


def alliances(replay: Replay, players: Sequence[Player]) -> list[Alliance]:
    """An observer's are left out."""
    teams = {player.slot: player.team for player in players if player.team is not None}
    if len(teams) < 3:
        return []
    slots = {p.player_id: p.slot for p in replay.participants if p.slot in teams}
    since: dict[tuple[int, int], int] = {}
    if replay.game_type in _ALLIED_IN_THE_LOBBY:
        for one, other in combinations(teams, 2):
            if teams[one] == teams[other]:
                since[one, other] = since[other, one] = 0
    found, commands = [], replay.commands.of_kind(op.ALLIANCE)
    if replay.game_type in SHARED_ARMY_TYPES:  # partners cannot part, and the mask is of bases
        commands = commands[:0]
    for frame, player_id, mask in commands[["frame", "player_id", "value"]].tolist():
        if (slot := slots.get(player_id)) is None:
            continue
        for other in teams.keys() - {slot}:
            if mask >> 2 * other & 3:
                since.setdefault((slot, other), frame)
            elif (start_frame := since.pop((slot, other), frame)) < frame:
                found.append(Alliance(slot, other, start_frame, frame))
    found += [Alliance(*pair, frame, None) for pair, frame in since.items()]
    return sorted(_until_one_left(found, players), key=attrgetter("frame", "slot", "ally_slot"))


def _until_one_left(found: list[Alliance], players: Sequence[Player]) -> Iterator[Alliance]:
    left_frames = {player.slot: player.left_frame for player in players}
    for one in found:
        ends = one.end_frame, left_frames[one.slot], left_frames[one.ally_slot]
        end_frame = min((frame for frame in ends if frame is not None), default=None)
        if end_frame is None or end_frame > one.frame:
            yield one._replace(end_frame=end_frame)
