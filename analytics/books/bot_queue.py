"""A build played by one bot's own rules: it looks ahead, drops items and gives up."""

from math import ceil, inf
from typing import NamedTuple

from comsat.analytics.books.dropping import Drop, drop_of
from comsat.analytics.books.production_manager import (
    CREEP_COLONY,
    PLACING_FRAMES,
    ProductionManager,
    first_step_of,
)
from comsat.analytics.books.records import Started
from comsat.analytics.economy.miners import rates
from comsat.analytics.economy.rules import missing_halves, used_halves
from comsat.analytics.economy.simulation import EndlessWaitError, Obstacle
from comsat.broodwar import Item, format_time, item_named
from comsat.broodwar.clock import NEVER
from comsat.broodwar.production import Production, production_of
from comsat.parsers import Build, BuildItem
from comsat.parsers.builds.bots import Bot

_SUNKEN_COLONY = item_named("sunken")
_FEWEST_TO_REORDER = 4  # workers
_NEARLY_DONE_FRAMES = 300
_CAREFUL_SHARE = 0.8  # of the time that a bot waits
_LOOKED_AHEAD_MINERALS = 1000  # items beyond this much more than the bank are too far off to matter
_WAITS = {"requirement": "what it needs", "producer": "its building", "larva": "a larva"}


class Fault(NamedTuple):
    """`place` is the entry's in the build. From `until_frame` it might do, if it ever would."""

    place: int
    frame: int
    reason: str
    until_frame: int | None
    ends_book: bool = False
    is_supply: bool = False
    started_count: int = 0  # of the items before it


class BotQueue(ProductionManager):
    """It goes on past a fault that would end the book, to show what could be done in its place."""

    def __init__(self, build: Build, bot: Bot, *, is_careful: bool = False) -> None:
        super().__init__(build, placing_frames=PLACING_FRAMES, scouts_after=bot.scouts_after)
        self.faults: list[Fault] = []
        self.start_frames: dict[int, int] = {}  # by the entry's place
        self._bot, self._is_careful, self._entries = bot, is_careful, build.entries
        self._home_places, self.game.economy["kept_on_minerals"] = (
            bot.home_places,
            bot.fewest_miners,
        )
        self._queue = [
            place
            for place, entry in enumerate(build.entries)
            if isinstance(entry, str)
            or bot.researches
            or production_of(entry.item) != Production.RESEARCHED
        ]
        self._busy_frame = 0  # when something last left the queue

    def run(self) -> tuple[Started, ...]:
        try:
            while self._queue:
                place = self._queue[0]
                if isinstance(entry := self._entries[place], str):
                    self._obey(entry)
                    self._take(place)
                elif fault := self._try_head(place, entry):
                    self.faults.append(fault._replace(started_count=len(self.log)))
                    self._queue.remove(place)
                    self._busy_frame = self.game.frame if fault.ends_book else self._busy_frame
            return self.finish()
        except EndlessWaitError as error:
            items = [at for at, entry in enumerate(self._entries) if isinstance(entry, BuildItem)]
            place = next((at for at in self._queue if at in items), items[-1])
            self.faults.append(
                Fault(place, self.game.frame, str(error), 0, True, False, len(self.log))
            )
            return tuple(started for started, _ in self.log)

    def _take(self, place: int) -> None:
        self._queue.remove(place)
        self.start_frames[place] = self._busy_frame = self.game.frame

    def _try_head(self, place: int, entry: BuildItem) -> Fault | None:
        """Start it or something behind it, or give its fault."""
        game, bot, item = self.game, self._bot, entry.item
        if drop := drop_of(bot, game, entry, is_careful=self._is_careful) or self._misplaced(entry):
            return self._dropped(place, entry, drop)
        self._go_back_on_gas(entry)
        waited_for = None
        while True:
            while self._start_aside():
                pass
            obstacle = self._obstacle(entry)
            if obstacle and obstacle.is_supply and self._add_supply():
                continue
            if obstacle and (drop := self._drop_for(entry, obstacle)):
                return self._dropped(place, entry, drop)
            if not obstacle and bot.queues_addons_aside and "addon" in item.traits:
                self._aside.append(item)
                self._take(place)
                return None
            wait = None if obstacle else self._next_wait(entry)
            if wait and wait[0] == "supply" and not self._is_supply_near() and self._add_supply():
                continue
            if not (obstacle or wait):
                self._make_listed(place, entry, waited_for)
                return None
            later, later_frame = self._look_ahead(entry)
            if later is not None:
                self._make_listed(*later, None)
                return None
            waited_for, frame = wait or (None, NEVER)
            if obstacle and later_frame == NEVER:
                return Fault(place, game.frame, obstacle.reason, None, True, obstacle.is_supply)
            frame, deadline = min(frame, later_frame), self._deadline(entry, waited_for)
            if frame > deadline:
                return self._time_out(place, waited_for or "what it needs", deadline)
            self._wait_until(frame)

    def _dropped(self, place: int, entry: BuildItem, drop: Drop) -> Fault:
        ends_book = entry.item.name in self._bot.ends_book
        reason = drop.reason + ", and without it the bot leaves its book" * ends_book
        return Fault(place, self.game.frame, reason, drop.until_frame, ends_book)

    def _misplaced(self, entry: BuildItem) -> Drop | None:
        """The faults of a depot's place, and of a colony written for another version."""
        colonies = self._bot.colonies
        earlier = (self._entries[place] for place in self.start_frames)
        if entry.place == "natural" and _takes_natural(entry) and any(map(_takes_natural, earlier)):
            return Drop("the natural is taken")
        if colonies == "one item" and entry.item is CREEP_COLONY:
            return Drop("this version never morphs it, and builds another for a Sunken or Spore")
        if colonies == "morphs itself" and entry.via == "colony":
            return Drop("this version needs a Creep Colony listed first")
        return None

    def _drop_for(self, entry: BuildItem, obstacle: Obstacle) -> Drop | None:
        """What lacks a building is dropped by a bot that drops. All else waits."""
        remedy = obstacle.remedy
        if not (self._bot.drops and remedy) or obstacle.is_supply or remedy.label == "Pylon":
            return None
        if "refinery" in remedy.traits and remedy.race != "Zerg":
            return None
        if remedy in self._aside:
            free_frame = self.game.makers(remedy)[1]
            return Drop(f"the {remedy.label} has not started yet", free_frame + PLACING_FRAMES)
        return Drop(obstacle.reason)

    def _go_back_on_gas(self, entry: BuildItem) -> None:
        """It then stays on."""
        economy = self.game.economy
        if economy["gas_limit"] <= 0 and entry.item.gas > economy["gas"]:
            economy["gas_limit"] = inf

    def _is_supply_near(self) -> bool:
        """A bot does not count on a depot, unless it is a Hatchery that is nearly done."""
        game = self.game
        coming = [made for started, made in self.log if started.item is game.supply_provider]
        if any(made.complete_frame > game.frame for made in coming):
            return True
        hatcheries = game.named("Zerg_Hatchery")
        waits = (one.ready_frame - game.frame for one in hatcheries)
        return any(0 < frames < _NEARLY_DONE_FRAMES for frames in waits)

    def _add_supply(self) -> bool:
        economy, adds = self.game.economy, self._bot.adds_supply
        is_full = economy["used_halves"] >= economy["provided_halves"]
        if not (adds == "when short" or (adds == "when full" and is_full)):
            return False
        if self.game.supply_limit >= 200 or not self._add(self.game.supply_provider, NEVER):
            return False
        self._busy_frame = self.game.frame
        return True

    def _make_listed(self, place: int, entry: BuildItem, waited_for: str | None) -> None:
        self._make(entry, waited_for)
        self._take(place)
        if entry.item is CREEP_COLONY and self._bot.colonies == "morphs itself":
            listed = [e for at in self._queue if isinstance(e := self._entries[at], BuildItem)]
            is_listed = any(e.item.made_by == CREEP_COLONY.name and not e.via for e in listed)
            if not (is_listed or self.game.obstacle(_SUNKEN_COLONY)):
                self._aside.append(_SUNKEN_COLONY)

    def _look_ahead(self, head: BuildItem) -> tuple[tuple[int, BuildItem] | None, int]:
        """A later item that can start at no cost to the head, or when to look again."""
        game, bot, first = self.game, self._bot, first_step_of(head)
        is_aside = bot.queues_buildings_aside and production_of(first) == Production.PLACED
        is_held = (
            head.via or first is game.supply_provider or game.worker_count < _FEWEST_TO_REORDER
        )
        if game.economy["minerals"] < first.minerals:
            return None, self._when_affordable(first)
        depth = len(self._queue) if is_aside else 0 if is_held else bot.look_ahead
        if not (is_aside or bot.counts_walking_builders) and first.gas == game.economy["gas"]:
            depth = (
                0  # Steamhammer tests for more gas than the head's and for less, but not for none
            )
        minerals, again_frame = first.minerals, NEVER
        for place in self._queue[1 : 1 + depth]:
            if isinstance(entry := self._entries[place], str):
                break
            item = first_step_of(entry)
            has_gas = not item.gas or item.gas + first.gas < game.economy["gas"]
            is_free = (
                has_gas
                and self._has_room(head, entry)
                and not (entry.via or self._misplaced(entry))
            )
            if is_free and not (
                self._obstacle(entry) or drop_of(bot, game, entry, is_careful=False)
            ):
                if not (wait := self._next_wait(entry, minerals)):
                    return (place, entry), game.frame
                again_frame = min(again_frame, wait[1])
            if is_aside and production_of(item) != Production.PLACED:
                break
            minerals += item.minerals * (bot.counts_walking_builders or is_aside)
            if minerals > game.economy["minerals"] + _LOOKED_AHEAD_MINERALS:
                break
        return None, again_frame

    def _when_affordable(self, item: Item) -> int:
        game = self.game
        rate, _ = rates(game.economy)
        short = item.minerals - game.economy["minerals"]
        looks_ahead = self._bot.look_ahead or self._bot.queues_buildings_aside
        return game.frame + ceil(short / rate) if rate and looks_ahead else NEVER

    def _has_room(self, head: BuildItem, entry: BuildItem) -> bool:
        own, of_head = (max(used_halves(first_step_of(one)), 0) for one in (entry, head))
        if not self._bot.counts_walking_builders:
            return own <= of_head or self._bot.queues_buildings_aside
        used, provided = self.game.economy["used_halves"], self.game.economy["provided_halves"]
        return not missing_halves(own, used + of_head, provided)

    def _deadline(self, entry: BuildItem, waited_for: str | None) -> float:
        """Steamhammer waits for any building, and Locutus for a building's money."""
        bot, item = self._bot, first_step_of(entry)
        is_placed = production_of(item) == Production.PLACED
        waits = (
            is_placed and waited_for in ("minerals", "gas")
            if bot.counts_walking_builders
            else is_placed or entry.via or (item.label, waited_for) == ("Mutalisk", "requirement")
        )
        if waits or bot.jam_frames is None:
            return inf
        return self._busy_frame + bot.jam_frames * (_CAREFUL_SHARE if self._is_careful else 1)

    def _time_out(self, place: int, waited_for: str, deadline: float) -> Fault:
        limit = format_time(self._bot.jam_frames or 0)
        reason = f"it waits over {limit} for {_WAITS.get(waited_for, waited_for)}"
        frame = max(int(deadline), self.game.frame)
        return Fault(place, frame, f"{reason}, and the bot gives up its book", 0, ends_book=True)


def _takes_natural(entry: BuildItem | str) -> bool:
    if isinstance(entry, str) or production_of(entry.item) != Production.PLACED:
        return False
    return "depot" in entry.item.traits and entry.place in (None, "natural", "expo")
