"""When some builds start each step, beside the median and quartiles of many others."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from comsat.analytics.arrays import Floats
from comsat.analytics.books.comparing import LEVEL_SECONDS, step_label
from comsat.broodwar import FRAME_MS, Item

FEWEST_FOR_QUARTILES = 3
SLACK_SECONDS = 3  # nearer to their quartiles than this is neither early nor late

StepKey = tuple[Item, int]  # the nth of an item


class Timed(NamedTuple):
    """One build, and when its player's game ended."""

    starts: Mapping[StepKey, int]
    end_frame: int


class Spread(NamedTuple):
    """One step in some games. The times are of the games that `made` it.

    `games` leaves out those that were `too_short`: over before the step was due, and without it.
    """

    made: int
    games: int
    too_short: int
    median_frame: int | None
    q1_frame: int | None
    q3_frame: int | None


class StepTiming(NamedTuple):
    """`is_usual` is whether they start it in time in at least half of their games."""

    item: Item
    number: int
    mine: Spread
    theirs: Spread
    is_usual: bool
    my_frames: Floats  # by game; NaN where it was not made

    @property
    def is_extra(self) -> bool:
        """Whether most of their games do without it altogether."""
        return 2 * self.theirs.made < max(self.theirs.games, 1)

    @property
    def place_frame(self) -> int:
        return (self.mine if self.is_extra else self.theirs).median_frame or 0

    @property
    def label(self) -> str:
        return step_label(self.item, self.number)

    @property
    def late_frames(self) -> int | None:
        """My median less theirs."""
        mine, theirs = self.mine.median_frame, self.theirs.median_frame
        return None if mine is None or theirs is None or self.is_extra else mine - theirs

    @property
    def verdict(self) -> str:
        frame, theirs = self.mine.median_frame, self.theirs
        if self.is_extra:
            return "extra"
        if frame is None:
            return "not made" if self.mine.games else "game ended"
        if 2 * self.mine.made < self.mine.games:
            return "seldom made"
        first, last = theirs.q1_frame, theirs.q3_frame
        slack_frames = SLACK_SECONDS * 1000 / FRAME_MS
        if first is None or last is None:
            first = last = theirs.median_frame or 0
            slack_frames = LEVEL_SECONDS * 1000 / FRAME_MS
        if frame < first - slack_frames:
            return "early"
        return "late" if frame > last + slack_frames else "on time"


def step_timings(
    mine: Sequence[Timed], theirs: Sequence[Timed], until_frame: int
) -> list[StepTiming]:
    """The steps that either side starts by `until_frame` in half of its games or more."""
    sides = mine, theirs
    ends = [np.array([build.end_frame for build in side]) for side in sides]
    keys = {
        key for build in (*mine, *theirs) for key, at in build.starts.items() if at <= until_frame
    }
    steps = []
    for key in keys:
        frames = [np.array([build.starts.get(key, np.nan) for build in side]) for side in sides]
        # A step is due when they make it, and one that is only mine when I do.
        their_spread = _spread(frames[1], ends[1], due_frame := _due_frame(frames[1]))
        if not (is_usual := _is_usual(frames[1], their_spread, until_frame)):
            their_spread = _spread(frames[1], ends[1], due_frame := _due_frame(frames[0]))
        my_spread = _spread(frames[0], ends[0], due_frame)
        if is_usual or _is_usual(frames[0], my_spread, until_frame):
            steps.append(StepTiming(*key, my_spread, their_spread, is_usual, frames[0]))
    return sorted(steps, key=lambda s: (s.place_frame, s.label))


def lateness(steps: Sequence[StepTiming], games: int) -> Floats:
    """For each of my games, the median of how many frames its steps came after their median."""
    usual = [s.my_frames - (s.theirs.median_frame or 0) for s in steps if s.is_usual]
    lates = np.array(usual).reshape(len(usual), games).T
    return np.array(
        [np.median(made) if len(made := row[~np.isnan(row)]) else np.nan for row in lates]
    )


def _due_frame(frames: Floats) -> float:
    """By when three quarters of those who make a step have started it, and a little more."""
    made = frames[~np.isnan(frames)]
    latest = float(np.quantile(made, 0.75)) if len(made) else 0
    return latest + SLACK_SECONDS * 1000 / FRAME_MS


def _spread(frames: Floats, end_frames: Floats, due_frame: float) -> Spread:
    made = frames[~np.isnan(frames)]
    too_short = int((np.isnan(frames) & (end_frames < due_frame)).sum())
    counts = len(made), len(frames) - too_short, too_short
    if not len(made):
        return Spread(*counts, None, None, None)
    q1, median, q3 = (round(frame) for frame in np.quantile(made, (0.25, 0.5, 0.75)).tolist())
    if len(made) < FEWEST_FOR_QUARTILES:
        return Spread(*counts, median, None, None)
    return Spread(*counts, median, q1, q3)


def _is_usual(frames: Floats, spread: Spread, until_frame: int) -> bool:
    """One long game among many short ones makes no habit."""
    in_time = int((frames <= until_frame).sum())
    is_often = 2 * in_time >= spread.games and in_time >= min(2, (len(frames) + 1) // 2)
    return is_often and spread.median_frame is not None and spread.median_frame <= until_frame
