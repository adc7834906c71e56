"""`comsat dashboard`."""

import threading
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal
from urllib.parse import urlencode

import typer

from comsat.broodwar import ComsatError
from comsat.broodwar.serialising import plural
from comsat.cli.common.filters import filtered
from comsat.cli.common.options import DEFAULT_DB, Db
from comsat.cli.common.output import note, say
from comsat.cli.common.paths import expand_paths
from comsat.cli.common.progress_bar import progress_bar
from comsat.cli.ingest import run_ingest
from comsat.queries import Filters

if TYPE_CHECKING:
    from comsat.warehouse import IngestSummary


@filtered
def dashboard(
    filters: Filters,
    paths: Annotated[
        list[Path] | None, typer.Argument(help="Replays or folders to ingest first.")
    ] = None,
    game: Annotated[
        Literal["broodwar", "planetwars"] | None,
        typer.Option(case_sensitive=False, help="Open on this game, or export only this one."),
    ] = None,
    db: Db = DEFAULT_DB,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="The port; 8050 by default, or any if that is taken."),
    ] = None,
    host: Annotated[
        str, typer.Option(help="The address to listen on. 0.0.0.0 lets other computers in.")
    ] = "127.0.0.1",
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
    watch: Annotated[
        bool, typer.Option("--watch", help="Go on ingesting the paths as files appear.")
    ] = False,
    export: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write a static site instead of serving.")
    ] = None,
) -> None:
    """Open the players, their opponents and their builds in the browser.

    With no path and no warehouse, it offers the folders of replays that it finds.

    Example: comsat dashboard sample_replays
    """
    import webbrowser

    from comsat import dashboards, warehouse
    from comsat.dashboards.server import LOOPBACK_NAMES
    from comsat.warehouse.ingesting.watch import SETTLE_SECONDS

    if watch and (export or not paths):
        raise ComsatError("--watch needs a folder to follow, and does not go with --export.")
    if paths:
        run_ingest(paths, db, settle_seconds=SETTLE_SECONDS * watch)
    if export:
        with progress_bar("Writing", "Wrote") as show:
            written = dashboards.export_site(db, export, on_progress=show, game=game, **filters)
        say(f"Wrote {plural(written, 'file')}. Open {export / 'index.html'}.")
        return

    def announce(url: str) -> None:
        query = urlencode(
            {name: value for name, value in {"game": game, **filters}.items() if value}
        )
        url += f"?{query}" * bool(query)
        print(f"The dashboard is at {url} (Ctrl-C stops it)", flush=True)
        if host not in LOOPBACK_NAMES:
            note("Anyone who can reach this computer can read it, the paths of its files included.")
        if not no_browser:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    stop = threading.Event()
    if watch:
        arguments = expand_paths(paths or []), db, stop, _tell_of_new_games
        threading.Thread(target=warehouse.watch, args=arguments).start()
    try:
        dashboards.serve(db, port=port, host=host, watching=watch, writable=True, on_ready=announce)
    finally:
        stop.set()


def _tell_of_new_games(summary: "IngestSummary") -> None:
    if new := summary.new_games + summary.new_planetwars_games:
        total = summary.total_games + summary.planetwars_games
        note(f"Added {plural(new, 'game')}, for {total:,} in all.")
