"""How fast commands and pages answer on a million results and 50,000 replays' builds.

python -m benchmarks.answers FOLDER SCRATCH. The warehouse in SCRATCH is made once, and kept.
"""

import re
import subprocess
import sys
from functools import partial
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from benchmarks.archive import write_warehouse
from benchmarks.timing import HEADINGS, in_turns, seconds_of, spread
from comsat import queries

ROUNDS = 5
COMSAT = [sys.executable, "-m", "comsat.cli"]
COMMANDS = (
    "sql SELECT(1)",  # the baseline: starting, and opening the warehouse
    "standings",
    "opponents --player Bot1",
    "games --player Bot1 --limit 50",
    "games --player Bot1 --result loss --event drop --before 9:00",
    "openings",
    "compare --player Bot2",
    "build-order {game}",
    "gas --opponent Bot2",
    "timings --opponent Bot2",
    "plans --opponent Bot2",
    "predict plan --opponent Bot2 --seen pool@1:10",
    "advise --player Bot1 --opponent Bot2",
    "scout-plan --opponent Bot2 --map FightingSpirit",
    "who {game} --slot {slot}",
    "report --opponent Bot2",
    "why --player Bot1 --opponent Bot2",
    "why {game}",
    "progress --player Bot1 --at 5000",
    "metagame solve",
    # These grow with the warehouse: 21,000 games, every build, and 99 opponents.
    "games --player Bot1",
    "gas",
    "plans",
    "timings",
    "conflicts",
    "alias --suggest",
    "advise --player Bot1",
    # These simulate, or print a row for each game or pair.
    "book --race Terran --out {book}",
    "metagame tournament",
    "gas --steals",
    "gas --games",
    "games --format csv",
)
PAGES = (
    "static/comsat.css",  # the baseline
    "",
    "player?name=Bot1",
    "opponent?player=Bot1&opponent=Bot2",
    "opponent?opponent=Bot2",
    "games",
    "games?player=Bot1",
    "games?player=Bot1&event=drop&before=9:00",
    "best?player=Bot2",
    "game/{game}",
    "builds?matchup=TvZ",
    "metagame",
    "metagame?by=openings&matchup=TvZ",
    "scout?opponent=Bot2&seen=pool@1:10",
    "scout-plan?opponent=Bot2&map=FightingSpirit",
    "who?name=Bot1",
    "sources",
)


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
    slot = queries.game_players(db, game)["slot"][0]
    run = partial(subprocess.run, capture_output=True, check=True)
    tasks = {}
    for command in COMMANDS:
        words = (
            word.format(game=game, slot=slot, book=scratch / "book") for word in command.split()
        )
        tasks[command] = partial(run, [*COMSAT, *words, "--db", str(db)])
    print(f"{'command':50}{HEADINGS}")
    for command, seconds in in_turns(tasks, ROUNDS).items():
        print(f"{command:50}{seconds}", flush=True)
    print(f"{'page':50}{HEADINGS}{'again':>9}")
    rounds = [page_seconds(db, game) for _ in range(ROUNDS)]
    for page, times in zip(PAGES, zip(*rounds, strict=True), strict=True):
        first, again = map(spread, zip(*times, strict=True))
        print(f"/{page:49}{first}{again.median:9.2f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
