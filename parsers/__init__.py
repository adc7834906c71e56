"""Bytes to typed records."""

from comsat.parsers.errors import DamagedReplayError, NotAReplayError, ReplayError
from comsat.parsers.replay.commands import Commands
from comsat.parsers.replay.game_map import GameMap, Resource, StartLocation
from comsat.parsers.replay.header import Participant
from comsat.parsers.replay.reader import ChatLine, Replay, parse_replay, read_replay

__all__ = [
    "ChatLine",
    "Commands",
    "DamagedReplayError",
    "GameMap",
    "NotAReplayError",
    "Participant",
    "Replay",
    "ReplayError",
    "Resource",
    "StartLocation",
    "parse_replay",
    "read_replay",
]
