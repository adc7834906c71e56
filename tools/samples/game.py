"""Plays a sample game, whose length and winner are given.

Who attacks and when is drawn by lot. So is who has the luck in each battle, except that the winner
has it in the last. What dies is left to the fighting.
"""

import random
from collections.abc import Sequence

from comsat.broodwar import Race
from comsat.broodwar.bodies import value_of
from tools.samples import micro
from tools.samples.combat import in_contact, luck_for, shoot, walk
from tools.samples.ladder import Opening
from tools.samples.macro import Macro
from tools.samples.maps import SampleMap, pixels_of
from tools.samples.missions import Commander, Mission
from tools.samples.player import Player
from tools.samples.traces import Tracer
from tools.samples.units import TICK_FRAMES, Death, Tags, Unit, value_in

_LAST_ATTACK_FRAMES = 1750  # before the end
_BATTLE_FRAMES, _RAID_FRAMES = 1400, 900  # with the way there
_CLOSING_FRAMES = 900
_RUSH_VALUE, _ATTACK_VALUE = 150, 700  # the least that goes out
_COMEBACK_CHANCE = 0.3
_MOST_TRIES = 20


class Game:
    def __init__(
        self,
        game_map: SampleMap,
        races: Sequence[Race],
        openings: Sequence[Opening],
        dice: random.Random,
    ) -> None:
        self._map, self._openings, self._dice = game_map, openings, dice
        tags, bases = Tags(), game_map.bases(0) + game_map.bases(1)
        places = [place for base in bases for place in (*base.fields, base.geyser_centre)]
        resources = {complex(*place): tags.take() for place in places}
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
        self.tracers: dict[int, Tracer] = {}  # by slot
        self._frame = 0
        self._lucky_slot: int | None = None
        self._battles, self._may_raid = 0, True
        self._missions: dict[Mission, int] = {}  # the frame at which each goes on

    def trace(self, slot: int) -> None:
        self.tracers[slot] = Tracer(
            self.players[slot], self.players[1 - slot], self._openings[slot].name
        )
        self.tracers[slot].look(1)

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
            for tracer in self.tracers.values():
                tracer.look(self._frame)

    def is_won_by(self, slot: int) -> bool:
        """Whether it ended on a fight that this player won, and the other has little more army."""
        last = [death for death in self.deaths if death.frame > self._frame - _CLOSING_FRAMES]
        own, other = (sum(value_of(d.item) for d in last if d.slot == s) for s in (slot, 1 - slot))
        armies = [value_in(player.army) for player in self.players]
        return len(last) >= 3 and other > 1.3 * own and armies[slot] + 300 > armies[1 - slot]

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
        turning_frame = frames * 0.65 if dice.random() < _COMEBACK_CHANCE else 0
        while self._frame < last_frame - _BATTLE_FRAMES:
            self._lucky_slot = winner if self._frame > turning_frame else 1 - winner
            if wait_frames := self._stir():
                yield min(wait_frames + dice.randrange(600), last_frame - self._frame)
            else:
                yield 4 * TICK_FRAMES
        yield max(last_frame - self._frame, 1)
        self._last_battle(winner)

    def _stir(self) -> int:
        """Send someone out, if anyone can go. Gives the frames that it will take."""
        dice, values = self._dice, [value_in(one.at_home()) for one in self._commanders]
        for slot in 0, 1:
            if self._openings[slot].rushes and values[slot] >= _RUSH_VALUE * (1 + self._battles):
                self._battles += 1
                self._attack(slot, self.players[1 - slot].bases[0].mineral_line)
                return _BATTLE_FRAMES
        if self._may_raid:
            for commander in dice.sample(self._commanders, 2):
                if raid := commander.raid():
                    self._missions[raid], self._may_raid = 0, False
                    return _RAID_FRAMES
        if max(values) < _ATTACK_VALUE:
            return 0
        self._battles, self._may_raid = self._battles + 1, dice.random() < 0.6
        if min(values) > 0.5 * max(values) and dice.random() < 0.7:
            field = pixels_of(dice.choice(self._map.battlefields), dice.randrange(2))
            for commander in self._commanders:
                self._missions[commander.attack(field, waits=True)] = 0
        else:
            slot = values.index(max(values))
            self._attack(slot, self.players[1 - slot].rally_point)
        return _BATTLE_FRAMES + 300

    def _last_battle(self, winner: int) -> None:
        """The winner breaks in, or with too little for that, holds the loser's last attack."""
        self._lucky_slot = winner
        values = [value_in(player.army) for player in self.players]
        slot = winner if values[winner] >= 0.5 * values[1 - winner] else 1 - winner
        self._attack(slot, self.players[1 - slot].rally_point, to_the_end=True)

    def _attack(self, slot: int, goal: complex, *, to_the_end: bool = False) -> None:
        self._missions[self._commanders[slot].attack(goal, to_the_end=to_the_end)] = 0


def play_until_won(
    game_map: SampleMap,
    races: Sequence[Race],
    openings: Sequence[Opening],
    frames: int,
    winner: int,
    dice: random.Random,
    traced_slot: int | None = None,
) -> Game:
    """Luck is not always enough, and then the game is played again."""
    for _ in range(_MOST_TRIES):
        game = Game(game_map, races, openings, dice)
        if traced_slot is not None:
            game.trace(traced_slot)
        game.play(frames, winner)
        if game.is_won_by(winner):
            return game
    raise ValueError(f"{openings[winner].name} cannot beat {openings[1 - winner].name} here")
