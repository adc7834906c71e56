"""The addresses that write, and who may use them."""

import ipaddress
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from dataclasses import asdict
from urllib.parse import parse_qsl

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse

from comsat.broodwar import ComsatError
from comsat.dashboards.writing.actions import ACTIONS, Form
from comsat.dashboards.writing.drops import MOST_DROPPED_BYTES, drop_folder, save_dropped
from comsat.dashboards.writing.ingester import Ingester
from comsat.warehouse.storage.database import PathLike

_MOST_FORM_BYTES = 64 << 10


class _RefusedError(ComsatError):
    def __init__(self, words: str, status: int = 403) -> None:
        super().__init__(words)
        self.status = status


def write_routes(db: PathLike, ingester: Ingester | None) -> APIRouter:
    """Without an `ingester`, each is refused."""
    routes = APIRouter()

    async def guarded(
        request: Request, act: Callable[[Ingester], Awaitable[str | None]]
    ) -> Response:
        try:
            if ingester is None:
                raise _RefusedError(
                    "This dashboard only reads. Run it without --host to change things."
                )
            _check_sender(request)
            return JSONResponse({"message": await act(ingester)})
        except ComsatError as error:
            return JSONResponse({"error": str(error)}, getattr(error, "status", 400))
        except OSError as error:
            return JSONResponse({"error": f"Cannot use {error.filename}: {error.strerror}."}, 400)

    @routes.post("/write/drop")
    async def drop(request: Request) -> Response:
        async def save(_: Ingester) -> None:
            given = request.query_params
            advice = f"{MOST_DROPPED_BYTES >> 30} GB for a dropped file. Give its path instead"
            folder, body = (
                drop_folder(db, given.get("drop", "")),
                _body(request, MOST_DROPPED_BYTES, advice),
            )
            await save_dropped(folder, given.get("name", ""), body)

        return await guarded(request, save)

    @routes.post("/write/{action}")
    async def write(request: Request, action: str) -> Response:
        async def act(ingester: Ingester) -> str | None:
            if action not in ACTIONS:
                raise _RefusedError("There is no such action.", 404)
            body = _body(request, _MOST_FORM_BYTES, f"{_MOST_FORM_BYTES >> 10} kB for a form")
            text = b"".join([piece async for piece in body]).decode(errors="replace")
            form = Form(db, ingester, dict(parse_qsl(text, keep_blank_values=True)))
            return await run_in_threadpool(ACTIONS[action], form)

        return await guarded(request, act)

    if ingester:
        routes.get("/progress")(lambda: asdict(ingester.progress))
    return routes


def _check_sender(request: Request) -> None:
    """A browser names the site whose page sends a request, and no page can change that."""
    is_local = False
    with suppress(ValueError):
        is_local = ipaddress.ip_address(request.client.host if request.client else "").is_loopback
    if not is_local or {"forwarded", "x-forwarded-for"} & set(request.headers):
        raise _RefusedError("Only this computer can change things.")
    if request.headers.get("origin") != f"http://{request.headers.get('host')}":
        raise _RefusedError("Only the dashboard's own pages can change things.")


def _body(request: Request, most_bytes: int, limit: str) -> AsyncIterator[bytes]:
    """One that says it is too long is refused before any of it is read."""
    refusal = _RefusedError(f"That is above the limit of {limit}.", 413)
    if int(request.headers.get("content-length", 0)) > most_bytes:
        raise refusal

    async def pieces() -> AsyncIterator[bytes]:
        size_bytes = 0
        async for piece in request.stream():
            if (size_bytes := size_bytes + len(piece)) > most_bytes:
                raise refusal
            yield piece

    return pieces()
