"""A game with what could be known at each turn: distances, futures and spare ships."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from comsat.analytics.planetwars import rules
from comsat.analytics.planetwars.rules import Garrison
from comsat.parsers.planetwars.playback import NEUTRAL, Playback

_DECIDED_SHARE = 0.75  # of all players' ships


class Capture(NamedTuple):
    turn: int
    planet: int
    loser: int
    taker: int


class Board:
    def __init__(self, playback: Playback) -> None:
        self.planets, self.states = playback.planets, playback.states
        self.trips = [[rules.trip_turns(a, b) for b in self.planets] for a in self.planets]
        self.totals = [rules.ships_by_owner(state) for state in self.states]
        self.captures = list(self._captures())
        self.launches = [rules.launched(state) for state in self.states]
        self.future = cache(self._future)
        self._landings = cache(lambda turn: rules.landings_by_planet(self.states[turn].fleets))
        # After the last turn at which nobody had so great a share, nothing mattered any more.
        self.last_open_turn = max(
            (
                turn
                for turn, ships in enumerate(self.totals)
                if max(ships.values(), default=0) < _DECIDED_SHARE * ships.total()
            ),
            default=0,
        )

    def _captures(self) -> Iterator[Capture]:
        for turn in range(1, len(self.states)):
            owners = zip(self.states[turn - 1].owners, self.states[turn].owners, strict=True)
            for planet, (was, now) in enumerate(owners):
                if now not in (was, NEUTRAL):
                    yield Capture(turn, planet, was, now)

    def _future(self, turn: int, planet: int) -> list[Garrison]:
        state, landings = self.states[turn], self._landings(turn)[planet]
        return rules.future(
            self.planets[planet], state.owners[planet], state.ships[planet], landings
        )

    def planets_of(self, turn: int, owner: int) -> list[int]:
        return [planet for planet, holder in enumerate(self.states[turn].owners) if holder == owner]

    def spare_ships(self, turn: int, planet: int) -> int:
        """Those that could leave without the fleets in flight then taking the planet."""
        future = self.future(turn, planet)
        is_held = all(garrison.owner == future[0].owner for garrison in future)
        return min(garrison.ships for garrison in future) if is_held else 0
