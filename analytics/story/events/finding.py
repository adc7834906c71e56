"""All the events of a game, with their players and places."""

from collections.abc import Sequence
from operator import attrgetter

import numpy as np

from comsat.analytics.arrays import Integers
from comsat.analytics.builds.build_order import InferredGame
from comsat.analytics.story.events.attacks import CLASH, LEAST_CLASH_VALUE, log_attacks
from comsat.analytics.story.events.buildings import building_deeds
from comsat.analytics.story.events.casts import log_casts
from comsat.analytics.story.events.drops import log_drops, strike_battle_drops
from comsat.analytics.story.events.log import NOBODY, EventKind, Log, make_ups, new_log
from comsat.analytics.story.events.places import Places
from comsat.analytics.story.events.scouts import log_scouts
from comsat.analytics.story.events.territory import Territory, claim_territory
from comsat.analytics.story.events.words import logged_deeds
from comsat.analytics.story.records import Event, Fight
from comsat.analytics.tracking.lives.records import Paths
from comsat.analytics.tracking.records import Tracking
from comsat.parsers.kernel import kernel
from comsat.parsers.replay.commands import Rows

EVENT_KINDS = tuple(kind.name.lower().replace("_", "-") for kind in EventKind)


def find_events(game: InferredGame, fights: Sequence[Fight], places: Places) -> list[Event]:
    """In the order of time. The territory of `places` is claimed on the way."""
    if not game.armies:
        return []
    land, lives = places.land, game.lives
    log = _log_scouts_and_drops(land, game.tracking, lives.rows, lives.paths)
    logged = _log_attacks(land, game.tracking, lives.rows, lives.paths, _clashes(game, fights), log)
    deeds = list(logged_deeds(*logged))
    for army in game.armies:
        deeds += building_deeds(army, game.layout, land)
    slots = {army.army.start_slot: army.build.player.slot for army in game.armies}
    events = []
    for kind, frame, start, target, point, detail in deeds:
        attacker = start if kind in (EventKind.ATTACK, EventKind.HARASS) else NOBODY
        target_slot = None if target == NOBODY else slots.get(target, target)
        where = int(point.real), int(point.imag), places.words(point, frame, attacker)
        events.append(Event(EVENT_KINDS[kind], frame, slots[start], target_slot, *where, detail))
    return sorted(events, key=attrgetter("frame"))


# In two halves, which two cores can compile at once.
@kernel
def _log_scouts_and_drops(land: Territory, tracking: Tracking, lives: Rows, paths: Paths) -> Log:
    log = new_log()
    claim_territory(land, lives, tracking.actions, log)
    log_scouts(land, tracking, lives, paths, log)
    log_drops(land, tracking, lives, paths, log)
    return log


@kernel
def _log_attacks(
    land: Territory, tracking: Tracking, lives: Rows, paths: Paths, clashes: Rows, log: Log
) -> tuple[Rows, Integers]:
    log_casts(land, tracking, lives, paths, log)
    log_attacks(land, tracking, lives, paths, clashes, log)
    strike_battle_drops(land, log)
    return log.entries[: log.length[0]], make_ups(log)


def _clashes(game: InferredGame, fights: Sequence[Fight]) -> Rows:
    starts = {army.build.player.slot: army.army.start_slot for army in game.armies}
    teams, rows = game.lives.sides.teams.tolist(), []
    for fight in fights:
        large = [
            (f.army_value, f.slot) for f in fight.fighters if f.army_value >= LEAST_CLASH_VALUE
        ]
        if len(large) > 1:
            one, *others = [starts[slot] for _, slot in sorted(large, reverse=True)]
            if enemies := [other for other in others if teams[other] != teams[one]]:
                rows.append((fight.frame, fight.end_frame, fight.x, fight.y, one, enemies[0]))
    return np.array(rows, CLASH)
