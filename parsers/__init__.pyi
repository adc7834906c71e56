from .builds.build import Build, BuildFileError, BuildItem
from .builds.configs import steamhammer_json, ualbertabot_json
from .builds.kasobot import kasobot_json
from .builds.reader import parse_builds, read_builds
from .errors import DamagedReplayError, NotAReplayError, ReplayError
from .planetwars.playback import PlanetWarsError
from .planetwars.reader import PlanetWarsGame, read_planetwars
from .records.model import GameRecord, Records, RecordsError
from .records.reader import read_records
from .records.source import RecordOptions
from .replay.commands import Commands
from .replay.game_map import GameMap, Resource, StartLocation
from .replay.header import Participant
from .replay.reader import ChatLine, Replay, parse_replay, read_replay
from .traces.files import TraceError
from .traces.model import Trace
from .traces.reader import read_trace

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
    "PlanetWarsError",
    "PlanetWarsGame",
    "RecordOptions",
    "Records",
    "RecordsError",
    "Replay",
    "ReplayError",
    "Resource",
    "StartLocation",
    "Trace",
    "TraceError",
    "kasobot_json",
    "parse_builds",
    "parse_replay",
    "read_builds",
    "read_planetwars",
    "read_records",
    "read_replay",
    "read_trace",
    "steamhammer_json",
    "ualbertabot_json",
]
