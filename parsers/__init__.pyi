from .builds.build import Build, BuildFileError, BuildItem
from .builds.configs import steamhammer_json, ualbertabot_json
from .builds.kasobot import kasobot_json
from .builds.reader import parse_builds, read_builds
from .errors import DamagedReplayError, NotAReplayError, ReplayError
from .records.model import GameRecord, Records, RecordsError
from .records.reader import read_records
from .records.source import RecordOptions
from .replay.commands import Commands
from .replay.game_map import GameMap, Resource, StartLocation
from .replay.header import Participant
from .replay.reader import ChatLine, Replay, parse_replay, read_replay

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
