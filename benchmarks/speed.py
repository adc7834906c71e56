"""How fast a folder of replays is parsed and ingested: uv run python -m benchmarks.speed FOLDER"""

import argparse
import multiprocessing
import os
import platform
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.timing import HEADINGS, Task, in_turns
from comsat.parsers import read_replay
from comsat.parsers.replay.header import HEADER_BYTES
from comsat.parsers.replay.reader import open_blocks

RUNS = 9


def inflate(path: Path) -> int:
    """The baseline: read the file, and decompress and verify its header, commands and map."""
    data = path.read_bytes()
    _, blocks = open_blocks(data)
    blocks.read(HEADER_BYTES)
    return len(blocks.read_sized(1 << 26).data) + len(blocks.read_sized(1 << 26).data)


def parse(path: Path) -> int:
    return len(read_replay(path).commands)


def comsat(*arguments: str | Path) -> None:
    subprocess.run(
        [sys.executable, "-m", "comsat.cli", *arguments], capture_output=True, check=True
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    paths = sorted(path for path in folder.rglob("*") if path.suffix.lower() == ".rep")
    print(f"{len(paths)} replays, {os.cpu_count()} cores, Python {platform.python_version()}")

    with (
        multiprocessing.get_context("spawn").Pool() as pool,
        tempfile.TemporaryDirectory() as scratch,
    ):
        db = Path(scratch, "comsat.duckdb")

        def ingest_afresh() -> None:
            db.unlink(missing_ok=True)
            comsat("ingest", folder, "--db", db)

        tasks: dict[str, Task] = {
            "read and inflate, all cores": lambda: pool.map(inflate, paths, 4),
            "parse, all cores": lambda: pool.map(parse, paths, 4),
            "parse, one core": lambda: list(map(parse, paths)),
            "comsat ingest, whole process": ingest_afresh,
            "comsat ingest, nothing new": lambda: comsat("ingest", folder, "--db", db),
            "comsat --help": lambda: comsat("--help"),
        }
        print(f"{'seconds':30}{HEADINGS}{'replays/s':>11}")
        for name, seconds in in_turns(tasks, RUNS).items():
            rate = "" if "help" in name else f"{len(paths) / seconds.median:11.0f}"
            print(f"{name:30}{seconds}{rate}")
        print(f"The warehouse has {db.stat().st_size / len(paths) / 1000:.1f} kB a replay.")


if __name__ == "__main__":
    main()
