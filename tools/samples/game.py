"""Plays a sample game, whose length and winner are given.

Who attacks and when is drawn by lot. So is who has the luck in each battle, except that the winner
has it in the last. What dies is left to the fighting.
"""

import random
from collections.abc import Sequence

from comsat.broodwar import Race
from tools.samples import micro
from tools.samples.combat import in_contact, luck_for, shoot, walk
from tools.samples.ladder import Opening
from tools.samples.macro import Macro
from tools.samples.maps import SampleMap, pixels_of
from tools.samples.missions import Commander, Mission
from tools.samples.player import Player
from tools.samples.units import TICK_FRAMES, Death, Tags, Unit, value_in

_LAST_ATTACK_FRAMES = 1750  # before the end
_BATTLE_FRAMES = 1500  # with the march
_RUSH_VALUE, _ATTACK_VALUE = 150, 700  # the least that goes out
_COMEBACK_CHANCE = 0.3


class Game:
    def __init__(
        self,
        game_map: SampleMap,
        races: Sequence[Race],
        openings: Sequence[Opening],
        dice: random.Random,
    ) -> None:
        self._map, self._openings, self._dice = game_map, openings, dice
        tags, resources = Tags(), {}
        for base in game_map.bases(0) + game_map.bases(1):
            for point in (
                *(complex(*field) for field in base.fields),
                base.point - 176j * base.turn,
            ):
                resources[point] = tags.take()
        self.players = [Player(slot, race, game_map, dice) for slot, race in enumerate(races)]
        self.macros = [
            Macro(player, opening, game_map, tags, resources)
            for player, opening in zip(self.players, openings, strict=True)
        ]
        self._commanders = [
            Commander(macro, macro.player, self.players[1 - slot])
            for slot, macro in enumerate(self.macros)
        ]
        self.deaths: list[Death] = []
        self._frame = 0
        self._lucky_slot: int | None = None
        self._missions: dict[Mission, int] = {}  # the frame at which each goes on

    def play(self, frames: int, winner: int) -> None:
        self._missions = {self._direct(frames, winner): 0}
        for commander in self._commanders:
            self._missions |= {commander.scout(): 0, commander.defend(): 0}
        for self._frame in range(TICK_FRAMES, frames - TICK_FRAMES, TICK_FRAMES):
            for commander in self._commanders:
                commander.frame = self._frame
                commander.macro.play_until(self._frame)
            for mission, frame in list(self._missions.items()):
                if frame <= self._frame and mission in self._missions:
                    if wait_frames := next(mission, 0):
                        self._missions[mission] = self._frame + wait_frames
                    else:
                        del self._missions[mission]
            self._move(self._fight() if self._frame % 96 == 0 or self._is_astir() else [])

    def _is_astir(self) -> bool:
        return any(commander.away or commander.engaged for commander in self._commanders)

    def _fight(self) -> list[Unit]:
        """Gives the units that took part."""
        sides = in_contact(*self.players)
        lucks, busy = [1.0, 1.0], []
        if (lucky := self._lucky_slot) is not None:
            lucks[lucky] = luck_for(sides[lucky], sides[1 - lucky])
            lucks[1 - lucky] = 1 / lucks[lucky]
        for slot, commander in enumerate(self._commanders):
            units, enemies = commander.engaged, commander.seen = sides[slot], sides[1 - slot]
            if units:
                micro.fight(commander.player, self._frame, units, enemies)
                micro.pull_workers(commander.macro, self._frame, units, enemies)
                busy += shoot(commander.player, units, enemies, lucks[slot])
        for slot, units in enumerate(sides):
            for unit in units:
                if unit.health <= 0:
                    self._kill(slot, unit)
        for slot, commander in enumerate(self._commanders):
            commander.engaged = [unit for unit in sides[slot] if unit in busy and not unit.is_dead]
            commander.seen = [unit for unit in commander.seen if not unit.is_dead]
        return busy

    def _kill(self, slot: int, unit: Unit) -> None:
        frame = self._frame + TICK_FRAMES - 1
        for dead in filter(None, (unit, unit.cargo)):
            dead.is_dead = True
            self.deaths.append(Death(frame, slot, dead.item, dead.tag, unit.point))
            self.macros[slot].lose(dead, self._frame)

    def _move(self, busy: list[Unit]) -> None:
        for player in self.players:
            for unit in player.units:
                if unit.way and unit not in busy:
                    if unit.has_strayed:
                        unit.has_strayed = False
                        player.head_for(unit, unit.way[-1])
                    walk(unit)

    def _direct(self, frames: int, winner: int) -> Mission:
        dice, last_frame = self._dice, frames - _LAST_ATTACK_FRAMES
        turning_frame = frames * 0.7 if dice.random() < _COMEBACK_CHANCE else 0
        has_rushed = False
        while self._frame < last_frame - _BATTLE_FRAMES:
            favoured = winner if self._frame > turning_frame else 1 - winner
            self._lucky_slot = favoured if dice.random() < 0.85 else 1 - favoured
            values = [value_in(commander.at_home()) for commander in self._commanders]
            rushers = [
                slot
                for slot in (0, 1)
                if self._openings[slot].rushes and values[slot] >= _RUSH_VALUE
            ]
            slot = dice.choices((0, 1), [value + 1 for value in values])[0]
            if rushers and not has_rushed:
                has_rushed = True
                self._attack(rushers[0], self.players[1 - rushers[0]].bases[0].mineral_line)
            elif dice.random() < 0.5 and (raid := self._commanders[slot].raid()):
                self._missions[raid] = 0
            elif values[slot] >= (2 * _RUSH_VALUE if slot in rushers else _ATTACK_VALUE):
                self._battle(slot, meets=values[1 - slot] > 0.6 * values[slot])
            else:
                yield 4 * TICK_FRAMES
                continue
            yield min(_BATTLE_FRAMES + dice.randrange(200, 900), last_frame - self._frame)
        yield max(last_frame - self._frame, 1)
        self._last_battle(winner)

    def _battle(self, slot: int, *, meets: bool) -> None:
        if meets and self._dice.random() < 0.6:
            field = pixels_of(self._dice.choice(self._map.battlefields), self._dice.randrange(2))
            for commander in self._commanders:
                self._missions[commander.attack(field, waits=True)] = 0
        else:
            self._attack(slot, self.players[1 - slot].rally_point)

    def _last_battle(self, winner: int) -> None:
        """The winner breaks in, or with too little for that, holds the loser's last attack."""
        self._lucky_slot = winner
        values = [value_in(player.army) for player in self.players]
        slot = winner if values[winner] >= 0.5 * values[1 - winner] else 1 - winner
        self._attack(slot, self.players[1 - slot].rally_point, to_the_end=True)

    def _attack(self, slot: int, goal: complex, *, to_the_end: bool = False) -> None:
        self._missions[self._commanders[slot].attack(goal, to_the_end=to_the_end)] = 0
