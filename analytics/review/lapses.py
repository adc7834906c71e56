"""Where a player's macro slipped: supply blocks, idle production, stopped workers and the bank."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from comsat.analytics.arrays import Booleans, Floats
from comsat.analytics.economy.rules import (
    LARVA_FRAMES,
    LARVAE_PER_HATCHERY,
    MAX_SUPPLY_HALVES,
    WORKERS,
    starting_supply,
    used_halves,
)
from comsat.analytics.step import Step
from comsat.analytics.story.records import STATE_SECONDS
from comsat.analytics.story.wording import about
from comsat.broodwar import FRAME_MS, ITEMS, Item, Race, format_time, item_named, parse_time
from comsat.broodwar.items import counted
from comsat.broodwar.production import Production, production_of
from comsat.broodwar.serialising import plural

_STATE_FRAMES = STATE_SECONDS * 1000 / FRAME_MS
_STATES_A_MINUTE = 60 // STATE_SECONDS
_LEAST_COST = 150
_SHORTEST_STOP_FRAMES = parse_time("0:14")  # longer than a worker takes
_SHORTEST_DRONE_STOP_FRAMES = parse_time("1:30")  # Zerg makes Drones and army in turns
_NEARLY_MAXED_SUPPLY = 185
_UNIT_MINERALS = 150
_SPARE_MINERALS = 300  # above the error of the estimate
_LARGE_BANK = 700
_MAIN_ARMY_SHARE = 0.2  # a building that makes less of it, such as mech's Barracks, is left idle
# For each base, and in all. Beyond these, a stop is no lapse.
_ENOUGH_WORKERS = {Race.ZERG: (9, 30), Race.TERRAN: (20, 50), Race.PROTOSS: (20, 50)}
_FEWEST_MISSING_WORKERS = 3
_LONGEST_MINING_STATES = 3 * _STATES_A_MINUTE


class Lapse(NamedTuple):
    """`cost` is the minerals plus gas left unmined or unspent, and the frames its worst stretch."""

    kind: str
    text: str
    cost: int
    frame: int
    end_frame: int


class Stay(NamedTuple):
    """A building, from when it was finished to when it was gone."""

    name: str
    complete_frame: int
    end_frame: int | None


@dataclass(frozen=True, slots=True)
class Macro:
    """One player's game. The arrays are their states."""

    race: Race
    steps: Sequence[Step]
    buildings: Sequence[Stay]
    frame: Floats
    workers: Floats
    supply: Floats
    supply_limit: Floats
    bases: Floats
    mineral_income: Floats
    minerals: Floats

    def started(self, steps: Sequence[Step]) -> Floats:
        """How many of these began between each state and the next."""
        places = self.frame.searchsorted([step.frame for step in steps], "right") - 1
        is_within = np.array([step.frame for step in steps]) < self.frame[-1] + _STATE_FRAMES
        return np.bincount(places, is_within, len(self.frame)).astype(float)

    def during(self, spans: Sequence[tuple[float, float]]) -> Floats:
        """How many of these spans are under way, on average, from each state to the next."""
        starts, ends = np.array(spans, float).reshape(-1, 2).T[:, :, None]
        overlaps = np.minimum(ends, self.frame + _STATE_FRAMES) - np.maximum(starts, self.frame)
        shares: Floats = overlaps.clip(0).sum(axis=0) / _STATE_FRAMES
        return shares

    def standing(self, *names: str) -> Floats:
        stays = [stay for stay in self.buildings if stay.name in names]
        return self.during([(s.complete_frame, s.end_frame or np.inf) for s in stays])

    def making(self, steps: Sequence[Step]) -> Floats:
        return self.during([(s.frame, s.complete_frame or s.cancel_frame or 0) for s in steps])


def find_lapses(macro: Macro) -> list[Lapse]:
    """The costliest first. Their costs overlap, since a block or an idle Gateway fills the bank."""
    if len(macro.frame) < 2:
        return []
    blocked = supply_blocked(macro)
    is_free = ~blocked & (macro.supply < _NEARLY_MAXED_SUPPLY)
    idle = _idle_larvae if macro.race is Race.ZERG else _idle_buildings
    found = (
        _supply_blocks(macro, blocked),
        idle(macro, is_free & (macro.minerals >= _SPARE_MINERALS)),
        _stopped_workers(macro, is_free),
        _bank(macro),
    )
    lapses = [lapse for lapse in found if lapse and lapse.cost >= _LEAST_COST]
    return sorted(lapses, key=lambda lapse: -lapse.cost)


def _stretches(holds: Booleans, shortest_frames: float = 0) -> list[slice]:
    edges = np.flatnonzero(np.diff(holds, prepend=False, append=False)).reshape(-1, 2).tolist()
    return [slice(a, b) for a, b in edges if (b - a) * _STATE_FRAMES >= shortest_frames]


def _within(stretches: Sequence[slice], count: int) -> Booleans:
    holds = np.zeros(count, bool)
    for stretch in stretches:
        holds[stretch] = True
    return holds


def _worst(macro: Macro, amounts: Floats) -> tuple[int, int, str]:
    """The stretch with the most of something, as frames and in words."""
    stretch = max(_stretches(amounts > 0), key=lambda stretch: amounts[stretch].sum())
    start, end = int(macro.frame[stretch.start]), round(stretch.stop * _STATE_FRAMES + 0.5)
    return start, end, f"from {format_time(start)} to {format_time(end)}"


def _lasted(holds: Booleans) -> str:
    return f"~{format_time(round(holds.sum() * _STATE_FRAMES + 0.5))}"


def supply_blocked(macro: Macro) -> Booleans:
    """Money for a unit but no room, and hardly any begun, until more supply is finished."""
    begun = macro.started([step for step in macro.steps if used_halves(step.item) > 0])
    is_full = (macro.supply_limit - macro.supply < 2) & (macro.supply_limit < MAX_SUPPLY_HALVES / 2)
    is_full &= macro.supply_limit > starting_supply(macro.race)[1] / 2  # every opening waits there
    trained = [step for step in macro.steps if production_of(step.item) is Production.TRAINED]
    if macro.race is not Race.ZERG:  # it is no block while all that could make a unit is at work
        makers = macro.standing(*{step.item.made_by for step in trained})
        is_full &= macro.making(trained) <= makers - 0.5
    is_quiet = begun <= 1  # a death, or the last supply, makes room for one
    blocks = [
        block
        for block in _stretches(is_full & is_quiet, _SHORTEST_STOP_FRAMES)
        if begun[block].mean() <= 1 / 3
        and macro.minerals[block.start : block.stop + 1].max() >= _UNIT_MINERALS
        and macro.supply_limit[block.stop :][:3].max(initial=0) > macro.supply_limit[block].min()
    ]
    return _within(blocks, len(macro.frame))


def _supply_blocks(macro: Macro, blocked: Booleans) -> Lapse | None:
    if not blocked.any():
        return None
    start, end, when = _worst(macro, blocked.astype(float))
    limit, times = macro.supply_limit[macro.frame.searchsorted(start)], len(_stretches(blocked))
    text = f"was supply blocked at ~{limit:.0f} {when}"
    if times > 1:
        text = f"was supply blocked {times} times, for {_lasted(blocked)} in all, longest {when}"
    cost = np.diff(macro.minerals, append=macro.minerals[-1])[blocked].clip(0).sum()
    return Lapse("supply blocks", text, round(cost), start, end)


def _price(item: Item) -> int:
    return item.minerals + item.gas


def _idle_buildings(macro: Macro, could_spend: Booleans) -> Lapse | None:
    army = [
        step
        for step in macro.steps
        if production_of(step.item) is Production.TRAINED and "worker" not in step.item.traits
    ]
    spent = Counter[str]()
    for step in army:
        spent[step.item.made_by] += _price(step.item)
    unspent, shares = np.zeros(len(macro.frame)), {}
    for name, value in spent.items():
        made, standing = [s for s in army if s.item.made_by == name], macro.standing(name)
        if value < _MAIN_ARMY_SHARE * spent.total() or not standing.any():
            continue
        affordable = macro.minerals / (value / len(made))
        idle = np.minimum(standing - macro.making(made), affordable).clip(0) * could_spend
        unspent += idle * _STATE_FRAMES * value / sum(step.item.build_frames for step in made)
        shares[item_named(name)] = idle.sum() / standing.sum()
    if not unspent.any():
        return None
    start, end, when = _worst(macro, unspent)
    building = max(shares, key=shares.__getitem__)
    share = max(round(shares[building] * 20) * 5, 5)
    text = f"left {building.plural_label} idle ~{share}% of the time with money spare, most {when}"
    return Lapse("idle production", text, _affordable(macro, unspent, could_spend), start, end)


def _idle_larvae(macro: Macro, could_spend: Booleans) -> Lapse | None:
    """A Hatchery that has three larvae spawns no more."""
    hatcheries = macro.standing("Zerg_Hatchery", "Zerg_Lair", "Zerg_Hive")
    eggs = [step for step in macro.steps if production_of(step.item) is Production.HATCHED]
    larvae, missed = float(LARVAE_PER_HATCHERY), np.zeros(len(macro.frame))
    for at, (count, used) in enumerate(zip(hatcheries, macro.started(eggs), strict=True)):
        larvae = max(larvae - used, 0) + count * _STATE_FRAMES / LARVA_FRAMES
        spare = max(larvae - LARVAE_PER_HATCHERY * count, 0)
        missed[at] = min(spare, count * _STATE_FRAMES / LARVA_FRAMES) * could_spend[at]
        larvae -= spare
    if not eggs or missed.sum() < 2:
        return None
    start, end, when = _worst(macro, missed)
    text = f"missed ~{missed.sum():.0f} larvae at full Hatcheries with money spare, most {when}"
    unspent = missed * sum(_price(egg.item) for egg in eggs) / len(eggs)
    return Lapse("idle production", text, _affordable(macro, unspent, could_spend), start, end)


def _affordable(macro: Macro, unspent: Floats, could_spend: Booleans) -> int:
    """The same minerals lie in the bank for minutes, but could be spent only once."""
    return round(float(min(unspent.sum(), macro.minerals[could_spend].max())))


def _stopped_workers(macro: Macro, is_free: Booleans) -> Lapse | None:
    worker, (per_base, most) = ITEMS[WORKERS[macro.race]], _ENOUGH_WORKERS[macro.race]
    making = macro.making([step for step in macro.steps if step.item == worker])
    short = (np.minimum(per_base * macro.bases, most) - macro.workers).clip(0)
    if macro.race is Race.ZERG:  # which could give every other larva to a Drone
        idle, shortest = macro.bases / 2 * (making == 0), _SHORTEST_DRONE_STOP_FRAMES
    else:
        idle, shortest = (macro.bases - making).clip(0), _SHORTEST_STOP_FRAMES
    stops = _stretches((idle >= 0.5) & (short >= _FEWEST_MISSING_WORKERS) & is_free, shortest)
    missed = idle * _within(stops, len(idle)) * _STATE_FRAMES / worker.build_frames
    if not missed.any():
        return None
    missing = np.convolve(missed, np.ones(_LONGEST_MINING_STATES))[: len(missed)]
    mined = macro.mineral_income / np.maximum(macro.workers, 1) / _STATES_A_MINUTE
    start, end, when = _worst(macro, missed)
    at = macro.frame.searchsorted(start)
    made = sum(step.item == worker and start <= step.frame < end for step in macro.steps)
    count = f"only {counted(worker, made)}" if made else f"no {worker.plural_label}"
    text = (
        f"started {count} {when}, at ~{macro.workers[at]:.0f}"
        f" on {plural(int(macro.bases[at]), 'base')}"
    )
    if len(stops) > 1:
        text += f", and cut them {plural(len(stops) - 1, 'more time')}"
    return Lapse(
        "stopped workers", text, round((np.minimum(missing, short) * mined).sum()), start, end
    )


def _bank(macro: Macro) -> Lapse | None:
    """Spare gas alone is a matter of the build, so it is the minerals that count."""
    is_large = (macro.minerals >= _LARGE_BANK) & (macro.supply < _NEARLY_MAXED_SUPPLY)
    is_large = _within(_stretches(is_large, parse_time("0:45")), len(is_large))
    if not is_large.any():
        return None
    start, end, when = _worst(macro, macro.minerals * is_large)
    stretch = (macro.frame >= start) & (macro.frame < end) & is_large
    text = f"let the bank grow {when}, to {about(macro.minerals[stretch].max())} minerals"
    return Lapse("bank", text, round(macro.minerals[stretch].mean()), start, end)
