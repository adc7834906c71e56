"""Each player's build order, by way of the map, tracking, evidence, the search and steps."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from comsat.analytics.arrays import Floats
from comsat.analytics.builds.consistency import correct_attempts
from comsat.analytics.builds.evidence.gathering import Evidence, gather_evidence, weigh_attempts
from comsat.analytics.builds.evidence.income import Income
from comsat.analytics.builds.orders import order_rows, orders_from
from comsat.analytics.builds.search.beam import Findings, search
from comsat.analytics.builds.starts import outset_rows, start_rows
from comsat.analytics.builds.steps import ABSENT, step_rows, steps_from
from comsat.analytics.builds.supply import count_supply
from comsat.analytics.economy.rules import RULES
from comsat.analytics.maps.layout import Layout, map_layout
from comsat.analytics.openings.rulebook import LAST_FRAME, Label, OpeningRules
from comsat.analytics.scouting.classifying import Side, classify_sides
from comsat.analytics.scouting.gas import GasTiming
from comsat.analytics.step import Order, Step
from comsat.analytics.summary import GameSummary, Player, summarize
from comsat.analytics.tracking.armies import Army, find_armies
from comsat.analytics.tracking.lives.census import take_census
from comsat.analytics.tracking.lives.following import follow_lives
from comsat.analytics.tracking.lives.records import Lives
from comsat.analytics.tracking.records import Tracking
from comsat.analytics.tracking.tracker import track_units
from comsat.broodwar import Race
from comsat.broodwar.reprs import short_repr
from comsat.parsers import Replay
from comsat.parsers.replay.commands import Rows

_MOST_SEARCHES = 6


@short_repr
@dataclass(frozen=True, slots=True, eq=False)
class BuildOrder:
    """A player's build. `opening` and `follow_up` are None where no rule fits."""

    player: Player
    opening: Label | None
    follow_up: Label | None
    plan: Label
    gas: GasTiming
    _step_rows: Rows
    _order_rows: Rows

    @property
    def steps(self) -> list[Step]:
        """What started, in order."""
        return steps_from(self._step_rows)

    @property
    def orders(self) -> list[Order]:
        """Every order to make something, whether or not it took effect."""
        return orders_from(self._order_rows)


class InferredArmy(NamedTuple):
    army: Army
    build: BuildOrder
    steps: Rows  # of STEP
    race: Race
    income: Income
    lost_halves: Floats  # the supply that had died by each tick


class InferredGame(NamedTuple):
    """All that is found out on the way to the build orders, for the story to go on from."""

    armies: list[InferredArmy]
    layout: Layout
    tracking: Tracking
    lives: Lives
    census: Rows


def build_orders(
    replay: Replay, summary: GameSummary | None = None, *, rules: OpeningRules | None = None
) -> list[BuildOrder]:
    """What each player really started, as far as the commands let it be inferred.

    The built-in computer records no commands and is left out. In Team Melee, the army that a team
    shares is given to its first player.
    """
    game = infer_game(replay, summary or summarize(replay), rules or OpeningRules())
    return [army.build for army in game.armies]


def infer_game(replay: Replay, summary: GameSummary, rules: OpeningRules) -> InferredGame:
    players = [player for player in summary.players if not player.observer]
    armies = find_armies(replay, players)
    layout = map_layout(replay.map)
    tracking = track_units(replay, layout, armies)
    teams = {player.slot: player.team for player in players if player.computer}  # by start slot
    teams |= {army.start_slot: army.player.team for army in armies}
    searched, starts = [], list[Rows]()
    for army in armies:
        if race := army.player.race:
            slot = army.start_slot
            enemy_slots = {start for start, team in teams.items() if team != army.player.team}
            evidence, findings = _infer(tracking.of_army(slot), layout, army, race)
            steps = step_rows(evidence, findings, layout, slot, teams)
            starts += outset_rows(race, layout, slot), start_rows(evidence, findings, steps, slot)
            searched.append((army, enemy_slots, evidence, steps, order_rows(evidence, findings)))
    lives = follow_lives(tracking, starts, layout, armies, replay.unit_limit)
    census, tick_frames = take_census(lives.rows, lives.paths), lives.paths.tick_frames
    sides, losses = {}, {}
    for army, enemy_slots, evidence, steps, _ in searched:
        slot = army.start_slot
        losses[slot] = count_supply(steps, evidence.race, census[slot], tick_frames)
        early = _steps_to_classify(steps)
        sides[slot] = Side(evidence.tracking, early, enemy_slots, army.end_frame)
    plans_and_gas, inferred = classify_sides(sides, layout), []
    for army, _, evidence, steps, orders in searched:
        slot = army.start_slot
        labels = rules.name(evidence.race, sides[slot].steps)
        build = BuildOrder(army.player, *labels, *plans_and_gas[slot], steps, orders)
        inferred.append(
            InferredArmy(army, build, steps, evidence.race, evidence.income, losses[slot])
        )
    return InferredGame(inferred, layout, tracking, lives, census)


def _infer(tracking: Tracking, layout: Layout, army: Army, race: Race) -> tuple[Evidence, Findings]:
    """Search again while something has started without what it needs. That is seldom."""
    attempts = weigh_attempts(tracking, race)
    for searches_left in reversed(range(_MOST_SEARCHES)):
        evidence = gather_evidence(tracking, attempts, layout, army, race)
        findings = search(evidence)
        if not (searches_left and correct_attempts(attempts, findings.log, army.end_frame)):
            break
    return evidence, findings


def _steps_to_classify(steps: Rows) -> list[Step]:
    """Those of the opening, and those that gas timings need however late they come."""
    is_wanted = (steps["frame"] <= LAST_FRAME) | (RULES["is_refinery"][steps["item"]] == 1)
    spends_gas = (RULES["gas"][steps["item"]] > 0) & (steps["cancel_frame"] == ABSENT)
    is_wanted[np.flatnonzero(spends_gas)[:1]] = True
    return steps_from(steps.compress(is_wanted))
