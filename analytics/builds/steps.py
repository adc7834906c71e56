"""The search's findings as rows: the steps that started, and each order with its verdict."""

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.builds.attempts import DISPROVEN, PROVEN
from comsat.analytics.builds.hypothesis import NO_REASON
from comsat.analytics.builds.inference import Inferred
from comsat.analytics.builds.verdicts import Verdict
from comsat.analytics.economy.rules import MAX_SUPPLY_HALVES, PLACED, RULES, TRAINED
from comsat.analytics.economy.state import NEVER
from comsat.analytics.places import find_places
from comsat.broodwar import parse_time
from comsat.parsers import GameMap
from comsat.parsers.replay.commands import Rows

ABSENT = -1

STEP = np.dtype(
    [
        ("item", "i2"),
        ("frame", "i4"),
        ("supply", "i2"),
        ("complete_frame", "i4"),
        ("ordered_frame", "i4"),
        ("cancel_frame", "i4"),
        ("confidence", "u1"),  # percent
        ("supply_sure", "?"),
        ("place", "u1"),
        ("tile_x", "i2"),
        ("tile_y", "i2"),
    ]
)
ORDER = np.dtype(
    [("item", "i2"), ("frame", "i4"), ("verdict", "u1"), ("count", "u1"), ("start_frame", "i4")]
)

_ALIKE_FRAMES = 120
_MINUTE_FRAMES = parse_time("1:00")
# A death may be this much earlier than it seems, and by this time some go unnoticed altogether.
_DEATH_ERROR_FRAMES = 200
_FIGHTING_FRAME = parse_time("6:00")


def step_rows(inferred: Inferred, game_map: GameMap, slot: int, enemies: set[int]) -> Rows:
    log, attempts = inferred.findings.log, inferred.attempts
    started = np.flatnonzero(log["frame"] <= inferred.end_frame)
    started = started[np.lexsort((log["used_halves"][started], log["frame"][started]))]
    log, attempts = log.take(started), attempts.take(started)
    actions = inferred.orders.actions.take(attempts["action"])
    cancel_frames = np.minimum(log["cancel_frame"], attempts["cancel_frame"])

    steps = np.zeros(len(started), STEP)
    steps["item"], steps["frame"] = attempts["item"], log["frame"]
    steps["supply"] = (np.minimum(log["used_halves"], MAX_SUPPLY_HALVES) + 1) // 2
    steps["ordered_frame"] = actions["frame"]
    due_frames = log["frame"] + RULES["frames"][attempts["item"]]
    steps["complete_frame"] = np.where(cancel_frames < NEVER, ABSENT, due_frames)
    steps["cancel_frame"] = np.where(cancel_frames < NEVER, cancel_frames, ABSENT)
    steps["confidence"] = np.round(100 * _confidence(inferred)[started])
    sure_until = min(inferred.first_loss_frame - _DEATH_ERROR_FRAMES, _FIGHTING_FRAME)
    steps["supply_sure"] = log["frame"] < sure_until
    placed = RULES["method"][attempts["item"]] == PLACED
    steps["tile_x"] = np.where(placed, np.minimum(actions["x"], 255), ABSENT)
    steps["tile_y"] = np.where(placed, np.minimum(actions["y"], 255), ABSENT)
    sites = inferred.orders.errands.take(attempts["action"][placed])
    steps["place"][placed] = find_places(
        attempts["item"][placed],
        log["frame"][placed],
        cancel_frames[placed] < NEVER,
        sites,
        game_map,
        slot,
        enemies,
    )
    return steps


def _confidence(inferred: Inferred) -> NDArray[np.float64]:
    """The accounts' vote for each attempt or a like one near it, less what the model cannot see."""
    attempts = inferred.attempts
    moments = (attempts["unit"].astype(np.int64) << 8 | attempts["item"]) << 32 | attempts["frame"]
    order = np.argsort(moments)
    votes = np.append(0, np.cumsum(inferred.findings.rulings["chance"][order], dtype=np.float64))
    low, high = (
        np.searchsorted(moments[order], moments + edge) for edge in (-_ALIKE_FRAMES, _ALIKE_FRAMES)
    )
    vote = np.minimum(votes[high] - votes[low], 1.0)
    # A wrong choice shifts all that queues behind it, and the bank grows ever less certain.
    minutes = attempts["frame"] / _MINUTE_FRAMES
    trained = RULES["method"][attempts["item"]] == TRAINED
    ceiling = np.where(trained, np.interp(minutes, (3, 15), (0.99, 0.85)), 0.98)
    confidence: NDArray[np.float64] = np.where(attempts["odds"] == PROVEN, 1.0, vote * ceiling)
    return confidence


def order_rows(inferred: Inferred) -> Rows:
    """One row for each production command, however many larvae it went to."""
    attempts, (rulings, log) = inferred.attempts, inferred.findings
    verdicts = np.where(rulings["reason"] != NO_REASON, rulings["reason"], attempts["doubt"])
    # For a site, the model's view of the money counts only where the orders left a doubt.
    settled = (attempts["odds"] == DISPROVEN) & (attempts["doubt"] != Verdict.ORDERED_AGAIN)
    verdicts[settled] = attempts["doubt"][settled]
    verdicts[rulings["accepted"]] = Verdict.LEFT_IN_QUEUE
    verdicts[log["cancel_frame"] < NEVER] = Verdict.CANCELLED_IN_QUEUE
    verdicts[attempts["frame"] > inferred.end_frame] = Verdict.TOO_LATE
    started = log["frame"] <= inferred.end_frame
    verdicts[started] = np.where(
        attempts["odds"][started] == PROVEN, Verdict.PROVEN, Verdict.STARTED
    )

    commands = inferred.orders.production
    orders = np.zeros(len(commands), ORDER)
    orders["item"], orders["frame"] = (
        inferred.orders.items[commands],
        inferred.orders.actions["frame"][commands],
    )
    orders["verdict"], orders["start_frame"] = Verdict.NO_MAKER, ABSENT
    rows = np.searchsorted(commands, attempts["action"])
    orders["item"][rows], orders["verdict"][rows] = attempts["item"], verdicts
    orders["verdict"][rows[started]] = verdicts[started]
    orders["start_frame"][rows[started]] = log["frame"][started]
    orders["count"] = np.bincount(rows[started], minlength=len(commands))
    return orders
