"""What a contestant looks for in a game. Each player is judged by what they could see."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from comsat.analytics.planetwars import rules
from comsat.analytics.planetwars.board import Board, Capture
from comsat.broodwar.serialising import percent, plural
from comsat.parsers.planetwars.playback import NEUTRAL, Fleet, Playback

_OPENING_TURNS = 20  # by which an opening's expansion was launched
_SNIPE_TURNS = 2
_IDLE_TURNS = 5
_MUCH_IDLE_SHARE = 0.2


class Finding(NamedTuple):
    """`words` go on from the player's name. `is_lapse` marks what counts against them."""

    slot: int
    kind: str
    turn: int
    planet: int
    ships: int
    is_lapse: bool
    words: str
    payback_turns: int | None = None
    share: float | None = None


def review(playback: Playback) -> list[Finding]:
    board = Board(playback)
    found = [*_snipes(board)]
    for capture in board.captures:
        found += _expansion(board, capture) if capture.loser == NEUTRAL else _loss(board, capture)
    for player in playback.players if playback.turns else ():
        found += [*_home_guard(board, player), *_hopeless(board, player), *_idle(board, player)]
    return sorted(found, key=lambda finding: (finding.turn, finding.slot, finding.planet))


def _expansion(board: Board, capture: Capture) -> Iterator[Finding]:
    """It pays back after the trip, and the turns that it takes to grow what its defenders cost."""
    turn, planet, _, player = capture
    sent = [
        (launch_turn, fleet)
        for launch_turn, fleets in enumerate(board.launches[:turn])
        for fleet in fleets
        if (fleet.owner, fleet.destination) == (player, planet)
        and launch_turn + fleet.turns_left <= turn
    ]
    # With none of them landing then, it was a trip of one turn.
    trip = max((f.trip_turns for at, f in sent if at + f.turns_left == turn), default=1)
    if turn - trip >= _OPENING_TURNS:
        return
    first_landing = min((at + fleet.turns_left for at, fleet in sent), default=turn)
    defenders, growth = board.states[first_landing - 1].ships[planet], board.planets[planet].growth
    words = f"took planet {planet} from {plural(defenders, 'defender')}, {trip} away."
    if not growth:
        yield Finding(
            player, "expansion", turn, planet, defenders, True, f"{words} It has no growth."
        )
        return
    growing_turns = math.ceil(defenders / growth)
    paid_turn, last_turn = turn + growing_turns, len(board.states) - 1
    lost = [c.turn for c in board.captures if c.planet == planet and turn < c.turn < paid_turn]
    if lost:
        verdict = f"it would have paid back at turn {paid_turn}, but was lost at {lost[0]}"
    elif paid_turn > last_turn:
        verdict = f"it would have paid back at turn {paid_turn}, after the end"
    else:
        verdict = f"it paid back at turn {paid_turn}"
    words += f" Growing by {growth}, {verdict}."
    is_unpaid = bool(lost) or paid_turn > last_turn
    yield Finding(
        player, "expansion", turn, planet, defenders, is_unpaid, words, trip + growing_turns
    )


def _home_guard(board: Board, player: int) -> Iterator[Finding]:
    """Whether home would have stood, had an enemy sent all its ships there in the first turn."""
    opening, home = board.states[0], board.planets_of(0, player)[0]
    growth = board.planets[home].growth
    needed, trip = max(
        (opening.ships[planet] - growth * board.trips[planet][home], board.trips[planet][home])
        for planet, owner in enumerate(opening.owners)
        if owner not in (NEUTRAL, player)
    )
    if board.states[1].owners[home] != player:
        return
    kept = board.states[1].ships[home] - growth
    need = f"needs {needed}" if needed > 0 else "is held by growth alone"
    words = (
        f"kept {plural(kept, 'ship')} at home in the first turn. An all-in from {trip} away {need}."
    )
    yield Finding(player, "home guard", 1, home, kept, kept < needed, words)


def _loss(board: Board, capture: Capture) -> Iterator[Finding]:
    """A loss that was in sight while spare ships were still near enough."""
    turn, planet, player, _ = capture
    for seen_turn in range(min(turn - 1, board.last_open_turn), -1, -1):
        if turn > board.last_open_turn or board.states[seen_turn].owners[planet] != player:
            return
        ahead = turn - seen_turn
        fall = next((g for g in board.future(seen_turn, planet) if g.owner != player), None)
        if not fall or fall.turns_ahead != ahead:
            return
        needed = max(fall.ships, board.states[turn].ships[planet])
        spare = sum(
            board.spare_ships(seen_turn, helper)
            for helper in board.planets_of(seen_turn, player)
            if helper != planet and board.trips[helper][planet] <= ahead
        )
        if spare >= needed:
            words = (
                f"lost planet {planet} by {plural(needed, 'ship')}. After turn {seen_turn} that "
                f"was in sight, and {spare:,} spare could still have got there."
            )
            yield Finding(player, "savable loss", turn, planet, needed, True, words)
            return


def _snipes(board: Board) -> Iterator[Finding]:
    """One player pays for a neutral planet's defenders, and another lands just after."""
    latest: dict[int, Capture] = {}
    for capture in board.captures:
        turn, planet, victim, sniper = capture
        before, latest[planet] = latest.get(planet), capture
        if before and before.loser == NEUTRAL and (gap := turn - before.turn) <= _SNIPE_TURNS:
            paid = board.states[before.turn - 1].ships[planet]
            where, cost = f"planet {planet}, {plural(gap, 'turn')} after", plural(paid, "defender")
            words = f"sniped {where} the enemy paid for its {cost}."
            yield Finding(sniper, "snipe", turn, planet, paid, False, words)
            words = f"was sniped at {where} paying for its {cost}."
            yield Finding(victim, "sniped", turn, planet, paid, True, words)


class _Attack(NamedTuple):
    """Fleets that follow each other to one planet, each leaving before the last has landed."""

    planet: int
    waves: list[tuple[int, Fleet]]  # with the turn of each launch

    @property
    def end_turn(self) -> int:
        return max(turn + fleet.turns_left for turn, fleet in self.waves)


def _attacks(board: Board, player: int) -> list[_Attack]:
    attacks, end_turns = defaultdict[int, list[_Attack]](list), Counter[int]()
    for turn, fleets in enumerate(board.launches):
        for fleet in (fleet for fleet in fleets if fleet.owner == player):
            if turn > end_turns[planet := fleet.destination]:
                attacks[planet].append(_Attack(planet, []))
            attacks[planet][-1].waves.append((turn, fleet))
            end_turns[planet] = max(end_turns[planet], turn + fleet.turns_left)
    return [attack for some in attacks.values() for attack in some]


def _hopeless(board: Board, player: int) -> Iterator[Finding]:
    """Attacks that were too small at every launch, even if the enemy sent nothing more."""
    for attack in _attacks(board, player):
        planet, turns = attack.planet, sorted({turn for turn, _ in attack.waves})
        if turns[0] > board.last_open_turn or attack.end_turn >= len(board.states):
            continue
        during = board.states[turns[0] - 1 : attack.end_turn + 1]
        if any(state.owners[planet] == player for state in during):
            continue
        if not any(_could_take(board, player, planet, turn) for turn in turns):
            ships = sum(fleet.ships for _, fleet in attack.waves)
            whose = "neutral" if during[0].owners[planet] == NEUTRAL else "enemy"
            trip = attack.waves[0][1].trip_turns
            words = (
                f"sent {plural(ships, 'ship')} at {whose} planet {planet}, {trip} away. They could "
                f"not take it from {_defence(board, turns[0] - 1, planet, player)}."
            )
            yield Finding(player, "hopeless attack", turns[0], planet, ships, True, words)


def _defence(board: Board, turn: int, planet: int, attacker: int) -> str:
    state = board.states[turn]
    coming = sum(f.ships for f in state.fleets if f.destination == planet and f.owner != attacker)
    growth = board.planets[planet].growth * (state.owners[planet] != NEUTRAL)
    words = plural(state.ships[planet], "defender") + f" growing by {growth}" * bool(growth)
    return words + f", with {coming:,} on the way" * bool(coming)


def _could_take(board: Board, player: int, planet: int, turn: int) -> bool:
    seen = board.states[turn - 1]
    own = (f._replace(turns_left=f.trip_turns) for f in board.launches[turn] if f.owner == player)
    coming = (fleet for fleet in (*seen.fleets, *own) if fleet.destination == planet)
    landings = rules.landings_by_planet(coming)[planet]
    future = rules.future(board.planets[planet], seen.owners[planet], seen.ships[planet], landings)
    return any(garrison.owner == player for garrison in future)


def _idle(board: Board, player: int) -> Iterator[Finding]:
    """Spare ships that stay on a planet while another of the player's is nearer its enemy."""
    idle, peak, all_ships = 0, (0, 0, 0), 0
    turns = range(1, min(board.last_open_turn + 1, len(board.states) - _IDLE_TURNS))
    for turn in turns:
        all_ships += board.totals[turn][player]
        for planet in _behind_the_front(board, turn, player):
            later = board.states[turn : turn + _IDLE_TURNS + 1]
            staying = min(state.ships[planet] * (state.owners[planet] == player) for state in later)
            ships = min(staying, board.spare_ships(turn, planet))
            idle, peak = idle + ships, max(peak, (ships, -turn, planet))
    if all_ships:
        most, turn, planet = peak[0], -peak[1], peak[2]
        share = idle / all_ships
        words = f"left {percent(share)} of their ships idle behind the front."
        words += f" The most were {most:,} on planet {planet}." * bool(most)
        if not most:
            turn, planet = turns[-1], board.planets_of(0, player)[0]
        mean, is_much = round(idle / len(turns)), share >= _MUCH_IDLE_SHARE
        yield Finding(player, "idle ships", turn, planet, mean, is_much, words, share=share)


def _behind_the_front(board: Board, turn: int, player: int) -> Iterator[int]:
    owners, own = board.states[turn].owners, board.planets_of(turn, player)
    enemies = [planet for planet, owner in enumerate(owners) if owner not in (NEUTRAL, player)]
    for planet in own if enemies else ():
        trips = board.trips[planet]
        enemy = min(enemies, key=trips.__getitem__)
        if any(max(board.trips[other][enemy], trips[other]) < trips[enemy] for other in own):
            yield planet
