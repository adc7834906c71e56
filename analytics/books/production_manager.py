"""A production manager that starts each item in turn, as soon as it can."""

import re
from math import inf
from operator import attrgetter

from comsat.analytics.books.records import Started
from comsat.analytics.economy.forward import HOME_WALK_FRAMES
from comsat.analytics.economy.rules import WORKER_HALVES
from comsat.analytics.economy.simulation import Made, Obstacle, Simulation
from comsat.broodwar import Item, item_named
from comsat.broodwar.clock import NEVER
from comsat.broodwar.production import Production, production_of
from comsat.parsers import Build, BuildItem

CREEP_COLONY, EXTRACTOR = item_named("Creep Colony"), item_named("Extractor")
# From having the money until a building starts. Real players' banks show about this much.
PLACING_FRAMES = 48
NATURAL_WALK_FRAMES = 220
_SCOUTING_FRAMES, LASTING_SCOUT_FRAMES = 3000, 9000  # of a scout that comes back, and that stays

_TRICK_LOSS = 13  # a quarter of the Extractor's price, rounded up
_LASTING_SCOUTS = ("go scout", "go scout if needed", "go scout while safe")
_WALK_FRAMES: dict[str | None, int] = {
    None: HOME_WALK_FRAMES,
    **dict.fromkeys(("main", "macro"), HOME_WALK_FRAMES),
    **dict.fromkeys(("natural", "front", "wall"), NATURAL_WALK_FRAMES),
    "choke": 160,
}
_FAR_WALK_FRAMES = 500


def first_step_of(entry: BuildItem) -> Item:
    return CREEP_COLONY if entry.via == "colony" else entry.item


def is_outline(build: Build) -> bool:
    """Whether a timed build leaves workers and supply to the bot, as KasoBot's own do."""
    names = [(entry.item.name, entry.item.level) for entry in build.items]
    has_workers = any("worker" in entry.item.traits for entry in build.items)
    timed = all(entry.frame is not None for entry in build.items)
    return timed and (not has_workers or len(set(names)) == len(names))


class ProductionManager:
    """A worker goes scouting unasked once one of `scouts_after` has started."""

    def __init__(
        self,
        build: Build,
        *,
        auto_supply: bool = False,
        placing_frames: int = 0,
        scouts_after: frozenset[str] = frozenset(),
    ) -> None:
        self.game = Simulation(build.race)
        self.log: list[tuple[Started, Made]] = []
        self._auto_supply, self._placing_frames = auto_supply, placing_frames
        self._scouts_after, self._has_scouted = scouts_after, False
        self._home_places: tuple[str, ...] = ("main", "macro")
        self._is_outline = is_outline(build)
        self._aside: list[Item] = []  # to start in passing, as a colony is morphed

    def play(self, entry: BuildItem | str) -> Obstacle | None:
        """Start the entry, or say why it never can."""
        if isinstance(entry, str):
            self._obey(entry)
            return None
        if self._is_outline:
            self._fill_in(entry)
        obstacle = self._obstacle(entry)
        if obstacle and obstacle.is_supply and self._auto_supply:
            self._add(self.game.supply_provider, NEVER)
            obstacle = self._obstacle(entry)
        if not obstacle:
            self._start(entry)
        return obstacle

    def finish(self) -> tuple[Started, ...]:
        while self._aside:
            self._start(BuildItem(self._aside.pop(0)))
        return tuple(sorted((started for started, _ in self.log), key=attrgetter("frame")))

    def _obstacle(self, entry: BuildItem) -> Obstacle | None:
        game = self.game
        if entry.via == "colony":
            is_locked = game.lacks_requirement(entry.item)
            return game.obstacle(entry.item if is_locked else CREEP_COLONY)
        if entry.via == "trick" and (obstacle := game.obstacle(EXTRACTOR)):
            return Obstacle(f"the trick needs an Extractor, and {obstacle.reason}")
        return game.obstacle(entry.item, WORKER_HALVES * (entry.via == "trick"))

    def _next_wait(self, entry: BuildItem, spare_minerals: int = 0) -> tuple[str, int] | None:
        if entry.via == "trick":
            return self.game.next_wait(entry.item, WORKER_HALVES, EXTRACTOR.minerals)
        return self.game.next_wait(first_step_of(entry), 0, spare_minerals)

    def _start(self, entry: BuildItem, *, added: bool = False) -> None:
        waited_for = None
        while wait := self._next_wait(entry):
            waited_for = wait[0]
            self._wait_until(wait[1])
        self._make(entry, waited_for, added=added)

    def _wait_until(self, frame: int) -> None:
        """Or less, if something that was put aside may start before then."""
        if not self._start_aside():
            waits = (self.game.next_wait(item) for item in self._aside)
            self.game.run_until(min([frame, *(wait[1] for wait in waits if wait)]))

    def _start_aside(self) -> bool:
        for item in self._aside:
            if not self.game.next_wait(item):
                self._aside.remove(item)
                self._make(BuildItem(item), None)
                return True
        return False

    def _make(self, entry: BuildItem, waited_for: str | None, *, added: bool = False) -> None:
        game, item, place = self.game, first_step_of(entry), entry.place
        is_placed = production_of(item) == Production.PLACED
        delay_frames = self._placing_frames * (is_placed and waited_for != "requirement")
        new_base = is_placed and "depot" in item.traits and place not in self._home_places
        walk_frames = _WALK_FRAMES.get(place or ("natural" if new_base else None), _FAR_WALK_FRAMES)
        if is_placed and not new_base and place == "natural" and len(game.bases) > 1:
            walk_frames = _WALK_FRAMES[None]  # workers are there
        made = game.make(
            item, walk_frames=walk_frames, new_base=new_base, delay_frames=delay_frames
        )
        self.log.append(
            (Started(item, made.frame, made.supply, made.complete_frame, waited_for, added), made)
        )
        if entry.via == "colony":
            self._aside.append(entry.item)
        elif entry.via == "trick":
            game.economy["minerals"] -= _TRICK_LOSS
        if item.name in self._scouts_after:
            self._obey("go scout")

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
            self._start(BuildItem(item), added=True)
        return not wait

    def _obey(self, command: str) -> None:
        """Commands that change the income. The rest make no difference here."""
        game, frame = self.game, self.game.frame
        if command.startswith("go post worker"):
            game.send_away(frame, frame + _SCOUTING_FRAMES)
        elif command.startswith(("go scout", "go steal gas")):
            if self.game.economy["workers"] > 1 and not self._has_scouted:
                self._has_scouted, stays = True, command in _LASTING_SCOUTS
                game.send_away(frame, frame + (LASTING_SCOUT_FRAMES if stays else _SCOUTING_FRAMES))
        elif command in ("go start gas", "go stop gas"):
            game.economy["gas_limit"] = inf if command == "go start gas" else 0
        elif match := re.fullmatch(r"go gas until (\d{1,6})", command):
            game.economy["gas_limit"] = int(match[1]) - game.economy["gas"]


class Checklist(ProductionManager):
    """Where a list jams, and at what supply each item starts, do not depend on its times.

    So this waits for nothing, and has each item done before the next. It banks no gas, which
    matters only to a player with one worker. It is not for an outline, whose times add workers.
    """

    def _start(self, entry: BuildItem, *, added: bool = False) -> None:
        self._make(entry, None, added=added)
        self.game.skip_until(self.log[-1][1].complete_frame + 1)
        if self._aside:
            self._start(BuildItem(self._aside.pop()))
