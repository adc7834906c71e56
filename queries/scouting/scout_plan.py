"""When and where to scout an opponent on a map."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Unpack

import polars as pl

from comsat.analytics.scout_plan.builds import ENOUGH_GAMES, Build, Evidence, expected_builds
from comsat.analytics.scout_plan.past_builds import Site
from comsat.analytics.scout_plan.planning import Branch, Field, Plan, Scouts, plan_scouting
from comsat.analytics.scout_plan.tells import Signs, Tell
from comsat.analytics.scout_plan.trips import Look, Start
from comsat.broodwar import Race
from comsat.broodwar.clock import NEVER
from comsat.broodwar.reprs import short_repr
from comsat.queries.errors import QueryError
from comsat.queries.filters import Filters
from comsat.queries.names import find_player
from comsat.queries.scouting.scout_evidence import find_evidence, find_sides
from comsat.queries.scouting.scout_map import ScoutMap, find_map, find_start
from comsat.queries.session import ask, read_session
from comsat.warehouse.storage.database import Connection, PathLike

MOST_WORKERS = 4

_NOTABLE_SHARE = 0.1
_TEXT, _NUMBER, _SHARE = pl.String(), pl.Int32(), pl.Float64()
_SIGN = pl.Struct(
    {"name": _TEXT, "number": _NUMBER, "absent": pl.Boolean(), "progress": _SHARE}
    | {"build": _TEXT, "answer": _TEXT}
)
_ROWS = pl.Schema(
    {
        **dict.fromkeys(("start", "enemy_start", "scout"), _TEXT),
        **{"leave_frame": _NUMBER, "place": _TEXT, "arrive_frame": _NUMBER, "look_for": _TEXT},
        **dict.fromkeys(("look_frame", "last_frame", "deadline_frame"), _NUMBER),
        "tells_apart": _TEXT,
        **dict.fromkeys(("games", "x", "y", "start_x", "start_y", "enemy_x", "enemy_y"), _NUMBER),
        "known_frame": _NUMBER,
        **{"signs": pl.List(_SIGN), "path": pl.List(pl.List(_NUMBER))},
    }
)
_BUILDS = pl.Schema(
    {
        **{"build": _TEXT, "race": _TEXT, "share": _SHARE},
        **{"games": _NUMBER, "matchup_games": _NUMBER, "threat": _TEXT, "threat_frame": _NUMBER},
        **{"answer": _TEXT, "deadline_frame": _NUMBER, "look_for": _TEXT, "place": _TEXT},
        **{"first_frame": _NUMBER, "last_frame": _NUMBER, "chance": _SHARE, "false_alarm": _SHARE},
        "game_ids": pl.List(_TEXT),
    }
)


@short_repr
@dataclass(frozen=True, slots=True, eq=False)
class ScoutPlan:
    """All of it is inferred. docs/scout-plan.md describes the columns.

    `rows` has each look, for each `start` of mine. Those with no `enemy_start` are the search,
    and the others apply once the enemy is known to be there. `builds` has each build to expect,
    with its deadline between the closest starts. `notes` say what was assumed or is lacking.
    """

    opponent: str
    race: Race
    map: ScoutMap
    starts: list[str]  # all that the map has
    rows: pl.DataFrame
    builds: pl.DataFrame
    notes: list[str]


class Planned(NamedTuple):
    """A plan as the analysis gives it."""

    opponent: str
    scouts: Scouts
    map: ScoutMap
    field: Field
    evidence: list[Evidence]
    builds: list[Signs]
    plans: list[Plan]
    notes: list[str]


def scout_plan(
    db: PathLike,
    opponent: str,
    *,
    start: str | int | None = None,
    race: str | None = None,
    player: str | None = None,
    workers: int = 1,
    **filters: Unpack[Filters],
) -> ScoutPlan:
    """When each scout has to leave, where it goes, and what it looks for.

    `map` is needed, and is that of the coming game: builds on all maps count. `start` is mine, by
    the clock or as `x,y` in pixels, and without it each start gets a plan. My race is `race`, or
    else the `matchup`'s first, the `player`'s, or the commonest against the opponent.
    """
    with read_session(db) as connection:
        planned = make_plans(connection, opponent, start, race, player, workers, filters)
    rows = [row for plan in planned.plans for row in _rows(plan)]
    return ScoutPlan(
        planned.opponent,
        planned.scouts.race,
        planned.map,
        [start.name for start in planned.field.starts],
        pl.DataFrame(rows, _ROWS),
        pl.DataFrame([_build_row(signs, planned) for signs in planned.builds], _BUILDS),
        [*planned.notes, *_island_notes(planned), *_missed_notes(planned)],
    )


def scout_maps(db: PathLike) -> list[str]:
    """The maps that a plan can be made for."""
    return sorted(set(ask(db, "scouting/map_versions")["map"]))


def make_plans(
    connection: Connection,
    opponent: str,
    start: str | int | None,
    race: str | None,
    player: str | None,
    workers: int,
    filters: Filters,
    without_game: str | None = None,
) -> Planned:
    if not 0 <= workers <= MOST_WORKERS:
        raise QueryError(f"The number of scouting workers has to be from 0 to {MOST_WORKERS}.")
    opponent, player = find_player(connection, opponent), player and find_player(connection, player)
    drawn, field, map_notes = find_map(connection, filters.get("map") or "")
    homes = field.starts if start is None else [find_start(field, start, drawn.name)]
    sides = find_sides(connection, opponent, player, race, filters)
    if not workers and sides.race is not Race.ZERG:
        raise QueryError(f"{sides.race} has no Overlords, so it needs at least one worker.")
    evidence, hatch_frames, notes = find_evidence(
        connection, opponent, player, sides, filters, without_game
    )
    scouts = Scouts(sides.race, workers, hatch_frames)
    builds = [Signs(build) for some in evidence for build in expected_builds(some, sides.race)]
    builds.sort(key=lambda signs: -signs.build.share)
    games = [game for e in evidence for game in e.others if len(e.own) < ENOUGH_GAMES]
    games += [game for some in evidence for game in some.own]
    plans = [plan_scouting(field, home, scouts, builds, games) for home in homes]
    notes = [*sides.notes, *notes, *map_notes]
    return Planned(opponent, scouts, drawn, field, evidence, builds, plans, notes)


def _rows(plan: Plan) -> Iterator[dict[str, Any]]:
    for trip in plan.search:
        yield _row(plan.home, Look(trip, trip.arrive_frame), None)
    for branch in plan.branches:
        yield from (_row(plan.home, look, branch) for look in branch.looks)


def _row(home: Start, look: Look, branch: Branch | None) -> dict[str, Any]:
    trip, tells = look.trip, sorted(look.tells, key=lambda tell: -tell.build.share)
    answers = [branch.timings[tell.build].answer for tell in tells] if branch else []
    meanings: dict[str, list[Build]] = {}
    for tell in tells:
        meanings.setdefault(tell.sign.words, []).append(tell.build)
    closing_frame = trip.spot.closing_frame if trip.scout.startswith("Overlord") else NEVER
    last_frame = min([closing_frame, *(tell.last_frame for tell in tells)])
    points = {"": trip.spot.point, "start_": home.main.point}
    points |= {"enemy_": branch.enemy.main.point} if branch else {}
    return {
        "start": home.name,
        "enemy_start": branch and branch.enemy.name,
        "scout": trip.scout,
        "leave_frame": trip.leave_frame,
        "place": trip.spot.name,
        "arrive_frame": trip.arrive_frame,
        "look_for": "; ".join(meanings) or trip.spot.purpose or "whether they are here",
        "look_frame": look.frame,
        "last_frame": None if last_frame == NEVER else last_frame,
        "deadline_frame": min((answer.deadline_frame for answer in answers), default=None),
        "tells_apart": "; ".join(map(_in_words, meanings.values())) or None,
        "games": len({game for tell in tells for game in tell.build.own_ids}) if tells else None,
        **{f"{whose}x": round(point.real) for whose, point in points.items()},
        **{f"{whose}y": round(point.imag) for whose, point in points.items()},
        "known_frame": branch and branch.known_frame,
        "signs": [_sign(tell, answer.words) for tell, answer in zip(tells, answers, strict=True)],
        "path": [[round(point.real), round(point.imag)] for point in trip.path],
    }


def _in_words(builds: Sequence[Build]) -> str:
    """Such as `12 Hatch, 11 Hatch (Expansion)`."""
    names: dict[str, list[str]] = {}
    for build in builds:
        names.setdefault(build.threat.name if build.threat else "", []).append(build.name)
    return ", ".join(
        ", ".join(some) + f" ({threat})" * (not all(name.endswith(threat) for name in some))
        for threat, some in names.items()
    )


def _sign(tell: Tell, answer: str) -> dict[str, object]:
    sign = tell.sign
    seen = {"name": sign.building.name, "number": sign.total, "absent": sign.is_absent}
    return seen | {"progress": float(sign.progress), "build": tell.build.name, "answer": answer}


def _build_row(signs: Signs, planned: Planned) -> dict[str, object]:
    build = signs.build
    row: dict[str, object] = {
        "build": build.name,
        "race": build.race.value,
        "share": build.share,
        "games": len(build.own_ids),
        "matchup_games": build.other_count,
        "threat": build.threat and build.threat.name,
        "game_ids": build.own_ids,
    }
    branches = [b for plan in planned.plans for b in plan.branches if build in b.timings]
    if not branches:
        return row
    timing = min((b.timings[build] for b in branches), key=lambda t: t.answer.deadline_frame)
    deadline_frame = max(timing.answer.deadline_frame, 0)
    row |= {"threat_frame": timing.arrival_frame, "answer": timing.answer.words}
    row |= {"deadline_frame": deadline_frame}
    kinds = [False] * bool(planned.scouts.workers) + [True] * bool(planned.scouts.hatch_frames)
    tells = (signs.best(dict.fromkeys(Site, 0), deadline_frame, flies) for flies in kinds)
    if tell := max(filter(None, tells), key=lambda tell: tell.clarity, default=None):
        row |= {"look_for": tell.sign.words, "place": tell.sign.site.value}
        row |= {"first_frame": tell.first_frame, "last_frame": tell.last_frame}
        row |= {"chance": tell.chance, "false_alarm": tell.false_alarm}
    return row


def _island_notes(planned: Planned) -> list[str]:
    ways = [
        planned.field.walks.path(plan.home.main.point, branch.enemy.main.point)
        for plan in planned.plans
        for branch in plan.branches
    ]
    if all(ways):
        return []
    which = "Some starts have" if any(ways) else "The other starts have"
    scout = {
        Race.ZERG: "Only Overlords go there",
        Race.TERRAN: "Look with a floating building or a Comsat by the builds' deadlines",
        Race.PROTOSS: "Look with a Corsair or an Observer by the builds' deadlines",
    }[planned.scouts.race]
    return [f"{which} no way by ground, so no worker or ground army can cross. {scout}."]


def _missed_notes(planned: Planned) -> list[str]:
    """The likely builds that no look tells, wherever they start."""
    branches = [branch for plan in planned.plans for branch in plan.branches]
    told = {tell.build for branch in branches for look in branch.looks for tell in look.tells}
    missed = [
        build
        for build in (signs.build for signs in planned.builds)
        if build.share >= _NOTABLE_SHARE and build not in told
        if any(build in branch.timings for branch in branches if branch.looks)
    ]
    return [f"No look tells these in time: {_in_words(missed)}."] * bool(missed)
