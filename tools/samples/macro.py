"""A sample player's production. The economy model says when each thing can start."""

from collections import deque
from functools import cache

from comsat.analytics import playable_build
from comsat.analytics.books.production_manager import ProductionManager
from comsat.analytics.books.repairing import untimed
from comsat.analytics.economy import holdings, rules
from comsat.analytics.economy.mining import PATCHES_PER_BASE, RACE_FACTORS
from comsat.analytics.economy.simulation import Made
from comsat.analytics.step import Step
from comsat.broodwar import ITEMS, Item, Kind, Race, item_named
from comsat.broodwar.bodies import BODIES
from comsat.broodwar.production import Production, production_of
from comsat.parsers import Build, BuildItem
from tools import clicks
from tools.samples.ladder import Opening
from tools.samples.maps import Base, SampleMap
from tools.samples.player import Player, xy
from tools.samples.sites import Sites, centre_of
from tools.samples.units import TICK_FRAMES, Tags, Unit, nearest, within

# From the order to the start, for a worker that is already at the site.
_PLACING_FRAMES = {Race.PROTOSS: 3, Race.TERRAN: 13, Race.ZERG: 35}
_ITEMS_BEFORE_LATER, _ITEMS_AFTER_THE_START = 12, 200
_SPARE_SUPPLY = 16  # with this much, which losses leave, nobody builds more
_FEWEST_WORKERS, _MOST_WORKERS = 3, 55
_DEPOT_GROUP = 5
_CHEAPEST_FIGHTERS = {Race.PROTOSS: "Zealot", Race.TERRAN: "Marine", Race.ZERG: "Zergling"}
_MODEL_WALK_FRAMES = 50  # each way, which the economy model charges for a site in the main

Resources = dict[complex, int]  # the tags of mineral fields and geysers, by place


def _items(text: str) -> list[Item]:
    items = []
    for entry in filter(None, text.split(",")):
        count, _, name = entry.strip().partition(" ")
        items += [item_named(name)] * int(count) if count.isdigit() else [item_named(entry)]
    return items


def _spare_minerals(item: Item) -> int:
    """Research is noticed late, so the bank has grown past its price."""
    return 60 if production_of(item) == Production.RESEARCHED else 0


@cache
def _build_of(race: Race, opening: Opening) -> Build:
    cycle = _items(opening.cycle)
    cycles = cycle * (_ITEMS_AFTER_THE_START // len(cycle))
    cycles[_ITEMS_BEFORE_LATER:_ITEMS_BEFORE_LATER] = _items(opening.later)
    steps = [Step(item, 0, 0) for item in _items(opening.start) + cycles]
    return untimed(playable_build("sample", race, steps).build)


class Macro:
    """Clicks as sloppily as a person: too early, twice over, and on things that need no click."""

    def __init__(
        self,
        player: Player,
        opening: Opening,
        game_map: SampleMap,
        tags: Tags,
        resources: Resources,
    ) -> None:
        self.player, self._tags, self._resources = player, tags, resources
        build = _build_of(player.race, opening)
        self._manager, self._queue = ProductionManager(build), deque(build.items)
        self._game, self._sites = self._manager.game, Sites(game_map, player.slot, opening.wall)
        economy = self._game.economy  # the samples' maps are even, and their workers never stray
        economy["main_patches"] = economy["expansion_patches"] = PATCHES_PER_BASE
        economy["mining_factor"] = RACE_FACTORS[player.race]
        self._wait: tuple[str, int] | None = None
        self._has_lost = False
        self._coming: list[Unit] = []
        self._researching: dict[str, int] = {}  # when each is done
        self._larvae: list[int] = []
        self._next_larva_frame = 0
        self._on_gas: list[Unit] = []
        self._away: list[Unit] = []  # workers to send back to the minerals
        self._makers: dict[int, Unit] = {}  # by serial
        self._trainees: dict[Unit, Unit] = {}  # each building's latest
        self._set_up()

    @property
    def starts(self) -> list[tuple[Item, int]]:
        return [(started.item, started.frame) for started, _ in self._manager.log]

    def play_until(self, frame: int) -> None:
        while self._queue and self._game.economy["workers"] >= _FEWEST_WORKERS:
            if self._wait:
                if self._wait[1] > frame:
                    break
                self._game.run_until(self._wait[1])
            self._try_next()
        for unit in [unit for unit in self._coming if unit.ready_frame <= frame]:
            self._coming.remove(unit)
            self._complete(unit, frame)
        if back := [unit for unit in dict.fromkeys(self._away) if unit.busy_frame <= frame]:
            self._away = [unit for unit in self._away if unit not in back]
            if living := [unit for unit in back if unit in self.player.units]:
                self.mine(frame, living, self._base_at(nearest(self._depots(), living[0].point)))
        for name in [name for name, done in self._researching.items() if done <= frame]:
            del self._researching[name]
            self.player.research.add(name)
            self._upgrade_speeds(self.player.army)
        if self.player.race is Race.ZERG and frame >= self._next_larva_frame:
            self._spawn_larva(frame)
        if self.player.dice.random() < 0.15:
            self.player.commands += [(frame, clicks.recall_group(_DEPOT_GROUP))] * 2

    def miners(self, frame: int) -> list[Unit]:
        return [
            unit
            for unit in self.player.units
            if unit.is_worker and unit.busy_frame <= frame and unit not in self._on_gas
        ]

    def arm(self, frame: int) -> None:
        """Put the build off for a few of the cheapest fighters."""
        fighter = item_named(_CHEAPEST_FIGHTERS[self.player.race])
        if self._queue and self._queue[0].item is not fighter and not self._game.obstacle(fighter):
            self._catch_up(frame)
            self._queue.extendleft([BuildItem(fighter)] * 3)

    def borrow(self, workers: list[Unit], frame: int, until_frame: int) -> None:
        self._catch_up(frame)
        for worker in workers:
            worker.busy_frame = until_frame
            self._game.send_away(frame, until_frame)
            self._away.append(worker)

    def mine(self, frame: int, workers: list[Unit], base: Base) -> None:
        field = self.player.dice.choice(base.fields)
        click = clicks.right_click(*field, self._resources[complex(*field)])
        self.player.order(frame, workers, click)
        for worker in workers:
            worker.is_attacking, worker.busy_frame = False, max(worker.busy_frame, frame + 1)
            self.player.head_for(worker, self.player.near(base.mineral_line, 56))

    def lose(self, unit: Unit, frame: int) -> None:
        self._catch_up(frame)
        self._has_lost, economy = True, self._game.economy
        self.player.units.remove(unit)
        if unit in self.player.army:
            self.player.army.remove(unit)
        self._tags.free(unit.tag)
        economy["used_halves"] -= unit.item.supply_halves
        economy["provided_halves"] -= unit.item.provides_halves
        economy["workers"] -= unit.is_worker
        if (trainee := self._trainees.get(unit)) and trainee in self._coming:
            self._coming.remove(trainee)
            self._tags.free(trainee.tag)
            economy["used_halves"] -= trainee.item.supply_halves
        if unit.is_building:
            holdings.use_up(economy, unit.serial)
            if "depot" in unit.item.traits:
                economy["depots"] -= 1
                economy["base_count"] -= 1
                self.mine(frame, within(self.miners(frame), unit.point, 300), self.player.bases[0])

    def _catch_up(self, frame: int) -> None:
        self._game.run_until(frame)
        self._wait = None

    def _set_up(self) -> None:
        player, main = self.player, self.player.bases[0]
        depot = Unit(ITEMS[rules.DEPOTS[player.race]], self._tags.take(), main.point, serial=1)
        self._makers[1] = depot
        player.units.append(depot)
        player.click(0, [depot.tag], clicks.assign_group(_DEPOT_GROUP))
        if player.race is Race.ZERG:
            self._larvae = [self._tags.take() for _ in range(rules.LARVAE_PER_HATCHERY)]
            player.units.append(Unit(self._game.supply_provider, self._tags.take(), main.point))
        for number in range(rules.STARTING_WORKERS):
            player.units.append(Unit(self._game.worker, self._tags.take(), main.point))
            self.mine(10 + 8 * number, player.units[-1:], main)

    def _try_next(self) -> None:
        game, entry = self._game, self._queue[0]
        waited_for, self._wait = self._wait and self._wait[0], None
        if self._is_needless(entry.item):
            self._queue.popleft()
        elif obstacle := game.obstacle(entry.item):
            remedy = obstacle.remedy
            if remedy and "depot" not in remedy.traits and not game.obstacle(remedy):
                self._queue.appendleft(BuildItem(remedy))
            else:
                self._queue.popleft()
        elif wait := game.next_wait(entry.item, minerals=_spare_minerals(entry.item)):
            self._wait = wait
        else:
            log = self._manager.log
            short_since_frame = log[-1][1].frame if log and waited_for == "minerals" else game.frame
            self._manager.play(self._queue.popleft())
            if production_of(entry.item) == Production.PLACED:
                self._build(entry.item, log[-1][1])
            else:
                self._order(entry.item, log[-1][1], short_since_frame)

    def _is_needless(self, item: Item) -> bool:
        game = self._game
        if item is game.supply_provider:
            return self._has_lost and game.supply_limit - game.supply >= _SPARE_SUPPLY
        return item is game.worker and game.economy["workers"] >= _MOST_WORKERS

    def _order(self, item: Item, made: Made, short_since_frame: int) -> None:
        player, production = self.player, production_of(item)
        if made.maker is None:
            tag = self._larvae.pop(0) if self._larvae else self._tags.take()
            maker = player.dice.choice(self._depots())
        else:
            maker = self._makers[made.maker]
            tag = maker.tag
        tile = (0, 0)
        if production == Production.ADDED_ON:
            x, y = xy(maker.point)
            tile = x // 32 + 2, y // 32
        click = clicks.produce(item, tile)
        early_frame = made.frame - player.dice.randrange(30, 70)
        if early_frame > short_since_frame and player.dice.random() < 0.3:
            player.click(early_frame, [tag], *[click] * player.dice.randint(1, 3))
        player.click(max(made.frame - 1, 0), [tag], click)
        if production == Production.RESEARCHED:
            self._researching[item.name] = made.complete_frame
        elif production == Production.MORPHED_BUILDING:
            maker.become(item)
        elif production == Production.ADDED_ON:
            self._begin(item, self._tags.take(), centre_of(item, tile), made)
        else:
            self._begin(item, self._tags.take() if made.maker else tag, maker.point + 48j, made)
            if made.maker:
                self._trainees[maker] = self._coming[-1]

    def _build(self, item: Item, made: Made) -> None:
        player, tile = self.player, self._sites.take(item, made.frame, made.complete_frame)
        centre, order_frame = centre_of(item, tile), made.frame - _PLACING_FRAMES[player.race]
        walk_frames = player.ways.pixels(player.bases[0].mineral_line, centre) // 4
        leave_frame = max(order_frame - 20 - walk_frames, 50)
        workers = [unit for unit in player.units if unit.is_worker]
        builder = nearest(self.miners(leave_frame) or self.miners(made.frame) or workers, centre)
        player.click(leave_frame, [builder.tag], clicks.right_click(*xy(centre)))
        player.click(order_frame, [builder.tag], clicks.produce(item, tile))
        if "depot" not in item.traits:
            trips = 1 if player.race is Race.ZERG else 2
            extra_frames = trips * max(walk_frames - _MODEL_WALK_FRAMES, 0)
            self._game.send_away(made.frame, made.frame + extra_frames)
        is_gas = "refinery" in item.traits  # it is the geyser, and keeps its tag
        if player.race is Race.ZERG:
            player.units.remove(builder)
            if is_gas:
                self._tags.free(builder.tag)
            self._begin(item, self._resources[centre] if is_gas else builder.tag, centre, made)
        else:
            self._begin(
                item, self._resources[centre] if is_gas else self._tags.take(), centre, made
            )
            done_frame = made.complete_frame if player.race is Race.TERRAN else made.frame
            builder.busy_frame = done_frame + 10
            self._away.append(builder)

    def _begin(self, item: Item, tag: int, point: complex, made: Made) -> None:
        self._makers[made.serial] = unit = Unit(item, tag, point, made.complete_frame, made.serial)
        self._coming.append(unit)

    def _complete(self, unit: Unit, frame: int) -> None:
        player, born = self.player, [unit]
        if "two_per_egg" in unit.item.traits:
            born.append(Unit(unit.item, self._tags.take(), unit.point))
        player.units += born
        if unit.is_worker:
            self._game.send_away(frame, frame + TICK_FRAMES)  # nobody clicks at once
            self.mine(frame, born, self._base_at(nearest(self._depots(), unit.point)))
        elif "refinery" in unit.item.traits:
            crew = sorted(self.miners(frame), key=lambda one: int(abs(one.point - unit.point)))[:3]
            player.order(frame, crew, clicks.right_click(*xy(unit.point), unit.tag))
            self._on_gas += crew
        elif "depot" in unit.item.traits:
            miners = self.miners(frame)
            self.mine(frame, miners[: len(miners) // 4], self._base_at(unit))
        elif unit.item.kind is Kind.UNIT and unit.item.supply_halves:
            player.army += born
            self._upgrade_speeds(born)
            player.send(frame, born, player.rally_point, attack=True)
        elif unit.item.kind is Kind.UNIT:
            player.send(frame, born, player.near(unit.point, 250), attack=False)

    def _upgrade_speeds(self, units: list[Unit]) -> None:
        for unit in units:
            body = BODIES[unit.item.name]
            if body.speed_upgrade and body.speed_upgrade.name in self.player.research:
                unit.speed = body.upgraded_speed

    def _depots(self) -> list[Unit]:
        return [unit for unit in self.player.units if "depot" in unit.item.traits]

    def _base_at(self, depot: Unit) -> Base:
        return next(base for base in self.player.bases if base.point == depot.point)

    def _spawn_larva(self, frame: int) -> None:
        hatcheries = len(self._depots())
        self._next_larva_frame = frame + rules.LARVA_FRAMES // hatcheries
        if len(self._larvae) < rules.LARVAE_PER_HATCHERY * hatcheries:
            self._larvae.append(self._tags.take())
