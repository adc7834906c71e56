"""Pure inference: what a replay does not state, worked out from what it does."""

from comsat.analytics.books.comparing import Pairing, compare_builds
from comsat.analytics.books.exporting import Export, playable_build
from comsat.analytics.books.manager import Jam, Play, Started, play_build
from comsat.analytics.builds import BuildOrder, build_orders
from comsat.analytics.openings import Label, OpeningRules, RulesError
from comsat.analytics.outcome import Ending, Outcome, Result
from comsat.analytics.rates import wilson_interval
from comsat.analytics.step import Order, Step
from comsat.analytics.summary import GameSummary, Player, summarize

__all__ = [
    "BuildOrder",
    "Ending",
    "Export",
    "GameSummary",
    "Jam",
    "Label",
    "OpeningRules",
    "Order",
    "Outcome",
    "Pairing",
    "Play",
    "Player",
    "Result",
    "RulesError",
    "Started",
    "Step",
    "build_orders",
    "compare_builds",
    "play_build",
    "playable_build",
    "summarize",
    "wilson_interval",
]
