"""Playing a build as a bot's production manager does: each item in turn, as soon as it can."""

import re
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from comsat.analytics.economy.simulation import Made, Obstacle, Simulation
from comsat.broodwar import Item, item_named
from comsat.broodwar.clock import NEVER
from comsat.broodwar.production import Production, production_of
from comsat.parsers import Build, BuildItem

_CREEP_COLONY, _EXTRACTOR = item_named("Creep Colony"), item_named("Extractor")
_TRICK_LOSS = 13  # a quarter of the Extractor's price, rounded up
_SCOUTING_FRAMES = 3000
_WALK_FRAMES = {
    None: 50,
    "main": 50,
    "macro": 50,
    "natural": 220,
    "front": 220,
    "wall": 220,
    "choke": 160,
}
_FAR_WALK_FRAMES = 500


class Started(NamedTuple):
    """An item as played. `added` marks what the bot makes by itself, unlisted."""

    item: Item
    frame: int
    supply: int
    complete_frame: int
    waited_for: str | None
    added: bool = False


class Jam(NamedTuple):
    """The item, counted from 1, that can never start."""

    number: int
    item: Item
    frame: int
    reason: str
    is_supply: bool


@dataclass(frozen=True, slots=True)
class Play:
    started: tuple[Started, ...]
    jam: Jam | None


def play_build(build: Build, *, auto_supply: bool = False) -> Play:
    """Play a build in the economy model, until its end or until it jams.

    With `auto_supply`, supply is added when it runs out, as Steamhammer and UAlbertaBot do.
    """
    manager, number = ProductionManager(build, auto_supply=auto_supply), 0
    for entry in build.entries:
        number += isinstance(entry, BuildItem)
        if (obstacle := manager.play(entry)) and isinstance(entry, BuildItem):
            return Play(
                manager.finish(),
                Jam(number, entry.item, manager.game.frame, obstacle.reason, obstacle.is_supply),
            )
    return Play(manager.finish(), None)


def is_outline(build: Build) -> bool:
    """Whether a timed build leaves workers and supply to the bot, as KasoBot's own do."""
    names = [(entry.item.name, entry.item.level) for entry in build.items]
    has_workers = any("worker" in entry.item.traits for entry in build.items)
    timed = all(entry.frame is not None for entry in build.items)
    return timed and (not has_workers or len(set(names)) == len(names))


class ProductionManager:
    def __init__(self, build: Build, *, auto_supply: bool = False) -> None:
        self._auto_supply = auto_supply
        self.game = Simulation(build.race)
        self.log: list[tuple[Started, Made]] = []
        self._is_outline = is_outline(build)
        self._colonies: list[Item] = []  # to morph in passing, once their Creep Colonies are done

    def play(self, entry: BuildItem | str) -> Obstacle | None:
        """Start the entry, or say why it never can."""
        if isinstance(entry, str):
            self._obey(entry)
            return None
        if self._is_outline:
            self._fill_in(entry)
        game, item = self.game, _CREEP_COLONY if entry.via == "colony" else entry.item
        if entry.via == "colony" and (missing := game.holdings.missing(entry.item)):
            return game.obstacle(entry.item) or Obstacle(f"it needs {missing}")
        freed_halves, spare = (2, _EXTRACTOR.minerals) if entry.via == "trick" else (0, 0)
        if entry.via == "trick" and (obstacle := game.obstacle(_EXTRACTOR)):
            return Obstacle(f"the trick needs an Extractor, and {obstacle.reason}")
        obstacle = game.obstacle(item, freed_halves)
        if obstacle and obstacle.is_supply and self._auto_supply:
            self._add(game.supply_provider, NEVER)
            obstacle = game.obstacle(item, freed_halves)
        if obstacle:
            return obstacle
        self._start(item, entry.place, freed_halves, spare)
        if entry.via == "colony":
            self._colonies.append(entry.item)
        elif entry.via == "trick":
            game.economy["minerals"] -= _TRICK_LOSS
        return None

    def finish(self) -> tuple[Started, ...]:
        while self._colonies:
            self._start(self._colonies.pop(0), None)
        return tuple(started for started, _ in self.log)

    def _start(
        self,
        item: Item,
        place: str | None,
        freed_halves: int = 0,
        spare: int = 0,
        *,
        added: bool = False,
    ) -> None:
        game, waited_for = self.game, None
        while wait := game.next_wait(item, freed_halves, spare):
            waited_for = wait[0]
            morph_wait = game.next_wait(self._colonies[0]) if self._colonies else ("", NEVER)
            if morph_wait:
                game.run_until(min(wait[1], morph_wait[1]))
            else:
                self._record(self._colonies.pop(0), None, None, False)
        self._record(item, place, waited_for, added)

    def _record(self, item: Item, place: str | None, waited_for: str | None, added: bool) -> None:
        is_depot = "depot" in item.traits and production_of(item) == Production.PLACED
        new_base = is_depot and place not in ("main", "macro")  # with no place, a bot expands
        walk_frames = _WALK_FRAMES.get(place or ("natural" if new_base else None), _FAR_WALK_FRAMES)
        made = self.game.make(item, walk_frames=walk_frames, new_base=new_base)
        self.log.append(
            (Started(item, made.frame, made.supply, made.complete_frame, waited_for, added), made)
        )

    def _fill_in(self, entry: BuildItem) -> None:
        """Make workers up to the item's supply or its time, and whatever it uses up."""
        game = self.game
        supply, frame = entry.supply or 200, entry.frame or 0
        while game.supply < supply:
            if game.supply_limit < min(supply, game.supply + 2 + game.supply // 10):
                self._add(game.supply_provider, frame)
            if not self._add(game.worker, frame):
                break
        while (obstacle := game.obstacle(entry.item)) and (remedy := obstacle.remedy):
            used_up = production_of(entry.item) not in (Production.TRAINED, Production.RESEARCHED)
            own_business = remedy is game.supply_provider or (
                used_up and remedy.name == entry.item.made_by
            )
            if not (own_business and self._add(remedy, NEVER)):
                return

    def _add(self, item: Item, by_frame: int) -> bool:
        game = self.game
        if game.frame >= by_frame:
            return False
        if (obstacle := game.obstacle(item)) and obstacle.remedy is game.supply_provider:
            self._add(game.supply_provider, NEVER)
        if game.obstacle(item):
            return False
        while (wait := game.next_wait(item)) and wait[1] < by_frame:
            game.run_until(wait[1])
        if not wait:
            self._start(item, None, added=True)
        return not wait

    def _obey(self, command: str) -> None:
        """Commands that change the income. The rest make no difference here."""
        miners, frame = self.game.miners, self.game.frame
        if command.startswith(("go scout", "go steal gas", "go post worker")):
            if self.game.economy["workers"] > 1:
                miners.send_away(frame, frame + _SCOUTING_FRAMES)
        elif command in ("go start gas", "go stop gas"):
            miners.gas_limit = inf if command == "go start gas" else 0
        elif match := re.fullmatch(r"go gas until (\d{1,6})", command):
            miners.gas_limit = int(match[1]) - self.game.economy["gas"]
