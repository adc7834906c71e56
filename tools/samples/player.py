"""A sample player's units, and the clicks with which they are ordered about."""

import random
from itertools import count

from comsat.broodwar import Race
from comsat.parsers.replay import opcodes as op
from tools import clicks
from tools.samples.maps import SampleMap, pixels_of
from tools.samples.units import Unit
from tools.samples.ways import rounded, ways_of

_MOST_SELECTED = 12
_ARMY_GROUPS = (1, 2, 3, 4)


def xy(point: complex) -> tuple[int, int]:
    return int(point.real), int(point.imag)


class Player:
    def __init__(self, slot: int, race: Race, game_map: SampleMap, dice: random.Random) -> None:
        self.slot, self.race, self.dice = slot, race, dice
        self.bases, self.ways = game_map.bases(slot), ways_of(game_map)
        self.ramp = pixels_of(game_map.passages[0].start, slot)
        self.choke = pixels_of(game_map.passages[1].start, slot)
        self.units: list[Unit] = []  # those that are complete and alive
        self.army: list[Unit] = []
        self.research: set[str] = set()
        self.commands: list[tuple[int, bytes]] = []
        self._groups: dict[int, list[Unit]] = {}
        self._assignments = count()

    @property
    def rally_point(self) -> complex:
        natural = self.bases[1].point
        return self.choke if any(unit.point == natural for unit in self.units) else self.ramp

    def click(self, frame: int, tags: list[int], *bodies: bytes) -> None:
        """Select by mouse, and give the commands."""
        for turn, body in enumerate(bodies):
            self.commands += [
                (frame + 4 * turn, clicks.select(*tags)),
                (frame + 4 * turn, body),
            ]

    def order(self, frame: int, units: list[Unit], *bodies: bytes, hotkey: bool = False) -> None:
        """Command any number of units, by their control groups or a dozen at a time."""
        selections, left = [], [unit for unit in units if not unit.is_aboard]
        for group, members in self._groups.items():
            living = [unit for unit in members if not unit.is_dead]
            if living and all(unit in left for unit in living) and self.dice.random() < 0.6:
                selections.append([clicks.recall_group(group)])
                left = [unit for unit in left if unit not in living]
        for at in range(0, len(left), _MOST_SELECTED):
            boxed = left[at : at + _MOST_SELECTED]
            selections.append([clicks.select(*(unit.tag for unit in boxed))])
            if hotkey:
                group = _ARMY_GROUPS[next(self._assignments) % len(_ARMY_GROUPS)]
                self._groups[group] = boxed
                selections[-1].append(clicks.assign_group(group))
        for turn, selection in enumerate(selections):
            self.commands += [(frame + 3 * turn, body) for body in (*selection, *bodies)]

    def send(
        self, frame: int, units: list[Unit], point: complex, *, attack: bool, hotkey: bool = False
    ) -> None:
        """An attack-move, or a plain one."""
        self.unsiege(frame, units)
        point = self.near(point, 48)
        body = (
            clicks.aim(op.ORDER_ATTACK_MOVE, *xy(point))
            if attack
            else clicks.right_click(*xy(point))
        )
        self.order(frame, units, *[body] * self.dice.randint(1, 2), hotkey=hotkey)
        for unit in units:
            unit.is_attacking = attack
            self.head_for(unit, self.near(point, 16 + 3 * min(len(units), 24)))

    def head_for(self, unit: Unit, point: complex) -> None:
        unit.way = [point] if unit.flies else self.ways.between(unit.point, point)

    def unsiege(self, frame: int, units: list[Unit]) -> None:
        tanks = [unit for unit in units if unit.is_sieged]
        self.order(frame, tanks, clicks.UNSIEGE)
        for tank in tanks:
            tank.is_sieged = False

    def near(self, point: complex, pixels: int) -> complex:
        """Open ground, up to that far each way."""
        miss = complex(self.dice.random() - 0.5, self.dice.random() - 0.5) * 2 * pixels
        return rounded(point + miss if self.ways.is_open(point + miss) else point)
