"""Whether ingest stays fast and small as a folder grows: python -m benchmarks.scale FOLDER"""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.archive import replays_in, write_archive


def measured(*arguments: str | Path) -> tuple[float, int]:
    """The seconds that a command takes, and the peak bytes of all its processes together."""
    began, peak = time.perf_counter(), 0
    command = [sys.executable, "-m", "comsat.cli", *map(str, arguments)]
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error, subprocess.TimeoutExpired):
                family = process, *process.children()
                peak = max(peak, sum(member.memory_info().rss for member in family))
                process.wait(0.2)
    if process.returncode:
        raise SystemExit(f"{command} failed")
    return time.perf_counter() - began, peak


def main(folder: Path) -> None:
    count = len(replays_in(folder))
    print(f"{'replays':>8}{'seconds':>9}{'ms each':>9}{'peak MB':>9}{'kB each':>9}{'again, s':>10}")
    with tempfile.TemporaryDirectory() as scratch:
        archive = Path(scratch, "archive")
        measured("ingest", folder, "--db", Path(scratch, "warm.duckdb"))
        for size in (count, 10 * count, max(5000, 11 * count), 40 * count):
            write_archive(folder, archive, size)
            db = Path(scratch, f"{size}.duckdb")
            seconds, peak = measured("ingest", archive, "--db", db)
            again = min(measured("ingest", archive, "--db", db)[0] for _ in range(3))
            figures = seconds, 1000 * seconds / size, peak / 1e6, db.stat().st_size / size / 1000
            print(
                f"{size:8}" + "".join(f"{n:9.1f}" for n in figures) + f"{again:10.2f}", flush=True
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
