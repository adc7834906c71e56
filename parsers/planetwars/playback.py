"""The playback string: the planets, a bar, and the state after each turn."""

import math
from typing import NamedTuple

from comsat.broodwar import ComsatError

NEUTRAL = 0
MOST_PLANETS, MOST_TURNS, MOST_PLAYERS, MOST_FLEETS = 100, 2000, 8, 1_000_000
_MOST_DISTANCE, _MOST_SHIPS = 1000, 10_000_000


class PlanetWarsError(ComsatError):
    """A file holds no game of Planet Wars that can be read."""


class Planet(NamedTuple):
    x: float
    y: float
    growth: int


class Fleet(NamedTuple):
    owner: int
    ships: int
    source: int
    destination: int
    trip_turns: int
    turns_left: int


class State(NamedTuple):
    """Each planet's owner and ships, and the fleets in flight."""

    owners: tuple[int, ...]
    ships: tuple[int, ...]
    fleets: tuple[Fleet, ...] = ()


class Playback(NamedTuple):
    """`states[n]` is after turn n, so the first is the opening. `problem` is why it stops early."""

    planets: tuple[Planet, ...]
    states: tuple[State, ...]
    problem: str | None = None

    @property
    def turns(self) -> int:
        return len(self.states) - 1

    @property
    def players(self) -> list[int]:
        return sorted(set(self.states[0].owners) - {NEUTRAL})


def parse_playback(text: str) -> Playback:
    """A bad turn costs the game from there on."""
    listed, _, played = "".join(text.split()).partition("|")
    if played.count(":") > MOST_TURNS or played.count(",") > MOST_FLEETS:
        raise PlanetWarsError(
            f"The game is above the limit of {MOST_TURNS:,} turns and {MOST_FLEETS:,} items."
        )
    planets, opening = _opening(listed)
    states, owners = [opening], {NEUTRAL, *opening.owners}
    for turn in filter(None, played.split(":")):
        try:
            states.append(_state(turn, len(planets), owners))
        except ValueError as error:
            problem = f"Turn {len(states)} {error}, so the game is read up to there."
            return Playback(planets, tuple(states), problem)
    # The server ends its last turn without a colon, as a cut between two fleets does.
    if len(states) > 1 and not played.endswith(":") and _lacks_fleets(*states[-2:]):
        problem = f"Turn {len(states) - 1} is cut off, so the game is read up to there."
        return Playback(planets, tuple(states[:-1]), problem)
    return Playback(planets, tuple(states))


def _lacks_fleets(before: State, after: State) -> bool:
    """A fleet flies on unless its owner forfeits, which leaves them no planet either."""
    changes = zip(before.owners, after.owners, strict=True)
    has_forfeit = any(was != now == NEUTRAL for was, now in changes)
    has_forfeit |= any(fleet.owner == NEUTRAL for fleet in after.fleets)
    due = {
        fleet._replace(turns_left=fleet.turns_left - 1)
        for fleet in before.fleets
        if fleet.turns_left > 1 and (fleet.owner in after.owners or not has_forfeit)
    }
    return not due <= set(after.fleets)


def playback_text(playback: Playback) -> str:
    """As the local engine writes it. Equal games give equal text."""
    opening, *later = playback.states
    planets = (
        f"{planet.x!r},{planet.y!r},{owner},{ships},{planet.growth}"
        for planet, owner, ships in zip(playback.planets, *opening[:2], strict=True)
    )
    items = ((*zip(state.owners, state.ships, strict=True), *state.fleets) for state in later)
    turns = (",".join(".".join(map(str, item)) for item in turn) + ":" for turn in items)
    return f"{':'.join(planets)}|{''.join(turns)}"


def _opening(text: str) -> tuple[tuple[Planet, ...], State]:
    if text.count(":") >= MOST_PLANETS:
        raise PlanetWarsError(f"The map is above the limit of {MOST_PLANETS} planets.")
    planets, owners, garrisons = [], [], []
    for number, planet in enumerate(filter(None, text.split(":"))):
        try:
            x, y, owner, ships, growth = planet.split(",")
            planets.append(Planet(_place(x), _place(y), _count(growth, _MOST_DISTANCE)))
            owners.append(_count(owner, MOST_PLAYERS))
            garrisons.append(_count(ships, _MOST_SHIPS))
        except ValueError:
            raise PlanetWarsError(
                f"Planet {number} is '{planet[:60]}', and not x,y,owner,ships,growth."
            ) from None
    if len(set(owners) - {NEUTRAL}) < 2:
        raise PlanetWarsError("Fewer than two players have a planet at the start.")
    return tuple(planets), State(tuple(owners), tuple(garrisons))


def _place(text: str) -> float:
    if not math.isfinite(place := float(text)) or abs(place) > _MOST_DISTANCE:
        raise ValueError
    return place


def _count(text: str, most: int) -> int:
    if not 0 <= (count := int(text)) <= most:
        raise ValueError
    return count


def _state(text: str, planets: int, owners: set[int]) -> State:
    # The dots are separators. The server leaves a comma at the end of a turn without fleets.
    try:
        items = [tuple(map(int, item.split("."))) for item in text.split(",") if item]
    except ValueError:
        raise ValueError("is cut off, or has something other than numbers") from None
    if items and len(items[0]) == 3:
        raise PlanetWarsError(
            "Its turns are in the syntax of May 2010, which Comsat does not read."
        )
    garrisons, flying = items[:planets], items[planets:]
    if [len(item) for item in items] != [2] * planets + [6] * len(flying):
        raise ValueError("is cut off, or does not list each planet and then whole fleets")
    fleets = tuple(map(Fleet._make, flying))
    if not all(item[0] in owners and 0 <= item[1] <= _MOST_SHIPS for item in items):
        raise ValueError("has an owner or a number of ships that cannot be")
    for fleet in fleets:
        is_on_map = 0 <= fleet.source < planets and 0 <= fleet.destination < planets
        if not (is_on_map and 0 < fleet.turns_left <= fleet.trip_turns <= 3 * _MOST_DISTANCE):
            raise ValueError("has a fleet on a trip that cannot be")
    return State(tuple(p[0] for p in garrisons), tuple(p[1] for p in garrisons), fleets)
