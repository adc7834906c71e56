"""Serving the pages, by default to this computer alone."""

import os
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import uvicorn

from comsat.broodwar import ComsatError
from comsat.dashboards.app import create_app
from comsat.warehouse.storage.database import PathLike, connect

DEFAULT_PORT = 8050
LOOPBACK = "127.0.0.1"
LOOPBACK_NAMES = (LOOPBACK, "localhost", "::1")


def serve(
    db: PathLike,
    *,
    port: int | None = None,
    host: str = LOOPBACK,
    watching: bool = False,
    writable: bool = False,
    on_ready: Callable[[str], None] = print,
) -> None:
    """Serve a warehouse until Ctrl-C. `on_ready` gets the address once it can be opened.

    With `watching`, an open page says when there are new games. If it is `writable` and on
    loopback, its pages can change things, and there need not be a warehouse yet.
    """
    if Path(db).exists() or not (writable and host in LOOPBACK_NAMES):
        with connect(db):  # fail now, and not on the first page
            pass
    machine = socket.gethostname().lower()
    hosts = () if host in LOOPBACK_NAMES else (host.lower(), machine, f"{machine}.local")
    app = create_app(db, hosts=hosts, watching=watching, writable=writable)
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning", proxy_headers=False))
    with _listen(host, port) as listener, suppress(KeyboardInterrupt):
        shown = {"0.0.0.0": LOOPBACK, "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
        on_ready(f"http://{shown}:{listener.getsockname()[1]}/")
        server.run([listener])


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if port is None:
        with suppress(OSError):
            return socket.create_server((host, DEFAULT_PORT), family=family)
    try:
        return socket.create_server((host, port or 0), family=family)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
        raise ComsatError(
            f"Cannot serve on {host}, port {port or 'any'}: {reason}. Try another --port or --host."
        ) from error
