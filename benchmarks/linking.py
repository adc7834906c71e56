"""Whether joining two sources takes time in proportion to the games.

python -m benchmarks.linking
"""

import random
import tempfile
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

from benchmarks.timing import in_turns
from comsat.warehouse import ingest

SIZES = (3_000, 30_000)
ROUNDS = 3


def write_games(folder: Path, count: int) -> None:
    """One pair's games, in the Tournament Manager's results and in Microwave's history."""
    chance, results, history = random.Random(0), [], []
    for number in range(count):
        start = datetime(2020, 1, 1, tzinfo=UTC) + timedelta(minutes=45 * number)
        times = f"{start:%Y%m%d_%H%M%S} {start + timedelta(minutes=2):%Y%m%d_%H%M%S}"
        frames = chance.randrange(5_000, 30_000)
        results.append(f"{number} 0 A B - - Python.scx {frames} 9 5 0 0 0 0 0 0 /h /g {times}\n")
        history.append(f"v2.7;{start.timestamp():.0f};4;Python.scx;A;Zerg;B;Zerg;0;1;9Pool;;\n")
    folder.mkdir(exist_ok=True)
    (folder / "detailed_results.txt").write_text("".join(results), "utf-8")
    (folder / "history_B.txt").write_text("".join(history), "utf-8")


def ingest_games(scratch: Path, count: int, *, afresh: bool) -> None:
    db = scratch / f"{count - (not afresh)}.duckdb"
    if afresh:
        db.unlink(missing_ok=True)
    write_games(folder := db.with_suffix(""), count)
    if (games := ingest(folder, db).total_games) != count:
        raise SystemExit(f"{count} games were counted as {games}.")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        run = partial(ingest_games, Path(scratch))
        tasks = {}
        for size in SIZES:
            tasks[f"{size:,} games"] = partial(run, size, afresh=True)
            tasks[f"{size:,} games, and one more"] = partial(run, size + 1, afresh=False)
        for name, seconds in in_turns(tasks, ROUNDS).items():
            print(f"{name:30}{seconds}")


if __name__ == "__main__":
    main()
