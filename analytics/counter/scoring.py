"""A build's score against the opponent's: its worth at the end, after their attacks."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

import numpy as np

from comsat.analytics.arrays import Integers
from comsat.analytics.combat.armies import Army, can_fight
from comsat.analytics.counter.attacks import Attack, is_dangerous
from comsat.analytics.counter.defending import MOST_PULLED_WORKERS, Defence, defend
from comsat.analytics.counter.lists import Absence, Played, Terms, play_list
from comsat.analytics.counter.their_builds import TheirBuild
from comsat.analytics.counter.timeline import Timeline
from comsat.analytics.counter.worth import FINISHING_FRAMES, Appraiser
from comsat.analytics.economy import needs, rules
from comsat.broodwar import ITEMS, Item, Kind, Race, parse_time
from comsat.broodwar.clock import NEVER
from comsat.broodwar.items import index_of
from comsat.broodwar.tech_tree import THREATS

_PULL_FRAMES = parse_time("0:20")  # of mining, for each worker that fights
_WORST_LOSS = 0.6  # of the score, for an attack that meets nothing
_VALUE_FOR_WORKER = 100  # attackers who get through kill a worker for so much of their value
_WARNING_SHARE = 0.25  # of the losses in an attack that would be held, and so does not come
_MOST_OVERLORDS = 2  # that are near enough to see a fight
_DEPOT_FRAMES = ITEMS[rules.DEPOTS[Race.ZERG]].build_frames
_LARGE_BATTLE_UNITS = 40  # from which luck matters less, and trials cost more
_BATTLES_KEPT = 20_000

_OVERLORD = rules.SUPPLY_PROVIDERS[Race.ZERG]
_TAKES_PART = np.array([can_fight(item) for item in ITEMS]) | needs.IS_RESEARCHED
_GUNS = np.flatnonzero([can_fight(item) and item.kind is Kind.BUILDING for item in ITEMS])
_WALKERS = np.flatnonzero([item.name in THREATS["combat unit"] for item in ITEMS])


class Fought(NamedTuple):
    attack: Attack
    attackers: Army
    defence: Defence
    comes: bool  # or else it only could, and would be held at no cost to the workers


class Result(NamedTuple):
    """Against one of their builds."""

    score: float
    fights: list[Fought]

    @property
    def holds(self) -> float:
        return float(np.mean([one.defence.holds for one in self.fights])) if self.fights else 1.0


class Candidate:
    """A played list, and how it goes on after each loss of workers."""

    def __init__(self, terms: Terms, played: Played) -> None:
        self._terms, self.played = terms, played
        self._timelines: dict[tuple[Absence, ...], Timeline] = {(): Timeline(played)}

    def timeline(self, absences: tuple[Absence, ...] = ()) -> Timeline:
        if absences not in self._timelines:
            self._timelines[absences] = Timeline(play_list(self._terms, self.played.rows, absences))
        return self._timelines[absences]


class Judge:
    """A battle has so many `trials`. My units must be early by `margin`, a share of its time."""

    def __init__(
        self,
        race: Race,
        builds: Sequence[TheirBuild],
        end_frame: int,
        *,
        trials: int,
        seed: int,
        margin: float = 0,
    ) -> None:
        self.builds, self.end_frame, self._margin = builds, end_frame, margin
        self._trials, self._seed, self._worker = trials, seed, rules.WORKERS[race]
        self._at_start = np.zeros(len(ITEMS), np.int32)
        self._at_start[self._worker] = rules.STARTING_WORKERS
        self._at_start[_OVERLORD] = race is Race.ZERG
        self._appraiser = Appraiser(builds)
        self._defence = lru_cache(_BATTLES_KEPT)(self._fight)
        self._attackers = lru_cache(_BATTLES_KEPT)(_attackers)

    def score(self, candidate: Candidate) -> float:
        return sum(one.share * self.result(candidate, one).score for one in self.builds)

    def worth_in_peace(self, candidate: Candidate) -> float:
        return self._worth(candidate.timeline(), self._at_start)

    def result(self, candidate: Candidate, build: TheirBuild) -> Result:
        """What I lose in one attack is missing from the next, and so is their dead."""
        absences: tuple[Absence, ...] = ()
        changes, killed, fights = self._at_start.copy(), Counter[Item](), []
        kept_share, warnings = 1.0, 0.0
        for attack in build.attacks:
            attackers = self._attackers(attack, () if attack.is_recorded else (*killed.items(),))
            if attack.frame > self.end_frame or attackers is None:
                continue
            timeline, frame = candidate.timeline(absences), round(attack.frame * (1 - self._margin))
            owned = np.maximum(timeline.owned(frame) + changes, 0)
            workers = int(owned[self._worker])
            present = self._present(owned, timeline, attack)
            defence = self._defence(present.tobytes(), attackers, attack.frame)
            comes = attack.is_recorded or defence.holds < 0.5 or defence.pulled_workers > 0
            fights.append(Fought(attack, attackers, defence, comes))
            kept_share *= 1 - _WORST_LOSS * defence.harm
            if not comes:
                warnings += _WARNING_SHARE * defence.lost_value
                continue
            killed += defence.killed
            for item, count in defence.lost.items():
                changes[index_of(item.name)] -= count
            fallen = defence.lost[ITEMS[self._worker]]
            raided = min(int(defence.through_value / _VALUE_FOR_WORKER), (workers - fallen) // 2)
            changes[self._worker] -= raided
            if fallen + raided:
                absences += ((attack.frame, NEVER, fallen + raided),)
            if returning := defence.pulled_workers - fallen:
                absences += ((attack.frame, attack.frame + _PULL_FRAMES, returning),)
        worth = self._worth(candidate.timeline(absences), changes)
        return Result(kept_share * worth * worth / (worth + warnings + 1), fights)

    def _worth(self, timeline: Timeline, changes: Integers) -> float:
        frame = self.end_frame + FINISHING_FRAMES
        return self._appraiser.worth(
            timeline, np.maximum(timeline.owned(frame) + changes, 0), frame
        )

    def _present(self, owned: Integers, timeline: Timeline, attack: Attack) -> Integers:
        """Guns are spread over the places that can be attacked, and some of the army is late.

        On the ground, the natural covers the main.
        """
        present: Integers = owned * _TAKES_PART
        covered = 0 if attack.is_raid else 1
        # A base that is going up has no guns yet, but the army has to cover it.
        if (places := timeline.bases(attack.frame + _DEPOT_FRAMES) - covered) > 1:
            present[_WALKERS] = -(-2 * present[_WALKERS] // (places + 1))
        if (places := timeline.bases(attack.frame) - covered) > 1:
            present[_GUNS] = -(-present[_GUNS] // places)
        present[self._worker] = min(present[self._worker], MOST_PULLED_WORKERS)
        present[_OVERLORD] = min(present[_OVERLORD], _MOST_OVERLORDS)
        return present

    def _fight(self, present: bytes, attackers: Army, frame: int) -> Defence:
        """Each attack has its own placements, so that no build can be fitted to a few."""
        first = (self._seed * 7919 + frame * self._trials) % 2**30
        owned = np.frombuffer(present, np.int32)
        units = int(owned[_WALKERS].sum()) + sum(group.count for group in attackers.groups)
        trials = ceil(self._trials / (1 + units // _LARGE_BATTLE_UNITS))
        seeds = np.arange(first, first + trials, dtype=np.int32)
        return defend(owned, ITEMS[self._worker], attackers, seeds)


def _attackers(attack: Attack, killed: tuple[tuple[Item, int], ...]) -> Army | None:
    army = attack.army(Counter(dict(killed)))
    return army if any(is_dangerous(group.item) for group in army.groups) else None
