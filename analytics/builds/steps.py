"""The steps that started, from the search's findings."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.arrays import Floats
from comsat.analytics.builds.evidence.attempts import PROVEN, is_made_by
from comsat.analytics.builds.evidence.gathering import Evidence
from comsat.analytics.builds.search.beam import Findings
from comsat.analytics.economy.rules import MAX_SUPPLY_HALVES, RULES
from comsat.analytics.maps.expansions import Site
from comsat.analytics.maps.geometry import MAX_MAP_TILES, building_centre
from comsat.analytics.maps.layout import Layout
from comsat.analytics.maps.places import PLACE_WORDS, Place, find_places
from comsat.analytics.step import Step
from comsat.broodwar import ITEMS, parse_time
from comsat.broodwar.clock import NEVER
from comsat.broodwar.production import Production
from comsat.parsers.kernel import kernel
from comsat.parsers.replay.commands import Rows

ABSENT = -1

STEP = np.dtype(
    [
        ("item", "i2"),
        ("frame", "i4"),
        ("supply", "i2"),
        ("complete_frame", "i4"),
        ("ordered_frame", "i4"),
        ("cancel_frame", "i4"),
        ("confidence_percent", "u1"),
        ("supply_sure", "?"),
        ("place", "u1"),
        ("tile_x", "i2"),
        ("tile_y", "i2"),
    ]
)
_ALIKE_FRAMES = 120
_MINUTE_FRAMES = parse_time("1:00")
# A death may be this much earlier than it seems, and by this time some go unnoticed altogether.
_DEATH_ERROR_FRAMES = 200
_FIGHTING_FRAME = parse_time("6:00")


def step_rows(
    evidence: Evidence,
    findings: Findings,
    layout: Layout,
    slot: int,
    teams: Mapping[int, int | None],
) -> Rows:
    """`teams` are by start slot."""
    actions, attempts, log = evidence.tracking.actions, evidence.attempts, findings.log
    started = started_attempts(evidence, findings)
    first_death_frame = evidence.death_frames[evidence.uses["supply_halves"] != 0].min(
        initial=NEVER
    )
    sure_until_frame = min(int(first_death_frame) - _DEATH_ERROR_FRAMES, _FIGHTING_FRAME)
    steps = _steps(started, attempts, log, _votes(attempts, findings), actions, sure_until_frame)
    is_placed = steps["tile_x"] != ABSENT
    sites = _sites(steps.compress(is_placed))
    allies = {other for other, team in teams.items() if team == teams[slot]}
    enemies = teams.keys() - allies
    steps["place"][is_placed] = find_places(layout, slot, enemies, sites, allies - {slot})
    return steps


def started_attempts(evidence: Evidence, findings: Findings) -> NDArray[np.intp]:
    """In the order of the steps."""
    log = findings.log
    started = np.lexsort((log["used_halves"], log["frame"]))
    return started[: np.count_nonzero(log["frame"] <= evidence.end_frame)]


def _sites(placed: Rows) -> list[Site]:
    items = [ITEMS[item] for item in placed["item"].tolist()]
    centres = map(building_centre, items, placed["tile_x"].tolist(), placed["tile_y"].tolist())
    cancelled = placed["cancel_frame"] != ABSENT
    return list(map(Site, items, centres, placed["frame"].tolist(), cancelled.tolist()))


def _votes(attempts: Rows, findings: Findings) -> Floats:
    """The vote for each attempt, or for any other of its unit and item at about the same time."""
    keys = (attempts["unit"].astype(np.int64) << 8 | attempts["item"]) << 32 | attempts["frame"]
    order, votes = keys.argsort(), np.empty(len(keys))
    keys, sums = keys[order], np.append(0.0, findings.decisions["vote"][order]).cumsum()
    low, high = (keys.searchsorted(keys + way * _ALIKE_FRAMES) for way in (-1, 1))
    votes[order] = np.minimum(sums[high] - sums[low], 1.0)
    return votes


@kernel
def _steps(
    started: NDArray[np.intp],
    attempts: Rows,
    log: Rows,
    votes: Floats,
    actions: Rows,
    sure_until_frame: int,
) -> Rows:
    """The steps of the attempts that `started`, with no places yet."""
    steps = np.empty(len(started), STEP)
    for index, row in enumerate(started):
        step, attempt, entry = steps[index], attempts[row], log[row]
        step["item"], step["frame"] = attempt["item"], entry["frame"]
        step["supply"] = (min(entry["used_halves"], MAX_SUPPLY_HALVES) + 1) // 2
        step["supply_sure"] = entry["frame"] < sure_until_frame
        step["ordered_frame"] = attempt["ordered_frame"]
        step["complete_frame"] = entry["frame"] + RULES[attempt["item"]]["frames"]
        step["cancel_frame"] = min(entry["cancel_frame"], attempt["cancel_frame"])
        if step["cancel_frame"] < NEVER:
            step["complete_frame"] = ABSENT
        else:
            step["cancel_frame"] = ABSENT
        step["confidence_percent"] = round(100 * _confidence(attempt, votes[row]))
        step["place"], step["tile_x"], step["tile_y"] = Place.NOWHERE, ABSENT, ABSENT
        if is_made_by(attempt, Production.PLACED):
            action = actions[attempt["action"]]
            step["tile_x"] = min(action["tile_x"], MAX_MAP_TILES - 1)
            step["tile_y"] = min(action["tile_y"], MAX_MAP_TILES - 1)
    return steps


def _confidence(attempt: Any, vote: float) -> float:
    """The vote, less what the model cannot see."""
    if attempt["log_odds"] == PROVEN:
        return 1.0
    if RULES[attempt["item"]]["production"] != Production.TRAINED:
        return vote * 0.98
    # A wrong choice shifts all that queues behind it, and the bank grows ever less certain.
    minutes = min(max(attempt["frame"] / _MINUTE_FRAMES, 3.0), 15.0)
    return float(vote * (0.99 - (0.99 - 0.85) / (15 - 3) * (minutes - 3)))


def steps_from(rows: Rows) -> list[Step]:
    def unless_absent(field: str) -> list[int | None]:
        return [None if number == ABSENT else number for number in rows[field].tolist()]

    columns = (
        [ITEMS[item] for item in rows["item"].tolist()],
        rows["frame"].tolist(),
        rows["supply"].tolist(),
        unless_absent("complete_frame"),
        rows["ordered_frame"].tolist(),
        unless_absent("cancel_frame"),
        (rows["confidence_percent"] / 100).tolist(),
        rows["supply_sure"].tolist(),
        [PLACE_WORDS[place] for place in rows["place"].tolist()],
        unless_absent("tile_x"),
        unless_absent("tile_y"),
    )
    return list(map(Step, *columns))
