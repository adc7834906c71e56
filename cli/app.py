"""The list of commands, and what happens when one fails.

Commands import what is heavy inside their bodies, so that `--help` is quick.
"""

import gc
import io
import logging
import os
import sys
from typing import Annotated

import typer

from comsat.broodwar import ComsatError
from comsat.cli import (
    advising,
    books,
    builds,
    checking,
    comparing,
    ingesting,
    inspecting,
    keeping,
    metagame,
    naming,
    predicting,
    questions,
    scouting,
    serving,
)
from comsat.cli.cells import printable
from comsat.cli.usage import Commands

app = typer.Typer(
    cls=Commands, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False
)
app.command()(ingesting.ingest)
app.command()(serving.dashboard)
app.command()(builds.build_order)
app.command()(books.book)
app.command()(checking.check_build)
app.command()(comparing.compare)
app.command()(inspecting.inspect)
app.command()(questions.games)
app.command()(questions.standings)
app.command()(questions.opponents)
app.command()(scouting.gas)
app.command()(scouting.timings)
app.command()(scouting.plans)
app.add_typer(predicting.predict, name="predict")
app.command()(advising.advise)
app.command()(advising.progress)
app.add_typer(metagame.metagame, name="metagame")
app.command()(questions.conflicts)
app.command()(naming.alias)
app.command()(questions.sql)
app.command()(keeping.export)
app.command()(keeping.forget)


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
    gc.set_threshold(200_000)  # collecting during the imports would add a tenth to their time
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
            gc.freeze()  # so that Python does not go through everything once more at exit
    except ComsatError as error:
        sys.exit(f"Error: {printable(str(error))}")
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
