"""The frame around every page, and the files that it loads."""

from contextlib import suppress
from importlib.resources import files
from typing import Any

import jinja2
from markupsafe import Markup

from comsat import queries
from comsat.broodwar import format_time
from comsat.broodwar.serialising import percent
from comsat.dashboards.links import FILTERS
from comsat.dashboards.visit import Page, Visit
from comsat.queries.catalogue.games import undated_words

STATIC_FILES = {
    "plotly.min.js": (files("plotly") / "package_data" / "plotly.min.js", "text/javascript"),
    **{
        name: (files("comsat.dashboards") / "static" / name, media_type)
        for name, media_type in {
            "tables.js": "text/javascript",
            "comsat.js": "text/javascript",
            "clock.js": "text/javascript",
            "packing.js": "text/javascript",
            "battle.js": "text/javascript",
            "battle-field.js": "text/javascript",
            "battle-player.js": "text/javascript",
            "battle-trial.js": "text/javascript",
            "battle.css": "text/css",
            "minimap.js": "text/javascript",
            "playback.js": "text/javascript",
            "scout-plan.js": "text/javascript",
            "scout-plan.css": "text/css",
            "writing.js": "text/javascript",
            "mind.js": "text/javascript",
            "mind.css": "text/css",
            "planetwars.js": "text/javascript",
            "planetwars.css": "text/css",
            "game.css": "text/css",
            "comsat.css": "text/css",
        }.items()
    },
}
# Plotly sets styles inline. Nothing may be loaded from, or sent to, anywhere else.
POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; form-action 'self'"
)

_LOST_WITH_FILTERS = (*FILTERS, "from", "side", "among")  # a win table needs its matchup

_templates = jinja2.Environment(
    loader=jinja2.PackageLoader("comsat.dashboards"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters |= {"percent": percent, "time": format_time}


def render(template: str, /, **values: Any) -> Markup:
    return Markup(_templates.get_template(f"{template}.html").render(values))


def whole_page(visit: Visit, route: str, page: Page, *, revision: str | None = None) -> str:
    """With the warehouse's `revision`, the page says when that has changed."""
    body = Markup().join(part for part in page.parts if part)
    known = visit.overview
    undated = page.filterable and undated_games(visit, page.narrowed)
    places = {
        "home": "Standings",
        "games": known.games and "Games",
        "builds": known.replays and "Builds",
        "metagame": known.games and "Metagame",
        "scout": not visit.link.static and "Scout",
        "battle": not visit.link.static and "Battle",
        "sources": not (visit.link.static and visit.link.filters) and "Sources",
        "add": visit.can_write and "Add games",
    }
    if visit.is_planetwars:
        places = {name: places[name] for name in ("home", "games", "metagame", "sources", "add")}
    elif route == "add" and not (known.games or visit.has_other_game):
        places = {}
    other_game = (None, "Brood War") if visit.is_planetwars else ("planetwars", "Planet Wars")
    return render(
        "base",
        other_game=visit.has_other_game and other_game,
        has_mind='id="mind"' in body,
        has_planets='id="planets"' in body,
        visit=visit,
        route=route,
        page=page,
        body=body,
        has_charts='class="chart"' in body,
        has_story='class="story"' in body,
        has_playback='id="playback"' in body,
        has_scout_plan='id="scout-plan"' in body,
        has_battle='id="battle"' in body,
        places={name: words for name, words in places.items() if words},
        kept={k: v for k, v in visit.parameters.items() if k not in _LOST_WITH_FILTERS},
        badges=_badges(visit, route),
        undated=undated and undated_words(undated),
        revision=revision,
    )


def undated_games(visit: Visit, narrowed: queries.Filters) -> int:
    """How many of the games that the address is about a date filter has left out."""
    if visit.filters.keys() & {"since", "until"}:
        whose = visit.get("player") or visit.get("name"), visit.get("opponent")
        with suppress(queries.QueryError):  # a new opponent has no games
            return queries.undated_games(visit.db, *whose, **(visit.filters | narrowed))
    return 0


def _badges(visit: Visit, route: str) -> list[str]:
    on, side = dict(visit.link.filters), visit.link.side
    if side and side != on.get("matchup") and route not in ("builds", "metagame"):  # tabs say so
        on["matchup"] = f"{on['matchup']}, here as {side}" if "matchup" in on else side
    if visit.link.static and (source := on.get("source")):  # a site tells nothing of our folders
        formats = {name.lower(): name for name in visit.overview.formats}
        on["source"] = formats.get(source.lower(), "some of the files")
    switches = {"played_out": "played out", "duels": "one on one"}
    return [switches.get(name, f"{name}: {value}") for name, value in on.items()]
