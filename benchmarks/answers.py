"""How fast commands and pages answer on a million results and 50,000 replays' builds.

python -m benchmarks.answers FOLDER SCRATCH. The warehouse in SCRATCH is made once, and kept.
"""

import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from benchmarks.archive import write_warehouse
from comsat import queries

ROUNDS = 5
COMSAT = [sys.executable, "-m", "comsat.cli"]
COMMANDS = (
    "sql SELECT(1)",  # the baseline: starting, and opening the warehouse
    "standings",
    "opponents --player Bot1",
    "games --player Bot1 --limit 50",
    "build-order {game}",
    "gas --opponent Bot2",
    "timings --opponent Bot2",
    "plans --opponent Bot2",
    "predict plan --opponent Bot2 --seen pool@1:10",
    "advise --player Bot1 --opponent Bot2",
    "progress --player Bot1 --at 5000",
    "metagame solve",
)
PAGES = (
    "static/comsat.css",  # the baseline
    "",
    "player?name=Bot1",
    "opponent?player=Bot1&opponent=Bot2",
    "opponent?opponent=Bot2",
    "games",
    "games?player=Bot1",
    "game/{game}",
    "builds?matchup=TvZ",
    "metagame",
    "metagame?by=openings&matchup=TvZ",
    "scout?opponent=Bot2&seen=pool@1:10",
    "sources",
)


def seconds_of(task: Callable[[], object]) -> float:
    began = time.perf_counter()
    task()
    return time.perf_counter() - began


def page_seconds(db: Path, game: str) -> list[tuple[float, float]]:
    """Each page's first and second view, from a new server."""
    serving = [*COMSAT, "dashboard", "--no-browser", "--port", "0", "--db", str(db)]
    with subprocess.Popen(serving, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            [url] = re.findall(r"http://\S+", server.stdout.readline())
            opener = build_opener(ProxyHandler({}))
            fetches = (partial(opener.open, url + page.format(game=game)) for page in PAGES)
            return [(seconds_of(fetch), seconds_of(fetch)) for fetch in fetches]
        finally:
            server.terminate()


def main(folder: Path, scratch: Path) -> None:
    db = scratch / "large.duckdb"
    if not db.exists():
        write_warehouse(folder, scratch, 1_000_000, 50_000)
    game = queries.sql(db, "SELECT max(game_id) FROM games WHERE command_count > 0").item()
    print(f"{'command':50}{'seconds':>8}")
    for command in COMMANDS:
        arguments = [*COMSAT, *command.format(game=game).split(), "--db", str(db)]
        run = partial(subprocess.run, arguments, capture_output=True, check=True)
        print(
            f"{command:50}{statistics.median(seconds_of(run) for _ in range(ROUNDS)):8.2f}",
            flush=True,
        )
    print(f"{'page':50}{'first':>8}{'again':>8}")
    rounds = [page_seconds(db, game) for _ in range(ROUNDS)]
    for page, times in zip(PAGES, zip(*rounds, strict=True), strict=True):
        first, again = map(statistics.median, zip(*times, strict=True))
        print(f"/{page:49}{first:8.2f}{again:8.2f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
