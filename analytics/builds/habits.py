"""How people and bots click, and how far the model may be off."""

import math
from typing import Any

import numpy as np

from comsat.parsers.replay.commands import Rows

PEOPLE = {
    # Loads of 8 arrive in lumps, so the bank at any moment is off the steady flow by this much.
    "load_var": 70.0,
    # Variance gained for each mineral or gas that comes in.
    "mineral_noise": 0.4,
    "gas_noise": 0.6,
    "efficiency_noise": 1e-6,
    "efficiency_var": 0.05**2,
    # The estimate strays twice as fast by this frame, as harassment and transfers set in.
    "drift_frames": 6000.0,
    # Clicks this close are one burst, which tends to go on until it has worked.
    "burst_frames": 20.0,
    "burst_goes_on_unmet": 0.75,
    "burst_goes_on_met": 0.45,
    # After a burst, a player comes back soon to retry, or as the queue runs out, or at any time.
    "retry_unmet": 0.55,
    "retry_met": 0.08,
    "retry_frames": 80.0,
    "punctual_unmet": 0.2,
    "punctual_met": 0.7,
    "early_frames": 30.0,
    "punctual_spread": 60.0,
    # Log odds against each unit seen that was never made, and each worker made but not yet seen.
    "unmade_worker": 8.0,
    "unmade_fighter": 2.0,
    "unseen_worker": 0.7,
    "busy_when_idle": 3.0,
    # Money is mostly spent as it comes: log odds a minute against a bank of this size, at most.
    "hoarding": 3.0,
    "usual_bank": 100.0,
    # The chance of room in a supply that seems full, before and after the first loss.
    "room_in_peace": 0.02,
    "room_in_war": 0.3,
    # The share of unaffordable orders that are sent all the same.
    "blind_clicks": 1.0,
}
# BWAPI drops an order that the bank cannot pay for, unless the latency hides a recent expense.
BOTS = PEOPLE | {"blind_clicks": 0.01}

_TUNING = np.dtype([(name, "f8") for name in PEOPLE])


def tuning_of(habits: dict[str, float]) -> Rows:
    return np.array([tuple(habits.values())], _TUNING)


def next_click_chance(gap: float, backlog: float, met: bool, tuning: Any) -> float:
    """The density of the wait for a building's next order. `met` is whether the burst worked."""
    goes_on = tuning["burst_goes_on_met"] if met else tuning["burst_goes_on_unmet"]
    if gap <= tuning["burst_frames"]:
        return float(goes_on)
    retry = tuning["retry_met"] if met else tuning["retry_unmet"]
    punctual = tuning["punctual_met"] if met else tuning["punctual_unmet"]
    spread = tuning["punctual_spread"] + 0.1 * backlog
    lateness = math.exp(-abs(gap - backlog + tuning["early_frames"]) / spread) / (2 * spread)
    soon = math.exp(-gap / tuning["retry_frames"]) / tuning["retry_frames"]
    whenever = 400 / (gap + 400) ** 2
    return float(
        (1 - goes_on) * (retry * soon + punctual * lateness + (1 - retry - punctual) * whenever)
    )
