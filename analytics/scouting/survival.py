"""When something arrives, from games of which some ended first (Kaplan and Meier, 1958)."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from comsat.analytics.rates import wilson_interval

_ROUNDING = 1e-9


@dataclass(frozen=True, slots=True)
class Arrivals:
    """`chances` has each frame at which it arrived, and the chance that it is there by then."""

    chances: tuple[tuple[int, float], ...]
    cut_frames: tuple[int, ...]  # when the games without it ended
    arrived_frames: tuple[int, ...]
    longest_frame: int  # of any game

    def quantile(self, share: float) -> int | None:
        """The first frame by which it is there in that share of games, if the games show one."""
        return next((frame for frame, chance in self.chances if chance >= share - _ROUNDING), None)

    def chance_by(self, frame: int) -> tuple[float, float, float] | None:
        """The chance and its 95% interval. None if every game ended too soon to tell."""
        chance = max((chance for at, chance in self.chances if at <= frame), default=0.0)
        if frame > self.longest_frame and chance < 1 - _ROUNDING:
            return None
        telling = len(self.arrived_frames) + sum(cut >= frame for cut in self.cut_frames)
        return chance, *wilson_interval(chance * telling, telling)


def arrivals(games: Iterable[tuple[int | None, int]]) -> Arrivals:
    """From each game's frame of arrival, or None, and the frame at which it ended."""
    games = list(games)
    arrived = [frame for frame, _ in games if frame is not None]
    cut = sorted(end_frame for frame, end_frame in games if frame is None)
    longest_frame = max([-1, *arrived, *(end_frame for _, end_frame in games)])
    to_come, absent, chances = len(arrived), 1.0, []
    for frame, count in sorted(Counter(arrived).items()):
        absent *= 1 - count / (to_come + len(cut) - bisect_left(cut, frame))
        chances.append((frame, 1 - absent))
        to_come -= count
    return Arrivals(tuple(chances), tuple(cut), tuple(arrived), longest_frame)
