"""How people and bots click, and how far the model may be off."""

import math
from itertools import islice
from typing import NamedTuple

from comsat.analytics.builds.evidence.gathering import Evidence
from comsat.parsers.replay import opcodes as op
from comsat.parsers.replay.commands import Rows


class Priors(NamedTuple):
    """The defaults are people's. A `var` is a variance."""

    # Loads of 8 arrive in lumps, so the bank at any moment is off the steady flow by this much.
    load_var: float = 70.0
    # Variance gained for each mineral or gas that comes in.
    mineral_noise: float = 0.4
    gas_noise: float = 0.6
    efficiency_noise: float = 1e-6
    efficiency_var: float = 0.05**2
    # The estimate strays twice as fast by this frame, as harassment and transfers set in.
    drift_frames: float = 6000.0
    # Clicks this close are one burst, which tends to go on until it has worked.
    burst_frames: float = 20.0
    burst_goes_on_failed: float = 0.75
    burst_goes_on_worked: float = 0.45
    # After a burst, a player comes back soon to retry, or as the queue runs out, or at any time.
    retry_failed: float = 0.55
    retry_worked: float = 0.08
    retry_frames: float = 80.0
    punctual_failed: float = 0.2
    punctual_worked: float = 0.7
    early_frames: float = 30.0
    punctual_spread: float = 60.0
    # Log odds against each unit seen that was never made, and each worker made but not yet seen.
    unmade_worker: float = 8.0
    unmade_fighter: float = 2.0
    unseen_worker: float = 0.7
    busy_when_idle: float = 3.0
    # Money is mostly spent as it comes: log odds a minute against a bank of this size, at most.
    hoarding: float = 3.0
    usual_bank: float = 100.0
    # The chance of room in a supply that seems full, before and after the first loss.
    room_in_peace: float = 0.02
    room_in_war: float = 0.3
    # The share of unaffordable orders that are sent all the same.
    blind_clicks: float = 1.0


def priors_of(evidence: Evidence) -> Priors:
    priors = Priors()
    if _is_bot(evidence.tracking.actions):
        # BWAPI drops an order that the bank cannot pay for, unless latency hides a recent expense.
        priors = priors._replace(blind_clicks=0.01)
    return priors._replace(efficiency_var=0.5**2) if evidence.income.is_money_map else priors


def _is_bot(actions: Rows) -> bool:
    """A bot tells its four workers where to mine within a frame or two. No hand is that fast."""
    moves = (
        action for action in actions if action["opcode"] in (op.RIGHT_CLICK, op.TARGETED_ORDER)
    )
    first_frames: dict[int, int] = {}
    for move in islice(moves, 8):
        first_frames.setdefault(int(move["unit"]), int(move["frame"]))
    frames = sorted(first_frames.values())
    return any(fourth - first <= 3 for first, fourth in zip(frames, frames[3:], strict=False))


def next_click_chance(gap: float, backlog: float, worked: bool, priors: Priors) -> float:
    """The density of the wait for a building's next order. `worked` is of the latest burst."""
    goes_on = priors.burst_goes_on_worked if worked else priors.burst_goes_on_failed
    if gap <= priors.burst_frames:
        return float(goes_on)
    retry = priors.retry_worked if worked else priors.retry_failed
    punctual = priors.punctual_worked if worked else priors.punctual_failed
    spread = priors.punctual_spread + 0.1 * backlog
    lateness = math.exp(-abs(gap - backlog + priors.early_frames) / spread) / (2 * spread)
    soon = math.exp(-gap / priors.retry_frames) / priors.retry_frames
    whenever = 400 / (gap + 400) ** 2
    return float(
        (1 - goes_on) * (retry * soon + punctual * lateness + (1 - retry - punctual) * whenever)
    )
