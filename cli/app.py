"""The list of commands, and what happens when one fails.

Commands import what is heavy inside their bodies, or name it through a package that loads it on
first use, so that `--help` is quick.
"""

import atexit
import errno
import gc
import io
import logging
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from comsat.broodwar import ComsatError
from comsat.cli.common.cells import printable
from comsat.cli.common.usage import CommandGroup

# In the order of --help. Each is a module, and the command in it.
_COMMANDS = """
    ingest dashboard build_order book check_build compare inspect fights events states mechanics
    trace games standings opponents openings report why gas timings plans predict scout_plan advise
    progress metagame battle counter planetwars sources conflicts who alias sql export forget mcp
"""

app = typer.Typer(
    cls=CommandGroup, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False
)
for _name in _COMMANDS.split():
    _command = getattr(import_module(f"comsat.cli.{_name}"), _name)
    if isinstance(_command, typer.Typer):  # it has commands of its own
        app.add_typer(_command, name=_name)
    else:
        app.command()(_command)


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


def run() -> None:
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
    except OSError as error:
        if error.filename or error.errno not in (errno.EPIPE, errno.EINVAL):
            where = f"Cannot use {error.filename}: " if error.filename else ""
            sys.exit(printable(f"Error: {where}{error.strerror or error}."))
        # A reader such as `head` has had enough, which Windows calls EINVAL.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
