"""A turn is departures, growth, movement and battles, in that order."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from comsat.parsers.planetwars.playback import NEUTRAL, Fleet, Planet, State

Landings = Mapping[int, Counter[int]]  # by the turns until then, each owner's ships


class Garrison(NamedTuple):
    """Who has a planet, and with how many ships, so many turns ahead."""

    turns_ahead: int
    owner: int
    ships: int


def trip_turns(source: Planet, destination: Planet) -> int:
    return math.ceil(math.hypot(source.x - destination.x, source.y - destination.y))


def launched(state: State) -> list[Fleet]:
    """In the turn that led to this state. A trip of one turn is over by then, and never shows."""
    return [fleet for fleet in state.fleets if fleet.turns_left == fleet.trip_turns - 1]


def step(planets: Sequence[Planet], state: State, launches: Iterable[Fleet]) -> State:
    """The state after a turn in which these fleets set out."""
    ships, fleets = list(state.ships), list(state.fleets)
    for fleet in launches:
        ships[fleet.source] -= fleet.ships
        fleets.append(fleet._replace(turns_left=fleet.trip_turns))
    return _after(planets, State(state.owners, tuple(ships), tuple(fleets)), 1)


def forecast(planets: Sequence[Planet], state: State) -> tuple[int, State]:
    """How many turns pass until every fleet has landed, and the state then."""
    turns = max((fleet.turns_left for fleet in state.fleets), default=0)
    return turns, _after(planets, state, turns)


def _after(planets: Sequence[Planet], state: State, turns: int) -> State:
    landings = landings_by_planet(fleet for fleet in state.fleets if fleet.turns_left <= turns)
    last = [
        _grown(future(planet, state.owners[at], state.ships[at], landings[at])[-1], planet, turns)
        for at, planet in enumerate(planets)
    ]
    flying = (fleet for fleet in state.fleets if fleet.turns_left > turns)
    return State(
        tuple(garrison.owner for garrison in last),
        tuple(garrison.ships for garrison in last),
        tuple(fleet._replace(turns_left=fleet.turns_left - turns) for fleet in flying),
    )


def landings_by_planet(fleets: Iterable[Fleet]) -> Mapping[int, Landings]:
    landings: dict[int, dict[int, Counter[int]]] = defaultdict(lambda: defaultdict(Counter))
    for fleet in fleets:
        landings[fleet.destination][fleet.turns_left][fleet.owner] += fleet.ships
    return landings


def future(planet: Planet, owner: int, ships: int, landings: Landings) -> list[Garrison]:
    """Its garrison now, and after each landing."""
    garrisons = [Garrison(0, owner, ships)]
    for turns_ahead in sorted(landings):
        garrisons.append(_battle(_grown(garrisons[-1], planet, turns_ahead), landings[turns_ahead]))
    return garrisons


def _grown(garrison: Garrison, planet: Planet, turns_ahead: int) -> Garrison:
    growth = 0 if garrison.owner == NEUTRAL else planet.growth
    grown = growth * (turns_ahead - garrison.turns_ahead)
    return Garrison(turns_ahead, garrison.owner, garrison.ships + grown)


def _battle(garrison: Garrison, landing: Counter[int]) -> Garrison:
    """The largest force keeps its lead over the second. On a tie the owner stays."""
    forces = {**landing, garrison.owner: landing[garrison.owner] + garrison.ships}
    first, second, *_ = sorted([*forces.values(), 0], reverse=True)
    owner = max(forces, key=forces.__getitem__) if first > second else garrison.owner
    return Garrison(garrison.turns_ahead, owner, first - second)


def ships_by_owner(state: State) -> Counter[int]:
    """On planets and in flight. Whoever has either is listed, even with no ships."""
    totals: Counter[int] = Counter()
    for owner, ships in (
        *zip(state.owners, state.ships, strict=True),
        *(f[:2] for f in state.fleets),
    ):
        if owner != NEUTRAL:
            totals[owner] += ships
    return totals
