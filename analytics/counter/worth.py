"""What a build is worth at its end, in minerals and gas."""

from collections.abc import Sequence

import numpy as np

from comsat.analytics.arrays import Integers
from comsat.analytics.combat.armies import Army, army_of, can_fight
from comsat.analytics.counter.attacks import is_dangerous
from comsat.analytics.counter.defending import fight
from comsat.analytics.counter.menu import improved_by
from comsat.analytics.counter.their_builds import TheirBuild
from comsat.analytics.counter.timeline import Timeline
from comsat.analytics.economy import miners, needs
from comsat.broodwar import ITEMS, Item, Kind, item_named, parse_time
from comsat.broodwar.bodies import value_of

FINISHING_FRAMES = parse_time("0:20")  # what is ready so soon after the end still counts

_INCOME_FRAMES = parse_time("1:30")
_GAS_SPENDING_FRAMES = parse_time("2:30")  # gas counts as far as the build has shown a use for it
_BANK_SHARE = 0.25  # money that the build could not spend
_SUPPORT_SHARE = 0.2  # under the bank's, so that guns and escorts have to earn their place
_TRIAL_VALUE = 1600  # of each side, where a kind of unit is tried against their army
_TRIAL_SEEDS = np.arange(4, dtype=np.int32)
_MOST_GAIN = 0.5  # of its price, for a unit that wins that without loss
_SCAN = item_named("comsat")  # by then, anyone can have found a way to see what is cloaked

_IS_FIGHTER = np.array([can_fight(it) and "worker" not in it.traits for it in ITEMS])
_IS_ARMY = _IS_FIGHTER & [item.kind is Kind.UNIT and is_dangerous(item) for item in ITEMS]
_VALUES = np.array([value_of(item) if can_fight(item) else 0 for item in ITEMS])
_USEFUL_GAS = needs.GAS * (_IS_ARMY | needs.IS_RESEARCHED)
_SUPPORT_WORTH = _SUPPORT_SHARE * _VALUES * (_IS_FIGHTER & ~_IS_ARMY)


class Appraiser:
    """A unit is worth more, the better its kind does at equal cost against their last armies."""

    def __init__(self, builds: Sequence[TheirBuild]) -> None:
        self._armies = [(b.share, _last_army(b)) for b in builds if b.attacks]
        self._unit_worths: dict[tuple[int, tuple[int, ...]], float] = {}

    def worth(self, timeline: Timeline, owned: Integers, frame: int) -> float:
        """Its coming income, its army, and a little for the rest."""
        game, rows = timeline.played.game, timeline.played.rows
        minerals, gas = miners.rates_of(game, int(owned[game["worker"]]), timeline.bases(frame))
        spent_gas = _USEFUL_GAS[rows["item"]] @ (rows["ready_frame"] <= frame)
        income = minerals + min(gas, spent_gas / _GAS_SPENDING_FRAMES)
        worth = _INCOME_FRAMES * income + _BANK_SHARE * (game["minerals"] + game["gas"])
        research = (owned * needs.IS_RESEARCHED).nonzero()[0].tolist()
        for unit in (owned * _IS_ARMY).nonzero()[0].tolist():
            key = unit, tuple(it for it in research if ITEMS[unit] in improved_by(ITEMS[it]))
            if key not in self._unit_worths:
                self._unit_worths[key] = self._tried(ITEMS[unit], [ITEMS[it] for it in key[1]])
            worth += self._unit_worths[key] * owned[unit]
        return float(worth + _SUPPORT_WORTH @ owned)

    def _tried(self, unit: Item, research: list[Item]) -> float:
        count, lead = round(_TRIAL_VALUE / value_of(unit)), 0.0
        mine = army_of({unit: count}, research)
        for share, theirs in self._armies:
            fought = fight(mine, theirs, _TRIAL_SEEDS)
            kept = 1 - fought.lost_value / (count * value_of(unit))
            lead += share * (kept * fought.holds - min(fought.through_value / _TRIAL_VALUE, 1))
        return value_of(unit) * (1 + _MOST_GAIN * lead)


def _last_army(build: TheirBuild) -> Army:
    attack = build.attacks[-1]
    units = {item: n for item, n in attack.counts.items() if item.kind is Kind.UNIT}
    scale = _TRIAL_VALUE / sum(count * value_of(item) for item, count in units.items())
    counts = {item: round(scale * count) for item, count in units.items()}
    main = max(filter(is_dangerous, units), key=lambda item: units[item] * value_of(item))
    return army_of(counts | {main: max(counts[main], 1), _SCAN: 1}, list(attack.research))
