"""Bytes to typed records."""

from comsat.parsers.builds.build import Build, BuildFileError, BuildItem
from comsat.parsers.builds.kasobot import kasobot_json
from comsat.parsers.builds.opening_books import steamhammer_json, ualbertabot_json
from comsat.parsers.builds.reader import parse_builds, read_builds
from comsat.parsers.errors import DamagedReplayError, NotAReplayError, ReplayError
from comsat.parsers.records.model import GameRecord, Records, RecordsError
from comsat.parsers.records.reader import read_records
from comsat.parsers.records.source import RecordOptions
from comsat.parsers.replay.commands import Commands
from comsat.parsers.replay.game_map import GameMap, Resource, StartLocation
from comsat.parsers.replay.header import Participant
from comsat.parsers.replay.reader import ChatLine, Replay, parse_replay, read_replay

__all__ = [
    "Build",
    "BuildFileError",
    "BuildItem",
    "ChatLine",
    "Commands",
    "DamagedReplayError",
    "GameMap",
    "GameRecord",
    "NotAReplayError",
    "Participant",
    "RecordOptions",
    "Records",
    "RecordsError",
    "Replay",
    "ReplayError",
    "Resource",
    "StartLocation",
    "kasobot_json",
    "parse_builds",
    "parse_replay",
    "read_builds",
    "read_records",
    "read_replay",
    "steamhammer_json",
    "ualbertabot_json",
]
