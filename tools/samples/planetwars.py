"""Made-up games of Planet Wars between three small bots, in each of the three forms."""

import itertools
import math
import random
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, timedelta

from comsat.analytics.planetwars import rules
from comsat.parsers.planetwars.playback import (
    NEUTRAL,
    Fleet,
    Planet,
    Playback,
    State,
    playback_text,
)

Order = tuple[int, int, int]  # the source, the destination and the ships
Bot = Callable[[Sequence[Planet], State, int], Iterator[Order]]

_LAST_TURN = 200
_PAIRS_OF_PLANETS = 8


def _held(state: State, owner: int) -> list[int]:
    return [at for at, holder in enumerate(state.owners) if holder == owner]


def _grabber(planets: Sequence[Planet], state: State, me: int) -> Iterator[Order]:
    """Takes what pays back soonest, and keeps nothing at home."""
    _, then = rules.forecast(planets, state)
    targets = [at for at, owner in enumerate(then.owners) if owner != me and planets[at].growth]
    for source in _held(state, me):
        ships = state.ships[source]
        trips = [rules.trip_turns(planets[source], planet) for planet in planets]
        for at in sorted(targets, key=lambda at: trips[at] + state.ships[at] / planets[at].growth)[
            :4
        ]:
            grown = planets[at].growth * trips[at] * (then.owners[at] != NEUTRAL)
            if (needed := state.ships[at] + grown + 1) <= ships:
                ships -= needed
                targets.remove(at)
                yield source, at, needed


def _sniper(planets: Sequence[Planet], state: State, me: int) -> Iterator[Order]:
    """Lands just after an enemy has paid for a neutral planet, and grabs with what is spare."""
    ships = list(state.ships)
    for fleet in state.fleets:
        if fleet.owner != me and state.owners[fleet.destination] == NEUTRAL:
            target = planets[fleet.destination]
            needed = fleet.ships - state.ships[fleet.destination] + target.growth + 1
            for source in _held(state, me):
                is_on_time = rules.trip_turns(planets[source], target) == fleet.turns_left + 1
                if is_on_time and 0 < needed <= ships[source]:
                    ships[source] -= needed
                    yield source, fleet.destination, needed
                    break
    for at in _held(state, me):
        coming = (f.ships for f in state.fleets if f.destination == at and f.owner != me)
        ships[at] = max(ships[at] - sum(coming) - 10, 0)
    yield from _grabber(planets, state._replace(ships=tuple(ships)), me)


def _rager(planets: Sequence[Planet], state: State, me: int) -> Iterator[Order]:
    """Throws each full planet at the nearest one that is not its own."""
    others = [at for at, owner in enumerate(state.owners) if owner != me]
    for source in _held(state, me):
        if others and state.ships[source] >= 30:
            nearest = min(others, key=lambda at: rules.trip_turns(planets[source], planets[at]))
            yield source, nearest, state.ships[source]


BOTS: dict[str, Bot] = {"Grabber": _grabber, "Sniper": _sniper, "Rager": _rager}


def _map(number: int) -> tuple[list[Planet], State]:
    """Turned about its middle, so that it is fair."""
    dice, planets, owners, ships = random.Random(number), [Planet(12, 12, 3)], [NEUTRAL], [40]
    while len(planets) < 1 + 2 * _PAIRS_OF_PLANETS:
        is_home = len(planets) == 1
        x, y = dice.randrange(240) / 10, dice.randrange(240) / 10
        if all(math.dist((x, y), planet[:2]) > 3 for planet in planets):
            growth = 5 if is_home else dice.randint(1, 5)
            planets += [Planet(x, y, growth), Planet(round(24 - x, 1), round(24 - y, 1), growth)]
            owners += [1, 2] if is_home else [NEUTRAL] * 2
            ships += [100 if is_home else dice.randint(5, 70)] * 2
    return planets, State(tuple(owners), tuple(ships))


def play(map_number: int, names: Sequence[str]) -> Playback:
    planets, state = _map(map_number)
    states = [state]
    while len(states) <= _LAST_TURN and len(rules.ships_by_owner(state)) > 1:
        launches = [
            Fleet(owner, ships, source, to, *[rules.trip_turns(planets[source], planets[to])] * 2)
            for owner, name in enumerate(names, 1)
            for source, to, ships in BOTS[name](planets, state, owner)
        ]
        states.append(state := rules.step(planets, state, launches))
    return Playback(tuple(planets), tuple(states))


def planetwars_files() -> dict[str, bytes]:
    """Each game as the site gave it. The first is also there bare, and in a viewer's page."""
    files = {}
    pairings = itertools.product((1, 2, 3), itertools.combinations(BOTS, 2))
    for number, (map_number, pair) in enumerate(pairings, 1):
        names = pair[:: -1 if map_number % 2 else 1]
        playback = play(map_number, names)
        text, ships = playback_text(playback), rules.ships_by_owner(playback.states[-1])
        ids = [101 + list(BOTS).index(name) for name in names]
        is_draw = ships[1] == ships[2]
        fields = {
            "game_id": 7000 + number,
            "winner": "" if is_draw else ids[ships[2] > ships[1]],
            "map_id": map_number,
            "draw": int(is_draw),
            "timestamp": datetime(2026, 1, 1, 12) + timedelta(hours=number),
            **dict(zip(("player_one", "player_two"), names, strict=True)),
            **dict(zip(("player_one_id", "player_two_id"), ids, strict=True)),
            "playback_string": text,
        }
        files[f"{7000 + number}.txt"] = "".join(f"{key}={value}\n" for key, value in fields.items())
        if number == 1:
            files["generated.txt"] = text
            files["generated.htm"] = f"<html><script>\nvar data = '{text}';\n</script></html>\n"
    return {f"planetwars/{name}": text.encode() for name, text in files.items()}
