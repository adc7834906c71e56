"""The list of commands, and what happens when one fails.

Commands import what is heavy inside their bodies, so that `--help` is quick.
"""

import atexit
import gc
import io
import logging
import os
import sys
from typing import Annotated

import typer

from comsat.broodwar import ComsatError
from comsat.cli import (
    advise,
    alias,
    book,
    build_order,
    check_build,
    compare,
    conflicts,
    dashboard,
    export,
    forget,
    games,
    gas,
    ingest,
    inspect,
    metagame,
    opponents,
    plans,
    predict,
    progress,
    sql,
    standings,
    timings,
)
from comsat.cli.common.cells import printable
from comsat.cli.common.usage import CommandGroup

app = typer.Typer(
    cls=CommandGroup, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False
)
app.command()(ingest.ingest)
app.command()(dashboard.dashboard)
app.command()(build_order.build_order)
app.command()(book.book)
app.command()(check_build.check_build)
app.command()(compare.compare)
app.command()(inspect.inspect)
app.command()(games.games)
app.command()(standings.standings)
app.command()(opponents.opponents)
app.command()(gas.gas)
app.command()(timings.timings)
app.command()(plans.plans)
app.add_typer(predict.predict, name="predict")
app.command()(advise.advise)
app.command()(progress.progress)
app.add_typer(metagame.metagame, name="metagame")
app.command()(conflicts.conflicts)
app.command()(alias.alias)
app.command()(sql.sql)
app.command()(export.export)
app.command()(forget.forget)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"comsat {version('comsat')}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Build orders and opponent dashboards from StarCraft: Brood War replays.

    Example: comsat dashboard my_replays
    """


def main() -> None:
    # Collecting garbage during the imports and at exit would add a tenth to a short command.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the matrices are small
    # Names come in every script, and a Windows console or pipe defaults to a narrow code page.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    logging.basicConfig(format="%(message)s")
    try:
        try:
            app(prog_name="comsat", windows_expand_args=False)  # it would rewrite ~Zerg~
        finally:
            sys.stdout.flush()
    except ComsatError as error:
        sys.exit(f"Error: {printable(str(error))}")
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
