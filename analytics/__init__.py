"""Pure inference: what a replay does not state, worked out from what it does."""

from comsat.analytics.builds import BuildOrder, build_orders
from comsat.analytics.openings import Label, OpeningRules, RulesError
from comsat.analytics.outcome import Ending, Outcome, Result
from comsat.analytics.rates import wilson_interval
from comsat.analytics.step import Order, Step
from comsat.analytics.summary import GameSummary, Player, summarize

__all__ = [
    "BuildOrder",
    "Ending",
    "GameSummary",
    "Label",
    "OpeningRules",
    "Order",
    "Outcome",
    "Player",
    "Result",
    "RulesError",
    "Step",
    "build_orders",
    "summarize",
    "wilson_interval",
]
