"""How fast a folder of replays is parsed and ingested: uv run python -m benchmarks.speed FOLDER"""

import argparse
import multiprocessing
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from comsat.parsers import read_replay
from comsat.parsers.replay.header import HEADER_BYTES
from comsat.parsers.replay.reader import open_blocks

RUNS = 7


def inflate(path: Path) -> int:
    """The baseline: read the file, and decompress and verify its header, commands and map."""
    data = path.read_bytes()
    _, blocks = open_blocks(data)
    blocks.read(HEADER_BYTES)
    return len(blocks.read_sized(1 << 26).data) + len(blocks.read_sized(1 << 26).data)


def parse(path: Path) -> int:
    return len(read_replay(path).commands)


def median_seconds(task: Callable[[], object]) -> float:
    """The first run, which may compile and fills the disk cache, is not counted."""
    seconds = []
    for _ in range(RUNS + 1):
        began = time.perf_counter()
        task()
        seconds.append(time.perf_counter() - began)
    return statistics.median(seconds[1:])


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

    def report(name: str, task: Callable[[], object]) -> None:
        seconds = median_seconds(task)
        print(f"{name:34}{seconds:6.2f} s{len(paths) / seconds:7.0f} replays/s")

    with multiprocessing.get_context("spawn").Pool() as pool:
        report("read and inflate, all cores", lambda: pool.map(inflate, paths, 4))
        report("parse, all cores", lambda: pool.map(parse, paths, 4))
    report("parse, one core", lambda: list(map(parse, paths)))
    with tempfile.TemporaryDirectory() as scratch:
        db = Path(scratch, "comsat.duckdb")

        def ingest_afresh() -> None:
            db.unlink(missing_ok=True)
            comsat("ingest", folder, "--db", db)

        report("comsat ingest, whole process", ingest_afresh)
        report("comsat ingest, nothing new", lambda: comsat("ingest", folder, "--db", db))
        print(f"{'warehouse':34}{db.stat().st_size / len(paths) / 1000:6.1f} kB a replay")
    print(f"{'comsat --help':34}{median_seconds(lambda: comsat('--help')):6.2f} s")


if __name__ == "__main__":
    main()
