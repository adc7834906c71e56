"""Who won. A playback does not say, so it follows from the last turn unless the site does."""

from itertools import pairwise
from typing import NamedTuple

from comsat.analytics.planetwars.rules import ships_by_owner
from comsat.parsers.planetwars.playback import NEUTRAL, Playback
from comsat.parsers.planetwars.reader import PlanetWarsGame
from comsat.parsers.records.model import CRASH, PLAYED_OUT, UNKNOWN

TURN_LIMIT = "turn limit"
_CONTEST_TURNS = 200  # the local engine plays one more


class Outcome(NamedTuple):
    """`results` are by owner. `dropped` are those whom the engine threw out."""

    results: dict[int, str]
    ending: str
    evidence: str
    dropped: frozenset[int]


def outcome_of(game: PlanetWarsGame) -> Outcome:
    playback, dropped = game.playback, _dropped(game.playback)
    ships = ships_by_owner(playback.states[-1])
    best = [owner for owner, count in ships.items() if count == max(ships.values())]
    if playback.problem:
        best, ending, evidence = [], UNKNOWN, f"The record breaks off after turn {playback.turns}."
    elif len(ships) < 2 and dropped:
        best, ending = best or playback.players, CRASH
        evidence = "The engine dropped a player, for a crash, a time-out or a bad order."
    elif len(ships) < 2:
        ending, evidence = PLAYED_OUT, f"One player was left after turn {playback.turns}."
    elif playback.turns >= _CONTEST_TURNS:
        counts = " to ".join(f"{count:,}" for _, count in ships.most_common())
        ending, evidence = TURN_LIMIT, f"At the limit of turns, the ships stood at {counts}."
    else:
        best, ending = [], UNKNOWN
        evidence = f"The record stops after turn {playback.turns}, with the game still on."
    if game.official_winner is not None:
        best = [game.official_winner] if game.official_winner else playback.players
        evidence = " ".join(filter(None, ["From the site's result.", game.error]))
    top = "win" if len(best) == 1 else "draw"
    results = {
        owner: top if owner in best else "loss" if best else "unknown" for owner in playback.players
    }
    return Outcome(results, ending, evidence, dropped)


def _dropped(playback: Playback) -> frozenset[int]:
    """Only a forfeit makes a planet neutral again, or takes a fleet out of the sky."""
    dropped = set()
    for before, after in pairwise(playback.states):
        changes = zip(before.owners, after.owners, strict=True)
        dropped |= {was for was, now in changes if now == NEUTRAL}
        flying = {fleet.owner for fleet in before.fleets if fleet.turns_left > 1}
        dropped |= flying - {fleet.owner for fleet in after.fleets}
    return frozenset(dropped - {NEUTRAL})
