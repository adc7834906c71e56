"""What each player had, every few seconds."""

import numpy as np

from comsat.analytics.builds.build_order import InferredArmy, InferredGame
from comsat.analytics.story.records import STATE, STATE_SECONDS
from comsat.broodwar.clock import FRAME_MS
from comsat.parsers.replay.commands import Rows


def state_rows(game: InferredGame, army: InferredArmy) -> Rows:
    """Rows of STATE, with no chance to win yet."""
    count = army.army.end_frame * FRAME_MS // (1000 * STATE_SECONDS) + 1
    frames = -(-np.arange(count) * 1000 * STATE_SECONDS // FRAME_MS)
    census = game.census[army.army.start_slot][frames // game.lives.paths.tick_frames]
    states = np.zeros(count, STATE)
    states["slot"], states["frame"] = army.build.player.slot, frames
    for name in ("workers", "army_value", "lost_value"):
        states[name] = census[name].round()
    states["tech"] = states["win_percent"] = -1
    return states
