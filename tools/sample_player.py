"""A bot that plays a build in a rough economy, clicking as sloppily as a person."""

import itertools
import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from comsat.broodwar import Item, Kind, item_named
from tools import clicks
from tools.sample_ladder import Base, Build, Point

_BASICS = {
    "Terran": ("scv", "cc", "depot"),
    "Protoss": ("probe", "nexus", "pylon"),
    "Zerg": ("drone", "hatch", "overlord"),
}
_STEP_FRAMES = 6
_WALK_FRAMES = 30


@dataclass
class _Unit:
    item: Item
    tag: int
    ready_frame: int
    busy_until: int = 0


def _items(text: str) -> list[Item]:
    items = []
    for entry in text.split(","):
        count, _, name = entry.strip().partition(" ")
        items += [item_named(name)] * int(count) if count.isdigit() else [item_named(entry)]
    return items


class SamplePlayer:
    def __init__(
        self, race: str, bases: tuple[Base, ...], tags: Iterator[int], dice: random.Random
    ) -> None:
        self.worker, self.depot, self.farm = map(item_named, _BASICS[race])
        self.bases, self.tags, self.dice = bases, tags, dice
        self.units = [_Unit(item, next(tags), 0) for item in (self.depot, *[self.worker] * 4)]
        self.larvae = [next(tags) for _ in range(3 * (race == "Zerg"))]
        self.units += [_Unit(self.farm, next(tags), 0)] * (race == "Zerg")
        self.minerals, self.gas, self.frame = 50.0, 0.0, 0
        self.gas_workers: list[int] = []
        self.placed: Counter[str] = Counter()
        self.commands: list[tuple[int, bytes]] = []

    def play(self, build: Build, frames: int) -> list[tuple[int, bytes]]:
        """The (frame, command) pairs of a game."""
        opening = _items(build.opening)
        plan = itertools.chain(opening, itertools.cycle(_items(build.cycle)))
        wanted = next(plan)
        self._click(clicks.select(self.units[0].tag), clicks.assign_group(1))
        while self.frame < frames - _STEP_FRAMES:
            self.frame += _STEP_FRAMES
            self._work()
            if self.dice.random() < 0.12:
                self._fidget()
            elif wanted is not self.farm and self._short_of_supply(wanted):
                self._try(self.farm)
            elif self._try(wanted):
                wanted = next(plan)
        return self.commands

    def _ready(self, name: str) -> list[_Unit]:
        return [u for u in self.units if u.item.name == name and u.ready_frame <= self.frame]

    def _used_halves(self) -> int:
        return sum(_halves(unit.item) for unit in self.units)

    def _short_of_supply(self, wanted: Item) -> bool:
        coming = sum(unit.item.provides_halves for unit in self.units)
        margin = 8 if coming > 50 else 0
        return coming < 400 and self._used_halves() + _halves(wanted) + margin > coming

    def _work(self) -> None:
        workers = self._ready(self.worker.name)
        done = [unit for unit in self.units if unit.ready_frame <= self.frame]
        refineries = [unit for unit in done if "refinery" in unit.item.traits]
        miners = [
            u for u in workers if u.tag not in self.gas_workers and u.busy_until <= self.frame
        ]
        if len(self.gas_workers) < 3 * len(refineries):
            self.gas_workers += [unit.tag for unit in miners[-3:]]
            x, y = self.bases[len(refineries) - 1].geyser
            target = clicks.right_click(x * 32 + 64, y * 32 + 32, refineries[-1].tag)
            self._click(clicks.select(*self.gas_workers[-3:]), target)
        depots = sum("depot" in unit.item.traits for unit in done)
        uncrowded = min(len(miners), 9 * depots)
        if self.frame > 120:
            self.minerals += _STEP_FRAMES * (0.044 * uncrowded + 0.028 * (len(miners) - uncrowded))
        self.gas += _STEP_FRAMES * 0.068 * len(self.gas_workers)
        if self.depot.race == "Zerg" and self.frame % 342 == 0:
            self.larvae += [
                next(self.tags) for _ in range(min(depots, 3 * depots - len(self.larvae)))
            ]

    def _try(self, item: Item) -> bool:
        makers = [unit for unit in self._ready(item.made_by) if unit.busy_until <= self.frame]
        makers = [unit for unit in makers if unit.tag not in self.gas_workers]
        from_larva = item.made_by == "Zerg_Larva"
        if not (self.larvae if from_larva else makers) or not all(map(self._has, item.requires)):
            return False
        tag = self.larvae[0] if from_larva else makers[0].tag
        room = sum(u.item.provides_halves for u in self.units if u.ready_frame <= self.frame)
        blocked = _halves(item) > 0 and self._used_halves() + _halves(item) > min(room, 400)
        if self.minerals < item.minerals or self.gas < item.gas or blocked:
            if item.kind is Kind.UNIT and self.dice.random() < 0.06:  # an order that fails
                self._click(clicks.select(tag), clicks.produce(item))
            return False
        self.minerals -= item.minerals
        self.gas -= item.gas
        self._click(clicks.select(tag), clicks.produce(item, self._site(item)))
        self._start(item, tag, None if from_larva else makers[0])
        return True

    def _start(self, item: Item, tag: int, maker: _Unit | None) -> None:
        walk = _WALK_FRAMES if maker and maker.item is self.worker else 0
        closing = 72 if item.race == "Protoss" and walk else 33 if maker is None else 9
        ready_frame = self.frame + walk + item.build_frames + closing
        morphs = item.race == "Zerg" and item.kind in (Kind.UNIT, Kind.BUILDING)
        if maker is None:
            self.larvae.remove(tag)
        elif morphs and "depot" in maker.item.traits:  # a Lair still counts as its Hatchery
            maker.busy_until = ready_frame
        elif morphs:
            self.units.remove(maker)
        else:
            maker.busy_until = self.frame + 90 if item.race == "Protoss" and walk else ready_frame
        keeps_tag = morphs and "refinery" not in item.traits
        self.units.append(_Unit(item, tag if keeps_tag else next(self.tags), ready_frame))

    def _has(self, name: str) -> bool:
        return bool(self._ready(name))

    def _site(self, item: Item) -> Point:
        if item.kind is not Kind.BUILDING:
            return 0, 0
        group = next(iter(item.traits & {"depot", "refinery"}), "other")
        if item.made_by == self.depot.name and item.race == "Zerg":
            return 0, 0
        number = self.placed[group]
        self.placed[group] += 1
        if group != "other":
            return self.bases[number + 1].depot if group == "depot" else self.bases[number].geyser
        x, y = self.bases[0].depot
        return x + 5 + 4 * (number % 5), y - 4 + 3 * (number // 5)

    def _fidget(self) -> None:
        army = [u.tag for u in self.units if _halves(u.item) and u.item is not self.worker]
        army = [u.tag for u in self.units if u.tag in army and u.ready_frame <= self.frame]
        if army and self.dice.random() < 0.6:
            x, y = (self.dice.randrange(1200, 2900) for _ in range(2))
            self._click(clicks.select(*army[-8:]), *[clicks.right_click(x, y)] * 2)
        else:
            self._click(*[clicks.recall_group(1)] * self.dice.randint(1, 3))

    def _click(self, *bodies: bytes) -> None:
        self.commands += [(self.frame + delay, body) for delay, body in enumerate(bodies)]


def _halves(item: Item) -> int:
    return item.supply_halves * (2 if "two_per_egg" in item.traits else 1)
