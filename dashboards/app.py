"""The pages and the API as a web application."""

import ipaddress
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager, nullcontext, suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from urllib.parse import urlsplit

from fastapi import FastAPI, Request, Response
from fastapi.responses import FileResponse, HTMLResponse, JSONResponse, PlainTextResponse

from comsat import queries
from comsat.broodwar import ComsatError
from comsat.dashboards.api import answers
from comsat.dashboards.api.openapi import description
from comsat.dashboards.layout import POLICY, STATIC_FILES, whole_page
from comsat.dashboards.pages.welcome import welcome
from comsat.dashboards.parts.markup import link, paragraph
from comsat.dashboards.routes import ROUTES, answer_to, from_their_side
from comsat.dashboards.two_games import Overviews, overviews, visit_to
from comsat.dashboards.visit import Download, Page, Visit, links_for
from comsat.dashboards.writing.endpoints import write_routes
from comsat.dashboards.writing.ingester import Ingester
from comsat.queries.catalogue.overview import revision
from comsat.queries.session import read_session
from comsat.warehouse import WarehouseError
from comsat.warehouse.storage.database import PathLike

_PAGES_KEPT = 32
_UNFRAMED = "; frame-ancestors 'none'"  # or another site could have its buttons clicked


def create_app(
    db: PathLike, *, hosts: Collection[str] = (), watching: bool = False, writable: bool = False
) -> FastAPI:
    """The dashboard as an ASGI application. It holds the warehouse open only while it answers.

    It answers to loopback alone. With `hosts`, it also answers to those names and any IP address.
    If it is `writable`, which it cannot be with `hosts`, its pages can add games and change things.
    """
    ingester = Ingester(db) if writable and not hosts else None

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with ingester.running() if ingester else nullcontext():
            yield

    app = FastAPI(openapi_url=None, lifespan=lifespan)
    app.include_router(write_routes(db, ingester))

    def visit_at(route: str, given: dict[str, str], known: Overviews) -> Visit:
        visit = visit_to(db, route, given, links_for(given), known)
        return replace(visit, can_write=ingester is not None)

    def news(version: object) -> str | None:
        return revision_at(version) if watching or (ingester and ingester.folders) else None

    def adding_page(followed: list[Path], known: Overviews) -> Response:
        """It shows the disk as it is now, so it is not kept."""
        visit = visit_at("add", {}, known)
        seen = news(_version(db)) if watching and Path(db).exists() else None
        return HTMLResponse(whole_page(visit, "add", welcome(visit, followed), revision=seen))

    @lru_cache(1)
    def overview(_version: object) -> Overviews:
        return overviews(db)

    @lru_cache(1)
    def revision_at(_version: object) -> str:
        return revision(db)

    @lru_cache(_PAGES_KEPT)
    def make(version: object, route: str, given: tuple[tuple[str, str], ...]) -> Download:
        visit = visit_at(route, dict(given), overview(version))
        if route == "api":
            return answers.answer(visit, visit.need("question"))
        if route == "revision":
            return Download("text/plain", revision_at(version).encode())
        if route not in ROUTES:
            raise queries.QueryError("There is no such page.")
        visit = from_their_side(visit, route)
        if isinstance(made := answer_to(visit, route), Download):
            return made
        text = whole_page(visit, route, made, revision=news(version))
        return Download("text/html", text.encode(), made.status)

    def respond(request: Request, route: str, **from_path: str) -> Response:
        query = request.query_params
        given = {k: v for k in query if (v := ",".join(filter(None, query.getlist(k))))} | from_path
        known = Overviews()
        if ingester and route != "api" and not Path(db).exists():
            return adding_page([], known)
        try:
            # A trial reads no game, and would keep an ingest waiting for seconds.
            with nullcontext() if route == "battle-trial" else read_session(db):
                known = overview(_version(db))
                is_empty = not any(one.games for one in known)
                if ingester and (route == "add" or (route == "home" and is_empty)):
                    return adding_page(ingester.folders, known)
                made = make(_version(db), route, tuple(given.items()))
                headers = answers.headers(visit_at(route, given, known)) if route == "api" else None
        except ComsatError as error:
            return _failure(visit_at("home", given, known), route, error)
        return Response(made.content, made.status, headers, media_type=made.media_type)

    @app.exception_handler(Exception)
    def own_fault(request: Request, error: Exception) -> Response:
        """The server goes on to log the traceback."""
        route = "api" if request.url.path.startswith("/api/") else ""
        words = "This is a fault in Comsat. Its terminal has the details."
        return _explained(visit_at("", {}, Overviews()), route, words, 500)

    @app.middleware("http")
    async def guard(request: Request, answer: Callable[[Request], Awaitable[Response]]) -> Response:
        if not _is_ours(request.headers.get("host", ""), hosts):
            return PlainTextResponse("This dashboard does not answer to that name.", 400)
        response = await answer(request)
        response.headers["Content-Security-Policy"] = POLICY + _UNFRAMED * bool(ingester)
        response.headers["X-Content-Type-Options"] = "nosniff"
        return response

    @app.get("/static/{name}")
    def static(name: str) -> Response:
        if name not in STATIC_FILES:
            return Response(status_code=404)
        file, media_type = STATIC_FILES[name]
        return FileResponse(str(file), media_type=media_type)

    @app.get("/openapi.json")
    @app.get("/api/openapi.json")
    def openapi() -> Response:
        return JSONResponse(description())

    @app.get("/api/{question}")
    def question(request: Request, question: str) -> Response:
        return respond(request, "api", question=question)

    @app.get("/game/{game}")
    def game(request: Request, game: str) -> Response:
        return respond(request, "game", game=game)

    @app.get("/game/{game}/{slot}/{format}.json")
    def download(request: Request, game: str, slot: str, format: str) -> Response:
        return respond(request, "download", game=game, slot=slot, format=format)

    @app.get("/game/{game}/trace-{part}.js")
    def trace(request: Request, game: str, part: str) -> Response:
        return respond(request, "trace", game=game, part=part)

    @app.get("/{route:path}")
    def page(request: Request, route: str) -> Response:
        return respond(request, {"": "home", "book.zip": "book", "api": "none"}.get(route, route))

    return app


def _version(db: PathLike) -> object:
    files = Path(db), Path(f"{db}.wal")
    return tuple((s.st_mtime_ns, s.st_size) for s in (f.stat() for f in files if f.exists()))


def _is_ours(header: str, hosts: Collection[str]) -> bool:
    """A page elsewhere could reach us through a name of its own that resolves to this computer."""
    with suppress(ValueError):
        name = urlsplit(f"//{header}").hostname or ""
        if name == "localhost" or name in hosts:
            return True
        return ipaddress.ip_address(name).is_loopback or bool(hosts)
    return False


def _failure(visit: Visit, route: str, error: ComsatError) -> Response:
    statuses = {WarehouseError: 503, queries.QueryError: 404, ComsatError: 400}
    status = next(code for kind, code in statuses.items() if isinstance(error, kind))
    return _explained(visit, route, str(error), status)


def _explained(visit: Visit, route: str, words: str, status: int) -> Response:
    if route == "api":
        return JSONResponse({"error": words}, status)
    onward = paragraph(link("/", "See the standings, without filters"))
    page = Page("Nothing here", words, [onward], filterable=False)
    return HTMLResponse(whole_page(visit, "", page), status)
