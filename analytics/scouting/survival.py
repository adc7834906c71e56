"""When something arrives, from games of which some ended first (Kaplan and Meier, 1958)."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from comsat.analytics.arrays import Floats
from comsat.analytics.rates import wilson_interval
from comsat.broodwar import item_named
from comsat.broodwar.items import ITEM_INDEX
from comsat.broodwar.tech_tree import THREATS, all_prerequisites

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

    def chances_at(self, frames: NDArray[np.int64]) -> Floats:
        chances: Floats = np.append(0.0, self.chances)[self.frames.searchsorted(frames, "right")]
        return chances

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


def in_agreement(curves: Mapping[str, Arrivals]) -> dict[str, Arrivals]:
    """Of one race's things and threats, by name: nothing is likelier than what it needs.

    Each is estimated from the games that were still without it, so a few can disagree.
    """
    frames = np.unique(np.concatenate([curve.frames for curve in curves.values()]))
    own = {name: curve.chances_at(frames) for name, curve in curves.items()}
    chances = {
        name: np.min([own[name], *(own[need] for need in _needs(name) & own.keys())], axis=0)
        for name in own
    }
    for threat, names in THREATS.items():
        if threat in own and (parts := [chances[name] for name in names & own.keys()]):
            least, most = np.max(parts, axis=0), np.sum(parts, axis=0)
            # Overlords detect, and have no row.
            most = np.where(curves[threat].chances_at(np.array([0])) > 0, 1.0, most)
            chances[threat] = np.clip(own[threat], least, most)
    if "air" in own and "combat unit" in own:
        chances["air"] = np.minimum(chances["air"], chances["combat unit"])
    if "expansion" in own and "Zerg_Hatchery" in own:
        chances["expansion"] = np.minimum(chances["expansion"], chances["Zerg_Hatchery"])
    return {
        name: replace(curves[name], frames=frames[curve > 0], chances=curve[curve > 0])
        for name, curve in chances.items()
    }


@cache
def _needs(name: str) -> set[str]:
    is_item = (name, 1) in ITEM_INDEX
    return {need.name for need in all_prerequisites(item_named(name))} if is_item else set()
