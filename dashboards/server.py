"""Serving the pages to this computer alone."""

import os
import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from comsat.broodwar import ComsatError
from comsat.dashboards.pages import create_app
from comsat.warehouse.database import PathLike, connect

DEFAULT_PORT = 8050
_LOOPBACK = "127.0.0.1"


def serve(
    db: PathLike, *, port: int | None = None, on_ready: Callable[[str], None] = print
) -> None:
    """Serve a warehouse until Ctrl-C. `on_ready` gets the address once it can be opened."""
    with connect(db):  # fail now, and not on the first page
        pass
    server = uvicorn.Server(uvicorn.Config(create_app(db), log_level="warning"))
    with _listen(port) as listener, suppress(KeyboardInterrupt):
        on_ready(f"http://{_LOOPBACK}:{listener.getsockname()[1]}/")
        server.run([listener])


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server((_LOOPBACK, DEFAULT_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return socket.create_server((_LOOPBACK, 0))
        reason = os.strerror(error.errno) if error.errno else error
        raise ComsatError(f"Cannot serve on port {port}: {reason}. Try another --port.") from error
