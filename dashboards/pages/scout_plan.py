"""When and where to scout an opponent, drawn on the map."""

from collections.abc import Sequence

import polars as pl
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from comsat import queries
from comsat.broodwar import ComsatError, Race, format_time
from comsat.dashboards.layout import render
from comsat.dashboards.parts.cards import section, tabs
from comsat.dashboards.parts.markup import button, html, joined, paragraph, problem
from comsat.dashboards.parts.tables import Column, Row, table
from comsat.dashboards.visit import Page, Visit
from comsat.queries.scouting.scout_plan import MOST_WORKERS, scout_maps

_FIELDS = "opponent", "player", "race", "workers", "start"
_WORKER_COLOURS = "#ffb54d", "#ff7f8e", "#f2e86d", "#ff9c66", "#f2f4f7"
_OVERLORD_COLOURS = "#7cc4ff", "#c9a2ff", "#6fe3c1"


def asked_plan(visit: Visit) -> queries.ScoutPlan:
    opponent = visit.need("opponent")
    return queries.scout_plan(
        visit.db,
        opponent,
        start=(visit.get("start") or "").strip() or None,
        race=visit.get("race"),
        player=visit.get("player"),
        workers=visit.number("workers", 1),
        **visit.filters,
    )


def scout_plan(visit: Visit) -> Page:
    lead = "When each scout has to leave, and what it looks for. All times are inferred."
    page, maps = Page("Scouting plan", lead, filterable=False), scout_maps(visit.db)
    form = {"maps": maps, "races": list(Race), "most_workers": MOST_WORKERS}
    page.parts.append(render("scout_plan_form", visit=visit, **form))
    if not maps:
        page.parts.append(paragraph("A plan needs a map's terrain. Ingest a replay first."))
    elif visit.get("opponent") and visit.get("map"):
        try:
            plan = asked_plan(visit)
        except ComsatError as error:
            page.parts.append(problem(str(error)))
        else:
            page.title = f"Scouting {plan.opponent} on {plan.map.name}"
            page.parts += [_looks(visit, plan), _builds(visit, plan)]
    return page


def _looks(visit: Visit, plan: queries.ScoutPlan) -> Markup | None:
    """Of one start of mine and one of theirs. Tabs lead to the others."""
    given = {name: visit.get(name) for name in _FIELDS}
    start = plan.rows["start"][0] if plan.rows.height else None
    mine = plan.rows.filter(pl.col("start") == (start or ""))
    enemies = mine["enemy_start"].drop_nulls().unique(maintain_order=True).to_list()
    enemy = visit.get("enemy") if visit.get("enemy") in enemies else next(reversed(enemies), None)
    looks = _until_found(mine, enemy)
    choices = [
        tabs(
            "My start",
            (
                (f"I am at {one}", visit.link("scout-plan", **given | {"start": one}), one == start)
                for one in plan.starts
                if start or visit.get("start")
            ),
        ),
        tabs(
            "Their start",
            (
                (f"They are at {one}", visit.link("scout-plan", **given, enemy=one), one == enemy)
                for one in enemies
            ),
        ),
    ]
    colours = _colours(looks)
    drawing = render(
        "scout_plan",
        drawn=htmlsafe_json_dumps(_drawn(plan, looks, colours)),
        shape=plan.map.terrain.ground.shape,
        looks=looks,
        colours=colours,
        clock=format_time,
    )
    rows = visit.link(
        "api/scout-plan", **given | {"start": start}, matchup=visit.filters.get("matchup")
    )
    return section(
        f"As {plan.race}",
        html('<p class="note">{}</p>', " ".join(plan.notes)),
        joined(choices),
        drawing,
        paragraph(button(rows, "JSON for a bot", "scout-plan.json")) if looks else None,
    )


def _until_found(rows: pl.DataFrame, enemy: str | None) -> list[Row]:
    """The search as far as it gets if they are at that start, and then what follows."""
    found = rows.filter(pl.col("enemy_start") == (enemy or ""))
    search = rows.filter(pl.col("enemy_start").is_null())
    if found.height:
        search = search.filter(pl.col("leave_frame") < found["known_frame"][0])
        search = search.join(found, ["scout", "leave_frame"], "anti", maintain_order="left")
    return [*pl.concat([search, found]).sort("leave_frame", maintain_order=True).to_dicts()]


def _colours(looks: Sequence[Row]) -> dict[str, str]:
    scouts = dict.fromkeys(look["scout"] for look in looks)
    overlords = sorted(scout for scout in scouts if scout.startswith("Overlord"))
    workers = [scout for scout in scouts if scout not in overlords]
    pairs = zip(workers, _WORKER_COLOURS, strict=False)
    return dict([*pairs, *zip(overlords, _OVERLORD_COLOURS, strict=False)])


def _drawn(
    plan: queries.ScoutPlan, looks: Sequence[Row], colours: dict[str, str]
) -> dict[str, object]:
    terrain = plan.map.terrain
    height_tiles, width_tiles = terrain.ground.shape
    mains = [("Me", look["start_x"], look["start_y"]) for look in looks[:1]]
    found = [look for look in looks if look["enemy_start"]]
    mains += [(plan.opponent, look["enemy_x"], look["enemy_y"]) for look in found[:1]]
    return {
        "map": {
            "width_tiles": width_tiles,
            "height_tiles": height_tiles,
            "tileset": plan.map.tileset,
            "minerals": plan.map.minerals,
            "geysers": plan.map.geysers,
            "bases": terrain.bases["x", "y", "clock", "kind"].to_dicts(),
            "ground": (terrain.ground + ord("0")).tobytes().decode(),
        },
        "mains": mains,
        "looks": [
            {
                "path": look["path"],
                "colour": colours[look["scout"]],
                "flies": look["scout"].startswith("Overlord"),
            }
            for look in looks
        ],
    }


def _builds(visit: Visit, plan: queries.ScoutPlan) -> Markup | None:
    rows = plan.builds.with_columns(latest=pl.col("game_ids").list.last())
    several_races = plan.builds["race"].n_unique() > 1
    columns = [
        Column("build", "Build", need="main"),
        *[Column("race", "Race")] * several_races,
        Column("share", "Chance", "rate"),
        Column("games", "Their games", "extra"),
        Column(
            "latest", "Latest", to=lambda row: visit.link("game", game=row["latest"]), need="minor"
        ),
        Column("threat", "Threat"),
        Column("threat_frame", "Here by", "time", need="minor"),
        Column("answer", "Answer", need="minor"),
        Column("deadline_frame", "Know by", "time", need="main"),
        Column("look_for", "Tell", need="main"),
        Column("place", "Where"),
        Column("first_frame", "From", "time", need="minor"),
        Column("last_frame", "Until", "time"),
        Column("chance", "Seen", "rate", need="minor"),
        Column("false_alarm", "False alarm", "rate", need="minor"),
    ]
    note = "To know by then leaves time to build the answer. One game can bring several threats."
    return section("Their builds", table("builds", rows, columns), note=note)
