"""From one army's orders to what really started: the evidence first, then the search."""

from typing import NamedTuple

from comsat.analytics.builds import habits
from comsat.analytics.builds.attempts import join_rows
from comsat.analytics.builds.cancels import place_cancel
from comsat.analytics.builds.depots import find_depots
from comsat.analytics.builds.events import story_of
from comsat.analytics.builds.losses import death_frames, successor_frames
from comsat.analytics.builds.morphs import unit_attempts
from comsat.analytics.builds.movements import follow_movements
from comsat.analytics.builds.orders import Orders, orders_of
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
from comsat.analytics.builds.sites import site_attempts
from comsat.analytics.builds.workforce import Income, estimate_income
from comsat.analytics.economy.rules import DEPOTS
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
        lives, game_map = self.lives, self.replay.map
        orders = orders_of(self.trace, self.errands, army)
        attempts = _attempts(orders, lives, race)
        bases = find_depots(orders, attempts, game_map, army)
        deaths = death_frames(orders.units, lives, self.successors, bases, end_frame)
        roles = take_roster(orders.units, lives, attempts, army, race is Race.ZERG)
        income = estimate_income(
            orders, attempts, lives, roles, deaths, bases, game_map, race, end_frame
        )
        events = story_of(orders, attempts, lives, roles, deaths, income, race, end_frame)
        tuning = habits.tuning_of(habits.BOTS if _is_bot(orders) else habits.PEOPLE)
        if income.money_map:
            tuning["efficiency_var"] = _MONEY_MAP_EFFICIENCY_VAR
        findings = search(events, len(attempts), race, income.observed, tuning)
        first_loss_frame = int(deaths[roles["halves"] != 0].min(initial=NEVER))
        return Inferred(orders, attempts, findings, income, first_loss_frame, end_frame)


def _attempts(orders: Orders, lives: Rows, race: Race) -> Rows:
    research, (placed, sites) = research_attempts(orders), site_attempts(orders)
    weighed, needs = join_rows([research, placed]), needed_by(orders, DEPOTS[race])
    if len(cancels := orders.actions.take(orders.where(op.CANCEL_CONSTRUCTION))):
        needed = indispensable(orders, weighed, needs)[len(research) :]
        of_morphs = set(research["cancel_frame"].tolist())
        for frame, unit in cancels[["frame", "unit"]].tolist():
            if unit >= 0 and frame not in of_morphs:
                place_cancel(frame, unit, orders.units, sites, weighed[len(research) :], needed)
    prove_requirements(orders, weighed, needs)
    units = unit_attempts(orders, lives)
    time_extractor_tricks(orders, weighed, units)
    attempts = join_rows([units, weighed])
    return attempts.take(attempts["action"].argsort(kind="stable")[:MAX_TICKETS])


def _is_bot(orders: Orders) -> bool:
    """A bot tells its four workers where to mine within a frame or two. No hand is that fast."""
    moves = orders.actions.take(orders.where(op.RIGHT_CLICK, op.TARGETED_ORDER)[:8])
    first_frames = dict(
        zip(moves["unit"][::-1].tolist(), moves["frame"][::-1].tolist(), strict=True)
    )
    frames = sorted(first_frames.values())
    return any(fourth - first <= 3 for first, fourth in zip(frames, frames[3:], strict=False))
