"""The rules of playing forward: what stands in an item's way, waiting for it, and making it.

They are plain functions, which kernels compile and `Simulation` runs as ordinary Python.
"""

from enum import IntEnum
from math import ceil, inf

import numpy as np

from comsat.analytics.economy import holdings, miners, needs, rules, state
from comsat.analytics.economy.game import Game
from comsat.analytics.economy.needs import NOTHING
from comsat.analytics.economy.rules import RULES
from comsat.broodwar import Race
from comsat.broodwar.clock import NEVER

HOME_WALK_FRAMES = 50  # each way, to a site in the main

_NO_LOG = np.zeros(0, state.LOG_ENTRY)
_ROUNDING = 1e-6


class Lack(IntEnum):
    """What no wait can cure."""

    NONE = 0
    RACE = 1
    LEVEL = 2
    REQUIREMENT = 3
    BUILDER = 4
    MAKER = 5
    SUPPLY_LIMIT = 6
    SUPPLY = 7
    REFINERY = 8
    GAS_WORKER = 9
    GEYSER = 10


class Wait(IntEnum):
    NONE = 0
    REQUIREMENT = 1
    LARVA = 2
    PRODUCER = 3
    WORKER = 4
    SUPPLY = 5
    MINERALS = 6
    GAS = 7


def set_up(game: Game, race: Race) -> None:
    """Make a blank game the start of a melee game."""
    economy = state.new_economy(race)[0]
    for name, value in zip(economy.dtype.names, economy.item(), strict=True):
        if not isinstance(value, np.ndarray):
            game[name] = value
    game["race"], game["worker_count"] = needs.RACES.index(race), rules.STARTING_WORKERS
    game["worker"], game["supply_provider"] = rules.WORKERS[race], rules.SUPPLY_PROVIDERS[race]
    game["depot"], game["refinery"] = rules.DEPOTS[race], rules.REFINERIES[race]
    miners.set_up(game, race)
    depot = holdings.add(game, rules.DEPOTS[race], 0, 0)
    if race is Race.ZERG:
        game["larvae"][depot], game["next_larva_frame"][depot] = rules.LARVAE_PER_HATCHERY, NEVER


def supply(game: Game) -> int:
    return (int(game["used_halves"]) + 1) // 2


def coming_halves(game: Game) -> int:
    halves = 0
    for place in range(game["under_way_count"]):
        halves += RULES[game["under_way_item"][place]]["provided_halves"]
    return int(halves)


def obstacle(game: Game, item: int, freed_halves: int) -> tuple[Lack, int]:
    """With what would have to be made first. `freed_halves` is supply that a trick makes."""
    owned_count = game["owned_count"]
    if needs.RACE[item] != game["race"]:
        return Lack.RACE, NOTHING
    if needs.IS_RESEARCHED[item] and owned_count[needs.NAME[item]] >= needs.LEVEL[item]:
        return Lack.LEVEL, NOTHING
    missing = holdings.missing(game, item)
    if missing != NOTHING:
        return Lack.REQUIREMENT, missing
    if needs.IS_PLACED[item]:
        if game["worker_count"] < 1 + (game["race"] == needs.ZERG):
            return Lack.BUILDER, int(game["worker"])
    elif not needs.IS_HATCHED[item] and holdings.makers(game, item)[1] == NEVER:
        return Lack.MAKER, int(needs.MAKER[item])
    if state.missing_halves(game, item) > freed_halves:
        provided = game["provided_halves"] + coming_halves(game)
        needed = RULES[item]["used_halves"]
        if rules.missing_halves(needed, game["used_halves"], provided) > freed_halves:
            if provided >= rules.MAX_SUPPLY_HALVES:
                return Lack.SUPPLY_LIMIT, NOTHING
            return Lack.SUPPLY, int(game["supply_provider"])
    if int(needs.GAS[item]) > game["gas"]:
        if not owned_count[game["refinery"]]:
            return Lack.REFINERY, int(game["refinery"])
        if game["worker_count"] < 2:
            return Lack.GAS_WORKER, int(game["worker"])
    if item == game["refinery"] and owned_count[item] >= game["base_count"]:
        return Lack.GEYSER, int(game["depot"])
    return Lack.NONE, NOTHING


def next_wait(game: Game, item: int, freed_halves: int, spare_minerals: float) -> tuple[Wait, int]:
    """What an item with no obstacle lacks longest, and when to look again, which may be NEVER."""
    now = game["frame"]
    wait = _later((Wait.NONE, now), Wait.REQUIREMENT, holdings.unlocked_frame(game, item))
    if needs.IS_HATCHED[item]:
        wait = _later(wait, Wait.LARVA, holdings.larva_frame(game))
    elif not needs.IS_PLACED[item]:
        wait = _later(wait, Wait.PRODUCER, holdings.makers(game, item)[1])
    elif game["workers"] < 1:
        wait = _later(wait, Wait.WORKER, NEVER)
    if state.missing_halves(game, item) > freed_halves:
        wait = _later(wait, Wait.SUPPLY, NEVER)
    gas = int(needs.GAS[item])
    if gas > game["gas"] + game["gas_limit"]:  # a bot goes back on gas when it must
        game["gas_limit"] = gas - game["gas"]
    short_minerals = int(needs.MINERALS[item]) + spare_minerals - game["minerals"]
    if max(short_minerals, gas - game["gas"]) > _ROUNDING:
        mineral_rate, gas_rate = miners.rates(game)
        wait = _later(wait, Wait.MINERALS, _gathered_frame(now, short_minerals, mineral_rate))
        wait = _later(wait, Wait.GAS, _gathered_frame(now, gas - game["gas"], gas_rate))
    return wait if wait[1] == now else (wait[0], min(wait[1], _next_change(game)))


def _later(wait: tuple[Wait, int], other: Wait, frame: int) -> tuple[Wait, int]:
    return (other, int(frame)) if frame > wait[1] else wait


def _gathered_frame(now: int, amount: float, rate: float) -> int:
    if amount <= _ROUNDING:
        return now
    return now + ceil(amount / rate) if rate else NEVER


def _next_change(game: Game) -> int:
    return min(int(game["next_frame"]), miners.next_change(game))


def run_until(game: Game, frame: int) -> None:
    while game["frame"] < frame:
        minerals, gas = miners.rates(game)
        until = min(frame, _next_change(game))
        if gas and game["gas_limit"] < inf:
            until = min(until, game["frame"] + ceil(game["gas_limit"] / gas))
        frames, game["frame"] = until - game["frame"], until
        game["minerals"] += minerals * frames
        game["gas"] += gas * frames
        game["gas_limit"] -= gas * frames
        state.advance(game, until, _NO_LOG)
    holdings.grow_larvae(game)


def skip_until(game: Game, frame: int) -> None:
    """Complete what is due by then, and forget the bank."""
    game["frame"], game["minerals"], game["gas"] = frame, 0.0, 0.0
    state.advance(game, frame, _NO_LOG)
    holdings.grow_larvae(game)


def make(
    game: Game, item: int, start_frame: int, walk_frames: int, new_base: bool
) -> tuple[int, int, int]:
    """Pay now for an item that lacks nothing. Gives when it is ready, its serial and its maker's.

    What a worker or a larva makes has 0 for a maker.
    """
    ready_frame, maker = start_frame + int(needs.FRAMES[item]), 0
    state.begin(game, item, start_frame, 0, _NO_LOG)
    if needs.IS_HATCHED[item]:
        holdings.take_larva(game)
    elif needs.IS_PLACED[item]:
        _send_builder(game, ready_frame, walk_frames)
    else:
        maker = _use_maker(game, item, ready_frame)
    if needs.IS_MORPHED_BUILDING[item]:
        holdings.morph(game, maker, item, ready_frame)
        return ready_frame, maker, maker
    if item == game["worker"]:
        game["worker_count"] += 1
        miners.send_away(game, ready_frame, ready_frame + miners.WORKER_LAG_FRAMES, 1)
    if new_base:
        miners.add_base(game, ready_frame)
    return ready_frame, holdings.add(game, item, start_frame, ready_frame), maker


def _use_maker(game: Game, item: int, ready_frame: int) -> int:
    maker = holdings.free_maker(game, item)
    for _ in range(needs.UNITS_USED[item]):
        holdings.use_up(game, holdings.free_maker(game, item))
    game["busy_until"][maker] = ready_frame + (1 if needs.IS_TRAINED[item] else 0)
    if needs.IS_RESEARCHED[item]:
        game["researching_until"][maker] = ready_frame
    if needs.IS_ADDED_ON[item]:
        game["addon"][maker] = item
    return maker


def _send_builder(game: Game, ready_frame: int, walk_frames: int) -> None:
    """The worker set out in time to arrive with the money, so its walk is charged after."""
    back_frame = game["frame"] + 2 * walk_frames
    if game["race"] == needs.ZERG:
        game["workers"] -= 1
        game["worker_count"] -= 1
        back_frame -= walk_frames
    elif game["race"] == needs.TERRAN:
        back_frame += ready_frame - game["frame"]
    miners.send_away(game, game["frame"], back_frame, 1)
