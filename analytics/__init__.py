"""Pure inference: what a replay does not state, worked out from what it does."""

from comsat.analytics.books.comparing import Pairing, compare_builds
from comsat.analytics.books.exporting import Export, playable_build
from comsat.analytics.books.manager import Jam, Play, Started, play_build
from comsat.analytics.builds import BuildOrder, build_orders
from comsat.analytics.metagame.equilibrium import Equilibrium, solve
from comsat.analytics.metagame.methods import METHODS, Method
from comsat.analytics.metagame.table import Cycle, WinTable
from comsat.analytics.openings import Label, OpeningRules, RulesError
from comsat.analytics.outcome import Ending, Outcome, Result
from comsat.analytics.rates import wilson_interval
from comsat.analytics.scouting.completion import Completion, predict_completion
from comsat.analytics.scouting.deduction import (
    Implied,
    Sighting,
    Unlocked,
    deduce,
    parse_sighting,
    unlocked_by,
)
from comsat.analytics.scouting.forecast import forecast_plans
from comsat.analytics.scouting.gas import GasTiming
from comsat.analytics.scouting.stealing import StealAdvice
from comsat.analytics.step import Order, Step
from comsat.analytics.summary import GameSummary, Player, summarize

__all__ = [
    "METHODS",
    "BuildOrder",
    "Completion",
    "Cycle",
    "Ending",
    "Equilibrium",
    "Export",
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
    "Unlocked",
    "WinTable",
    "build_orders",
    "compare_builds",
    "deduce",
    "forecast_plans",
    "parse_sighting",
    "play_build",
    "playable_build",
    "predict_completion",
    "solve",
    "summarize",
    "unlocked_by",
    "wilson_interval",
]
