"""The tracking stage."""

from collections.abc import Sequence

from comsat.analytics.maps.layout import Layout
from comsat.analytics.tracking.armies import Army
from comsat.analytics.tracking.deaths import find_replacements
from comsat.analytics.tracking.movements import follow_movements
from comsat.analytics.tracking.records import Tracking
from comsat.analytics.tracking.selections import follow_selections
from comsat.parsers import Replay


def track_units(replay: Replay, layout: Layout, armies: Sequence[Army]) -> Tracking:
    """What the commands of all the armies show about the units of a game."""
    tracking = follow_selections(replay.commands, armies)
    follow_movements(tracking, layout)
    find_replacements(tracking.units, replay.unit_limit)
    return tracking
