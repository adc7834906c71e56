"""What a sample player sends units out to do. A mission yields the frames for which it waits."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from comsat.broodwar import Race
from comsat.parsers.replay import opcodes as op
from tools import clicks
from tools.samples.macro import Macro
from tools.samples.player import Player, xy
from tools.samples.units import TICK_FRAMES, Unit, middle_of, nearest, value_in, within

Mission = Iterator[int]

_SCOUTING_FRAMES = 2300
_EARLY_FRAMES = 8500
_STAGE_PIXELS = 700  # an army gathers after each stretch of this length
_LONGEST_MARCH_FRAMES = 1700
_RAID_FRAMES = 260
_RAIDERS = {"Mutalisk": 3, "Vulture": 3}  # the fewest that go


@dataclass(eq=False)
class Commander:
    macro: Macro
    player: Player
    enemy: Player
    frame: int = 0
    engaged: list[Unit] = field(default_factory=list)  # its units that are near an enemy
    seen: list[Unit] = field(default_factory=list)
    away: list[Unit] = field(default_factory=list)  # on a mission

    def at_home(self) -> list[Unit]:
        return [unit for unit in self.player.army if unit not in self.away]

    def scout(self) -> Mission:
        player, main = self.player, self.enemy.bases[0].point
        if player.race is Race.ZERG:
            overlord = next(unit for unit in player.units if unit.flies)
            player.send(self.frame, [overlord], self.enemy.bases[2].point, attack=False)
        yield player.dice.randrange(1900, 2500)
        miners = self.macro.miners(self.frame)
        if len(miners) < 8:
            return
        scout, back_frame = miners[-1], self.frame + _SCOUTING_FRAMES
        walk_frames = player.ways.pixels(scout.point, main) / scout.speed + 150
        self.macro.borrow([scout], self.frame, back_frame)
        player.send(self.frame, [scout], main, attack=False)
        while not scout.is_dead and self.frame < back_frame - walk_frames:
            if not scout.way:
                player.send(self.frame, [scout], player.near(main, 220), attack=False)
            yield 3 * TICK_FRAMES
        if not scout.is_dead:
            player.send(self.frame, [scout], player.bases[0].mineral_line, attack=False)

    def defend(self) -> Mission:
        """All game long: meet whatever comes near a building, and then go back to the rally."""
        player, is_out = self.player, False
        while True:
            yield 3 * TICK_FRAMES
            armed = [unit for unit in self.seen if unit.weapon and not unit.is_building]
            buildings = [unit for unit in player.units if unit.is_building] if armed else []
            threats = [unit for unit in armed if within(buildings, unit.point, 600)]
            idle = [unit for unit in self.at_home() if unit not in self.engaged]
            if value_in(threats) > value_in(player.army) + 50 and self.frame < _EARLY_FRAMES:
                self.macro.arm(self.frame)
            if threats and idle:
                few = 2 if all(unit.is_worker for unit in threats) else len(idle)
                player.send(self.frame, idle[:few], middle_of(threats), attack=True)
                is_out = True
            elif idle and (is_out or player.dice.random() < 0.1):
                is_out = False
                player.send(self.frame, idle, player.rally_point, attack=True)

    def attack(self, goal: complex, *, to_the_end: bool = False, waits: bool = False) -> Mission:
        """March on a place, and come home after heavy losses or a short stay."""
        force = self._take([unit for unit in self.at_home() if unit.label != "Shuttle"])
        yield from self._march(force, goal)
        full_value, stay_frames = value_in(_alive(force)), 500 if waits else 240
        while (living := _alive(force)) and (to_the_end or stay_frames > 0):
            if not to_the_end and value_in(living) < 0.4 * full_value:
                break
            if to_the_end and len(fresh := self.at_home()) >= 4:
                force += self._take(fresh)
            if not self._sees_army():
                stay_frames -= 3 * TICK_FRAMES
            stay_frames -= TICK_FRAMES
            idle = [unit for unit in _alive(force) if not (unit in self.engaged or unit.way)]
            if idle and (self.seen or not waits):
                prey = self.seen or [unit for unit in self.enemy.units if not unit.flies]
                goal = nearest(prey, middle_of(living)).point
                self.player.send(self.frame, idle, goal, attack=True)
            yield 3 * TICK_FRAMES
        yield from self._come_home(force)

    def raid(self) -> Mission | None:
        """A drop or a harassment, if it has the units."""
        home = self.at_home()
        shuttles, reavers = _named(home, "Shuttle"), _named(home, "Reaver")
        if shuttles and reavers:
            return self._drop(shuttles[0], reavers[0])
        for label, fewest in _RAIDERS.items():
            if len(raiders := _named(home, label)) >= fewest:
                return self._harass(raiders[: 11 if label == "Mutalisk" else 4])
        return None

    def _harass(self, raiders: list[Unit]) -> Mission:
        self._take(raiders)
        depots = [unit.point for unit in self.enemy.units if unit.is_building]
        base = self.player.dice.choice([base for base in self.enemy.bases if base.point in depots])
        self.player.send(self.frame, raiders, base.mineral_line, attack=False, hotkey=True)
        while any(
            len(unit.way) > 1 or not within([unit], base.mineral_line, 300)
            for unit in _alive(raiders)
            if unit.way
        ):
            yield TICK_FRAMES
        self.player.send(self.frame, _alive(raiders), base.mineral_line, attack=True)
        yield from self._do_damage(raiders)
        yield from self._come_home(raiders)

    def _drop(self, shuttle: Unit, reaver: Unit) -> Mission:
        player, line = self.player, self.enemy.bases[0].mineral_line
        self._take([shuttle, reaver])
        yield from self._pick_up(shuttle, reaver)
        if reaver.is_aboard and not shuttle.is_dead:
            landing = player.near(line + 130j * self.enemy.bases[0].turn, 30)
            corner = complex(landing.real, shuttle.point.imag)  # round the enemy's army
            for stop in corner, landing:
                if not shuttle.is_dead:
                    player.send(self.frame, [shuttle], stop, attack=False)
                while shuttle.way and not shuttle.is_dead:
                    yield TICK_FRAMES
        if reaver.is_aboard and not shuttle.is_dead:
            player.order(self.frame, [shuttle], clicks.aim(op.ORDER_UNLOAD_AT, *xy(shuttle.point)))
            reaver.point, reaver.is_aboard, reaver.is_attacking = shuttle.point, False, True
            shuttle.cargo = None
            yield from self._do_damage([reaver])
            yield from self._pick_up(shuttle, reaver)
        yield from self._come_home([shuttle, reaver], keep=True)
        if reaver.is_aboard and not shuttle.is_dead:
            player.order(self.frame, [shuttle], clicks.unload(reaver.tag))
            reaver.point, reaver.is_aboard, shuttle.cargo = shuttle.point, False, None
        self.away = [unit for unit in self.away if unit not in (shuttle, reaver)]

    def _pick_up(self, shuttle: Unit, unit: Unit) -> Mission:
        if shuttle.is_dead or unit.is_dead:
            return
        self.player.order(self.frame, [unit], clicks.right_click(*xy(shuttle.point), shuttle.tag))
        unit.way, shuttle.way = [], [unit.point]
        while shuttle.way and not shuttle.is_dead:
            yield TICK_FRAMES
        if not (shuttle.is_dead or unit.is_dead):
            unit.is_aboard, shuttle.cargo = True, unit

    def _do_damage(self, raiders: list[Unit]) -> Mission:
        health = sum(unit.health for unit in _alive(raiders))
        for _ in range(_RAID_FRAMES // TICK_FRAMES):
            if sum(unit.health for unit in _alive(raiders)) > 0.55 * health:
                yield TICK_FRAMES

    def _march(self, force: list[Unit], goal: complex) -> Mission:
        """In stages, so that the quick ones do not arrive alone. It ends at the first enemy."""
        player, last_frame = self.player, self.frame + _LONGEST_MARCH_FRAMES
        if not force:
            return
        at = middle_of(force)
        stops = [
            stop
            for stop in player.ways.between(at, goal)[:-1]
            if min(abs(stop - at), abs(stop - goal)) > _STAGE_PIXELS
        ]
        for stop in [*stops[-1:], goal]:
            player.send(self.frame, _alive(force), stop, attack=True, hotkey=stop != goal)
            while self.frame < last_frame:
                living = _alive(force)
                if self._sees_army() and any(unit in self.engaged for unit in living):
                    idle = [unit for unit in living if unit not in self.engaged]
                    player.send(self.frame, idle, middle_of(self.seen), attack=True)
                    return
                if sum(bool(unit.way) for unit in living) <= len(living) // 4:
                    break
                yield 2 * TICK_FRAMES

    def _sees_army(self) -> bool:
        return any(unit.weapon and not unit.is_worker for unit in self.seen)

    def _come_home(self, units: list[Unit], *, keep: bool = False) -> Mission:
        walkers = [unit for unit in _alive(units) if not unit.is_aboard]
        self.player.send(self.frame, walkers, self.player.rally_point, attack=False)
        yield 10 * TICK_FRAMES
        while keep and any(unit.way for unit in _alive(walkers)):
            yield TICK_FRAMES
        for unit in walkers:
            unit.is_attacking = True
        if not keep:
            self.away = [unit for unit in self.away if unit not in units]

    def _take(self, units: list[Unit]) -> list[Unit]:
        self.away += units
        return units


def _alive(units: list[Unit]) -> list[Unit]:
    return [unit for unit in units if not unit.is_dead]


def _named(units: list[Unit], label: str) -> list[Unit]:
    return [unit for unit in units if unit.label == label]
