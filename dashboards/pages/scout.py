"""What was seen in a game, and what follows from it."""

import re
from contextlib import suppress
from functools import partial

import polars as pl
from markupsafe import Markup

from comsat import queries
from comsat.analytics import Sighting, deduce, parse_sighting, predict_completion, unlocked_by
from comsat.broodwar import ITEMS, ComsatError, Kind, item_named, parse_time
from comsat.dashboards.cards import section, side_by_side, tile, tiles
from comsat.dashboards.layout import render
from comsat.dashboards.markup import clock, html, paragraph
from comsat.dashboards.tables import Column, Row, table
from comsat.dashboards.visit import Page, Visit

_BUILDINGS = sorted(item.label for item in ITEMS if item.kind is Kind.BUILDING)


def read_sightings(text: str | None) -> list[Sighting]:
    return [parse_sighting(part) for part in re.split(r"[,;\n]", text or "") if part.strip()]


def scout(visit: Visit) -> Page:
    page = Page("Scout", "Enter what you saw, or an unfinished building's hit points, or both.")
    page.parts.append(render("scout", visit=visit, buildings=_BUILDINGS))
    try:
        sightings = read_sightings(visit.get("seen"))
        times, unlocks = _completion(visit, sightings) if visit.get("building") else (None, None)
        page.parts.append(times)
        answers = _prediction(visit, sightings) if sightings or visit.get("opponent") else []
        page.parts.append(side_by_side(*answers, unlocks))
    except ComsatError as error:
        page.parts.append(html('<p class="problem" role="alert">{}</p>', str(error)))
    return page


def _completion(visit: Visit, sightings: list[Sighting]) -> list[Markup | None]:
    """The building's start also joins the sightings."""
    building = item_named(visit.need("building"))
    glances = []
    for suffix in ("", "2"):
        hit_points, time = visit.get(f"hp{suffix}"), visit.get(f"time{suffix}")
        if hit_points and time:
            glances.append((parse_time(time), visit.number(f"hp{suffix}")))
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
    prediction = queries.predict_plan(
        visit.db, visit.get("opponent"), seen=sightings, **visit.filters
    )
    opponent, played = visit.get("opponent"), pl.DataFrame()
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
        what = Column("name", "What", "item", partial(games, kind))
        return section(title, table(kind, rows, [what, *columns], page_rows=10), note=note)

    chance, why = Column("probability", "Chance", "share"), Column("reason", "Why", "prose")
    return [
        part("plan", "Likely plans", chance, why, note=prediction.basis)
        or section("Likely plans", paragraph(prediction.basis)),
        part("opening", "Likely openings", chance),
        part("implied", "What that proves", Column("frame", "Started by", "time"), why),
        part(
            "next",
            "What comes next",
            chance,
            Column("frame", "Ready", "time"),
            note="Not yet seen, and ready within four minutes.",
        ),
    ]
