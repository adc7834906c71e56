"""What was seen in a game, and what follows from it."""

import re
from contextlib import suppress
from functools import partial

import polars as pl
from markupsafe import Markup

from comsat import queries
from comsat.analytics import Sighting, deduce, parse_sighting, predict_completion, unlocked_by
from comsat.broodwar import ITEMS, ComsatError, Kind, item_named, parse_time
from comsat.dashboards.layout import render
from comsat.dashboards.parts.cards import section, side_by_side, tile, tiles
from comsat.dashboards.parts.markup import clock, html, link, paragraph, problem
from comsat.dashboards.parts.tables import Column, Row, table
from comsat.dashboards.visit import Page, Visit, whole_number
from comsat.queries.scouting.prediction import read_sightings

_BUILDINGS = sorted(item.label for item in ITEMS if item.kind is Kind.BUILDING)
_BUILDING_FIELDS = "building", "hp", "time", "hp2", "time2"


def typed_sightings(visit: Visit) -> list[Sighting]:
    parts = [part for part in re.split(r"[,;\n]", visit.get("seen") or "") if part.strip()]
    return read_sightings(visit.db, parts, _typed(visit, "opponent"), visit.filters)


def read_hit_points(text: str) -> int:
    """Also as the game shows them: 180/750."""
    return whole_number(text.partition("/")[0], "The number of hit points")


def scout(visit: Visit) -> Page:
    plan = visit.link("scout-plan", opponent=visit.get("opponent"), player=visit.get("player"))
    lead = "Enter what you saw, or an unfinished building's hit points, or both."
    page = Page("Scout", html("{} Before a game, {}.", lead, link(plan, "plan when to look")))
    page.parts.append(render("scout", visit=visit, buildings=_BUILDINGS))
    try:
        sightings = typed_sightings(visit)
        has_building = any(_typed(visit, name) for name in _BUILDING_FIELDS)
        times, unlocks = _completion(visit, sightings) if has_building else (None, None)
        answers = _prediction(visit, sightings) if sightings or _typed(visit, "opponent") else []
        page.parts += [times, side_by_side(*answers, unlocks)]
    except ComsatError as error:
        page.parts.append(problem(str(error)))
    return page


def _typed(visit: Visit, name: str) -> str:
    return (visit.get(name) or "").strip()


def _completion(visit: Visit, sightings: list[Sighting]) -> list[Markup | None]:
    """The building's start also joins the sightings."""
    if not _typed(visit, "building"):
        raise ComsatError("Say which building had those hit points.")
    building = item_named(_typed(visit, "building"))
    glances = []
    for suffix in ("", "2"):
        hit_points, time = _typed(visit, f"hp{suffix}"), _typed(visit, f"time{suffix}")
        if hit_points and time:
            glances.append((parse_time(time.replace(",", "")), read_hit_points(hit_points)))
        elif hit_points or time or not suffix:
            raise ComsatError("Give both the hit points and the time.")
    answer = predict_completion(building, glances)
    began = min(glances)[0] if answer.start_frame is None else answer.start_frame
    seen = parse_sighting(f"{building.name}@{began}")
    is_news = all(known.item != building for known in deduce(sightings))
    sightings.append(seen)
    if is_news and answer.state == "building":  # so it had not begun any sooner
        sightings.append(seen._replace(absent=True))
    window = (
        html("{} to {}", clock(answer.earliest), clock(answer.latest))
        if answer.latest
        else html("{} or later", clock(answer.earliest))
    )
    unlocked = unlocked_by(building, answer.earliest)
    rows = [{"name": item.label, "frame": frame} for item, frame in unlocked]
    done = window if answer.complete_frame is None else clock(answer.complete_frame)
    wide = answer.complete_frame is not None and (answer.latest or 0) - answer.earliest > 24
    detail = html("{}{}", html("From {}. ", window) if wide else "", answer.note)
    times = tiles(
        tile(f"{building.label} done", done, detail),
        None if answer.start_frame is None else tile("Started", clock(answer.start_frame)),
        *(tile(f"{item.label} at the earliest", clock(frame)) for item, frame in unlocked[:2]),
    )
    columns = [Column("name", "What"), Column("frame", "At the earliest", "time")]
    return [
        times,
        section("It unlocks", table("unlocks", rows, columns) if len(rows) > 2 else None),
    ]


def _prediction(visit: Visit, sightings: list[Sighting]) -> list[Markup | None]:
    opponent, played = visit.get("opponent"), pl.DataFrame()
    if opponent not in visit.overview.players:  # a phone's keyboard adds a space
        opponent = _typed(visit, "opponent") or None
    prediction = queries.predict_plan(
        visit.db, opponent, player=visit.get("player"), seen=sightings, **visit.filters
    )
    if opponent:
        with suppress(queries.QueryError):  # a new opponent has no games
            played = queries.matches(visit.db, None, opponent, **visit.filters)

    def games(kind: str, row: Row) -> str | None:
        """The opponent's own games with that plan or opening."""
        facet = {"plan": "plan", "opening": "opponent_opening"}.get(kind)
        if not facet or played.is_empty() or row["name"] not in played[facet]:
            return None
        return visit.link("games", opponent=opponent, **{facet: row["name"]})

    def part(kind: str, title: str, *columns: Column, note: str = "") -> Markup | None:
        rows = prediction.rows.filter(kind=kind)
        what = Column("name", "What", "item", partial(games, kind), need="main")
        return section(title, table(kind, rows, [what, *columns], page_rows=10), note=note)

    chance, why = Column("probability", "Chance", "share"), Column("reason", "Why", "prose")
    return [
        part("plan", "Likely plans", chance, why, note=prediction.basis)
        or section("Likely plans", paragraph(prediction.basis)),
        part("strategy", "Likely strategies", chance, why),
        part("opening", "Likely openings", chance),
        part(
            "implied", "What that proves", Column("frame", "Started by", "time", need="main"), why
        ),
        part(
            "next",
            "What comes next",
            chance,
            Column("frame", "Ready", "time"),
            note="Not yet seen, and ready within four minutes.",
        ),
    ]
