"""From one army's orders to what really started: the evidence first, then the search."""

from typing import NamedTuple

import numpy as np

from comsat.analytics.builds import events as ev
from comsat.analytics.builds import habits
from comsat.analytics.builds.attempts import Orders, as_rows, items_ordered, join_rows, new_rows
from comsat.analytics.builds.losses import death_frames, successor_frames
from comsat.analytics.builds.morphs import morph_attempts
from comsat.analytics.builds.movements import follow_movements
from comsat.analytics.builds.proofs import (
    indispensable,
    needed_by,
    prove_requirements,
    time_extractor_tricks,
)
from comsat.analytics.builds.research import research_attempts
from comsat.analytics.builds.roster import take_roster
from comsat.analytics.builds.search import Findings, search
from comsat.analytics.builds.selections import trace_selections
from comsat.analytics.builds.sites import Sites
from comsat.analytics.builds.workforce import Income, base_centres, estimate_income
from comsat.analytics.economy.rules import (
    DEPOTS,
    PLACED,
    RULES,
    TRAINED,
)
from comsat.analytics.economy.state import MAX_TICKETS, NEVER
from comsat.broodwar import Race
from comsat.parsers import Replay
from comsat.parsers.replay import opcodes as op
from comsat.parsers.replay.commands import Rows

_MONEY_MAP_EFFICIENCY_VAR = 0.5**2


class Inferred(NamedTuple):
    orders: Orders
    attempts: Rows
    findings: Findings
    income: Income
    first_loss_frame: int
    end_frame: int


class Evidence:
    """What all armies' commands show about the units of a game."""

    def __init__(self, replay: Replay, armies: dict[int, int]) -> None:
        self.replay = replay
        self.trace = trace_selections(replay, armies)
        self.errands, self.lives = follow_movements(self.trace, replay.map)
        self.successors = successor_frames(self.trace, replay.unit_limit)

    def infer(self, army: int, race: Race, end_frame: int) -> Inferred:
        orders = self._orders_of(army)
        attempts = _attempts(orders, self.lives, race)
        likely = attempts.compress(attempts["odds"] > 0)
        built = likely.compress(RULES["method"][likely["item"]] == PLACED)
        start = next(((s.x, s.y) for s in self.replay.map.starts if s.slot == army), None)
        bases = base_centres(orders, built, start)
        deaths = death_frames(orders.units, self.lives, self.successors, bases, end_frame)
        roster = take_roster(orders.units, self.lives, army, race, likely)
        income = estimate_income(
            orders,
            built,
            self.lives,
            roster.mining_frames,
            deaths,
            bases,
            self.replay.map,
            race,
            end_frame,
        )

        dead = (deaths < NEVER) & (roster.halves != 0)
        losses = ev.events_of(ev.LOSS, deaths[dead], value=roster.halves[dead])
        parts = [*ev.order_events(orders, attempts), losses]
        if race is not Race.ZERG and income.observed:  # a Zerg's eggs are known from their tags
            seen_frames, workers = self.lives["first_order"], roster.mining_frames < NEVER
            parts.append(ev.events_of(ev.WORKER_SEEN, seen_frames[workers]))
            parts.append(ev.events_of(ev.FIGHTER_SEEN, seen_frames[roster.mobile & ~workers]))
        tuning = habits.tuning_of(habits.BOTS if _is_bot(orders) else habits.PEOPLE)
        if income.money_map:
            tuning["efficiency_var"] = _MONEY_MAP_EFFICIENCY_VAR
        events = ev.in_order(parts, income, end_frame)
        findings = search(events, len(attempts), race, income.observed, tuning)
        return Inferred(
            orders, attempts, findings, income, int(losses["frame"].min(initial=NEVER)), end_frame
        )

    def _orders_of(self, army: int) -> Orders:
        ours = self.trace.actions["army"] == army
        chosen = np.flatnonzero(ours)
        actions, errands = self.trace.actions.take(chosen), self.errands.take(chosen)
        # `next` counts all armies' actions. It becomes the first of ours from there on, or -1.
        places = np.append(np.arange(len(chosen)), -1)
        places = places.repeat(np.diff(chosen, prepend=-1, append=len(ours)))
        errands["next"] = places.take(errands["next"])
        opcodes, (_, members, units) = actions["opcode"].copy(), self.trace
        items = items_ordered(actions)
        return Orders(actions, errands, items, members, units, opcodes, np.flatnonzero(items >= 0))


def _attempts(orders: Orders, lives: Rows, race: Race) -> Rows:
    research = research_attempts(orders)
    sites = Sites(orders)
    weighed = research + sites.attempts
    needs = needed_by(orders, DEPOTS[race])
    if len(orders.where(op.CANCEL_CONSTRUCTION)):
        needed = indispensable(orders, weighed, needs)
        sites.place_cancels({attempt.cancel_frame for attempt in research}, needed)
    prove_requirements(orders, weighed, needs)
    training = orders.making(TRAINED)
    trained = new_rows(orders, training, orders.actions["unit"][training])
    morphs = morph_attempts(orders, lives)
    time_extractor_tricks(orders, weighed, morphs["frame"][morphs["odds"] > 0])
    attempts = join_rows([trained, morphs, as_rows(weighed)])
    return attempts.take(np.argsort(attempts["action"], kind="stable")[:MAX_TICKETS])


def _is_bot(orders: Orders) -> bool:
    """A bot tells its four workers where to mine within a frame or two. No hand is that fast."""
    moves = orders.actions[orders.where(op.RIGHT_CLICK, op.TARGETED_ORDER)[:8]]
    firsts = np.sort(moves["frame"][np.unique(moves["unit"], return_index=True)[1]])
    return len(firsts) >= 4 and bool((firsts[3:] - firsts[:-3]).min() <= 3)
