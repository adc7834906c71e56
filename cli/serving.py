"""`comsat dashboard`."""

from pathlib import Path
from typing import Annotated

import typer

from comsat.cli.ingesting import run_ingest
from comsat.cli.options import DEFAULT_DB, Db


def dashboard(
    paths: Annotated[
        list[Path] | None, typer.Argument(help="Replays or folders to ingest first.")
    ] = None,
    db: Db = DEFAULT_DB,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="The port; 8050 by default, or any if that is taken."),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
) -> None:
    """Open the players, their opponents and their builds in the browser.

    Example: comsat dashboard sample_replays
    """
    import threading
    import webbrowser

    from comsat.dashboards import serve

    def announce(url: str) -> None:
        print(f"The dashboard is at {url} (Ctrl-C stops it)", flush=True)
        if not no_browser:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    if paths:
        run_ingest(paths, db)
    serve(db, port=port, on_ready=announce)
