from .books.comparing import Pairing, compare_builds
from .books.exporting import Export, playable_build
from .books.playing import play_build
from .books.records import Dropped, Jam, Play, Started
from .builds import BuildOrder, build_orders
from .combat.armies import Army, ArmyError, parse_army
from .combat.battles import Battle, fight_battle
from .metagame.equilibrium import Equilibrium, solve
from .metagame.methods import METHODS, Method
from .metagame.table import Cycle, WinTable
from .openings import Label, OpeningRules, RulesError
from .outcome import Ending, Outcome, Result
from .rates import wilson_interval
from .scouting.completion import Completion, predict_completion
from .scouting.deduction import Implied, Unlocked, deduce, unlocked_by
from .scouting.forecast import forecast_plans
from .scouting.gas import GasTiming
from .scouting.sightings import Sighting, parse_sighting
from .scouting.stealing import StealAdvice
from .step import Order, Step
from .story.records import Event, Fight, Fighter, Story, Tactics
from .story.telling import tell_story
from .summary import GameSummary, Player, summarize

__all__ = [
    "METHODS",
    "Army",
    "ArmyError",
    "Battle",
    "BuildOrder",
    "Completion",
    "Cycle",
    "Dropped",
    "Ending",
    "Equilibrium",
    "Event",
    "Export",
    "Fight",
    "Fighter",
    "GameSummary",
    "GasTiming",
    "Implied",
    "Jam",
    "Label",
    "Method",
    "OpeningRules",
    "Order",
    "Outcome",
    "Pairing",
    "Play",
    "Player",
    "Result",
    "RulesError",
    "Sighting",
    "Started",
    "StealAdvice",
    "Step",
    "Story",
    "Tactics",
    "Unlocked",
    "WinTable",
    "build_orders",
    "compare_builds",
    "deduce",
    "fight_battle",
    "forecast_plans",
    "parse_army",
    "parse_sighting",
    "play_build",
    "playable_build",
    "predict_completion",
    "solve",
    "summarize",
    "tell_story",
    "unlocked_by",
    "wilson_interval",
]
