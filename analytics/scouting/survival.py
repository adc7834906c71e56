"""When something arrives, from games of which some ended first (Kaplan and Meier, 1958)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from comsat.analytics.arrays import Floats
from comsat.analytics.rates import wilson_interval

_ROUNDING = 1e-9


@dataclass(frozen=True, slots=True, eq=False)
class Arrivals:
    frames: NDArray[np.int64]  # each at which it arrived
    chances: Floats  # that it is there by then
    count: int  # of the games with it
    cut_frames: NDArray[np.int64]  # when the games without it ended
    longest_frame: int  # of any game

    def quantile(self, share: float) -> int | None:
        """The first frame by which it is there in that share of games, if the games show one."""
        at = self.chances.searchsorted(share - _ROUNDING)
        return int(self.frames[at]) if at < len(self.frames) else None

    def chance_by(self, frame: int) -> tuple[float, float, float] | None:
        """The chance and its 95% interval. None if every game ended too soon to tell."""
        chance = float(self.chances[self.frames <= frame].max(initial=0))
        if frame > self.longest_frame and chance < 1 - _ROUNDING:
            return None
        telling = self.count + int((self.cut_frames >= frame).sum())
        return chance, *wilson_interval(chance * telling, telling)


def arrivals(arrived_frames: ArrayLike, cut_frames: ArrayLike, longest_frame: int) -> Arrivals:
    """From when it arrived in the games with it, and when the others ended."""
    frames, counts = np.unique(np.asarray(arrived_frames, np.int64), return_counts=True)
    cut = np.sort(np.asarray(cut_frames, np.int64))
    at_risk = counts[::-1].cumsum()[::-1] + len(cut) - cut.searchsorted(frames)
    chances = 1 - (1 - counts / at_risk).cumprod()
    return Arrivals(frames, chances, int(counts.sum()), cut, longest_frame)
