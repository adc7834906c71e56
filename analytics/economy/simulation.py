"""The economy driven forward: wait until an item can be made, and make it."""

from math import ceil, inf
from typing import NamedTuple

import numpy as np

from comsat.analytics.economy import rules, state
from comsat.analytics.economy.holdings import Holdings, Owned
from comsat.analytics.economy.miners import WORKER_LAG_FRAMES, Miners
from comsat.broodwar import ITEMS, ComsatError, Item, Race, item_named
from comsat.broodwar.clock import NEVER
from comsat.broodwar.items import ITEM_INDEX
from comsat.broodwar.production import Production, duration_frames, production_of

_NO_LOG = np.zeros(0, state.LOG_ENTRY)
_ROUNDING = 1e-6
_WALK_FRAMES = 50  # each way, to a site in the main


class Obstacle(NamedTuple):
    """Why an item can never start. `remedy` is what would have to be made first, if anything."""

    reason: str
    remedy: Item | None = None
    is_supply: bool = False


class EndlessWaitError(ComsatError):
    """Nothing that is under way will ever bring what an item lacks."""


class Made(NamedTuple):
    frame: int
    supply: int
    complete_frame: int
    serial: int
    maker: int | None  # the serial of the building or unit that made it


class Simulation:
    """One player, left in peace on an ordinary map."""

    def __init__(self, race: Race) -> None:
        self.race, self.frame = race, 0
        self.economy = state.new_economy(race)[0]
        self.holdings, self.miners = Holdings(race), Miners(race)
        self.worker, self.supply_provider = (
            ITEMS[rules.WORKERS[race]],
            ITEMS[rules.SUPPLY_PROVIDERS[race]],
        )
        self.worker_count = rules.STARTING_WORKERS  # those under way too

    @property
    def supply(self) -> int:
        return (int(self.economy["used_halves"]) + 1) // 2

    @property
    def supply_limit(self) -> int:
        """With what is under way."""
        return (int(self.economy["provided_halves"]) + self.coming_halves()) // 2

    def obstacle(self, item: Item, freed_halves: int = 0) -> Obstacle | None:
        """What no wait can cure. `freed_halves` is supply that a trick makes room for."""
        production, holdings = production_of(item), self.holdings
        if item.race is not self.race:
            return Obstacle(f"it is not {self.race}")
        if production == Production.RESEARCHED and len(holdings.named(item.name)) >= item.level:
            return Obstacle("it has been researched already")
        if missing := holdings.missing(item):
            return Obstacle(f"it needs {_with_article(missing)}", item_named(missing))
        if production == Production.PLACED and self.worker_count < 1 + (self.race is Race.ZERG):
            return Obstacle("it would leave no worker to mine", self.worker)
        if production not in (Production.PLACED, Production.HATCHED) and (
            lack := self._lack_of_maker(item)
        ):
            return lack
        if self._missing_halves(item, coming := self.coming_halves()) > freed_halves:
            if self.economy["provided_halves"] + coming >= rules.MAX_SUPPLY_HALVES:
                return Obstacle("supply would pass 200", None, True)
            return Obstacle(
                f"supply is full, and no {self.supply_provider.label} is on the way",
                self.supply_provider,
                True,
            )
        if item.gas > self.economy["gas"] and not self._refineries():
            refinery = next(i for i in ITEMS if i.race is self.race and "refinery" in i.traits)
            return Obstacle(f"it needs gas, and so {_with_article(refinery.name)}", refinery)
        if item.gas > self.economy["gas"] and self.worker_count < 2:
            return Obstacle("it needs gas, and no worker can be spared for that", self.worker)
        if "refinery" in item.traits and self._refineries() >= len(self.miners.bases):
            return Obstacle("no geyser is free", ITEMS[rules.DEPOTS[self.race]])
        return None

    def next_wait(
        self, item: Item, freed_halves: int = 0, minerals: float = 0
    ) -> tuple[str, int] | None:
        """What an item with no obstacle lacks now, and a frame at which to look again."""
        economy, production = self.economy, production_of(item)
        frames: dict[str, float] = {"requirement": self.holdings.unlocked_frame(item)}
        if production == Production.HATCHED:
            frames["larva"] = self.holdings.larva_frame(self.frame)
        elif production != Production.PLACED:
            frames["producer"] = self.holdings.makers(item)[production == Production.MERGED][0]
        elif economy["workers"] < 1:
            frames["worker"] = inf
        if self._missing_halves(item, 0) > freed_halves:
            frames["supply"] = inf
        if item.gas > economy["gas"] + self.miners.gas_limit:  # a bot goes back on gas when it must
            self.miners.gas_limit = item.gas - economy["gas"]
        shortfalls = item.minerals + minerals - economy["minerals"], item.gas - economy["gas"]
        if max(shortfalls) > _ROUNDING:
            rates = self.miners.rates(economy, self.frame)
            for name, short, rate in zip(("minerals", "gas"), shortfalls, rates, strict=True):
                if short > _ROUNDING:
                    frames[name] = self.frame + ceil(short / rate) if rate else inf
        lacking = max(frames, key=frames.__getitem__)
        if frames[lacking] <= self.frame:
            return None
        again_frame = min(frames[lacking], self._next_change())
        if again_frame >= NEVER:
            raise EndlessWaitError(f"it would wait for ever for {lacking}")
        return lacking, int(again_frame)

    def run_until(self, frame: int) -> None:
        while self.frame < frame:
            minerals, gas = self.miners.rates(self.economy, self.frame)
            gas_end = (
                self.frame + ceil(self.miners.gas_limit / gas)
                if gas and self.miners.gas_limit < inf
                else inf
            )
            until = int(min(frame, self._next_change(), gas_end))
            self.economy["minerals"] += minerals * (until - self.frame)
            self.economy["gas"] += gas * (until - self.frame)
            self.miners.gas_limit -= gas * (until - self.frame)
            self.frame = until
            state.advance(self.economy, until, _NO_LOG)
        self.holdings.grow_larvae(self.frame)

    def make(
        self,
        item: Item,
        *,
        walk_frames: int = _WALK_FRAMES,
        new_base: bool = False,
        delay_frames: int = 0,
    ) -> Made:
        """Pay for an item that lacks nothing, and start it after the delay."""
        production, supply, start_frame = (
            production_of(item),
            self.supply,
            self.frame + delay_frames,
        )
        ready_frame = start_frame + duration_frames(item)
        state.begin(self.economy, ITEM_INDEX[item.name, item.level], start_frame, 0, _NO_LOG)
        maker = None
        if production == Production.HATCHED:
            self.holdings.take_larva(self.frame)
        elif production == Production.PLACED:
            self._send_builder(ready_frame, walk_frames)
        else:
            maker = self._use_maker(item, ready_frame)
        if maker and production == Production.MORPHED_BUILDING:
            owned = maker
            self.holdings.morph(owned, item, ready_frame)
        else:
            owned = self.holdings.add(item, ready_frame)
            owned.start_frame = start_frame
        if maker and production == Production.RESEARCHED:
            maker.researching_until = ready_frame
        if maker and production == Production.ADDED_ON:
            maker.addon = owned
        if item is self.worker:
            self.worker_count += 1
            self.miners.send_away(ready_frame, ready_frame + WORKER_LAG_FRAMES)
        if new_base:
            self.miners.bases.append(ready_frame)
        return Made(start_frame, supply, ready_frame, owned.serial, maker.serial if maker else None)

    def _use_maker(self, item: Item, ready_frame: int) -> Owned:
        production = production_of(item)
        free = [owned for frame, owned in self.holdings.makers(item) if frame <= self.frame]
        free.sort(key=lambda owned: owned.addon is not None)  # keep those for what needs an add-on
        if production in (Production.MORPHED, Production.MERGED):
            for used in free[: 1 + (production == Production.MERGED)]:
                self.holdings.use_up(used)
        free[0].busy_until = ready_frame + (production == Production.TRAINED)
        return free[0]

    def _send_builder(self, ready_frame: int, walk_frames: int) -> None:
        """The worker set out in time to arrive with the money, so its walk is charged after."""
        back_frame = self.frame + 2 * walk_frames
        if self.race is Race.ZERG:
            self.economy["workers"] -= 1
            self.worker_count -= 1
            back_frame -= walk_frames
        elif self.race is Race.TERRAN:
            back_frame += ready_frame - self.frame
        self.miners.send_away(self.frame, back_frame)

    def _lack_of_maker(self, item: Item) -> Obstacle | None:
        wanted = 2 if production_of(item) == Production.MERGED else 1
        if len(self.holdings.makers(item)) >= wanted:
            return None
        if "Infested" in item.made_by:
            return Obstacle("it needs an Infested Command Center")
        spare = "spare " * bool(self.holdings.named(item.made_by))
        return Obstacle(f"it needs {_with_article(item.made_by, spare)}", item_named(item.made_by))

    def _refineries(self) -> int:
        return sum("refinery" in owned.item.traits for owned in self.holdings.owned)

    def coming_halves(self) -> int:
        items = self.economy["under_way_item"][: self.economy["under_way_count"]]
        return sum(rules.provided_halves(ITEMS[item]) for item in items)

    def _missing_halves(self, item: Item, coming: int) -> int:
        used, provided = int(self.economy["used_halves"]), int(self.economy["provided_halves"])
        return rules.missing_halves(rules.used_halves(item), used, provided + coming)

    def _next_change(self) -> float:
        return min(int(self.economy["next_frame"]), self.miners.next_change(self.frame))


def _with_article(name: str, adjective: str = "") -> str:
    item = item_named(name)
    words = adjective + item.label
    if production_of(item) == Production.RESEARCHED:
        return words
    return f"{'an' if words[0] in 'AEIOU' else 'a'} {words}"
