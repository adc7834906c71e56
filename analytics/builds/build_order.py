"""Each player's build order."""

from dataclasses import dataclass
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.builds.armies import find_armies
from comsat.analytics.builds.inference import Evidence
from comsat.analytics.builds.rivalry import Side, read_sides
from comsat.analytics.builds.steps import ABSENT, order_rows, step_rows
from comsat.analytics.builds.verdicts import Verdict
from comsat.analytics.economy.rules import RULES
from comsat.analytics.openings.rulebook import LAST_FRAME, Label, OpeningRules
from comsat.analytics.places import Place
from comsat.analytics.scouting.gas import GasTiming
from comsat.analytics.step import Order, Step
from comsat.analytics.summary import GameSummary, Player, summarize
from comsat.broodwar import ITEMS
from comsat.parsers import Replay
from comsat.parsers.replay.commands import Rows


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
        return [
            Order(ITEMS[item], frame, Verdict(why).words, Verdict(why).reason, count, _given(start))
            for item, frame, why, count, start in self._order_rows.tolist()
        ]


def steps_from(rows: Rows) -> list[Step]:
    def given(column: str) -> list[int | None]:
        return [None if number == ABSENT else number for number in rows[column].tolist()]

    columns = (
        map(ITEMS.__getitem__, rows["item"].tolist()),
        *(rows[column].tolist() for column in ("frame", "supply")),
        given("complete_frame"),
        rows["ordered_frame"].tolist(),
        given("cancel_frame"),
        (rows["confidence"] / 100).tolist(),
        rows["supply_sure"].tolist(),
        map(PLACE_WORDS.__getitem__, rows["place"].tolist()),
        *map(given, ("tile_x", "tile_y")),
    )
    # Twice as fast as `Step._make`.
    return list(map(tuple.__new__, repeat(Step), zip(*columns, strict=True)))


PLACE_WORDS = [place.name.lower() if place else None for place in Place]


def _given(number: int) -> int | None:
    return None if number == ABSENT else number


def _first_gas(steps: Rows) -> NDArray[np.bool_]:
    """The steps that gas timings need, however late they come."""
    needed: NDArray[np.bool_] = RULES["refinery"][steps["item"]] == 1
    spending = (RULES["gas"][steps["item"]] > 0) & (steps["cancel_frame"] == ABSENT)
    needed[np.flatnonzero(spending)[:1]] = True
    return needed


def build_orders(
    replay: Replay, summary: GameSummary | None = None, *, rules: OpeningRules | None = None
) -> list[BuildOrder]:
    """What each player really started, as far as the commands let it be inferred.

    The built-in computer records no commands and is left out. In Team Melee, the army that a team
    shares is given to its first player.
    """
    players = [player for player in (summary or summarize(replay)).players if not player.observer]
    armies = find_armies(replay, players)
    evidence = Evidence(
        replay, {id_: army.start_slot for army in armies for id_ in army.player_ids}
    )
    start_slots = {player.slot: player.slot for player in players if player.computer}
    start_slots |= {army.player.slot: army.start_slot for army in armies}
    sides, found = {}, []
    for player, _, start_slot, end_frame in armies:
        if player.race:
            inferred = evidence.infer(start_slot, player.race, end_frame)
            enemies = {
                start_slots[p.slot]
                for p in players
                if p.team != player.team and p.slot in start_slots
            }
            steps = step_rows(inferred, replay.map, start_slot, enemies)
            early = steps_from(steps.compress((steps["frame"] <= LAST_FRAME) | _first_gas(steps)))
            labels = (rules or OpeningRules()).name(player.race, early)
            sides[start_slot] = Side(inferred.orders, early, enemies)
            found.append((player, labels, start_slot, steps, order_rows(inferred)))
    read = read_sides(sides, replay.map, evidence.lives)
    return [
        BuildOrder(player, *labels, *read[slot], steps, orders)
        for player, labels, slot, steps, orders in found
    ]
