"""The command in a process of its own, forked from one that has the slow libraries loaded."""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

CAN_FORK = sys.platform == "linux"

if CAN_FORK:
    _forking = multiprocessing.get_context("forkserver")
    _libraries = ["duckdb", "numba", "numba.np.arraymath", "polars", "typer", "fastapi"]
    _forking.set_forkserver_preload([*_libraries, __name__])


def run_forked(arguments, cwd):
    with tempfile.TemporaryDirectory() as folder:
        streams = [Path(folder, name) for name in ("out", "err")]
        settings = arguments, cwd or Path.cwd(), dict(os.environ), streams
        process = _forking.Process(target=_run, args=settings)
        process.start()
        process.join(300)
        process.kill()
        printed = (stream.read_text("utf-8") for stream in streams)
        return subprocess.CompletedProcess(arguments, process.exitcode, *printed)


def _run(arguments, cwd, environment, streams):
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    for number, stream in enumerate(streams, 1):
        os.dup2(os.open(stream, os.O_WRONLY | os.O_CREAT), number)
    sys.argv = ["comsat", *arguments]
    from comsat.cli import main

    main()
