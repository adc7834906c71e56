"""Who mines what, as a bot arranges it: three on each geyser and the rest on minerals."""

from math import inf

from comsat.analytics.economy import mining, rules
from comsat.analytics.economy.game import Game
from comsat.broodwar import Race
from comsat.broodwar.clock import NEVER

# From leaving the building until a new worker's mining counts, and the same for the first four.
WORKER_LAG_FRAMES = 70
_START_LAG_FRAMES = 80
_FEWEST_MINERS = 2
# Of their time, as the engine's totals show. The rest goes in looking for a patch, and in errands.
_BUSY_SHARE = 0.96


def set_up(game: Game, race: Race) -> None:
    game["gas_limit"], game["mining_factor"] = inf, _BUSY_SHARE * mining.RACE_FACTORS[race]
    game["main_patches"], game["expansion_patches"] = mining.MAIN_PATCHES, mining.EXPANSION_PATCHES
    add_base(game, 0)
    send_away(game, 0, _START_LAG_FRAMES, rules.STARTING_WORKERS)


def add_base(game: Game, ready_frame: int) -> None:
    game["base_frame"][game["base_count"]] = ready_frame
    game["base_count"] += 1


def patches(game: Game, bases: int) -> int:
    return int(game["main_patches"] + game["expansion_patches"] * (bases - 1))


def wanted_workers(game: Game, workers_per_patch: float, missing_patches: int) -> int:
    """As Steamhammer counts Drones: for every base that is begun, and every finished refinery."""
    fields = patches(game, game["base_count"]) - missing_patches
    return 1 + round(
        workers_per_patch * fields + mining.WORKERS_PER_GEYSER * int(game["refineries"])
    )


def send_away(game: Game, from_frame: int, until_frame: int, workers: int) -> None:
    """It takes the place of an absence that is over, if there is one."""
    at = 0
    while at < game["absence_count"] and game["away_until"][at] > game["frame"]:
        at += 1
    game["absence_count"] = max(game["absence_count"], at + 1)
    game["away_from"][at], game["away_until"][at] = from_frame, until_frame
    game["away_workers"][at] = workers


def rates(game: Game) -> tuple[float, float]:
    """Minerals and gas a frame."""
    frame, workers, bases = game["frame"], int(game["workers"]), 0
    for at in range(game["absence_count"]):
        if game["away_from"][at] <= frame < game["away_until"][at]:
            workers -= game["away_workers"][at]
    for at in range(game["base_count"]):
        bases += game["base_frame"][at] <= frame
    return rates_of(game, max(workers, 0), bases)


def rates_of(game: Game, workers: int, bases: int) -> tuple[float, float]:
    """Of so many who are at work."""
    refineries = int(game["refineries"])
    wanted = mining.WORKERS_PER_GEYSER * refineries * (game["gas_limit"] > 0)
    spare = max(workers - _FEWEST_MINERS, workers // 2)
    on_gas = min(wanted, spare, max(workers - game["kept_on_minerals"], 0))
    minerals = mining.mineral_rate(workers - on_gas, patches(game, bases))
    return game["mining_factor"] * minerals, mining.gas_rate(on_gas, refineries)


def next_change(game: Game) -> int:
    frame, soonest = game["frame"], NEVER
    for at in range(game["base_count"]):
        if frame < game["base_frame"][at] < soonest:
            soonest = game["base_frame"][at]
    for at in range(game["absence_count"]):
        for edge in (game["away_from"][at], game["away_until"][at]):
            if frame < edge < soonest:
                soonest = edge
    return soonest
