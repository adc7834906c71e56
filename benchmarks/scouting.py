"""How often the planned look would have shown the tell in time, against leaving at the usual time.

python -m benchmarks.scouting FOLDER, or a warehouse in place of the folder.

Each side of each duel gets a plan for its real start, made without that game. Every threat that the
enemy really brought counts, even one that the plan has no tell for. It is shown if a tell of that
threat was really there, before the real deadline, with the scout in and alive by the real build.
"""

import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import NamedTuple

from comsat import queries
from comsat.analytics.maps.walks import path_pixels
from comsat.analytics.scout_plan.builds import ENOUGH_GAMES, timing_of
from comsat.analytics.scout_plan.past_builds import AT_HOME, PastBuild, Site
from comsat.analytics.scout_plan.planning import Branch
from comsat.analytics.scout_plan.search import search_order
from comsat.analytics.scout_plan.tells import Sign, Tell
from comsat.analytics.scout_plan.threats import Danger, Threat, find_threats
from comsat.analytics.scout_plan.trips import Start
from comsat.analytics.step import centre_of
from comsat.broodwar import format_time, parse_time
from comsat.broodwar.clock import NEVER
from comsat.queries.scouting.scout_evidence import find_evidence, find_sides
from comsat.queries.scouting.scout_plan import Planned, make_plans
from comsat.queries.session import read_session
from comsat.warehouse import ingest

PLAN = "the plan"
_SIGHT_PIXELS = 400  # of a worker that looks around a little
_SIDES = """
SELECT
    m.game_id, m.opponent, m.race, m.opponent_race, m.map_title, s.terrain_id, t.scout_frame,
    median(t.scout_frame) OVER (PARTITION BY m.race, m.opponent_race)::INT AS usual_frame
FROM meeting_rows m
JOIN report_stories s ON s.report_id = m.game_id
JOIN terrains USING (terrain_id)
LEFT JOIN report_tactics t ON t.report_id = m.game_id AND t.slot = m.own_slot
WHERE m.duel AND m.has_build AND m.race IS NOT NULL AND is_known AND NOT has_island_starts
ORDER BY m.map_title, m.game_id, m.own_slot
"""


class Glance(NamedTuple):
    """A tell, looked for at `frame` by a scout that has been there since `arrive_frame`."""

    tell: Tell
    arrive_frame: int
    frame: int
    flies: bool = False
    point: complex = 0


class Outcome(NamedTuple):
    leave_frame: int | None
    threats: list[tuple[Threat, bool]]  # with whether it was shown
    alarms: set[str]  # the threats that were told, and never came


def is_seen(glance: Glance, game: PastBuild) -> bool:
    sign: Sign = glance.tell.sign
    if glance.frame >= min(game.closing_frame(sign.site, glance.flies), game.end_frame):
        return False
    if sign.site is Site.MAIN and not glance.flies and glance.arrive_frame > game.blocking_frame:
        return False
    if sign.site is Site.PROXY:
        centres = map(centre_of, game.buildings.get((sign.building, sign.site), ()))
        if not any(at and abs(at - glance.point) < _SIGHT_PIXELS for at in centres):
            return False
    return (sign.frame_in(game) <= glance.frame) != sign.is_absent


def judge(
    glances: list[Glance], game: PastBuild, deadlines: dict[Threat, int], leave_frame: int | None
) -> Outcome:
    told: dict[str, int] = defaultdict(lambda: NEVER)
    for glance in glances:
        if (threat := glance.tell.build.threat) and is_seen(glance, game):
            told[threat.name] = min(told[threat.name], glance.frame)
    alarms = told.keys() - {threat.name for threat in deadlines}
    shown = [(threat, told[threat.name] <= frame) for threat, frame in deadlines.items()]
    return Outcome(leave_frame, shown, alarms)


def planned_glances(branch: Branch) -> list[Glance]:
    return [
        Glance(tell, trip.arrive_frame, frame, trip.scout.startswith("Overlord"), trip.spot.point)
        for trip, frame, tells in branch.looks
        for tell in tells
    ]


def usual_glances(
    planned: Planned, branch: Branch, leave_frame: int | None, stays: bool
) -> Iterator[Glance]:
    """The same search and Overlords, and a worker that knows the best tells for its arrival.

    One that `stays` sees the main and the natural at once, which no worker can.
    """
    yield from (g for g in planned_glances(branch) if g.flies or g.tell.sign.site in AT_HOME)
    if leave_frame is None:
        return
    plan = planned.plans[0]
    flown_to = next((t.spot for t in plan.search if t.scout.startswith("Overlord")), None)
    starts = [start for start in planned.field.starts if start != plan.home]
    order = search_order(planned.field.walks, plan.home, starts, ["Worker"], flown_to)
    frame = leave_frame + next(t.arrive_frame for t in order if t.spot == branch.enemy.main)
    for signs in planned.builds:
        if signs.build in branch.timings:
            deadline = branch.timings[signs.build].answer.deadline_frame
            last_frame = deadline if stays else min(deadline, frame + parse_time("0:20"))
            if tell := signs.best({Site.MAIN: frame, Site.NATURAL: frame}, last_frame, False):
                yield Glance(tell, frame, tell.first_frame)


def outcomes(db: Path) -> Iterator[tuple[bool, dict[str, Outcome]]]:
    """For each side: whether the enemy has enough other games, and how each way of scouting did."""
    sides = queries.sql(db, _SIDES).to_dicts()
    with read_session(db) as connection:
        for side in sides:
            opponent, game_id = side["opponent"], side["game_id"]
            matchup = f"{side['race'][0]}v{side['opponent_race'][0]}"
            filters = queries.Filters(map=side["map_title"], matchup=matchup)
            races = find_sides(connection, opponent, None, None, filters)
            [evidence], *_ = find_evidence(connection, opponent, None, races, filters, None)
            game = next((game for game in evidence.own if game.game_id == game_id), None)
            if game is None:
                continue
            start = f"{game.faced_main.real:.0f},{game.faced_main.imag:.0f}"
            try:
                planned = make_plans(connection, opponent, start, None, None, 1, filters, game_id)
            except queries.QueryError:  # another version of the map has that title
                continue
            for branch in planned.plans[0].branches:
                if abs(branch.enemy.main.point - game.main) < _SIGHT_PIXELS:
                    is_known = len(planned.evidence[0].own) >= ENOUGH_GAMES
                    leaves = side["usual_frame"], side["scout_frame"]
                    yield is_known, _ways_of_scouting(planned, branch, game, *leaves)


def _ways_of_scouting(
    planned: Planned, branch: Branch, game: PastBuild, usual: int | None, actual: int | None
) -> dict[str, Outcome]:
    plan = planned.plans[0]
    deadlines = _real_deadlines(planned, plan.home, branch.enemy, game)
    trips = [*plan.search, *(look.trip for look in branch.looks)]
    left = min((trip.leave_frame for trip in trips if trip.scout == "Worker 1"), default=None)
    ways = {PLAN: judge(planned_glances(branch), game, deadlines, left)}
    for name, frame, stays in (
        ("median time, one look", usual, False),
        ("median time, staying", usual, True),
        ("real time, staying", actual, True),
        ("0:30, staying", parse_time("0:30"), True),
    ):
        glances = list(usual_glances(planned, branch, frame, stays))
        ways[name] = judge(glances, game, deadlines, frame)
    return ways


def _real_deadlines(
    planned: Planned, home: Start, enemy: Start, game: PastBuild
) -> dict[Threat, int]:
    race, ends = planned.scouts.race, (enemy.main.point, home.main.point)
    pixels = path_pixels(planned.field.walks.path(*ends) or ()), abs(ends[0] - ends[1])
    timings = {threat: timing_of(threat, race, *pixels) for threat in find_threats(game, race)}
    return {threat: timing.answer.deadline_frame for threat, timing in timings.items() if timing}


def _kind(threat: Threat) -> str:
    if threat.danger is Danger.EXPANSION:
        return "expansions"
    return (
        "rushes" if threat.is_opening else "attacks" if threat.danger is Danger.GROUND else "tech"
    )


def report(title: str, sides: list[dict[str, Outcome]]) -> None:
    kinds = "all", "rushes", "expansions", "attacks", "tech"
    threats = [threat for ways in sides for threat, _ in ways[PLAN].threats]
    picks = [[at for at, t in enumerate(threats) if kind in ("all", _kind(t))] for kind in kinds]
    print(f"\n{title}: {len(sides)} sides")
    heads = "".join(f"{f'{kind} {len(pick)}':>16}" for kind, pick in zip(kinds, picks, strict=True))
    print(f"{'':24}{'leaves':>7}{heads}{'false alarms':>14}{'plan +/-':>10}")
    planned = [is_shown for ways in sides for _, is_shown in ways[PLAN].threats]
    for way in sides[0] if sides else ():
        some = [ways[way] for ways in sides]
        shown = [is_shown for outcome in some for _, is_shown in outcome.threats]
        shares = "".join(f"{sum(shown[at] for at in p) / max(len(p), 1):16.0%}" for p in picks)
        leave = median([o.leave_frame for o in some if o.leave_frame is not None] or [0])
        alarms = sum(len(outcome.alarms) for outcome in some) / len(some)
        gaps = [one - other for one, other in zip(planned, shown, strict=True)]
        differ = f"+{gaps.count(1)}/-{gaps.count(-1)}"
        print(f"{way:24}{format_time(int(leave)):>7}{shares}{alarms:14.2f}{differ:>10}")


def main(path: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        db = path if path.is_file() else Path(folder, "scouting.duckdb")
        if db != path:
            ingest(path, db)
        sides = list(outcomes(db))
    report("Every opponent", [ways for _, ways in sides])
    report(f"With {ENOUGH_GAMES} other games", [ways for is_known, ways in sides if is_known])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
