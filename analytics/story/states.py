"""What each player had, every few seconds."""

from functools import partial
from itertools import accumulate

import numpy as np

from comsat.analytics.builds.build_order import InferredArmy, InferredGame
from comsat.analytics.builds.steps import ABSENT
from comsat.analytics.builds.supply import total_by
from comsat.analytics.economy.mining import RACE_FACTORS
from comsat.analytics.economy.rules import MAX_SUPPLY_HALVES, RULES, starting_supply
from comsat.analytics.story.income import fill_in_economy
from comsat.analytics.story.records import STATE, STATE_SECONDS
from comsat.broodwar import ITEMS, Item, Kind, item_named
from comsat.broodwar.clock import FRAME_MS
from comsat.broodwar.items import bwapi_names
from comsat.broodwar.production import Production
from comsat.parsers.replay.commands import Rows

_NOT_TECH = bwapi_names(
    *("cc", "depot", "refinery", "bunker", "turret", "Comsat Station", "hatch", "extractor"),
    *("Creep Colony", "sunken", "spore", "Nydus Canal", "nexus", "pylon", "assimilator", "cannon"),
    "Shield Battery",
)


def _is_tech(item: Item) -> bool:
    return item.kind is not Kind.UNIT and item.name not in _NOT_TECH


_IS_TECH = np.array([_is_tech(item) for item in ITEMS])


def _depth(item: Item) -> int:
    """The longest chain of buildings that leads to one, itself included."""
    if item.kind is not Kind.BUILDING:
        return 0
    needs = (item_named(name) for name in (item.made_by, *item.requires) if name)
    return 1 + max(map(_depth, needs), default=0)


_DEPTHS = np.array([_depth(item) for item in ITEMS])


def state_rows(game: InferredGame, army: InferredArmy, buildings: Rows) -> Rows:
    """Rows of STATE, with no chance to win yet. `buildings` are the army's own."""
    count = army.army.end_frame * FRAME_MS // (1000 * STATE_SECONDS) + 1
    frames = -(-np.arange(count) * 1000 * STATE_SECONDS // FRAME_MS)
    ticks = frames // game.lives.paths.tick_frames
    census = game.census[army.army.start_slot].take(ticks)
    steps = army.steps.compress(army.steps["cancel_frame"] == ABSENT)
    rules = RULES.take(steps["item"])
    states = np.zeros(count, STATE)
    states["slot"], states["frame"], states["win_percent"] = army.build.player.slot, frames, -1
    for name in ("workers", "army_value", "lost_value"):
        states[name] = census[name].round()
    made = starting_supply(army.race)[0] + total_by(frames, steps["frame"], rules["used_halves"])
    used = made - army.lost_halves[ticks]
    states["supply"] = np.clip(used.round() + 1, 0, MAX_SUPPLY_HALVES) // 2
    states["supply_limit"] = (np.minimum(census["provided_halves"], MAX_SUPPLY_HALVES) / 2).round()
    _fill_in_tech(states, steps)
    # A unit is paid for when it is queued.
    is_queued = rules["production"] == Production.TRAINED
    paid_at = frames.searchsorted(np.where(is_queued, steps["ordered_frame"], steps["frame"]))
    spent = np.array(
        [np.bincount(paid_at, rules[what], count) for what in ("minerals", "gas")], float
    )
    fields, amounts = game.layout.fields, game.layout.field_amounts
    fill_in_economy(states, buildings, fields, amounts, spent, RACE_FACTORS[army.race])
    return states


def _fill_in_tech(states: Rows, steps: Rows) -> None:
    """Only the first of each kind counts: a second Factory brings nothing new."""
    items, firsts = np.unique(steps["item"], return_index=True)
    items, done_frames = items[_IS_TECH[items]], steps["complete_frame"][firsts[_IS_TECH[items]]]
    prices = RULES["minerals"][items] + RULES["gas"][items]
    states["tech_value"] = total_by(states["frame"], done_frames, prices)
    built = np.flatnonzero(RULES["is_building"][items])
    built = built[done_frames[built].argsort()]
    done_counts = done_frames[built].searchsorted(states["frame"], "right")
    ranks = list(zip(_DEPTHS[items].tolist(), prices.tolist(), strict=True))
    deepest = list(accumulate(built.tolist(), partial(max, key=ranks.__getitem__)))
    states["tech"] = np.append(-1, items[deepest])[done_counts]
