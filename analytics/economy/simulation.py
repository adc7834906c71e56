"""The economy driven forward from Python, in items and words. `forward` has the rules."""

from typing import NamedTuple

from comsat.analytics.economy import forward, holdings, miners, needs
from comsat.analytics.economy.forward import Lack
from comsat.analytics.economy.game import blank_game
from comsat.broodwar import ITEMS, ComsatError, Item, Race, item_named
from comsat.broodwar.clock import NEVER
from comsat.broodwar.items import ITEM_INDEX
from comsat.broodwar.production import Production, production_of

_REASONS = {
    Lack.RACE: "it is not {race}",
    Lack.LEVEL: "it has been researched already",
    Lack.REQUIREMENT: "it needs {a_remedy}",
    Lack.BUILDER: "it would leave no worker to mine",
    Lack.MAKER: "it needs {a_remedy}",
    Lack.SUPPLY_LIMIT: "supply would pass 200",
    Lack.SUPPLY: "supply is full, and no {remedy.label} is on the way",
    Lack.REFINERY: "it needs gas, and so {a_remedy}",
    Lack.GAS_WORKER: "it needs gas, and no worker can be spared for that",
    Lack.GEYSER: "no geyser is free",
}
_WAITS = {wait: wait.name.lower() for wait in forward.Wait}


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


class Owned(NamedTuple):
    """A unit, a building or research. `ready_frame` is when it earns the name asked for."""

    start_frame: int
    ready_frame: int
    researching_until: int


class Simulation:
    """One player, left in peace on an ordinary map. `economy` has the fields of `game.GAME`."""

    def __init__(self, race: Race) -> None:
        self.race, self.economy = race, blank_game()
        forward.set_up(self.economy, race)
        self.worker: Item = ITEMS[self.economy["worker"]]
        self.supply_provider: Item = ITEMS[self.economy["supply_provider"]]

    @property
    def frame(self) -> int:
        return int(self.economy["frame"])

    @property
    def worker_count(self) -> int:
        """With those under way."""
        return int(self.economy["worker_count"])

    @property
    def supply(self) -> int:
        return forward.supply(self.economy)

    @property
    def supply_limit(self) -> int:
        """With what is under way."""
        return (int(self.economy["provided_halves"]) + self.coming_halves()) // 2

    @property
    def bases(self) -> list[int]:
        """The frame at which each one's depot completes."""
        return [self.economy["base_frame"][at] for at in range(self.economy["base_count"])]

    def coming_halves(self) -> int:
        return forward.coming_halves(self.economy)

    def count(self, name: str) -> int:
        return int(self.economy["owned_count"][needs.name_index(name)])

    def named(self, name: str) -> list[Owned]:
        """Oldest first, with those under way."""
        game, owned = self.economy, []
        row = game["first_row"][needs.name_index(name)]
        while row:
            serial = game["serial"][row]
            frames = game["start_frame"][serial], game["ready_frame"][row]
            owned.append(Owned(*frames, game["researching_until"][serial]))
            row = game["next_row"][row]
        return owned[::-1]

    def makers(self, item: Item) -> tuple[int, int]:
        """How many could make the item, and the frame from which it would not wait for them."""
        return holdings.makers(self.economy, _index(item))

    def lacks_requirement(self, item: Item) -> bool:
        return holdings.missing(self.economy, _index(item)) != needs.NOTHING

    def obstacle(self, item: Item, freed_halves: int = 0) -> Obstacle | None:
        """What no wait can cure. `freed_halves` is supply that a trick makes room for."""
        lack, index = forward.obstacle(self.economy, _index(item), freed_halves)
        if not lack:
            return None
        if lack is Lack.MAKER and "Infested" in item.made_by:
            return Obstacle("it needs an Infested Command Center")
        remedy = None if index == needs.NOTHING else ITEMS[index]
        spare = "spare " * bool(lack is Lack.MAKER and self.count(item.made_by))
        words = _REASONS[lack].format(
            race=self.race, remedy=remedy, a_remedy=remedy and _with_article(remedy.name, spare)
        )
        return Obstacle(words, remedy, lack in (Lack.SUPPLY, Lack.SUPPLY_LIMIT))

    def next_wait(
        self, item: Item, freed_halves: int = 0, minerals: float = 0
    ) -> tuple[str, int] | None:
        """What an item with no obstacle lacks now, and a frame at which to look again."""
        wait, frame = forward.next_wait(self.economy, _index(item), freed_halves, minerals)
        if frame >= NEVER:
            raise EndlessWaitError(f"it would wait for ever for {_WAITS[wait]}")
        return (_WAITS[wait], frame) if wait else None

    def run_until(self, frame: int) -> None:
        forward.run_until(self.economy, frame)

    def skip_until(self, frame: int) -> None:
        forward.skip_until(self.economy, frame)

    def make(
        self,
        item: Item,
        *,
        walk_frames: int = forward.HOME_WALK_FRAMES,
        new_base: bool = False,
        delay_frames: int = 0,
    ) -> Made:
        """Pay for an item that lacks nothing, and start it after the delay."""
        supply, start_frame = self.supply, self.frame + delay_frames
        ready_frame, serial, maker = forward.make(
            self.economy, _index(item), start_frame, walk_frames, new_base
        )
        return Made(start_frame, supply, ready_frame, serial, maker or None)

    def send_away(self, from_frame: int, until_frame: int) -> None:
        """One worker."""
        miners.send_away(self.economy, from_frame, until_frame, 1)


def _index(item: Item) -> int:
    return ITEM_INDEX[item.name, item.level]


def _with_article(name: str, adjective: str = "") -> str:
    item = item_named(name)
    words = adjective + item.label
    if production_of(item) == Production.RESEARCHED:
        return words
    return f"{'an' if words[0] in 'AEIOU' else 'a'} {words}"
