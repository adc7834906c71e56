"""The frame around every page, and the files that it loads."""

from importlib.resources import files
from typing import Any

import jinja2
from markupsafe import Markup

from comsat.dashboards.links import FILTERS
from comsat.dashboards.visit import Page, Visit

STATIC_FILES = {
    "plotly.min.js": (files("plotly") / "package_data" / "plotly.min.js", "text/javascript"),
    **{
        name: (files("comsat.dashboards") / "static" / name, media_type)
        for name, media_type in {
            "tables.js": "text/javascript",
            "comsat.js": "text/javascript",
            "comsat.css": "text/css",
        }.items()
    },
}
# Plotly sets styles inline. Nothing may be loaded from, or sent to, anywhere else.
POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; form-action 'self'"
)

_templates = jinja2.Environment(
    loader=jinja2.PackageLoader("comsat.dashboards"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(template: str, /, **values: Any) -> Markup:
    return Markup(_templates.get_template(f"{template}.html").render(values))


def whole_page(visit: Visit, route: str, page: Page, *, watching: bool = False) -> str:
    body = Markup().join(part for part in page.parts if part)
    known = visit.overview
    places = {
        "home": "Standings",
        "games": known.games and "Games",
        "builds": known.replays and "Builds",
        "metagame": known.games and "Metagame",
        "scout": not visit.link.static and "Scout",
        "sources": not (visit.link.static and visit.link.filters) and "Sources",
    }
    return render(
        "base",
        visit=visit,
        route=route,
        page=page,
        body=body,
        has_charts='class="chart"' in body,
        places={name: words for name, words in places.items() if words},
        kept={k: v for k, v in visit.parameters.items() if k not in (*FILTERS, "from")},
        watching=watching,
    )
