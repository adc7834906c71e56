"""What gives a build away, and between which times."""

from collections.abc import Collection, Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from comsat.analytics.arrays import Floats
from comsat.analytics.scout_plan.builds import Build
from comsat.analytics.scout_plan.past_builds import LAST_FRAME, PastBuild, Site
from comsat.analytics.scout_plan.threats import Danger, Threat
from comsat.broodwar import ITEMS, Item, Kind, Race, item_named, parse_time
from comsat.broodwar.clock import NEVER
from comsat.broodwar.production import duration_frames
from comsat.broodwar.tech_tree import all_prerequisites, is_given

TICK_FRAMES = parse_time("0:02")
FRAMES = np.arange(0, LAST_FRAME, TICK_FRAMES)

_LEAST_CLARITY = 0.35
_NEARLY_AS_CLEAR = 0.9
_JITTER_FRAMES = parse_time("0:12")  # the next game's timings are within this of a past one's
_FINDING_A_PROXY = 0.5  # the chance of looking in the right place
# Between signs that are as clear, one deep in the tech tree is better. One that has to be searched
# for, or is an absence, or is read from hit points, is worse.
_DEPTH_BONUS, _PROXY_PENALTY, _ABSENCE_PENALTY, _PROGRESS_PENALTY = 0.02, 0.2, 0.1, 0.05
_PROGRESS_WORDS = {0: "{}", 0.5: "{} half done", 1: "{} finished"}
_FIRST_PRODUCERS = {Race.TERRAN: "rax", Race.PROTOSS: "gate", Race.ZERG: "pool"}


class Sign(NamedTuple):
    """That so many of a building have been begun in one place, or that none has."""

    building: Item
    site: Site
    number: int = 1
    is_absent: bool = False
    progress: float = 0  # the share of its build time that is over, at least

    @property
    def total(self) -> int:
        """With the depot that they start with."""
        return self.number + (is_given(self.building) and self.site is Site.MAIN)

    @property
    def words(self) -> str:
        if self.is_absent:
            return f"no {self.building.label}"
        nth = ("", "", "2nd ", "3rd ", "4th ")[self.total]
        return _PROGRESS_WORDS[self.progress].format(nth + self.building.label)

    def frame_in(self, game: PastBuild) -> int:
        """When the building gets that far."""
        steps = game.buildings.get((self.building, self.site), ())
        if len(steps) < self.number:
            return NEVER
        return steps[self.number - 1].frame + round(self.progress * duration_frames(self.building))


class Tell(NamedTuple):
    """A sign that sets a build apart from `first_frame` to `last_frame`.

    `chance` is that a scout gets to see it in a game of that build, and `false_alarm` that a game
    of another has it. `clarity` is about their difference.
    """

    build: Build
    sign: Sign
    first_frame: int
    last_frame: int
    clarity: float
    chance: float
    false_alarm: float


class Signs:
    """How well each sign of a build tells it from the others, at each of `FRAMES`."""

    def __init__(self, build: Build) -> None:
        self.build, self.signs = build, sorted(set(_signs_of(build)), key=_order)
        like, unlike = np.flatnonzero(build.like).tolist(), np.flatnonzero(build.unlike).tolist()
        games, weights = [build.games[at] for at in like], build.like[like]
        others = [build.games[at] for at in unlike]
        # A game that is over says nothing of what would have stood there.
        going_on = build.unlike[unlike, None] * (1 - _passed([g.end_frame for g in others]))
        shape = len(self.signs), len(FRAMES)
        self._false_alarms, self._chances = np.zeros(shape), np.zeros((2, *shape))
        self._clarities = np.zeros((2, *shape))
        access = {
            (site, flies): (1 - _passed([game.closing_frame(site, bool(flies)) for game in games]))
            * (_FINDING_A_PROXY if site is Site.PROXY else 1)
            for site, flies in product({sign.site for sign in self.signs}, (0, 1))
        }
        for at, sign in enumerate(self.signs):
            alarms = (going_on * _holds(sign, others)).sum(axis=0)
            self._false_alarms[at] = alarms / np.maximum(going_on.sum(axis=0), 1e-9)
            holds = _holds(sign, games)
            for flies in (0, 1):
                is_open = access[sign.site, flies]
                chances = self._chances[flies, at] = weights @ (is_open * holds)
                self._clarities[flies, at] = chances - self._false_alarms[at] * (weights @ is_open)

    def clarities(self, deadline_frame: int, flies: bool, sites: Collection[Site]) -> Floats:
        """For a scout that is at those sites from each of `FRAMES` on, the best it will see."""
        there = [at for at, sign in enumerate(self.signs) if sign.site in sites]
        best = self._clarities[int(flies), there].max(axis=0, initial=0) * (
            deadline_frame >= FRAMES
        )
        best[best < _LEAST_CLARITY] = 0
        return np.asarray(np.maximum.accumulate(best[::-1])[::-1])

    def best(self, first_frames: dict[Site, int], last_frame: int, flies: bool) -> Tell | None:
        """For a scout that can be at each of those sites from that frame on."""
        firsts = np.array([first_frames.get(sign.site, NEVER) for sign in self.signs])
        clarities = self._clarities[int(flies)] * (firsts[:, None] <= FRAMES)
        clarities *= last_frame >= FRAMES
        peaks = clarities.max(axis=1, initial=0)
        clear = np.flatnonzero(peaks >= _LEAST_CLARITY)
        if not len(clear):
            return None
        at = max(clear, key=lambda at: peaks[at] + _preference(self.signs[at]))
        first = last = peak = int(clarities[at].argmax())
        is_clear = clarities[at] >= _NEARLY_AS_CLEAR * peaks[at]
        while first > 0 and is_clear[first - 1]:
            first -= 1
        while last + 1 < len(FRAMES) and is_clear[last + 1]:
            last += 1
        return Tell(
            self.build,
            self.signs[at],
            int(FRAMES[first]),
            int(FRAMES[last]),
            float(peaks[at]),
            float(self._chances[int(flies), at, peak]),
            float(self._false_alarms[at, peak]),
        )


def _passed(frames: Collection[int]) -> Floats:
    """For each of these and each of `FRAMES`, the chance that its like has come by then."""
    early = FRAMES - np.array(list(frames), float)[:, None]
    return np.asarray(np.clip(0.5 + early / (2 * _JITTER_FRAMES), 0, 1))


def _holds(sign: Sign, games: Collection[PastBuild]) -> Floats:
    begun = _passed([sign.frame_in(game) for game in games])
    return 1 - begun if sign.is_absent else begun


def _order(sign: Sign) -> tuple[object, ...]:
    return sign.building.name, *sign[1:]


def _preference(sign: Sign) -> float:
    if sign.is_absent:
        return -_ABSENCE_PENALTY
    penalty = _PROXY_PENALTY * (sign.site is Site.PROXY) + _PROGRESS_PENALTY * bool(sign.progress)
    return _DEPTH_BONUS * len(all_prerequisites(sign.building)) - penalty


def _signs_of(build: Build) -> Iterator[Sign]:
    """Only what has to do with the threat, since a few games agree in much else by chance."""
    if (threat := build.threat) is None:
        return
    # A rush has the buildings of any other opening, only sooner.
    is_rush = threat.is_opening and threat.danger is Danger.GROUND
    leads, stages = _leading_to(threat), list(_PROGRESS_WORDS) if is_rush else [0]
    for at in np.flatnonzero(build.like).tolist():
        for (building, site), steps in build.games[at].buildings.items():
            if building in leads:
                for number, progress in product(range(1, min(len(steps), 3) + 1), stages):
                    yield Sign(building, site, number, progress=progress)
    if threat.danger is Danger.EXPANSION:
        return
    own = [item for item in ITEMS if item.race is build.race]
    depot = next(item for item in own if item.kind is Kind.BUILDING and is_given(item))
    yield Sign(depot, Site.NATURAL, is_absent=True)
    if threat.is_opening:
        yield Sign(next(i for i in own if "refinery" in i.traits), Site.MAIN, is_absent=True)
    if threat.proxy_pixels is not None or threat.danger is Danger.AT_MY_DOOR:
        yield Sign(item_named(_FIRST_PRODUCERS[build.race]), Site.MAIN, is_absent=True)


def _leading_to(threat: Threat) -> set[Item]:
    return {threat.item, *all_prerequisites(threat.item)} - {item_named("pylon")}
