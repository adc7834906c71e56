"""What a player's opening had besides its build: the scout, gas workers and the first move-out."""

from collections.abc import Sequence

import numpy as np

from comsat.analytics.builds.build_order import InferredArmy, InferredGame
from comsat.analytics.builds.evidence.income import TICK_FRAMES, Income
from comsat.analytics.economy.mining import GAS_WORKER_RATE
from comsat.analytics.openings.rulebook import LAST_FRAME
from comsat.analytics.story.records import Event, Tactics
from comsat.analytics.tracking.lives.kinds import KINDS, Role
from comsat.analytics.tracking.records import Task
from comsat.broodwar import parse_time
from comsat.broodwar.bodies import WORKER_SPEED

# What is sent off in the first seconds is an Overlord, which is often picked along with Drones.
_FIRST_SCOUT_FRAME, _LAST_SCOUT_FRAME = parse_time("0:20"), parse_time("5:00")
_ABROAD_PIXELS = 1500  # from the main, which is beyond the natural
_PROXY_FRAMES = parse_time("1:00")  # a worker that builds abroad this soon was sent for that
_SHORTEST_PAUSE_FRAMES = parse_time("0:20")
_LEAST_GAS_WORKERS = 1.5  # players who pull off gas often leave one on
_WAY_FRAMES = parse_time("0:25")  # from one main to another, for an army that is seen arriving
_SHORTEST_STEAL_FRAMES = parse_time("0:10")


def find_tactics(game: InferredGame, army: InferredArmy, events: Sequence[Event]) -> Tactics:
    gas = army.build.gas
    steal_frames = (gas.steal_lost_frame or LAST_FRAME) - (gas.steal_built_frame or LAST_FRAME)
    move_outs = (
        event.frame - _WAY_FRAMES * (event.kind != "move-out")
        for event in events
        if event.slot == army.build.player.slot and event.kind in ("move-out", "attack", "harass")
    )
    return Tactics(
        *_scouting(game, army.army.start_slot),
        min(move_outs, default=None),
        gas.steal_built_frame if steal_frames >= _SHORTEST_STEAL_FRAMES else None,
        _gas_frames(army.income) if army.income.is_observed else None,
    )


def _scouting(game: InferredGame, slot: int) -> tuple[int | None, int | None]:
    """When the first worker was sent abroad, and when it was mining again."""
    if (main := game.layout.mains.get(slot)) is None:
        return None, None
    actions = game.tracking.actions
    early = actions[: actions["frame"].searchsorted(2 * _LAST_SCOUT_FRAME)]
    own = early.compress((early["army"] == slot) & (early["task"] != Task.NONE))
    is_abroad = abs(own["x"] + 1j * own["y"] - main) > _ABROAD_PIXELS
    lives = game.lives.rows
    workers = lives["unit"][(KINDS["role"][lives["item"]] == Role.WORKER) & (lives["unit"] >= 0)]
    is_worker = np.isin(own["unit"], workers)
    is_sent = is_abroad & is_worker & (own["task"] == Task.MOVE) & (own["selected_count"] == 1)
    is_overlord = np.isin(own["unit"], own["unit"][is_sent & (own["frame"] < _FIRST_SCOUT_FRAME)])
    sent = own.compress(is_sent & ~is_overlord & (own["frame"] < _LAST_SCOUT_FRAME))
    for unit in dict.fromkeys(sent["unit"].tolist()):
        frame = int(sent["frame"][sent["unit"] == unit][0])
        is_later = (own["unit"] == unit) & (own["frame"] >= frame)
        builds = is_later & is_abroad & (own["task"] == Task.BUILD)
        if not (builds & (own["frame"] < frame + _PROXY_FRAMES)).any():
            # One that builds on its way out, as at the natural, scouts from then on.
            is_soon = is_later & (own["frame"] < frame + _PROXY_FRAMES)
            frame = int(own["frame"][is_soon & (own["task"] == Task.BUILD)].max(initial=frame))
            is_last_abroad = own["frame"] > own["frame"][is_later & is_abroad].max()
            home = own.compress(is_later & is_last_abroad & (own["task"] == Task.MINE))[:1]
            back_frames = home["frame"] + home["walk_pixels"] // WORKER_SPEED
            return frame, int(back_frames[0]) if len(home) else None
    return None, None


def _gas_frames(income: Income) -> tuple[int, ...]:
    workers = np.diff(income.gas[: LAST_FRAME // TICK_FRAMES]) / (TICK_FRAMES * GAS_WORKER_RATE)
    changes = np.flatnonzero(np.diff(workers >= _LEAST_GAS_WORKERS, prepend=False))
    frames: list[int] = []
    for frame in (changes * TICK_FRAMES).tolist():
        is_back_on = frames and len(frames) % 2 == 0
        if is_back_on and frame - frames[-1] < _SHORTEST_PAUSE_FRAMES:
            frames.pop()
        else:
            frames.append(frame)
    return tuple(frames)
