"""Who was ahead, and the stretches in which that changed the most."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from comsat.broodwar import parse_time

AHEAD, FAR_AHEAD = 0.6, 0.8  # chances to win

_LONGEST_SWING_FRAMES = parse_time("1:30")
_STALE_FRAMES = parse_time("0:10")
_LEAST_SWING = 0.12
_SMOOTHED_STATES = 3
_MOST_OF_A_SWING = 0.85  # the shortest stretch with this much of it is where it happened
_DECIDED = 0.85  # a side that is this far ahead has no game left to turn


class State(NamedTuple):
    """What the narrative needs of a player at one time."""

    slot: int
    frame: int
    workers: int
    army_value: int
    supply: int
    bases: int
    win_probability: float | None


class Curve(NamedTuple):
    """One team's chance to win."""

    frames: list[int]
    chances: list[float]


class Swing(NamedTuple):
    """From `frame` to `end_frame`, the chance of `team` rose from `before` to `after`."""

    frame: int
    end_frame: int
    team: int
    before: float
    after: float


def team_curves(states: Iterable[State], teams: Mapping[int, int]) -> dict[int, Curve]:
    """By team, in the order of `teams`, which has each slot's. Team-mates share their chance."""
    chances: dict[int, dict[int, float]] = {team: {} for team in teams.values()}
    for state in states:
        if state.win_probability is not None:
            chances[teams[state.slot]][state.frame] = state.win_probability
    return {
        team: Curve(sorted(known), [known[frame] for frame in sorted(known)])
        for team, known in chances.items()
        if len(known) > 1
    }


def largest_swings(curves: Mapping[int, Curve], most: int) -> list[Swing]:
    """Of a game between two teams, largest first. No two overlap."""
    if len(curves) != 2:
        return []
    (first, curve), (second, _) = curves.items()
    frames, chances = np.array(curve.frames), smoothed(curve.chances)
    spans = frames[None, :] - frames[:, None]
    rises = chances[None, :] - chances[:, None]
    was_decided = np.where(rises > 0, chances[:, None], 1 - chances[:, None]) > _DECIDED
    sizes = np.abs(rises) * ((spans > 0) & (spans <= _LONGEST_SWING_FRAMES) & ~was_decided)
    swings: list[Swing] = []
    while len(swings) < most and sizes.max() >= _LEAST_SWING:
        start, end = divmod(int(sizes.argmax()), len(frames))
        within = np.s_[start : end + 1, start : end + 1]
        has_most = rises[within] / rises[start, end] >= _MOST_OF_A_SWING
        steep = np.where(has_most & (spans[within] > 0), spans[within], np.inf).argmin()
        since, until = (int(frames[start + at]) for at in divmod(steep, end + 1 - start))
        before, after = float(chances[start]), float(chances[end])
        if after > before:
            swings.append(Swing(since, until, first, before, after))
        else:
            swings.append(Swing(since, until, second, 1 - before, 1 - after))
        sizes[:end, start + 1 :] = 0
    return swings


def sides_at(
    frame: int, team: int, teams: Mapping[int, int], states: Sequence[State]
) -> tuple[State, State]:
    """The sums of a team and of its enemies, without those who had left."""
    latest = {
        state.slot: state for state in states if frame - _STALE_FRAMES <= state.frame <= frame
    }.values()

    def summed(is_ours: bool) -> State:
        side = [state for state in latest if (teams[state.slot] == team) == is_ours]
        return State(
            slot=-1,
            frame=frame,
            workers=sum(state.workers for state in side),
            army_value=sum(state.army_value for state in side),
            supply=sum(state.supply for state in side),
            bases=sum(state.bases for state in side),
            win_probability=None,
        )

    return summed(True), summed(False)


def smoothed(chances: Sequence[float]) -> NDArray[np.float64]:
    padded = np.pad(chances, _SMOOTHED_STATES // 2, "edge")
    return np.convolve(padded, np.ones(_SMOOTHED_STATES) / _SMOOTHED_STATES, "valid")
