"""This Comsat in turns with an earlier one, on an ingest and on publishing a site.

python -m benchmarks.releases FOLDER EARLIER_COMSAT [--copies N] [--rounds N]
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.archive import replays_in, write_archive
from benchmarks.timing import seconds_of


def run(*command: str | Path, **environment: str) -> float:
    env = os.environ | environment
    return seconds_of(lambda: subprocess.run(command, capture_output=True, check=True, env=env))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("earlier", type=Path, help="the comsat command of another environment")
    parser.add_argument("--copies", type=int, default=10, help="of each replay, for the ingest")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", choices=["ingest", "export", "compile"])
    given = parser.parse_args()
    programs = {"earlier": given.earlier, "this": Path(sys.executable).with_name("comsat")}

    with tempfile.TemporaryDirectory() as scratch:
        archive, site = Path(scratch, "archive"), Path(scratch, "site")
        write_archive(given.folder, archive, given.copies * len(replays_in(given.folder)))
        for name, program in programs.items():  # which also compiles the kernels
            run(program, "ingest", given.folder, "--db", Path(scratch, f"{name}.duckdb"))

        def ingest(name: str, folder: Path = archive, **environment: str) -> float:
            (db := Path(scratch, "new.duckdb")).unlink(missing_ok=True)
            return run(programs[name], "ingest", folder, "--db", db, **environment)

        def export(name: str) -> float:
            shutil.rmtree(site, ignore_errors=True)
            db = Path(scratch, f"{name}.duckdb")
            return run(programs[name], "dashboard", "--export", site, "--db", db)

        def compile_kernels(name: str) -> float:
            cache = tempfile.mkdtemp(dir=scratch)
            first, second = (ingest(name, given.folder, NUMBA_CACHE_DIR=cache) for _ in range(2))
            return first - second

        tasks: dict[str, Callable[[str], float]] = {
            "ingest": ingest,
            "export": export,
            "compile": compile_kernels,
        }
        print(f"{'seconds':10}{'earlier':>9}{'this':>9}{'ratio':>9}")
        for title in [given.only] if given.only else tasks:
            rounds = [list(map(tasks[title], programs)) for _ in range(given.rounds)]
            earlier, this = map(statistics.median, zip(*rounds, strict=True))
            print(f"{title:10}{earlier:9.1f}{this:9.1f}{this / earlier:9.2f}", flush=True)


if __name__ == "__main__":
    main()
