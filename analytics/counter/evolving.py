"""The search: several builds each keep their best child, and the worse half drops out in turn."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from comsat.analytics.counter.attacks import is_dangerous
from comsat.analytics.counter.lists import mend_list
from comsat.analytics.counter.menu import Menu, improved_by
from comsat.analytics.counter.mutating import Mutation, continued, is_unit, without_dependants
from comsat.analytics.counter.scoring import Candidate, Judge, Result
from comsat.analytics.counter.worth import FINISHING_FRAMES
from comsat.broodwar import ITEMS
from comsat.broodwar.tech_tree import all_prerequisites

_STAGES = (
    (8, 0.25),
    (4, 0.25),
    (2, 0.2),
    (1, 0.3),
)  # how many builds, and their share of the budget
_SLACK = 0.03  # of the score: by how much a child may trail after one of their builds
_ODD_UNITS = 2  # of a kind, or fewer
_TIDYING_LOSS = 0.005  # of the score, that it is worth to be rid of one thing


class Scored(NamedTuple):
    score: float
    candidate: Candidate
    results: list[Result]


class Search:
    def __init__(self, menu: Menu, judge: Judge, dice: Random, tick: Callable[[], None]) -> None:
        """`tick` is called for each child that is tried."""
        self._menu, self._judge, self._dice, self._tick = menu, judge, dice, tick
        self._terms = menu.terms(judge.end_frame)

    def scored(self, entries: list[int]) -> Scored:
        candidate = self._candidate(continued(entries, self._menu))
        return self._total(
            candidate, [self._judge.result(candidate, b) for b in self._judge.builds]
        )

    def evolve(self, seeds: Sequence[list[int]], evaluations: int) -> list[Scored]:
        """Every build that took part, as it ended, best first."""
        builds, spent, due = _best_first([*map(self.scored, seeds)]), 0, 0.0
        for count, share in _STAGES:
            due += share * evaluations
            for turn in range(spent, round(due)):
                at = turn % min(count, len(builds))
                mate = self._dice.choice(builds[: _STAGES[0][0]])
                builds[at] = self._better_child(builds[at], mate) or builds[at]
                self._tick()
            builds, spent = _best_first(builds), round(due)
        return builds[: _STAGES[0][0]]

    def pruned(self, build: Scored) -> Scored:
        """Without each building, research and odd unit that hardly helps, last first."""
        for at in reversed(range(len(build.candidate.played.rows))):
            entries = build.candidate.played.rows["entry"].tolist()
            if at >= len(entries) or entries[at] == self._menu.supply_provider:
                continue
            gone, is_idle = entries[at], self._is_idle(build, at)
            if not is_unit(gone):
                del entries[at]
            elif entries.count(gone) <= _ODD_UNITS:
                entries = [entry for entry in entries if entry != gone]
            else:
                continue
            if gone not in entries:
                entries = without_dependants(entries, gone, self._menu)
            smaller = self.scored(entries)
            if is_idle or smaller.score >= (1 - _TIDYING_LOSS) * build.score:
                build = smaller
        return build

    def _is_idle(self, build: Scored, at: int) -> bool:
        """Whether it comes too late, or has no part in any fight and nothing has a use for it."""
        rows, menu = build.candidate.played.rows, self._menu
        entry, item = int(rows["entry"][at]), ITEMS[rows["item"][at]]
        if is_unit(entry) and (entry == menu.worker or is_dangerous(item)):
            return False
        if rows["ready_frame"][at] > self._judge.end_frame + FINISHING_FRAMES:
            return not is_unit(entry)
        items = {ITEMS[other] for other in rows["item"]}
        if entry in menu.growth or improved_by(item) & items:
            return False
        defences = (fought.defence for result in build.results for fought in result.fights)
        fights = any(group.item is item for one in defences for group in one.defenders.groups)
        return not (fights or any(item in all_prerequisites(other) for other in items))

    def _candidate(self, entries: list[int]) -> Candidate:
        return Candidate(self._terms, mend_list(self._terms, entries))

    def _total(self, candidate: Candidate, results: list[Result]) -> Scored:
        pairs = zip(self._judge.builds, results, strict=True)
        return Scored(
            sum(build.share * result.score for build, result in pairs), candidate, results
        )

    def _better_child(self, parent: Scored, mate: Scored) -> Scored | None:
        """It meets first the builds that the parent does worst against, and is given up early."""
        fights = (fought for result in parent.results for fought in result.fights)
        harms = {one.attack.frame: one.defence.harm for one in fights if one.defence.harm}
        rows, mates_rows = parent.candidate.played.rows, mate.candidate.played.rows
        child = self._candidate(Mutation(self._menu, self._dice, rows, harms, mates_rows).child())
        judge, results = self._judge, list(parent.results)
        at_most, lead, seen = judge.worth_in_peace(child), 0.0, 0.0
        ceiling = at_most
        order = sorted(range(len(results)), key=lambda at: results[at].score)
        for count, at in enumerate(order):
            if ceiling < parent.score or (count and lead < -seen * _SLACK * parent.score / count):
                return None
            share, results[at] = judge.builds[at].share, judge.result(child, judge.builds[at])
            lead += share * (results[at].score - parent.results[at].score)
            ceiling -= share * (at_most - results[at].score)
            seen += share
        return self._total(child, results) if lead >= 0 else None


def _best_first(builds: list[Scored]) -> list[Scored]:
    return sorted(builds, key=lambda build: -build.score)
