"""The routes: players, then one's opponents, then their games, then a game's builds."""

from collections.abc import Awaitable, Callable
from importlib.resources import files
from typing import Annotated, Any

import jinja2
from fastapi import FastAPI, Path, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.responses import FileResponse, HTMLResponse
from starlette.exceptions import HTTPException

from comsat import queries
from comsat.analytics import playable_build
from comsat.analytics.build_tables import steps_of
from comsat.analytics.posting import posted_lines
from comsat.broodwar import ComsatError, format_time
from comsat.dashboards import figures, links
from comsat.parsers import kasobot_json
from comsat.queries.names import find_player, pick_name
from comsat.warehouse.database import PathLike, connect

PAGE_ROWS = 100

_NO_GAMES = {"games": 0, "wins": 0, "losses": 0, "unknown": 0}
_STATIC_FILES = {
    "plotly.min.js": (files("plotly") / "package_data" / "plotly.min.js", "text/javascript"),
    "comsat.js": (files("comsat.dashboards") / "static" / "comsat.js", "text/javascript"),
    "comsat.css": (files("comsat.dashboards") / "static" / "comsat.css", "text/css"),
}
# Plotly sets styles inline. Nothing may be loaded from, or sent to, anywhere else.
_POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:"

_templates = jinja2.Environment(
    loader=jinja2.PackageLoader("comsat.dashboards"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals.update(links=links, page_rows=PAGE_ROWS)
_templates.filters["clock"] = format_time

Page = Annotated[int, Query(ge=1, le=1_000_000)]


def create_app(db: PathLike) -> FastAPI:
    """The dashboard as an ASGI application. It holds the warehouse open only while it answers."""
    app = FastAPI(openapi_url=None)
    # A web page elsewhere could otherwise reach us through a name that resolves to this computer.
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])
    app.middleware("http")(_add_policy)
    for error in (ComsatError, HTTPException, RequestValidationError):
        app.add_exception_handler(error, _error_page)

    @app.get("/")
    def players(search: str = "", page: Page = 1) -> Response:
        everyone = queries.standings(db).sort("games", descending=True, maintain_order=True)
        wanted = search.strip().casefold()
        rows = [row for row in everyone.to_dicts() if wanted in row["player"].casefold()]
        return _page("players", rows=rows, total=everyone.height, search=search, page=page)

    @app.get("/player")
    def player(name: str, page: Page = 1) -> Response:
        with connect(db) as connection:
            name = find_player(connection, name)
        opponents = queries.opponents(db, name)
        figure = figures.win_rates(name, opponents)
        return _page(
            "player",
            name=name,
            total=next(iter(queries.standings(db).filter(player=name).to_dicts()), _NO_GAMES),
            rows=opponents.to_dicts(),
            figure=figure and figure.to_plotly_json(),
            charted=figures.MOST_OPPONENTS,
            page=page,
        )

    @app.get("/opponent")
    def opponent(player: str, opponent: str, page: Page = 1) -> Response:
        games = queries.games(db, player=player, opponent=opponent)
        records = {row["opponent"]: row for row in queries.opponents(db, player).to_dicts()}
        record = records[pick_name(opponent, records, f"{player}'s games")]
        return _page("opponent", player=player, record=record, rows=games.to_dicts(), page=page)

    @app.get("/game/{game_id}")
    def game(game_id: str) -> Response:
        steps = queries.build_order(db, game_id)
        players = queries.game_players(db, game_id).to_dicts()
        return _page(
            "game",
            game=queries.game(db, game_id).row(0, named=True),
            players=players,
            builds={
                p["slot"]: posted_lines(steps_of(steps.filter(slot=p["slot"]))) for p in players
            },
            chat=queries.chat(db, game_id).to_dicts(),
            sources=queries.game_sources(db, game_id).to_dicts(),
        )

    @app.get("/game/{game_id}/{slot}/kasobot.json")
    def kasobot(game_id: str, slot: Annotated[int, Path(ge=0, le=11)]) -> Response:
        steps = queries.build_order(db, game_id).filter(slot=slot)
        if steps.is_empty():
            raise queries.QueryError(f"Slot {slot} of this game has no build order.")
        made = steps_of(steps)
        build, _ = playable_build(game_id, made[0].item.race, made)
        return Response(kasobot_json(build), media_type="application/json")

    @app.get("/static/{name}")
    def static(name: str) -> Response:
        if name not in _STATIC_FILES:
            raise HTTPException(404)
        file, media_type = _STATIC_FILES[name]
        return FileResponse(str(file), media_type=media_type)

    return app


def _page(template: str, status: int = 200, /, **values: Any) -> Response:
    if "page" in values and (values["page"] - 1) * PAGE_ROWS >= max(len(values["rows"]), 1):
        raise HTTPException(404)
    return HTMLResponse(_templates.get_template(f"{template}.html").render(values), status)


def _error_page(request: Request, error: Exception) -> Response:
    if isinstance(error, ComsatError):
        status = 404 if isinstance(error, queries.QueryError) else 503
        return _page("error", status, message=str(error))
    status = error.status_code if isinstance(error, HTTPException) else 404
    return _page("error", status, message="There is no such page.")


async def _add_policy(
    request: Request, answer: Callable[[Request], Awaitable[Response]]
) -> Response:
    response = await answer(request)
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    return response
