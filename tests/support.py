"""What tests share: small made-up games, and the real command line."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from comsat.broodwar import item_named
from comsat.parsers import parse_replay
from comsat.warehouse import connect
from comsat.warehouse.storage.parquet import public_columns
from tests.plain_map import PLAIN_MAP
from tests.processes import CAN_FORK, run_forked
from tools import clicks
from tools.replay_writer import Command, Recording, Seat, write_replay

ROOT = Path(__file__).parents[1]
SAMPLES = ROOT / "sample_replays"
SHARED_DATA = ROOT.parent / "shared" / "data"
COMSAT = [sys.executable, "-m", "comsat.cli"]
HOSTILE = "</script><img src=x onerror=alert(1)>"
KOREAN = "이영호/?#"


def playing(player_id, until=3000):
    """The commands of someone who is plainly playing: an SCV whenever the last is done."""
    train = clicks.produce(item_named("scv"))
    return [Command(1, player_id, clicks.select(100 + player_id))] + [
        Command(frame, player_id, train) for frame in range(10, until, 302)
    ]


def game(*names, extra=(), idle=(), forces=None, frames=3000, **settings):
    """Terrans whose ids differ from their slots: slot 0 has id 7, slot 1 has id 6, and so on."""
    seats = [
        Seat(slot, 7 - slot, name.encode(), "Terran", forces[slot] if forces else 0, name == "AI")
        for slot, name in enumerate(names)
    ]
    busy = [seat for seat in seats if seat.slot not in idle and not seat.computer]
    commands = [command for seat in busy for command in playing(seat.player_id, frames)]
    commands += [Command(frame, 7 - slot, body) for frame, slot, body in extra]
    return Recording(seats, frames, commands, PLAIN_MAP, **settings)


def duel(winner="Ann", loser="Bob", **settings):
    return game(winner, loser, extra=[(2990, 1, clicks.leave())], **settings)


def parsed(recording, generation="legacy"):
    return parse_replay(write_replay(recording, generation))


def save(path, recording, generation="1.21+"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(write_replay(recording, generation))
    return path


def comsat(*arguments, cwd=None, **environment):
    if CAN_FORK and not environment:  # what Python reads as it starts needs a new interpreter
        return run_forked(list(map(str, arguments)), cwd)
    return subprocess.run(
        [*COMSAT, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env=os.environ | environment,
        timeout=300,
    )


@contextmanager
def serving(*arguments):
    """The address of a dashboard that runs in a process of its own."""
    command = [*COMSAT, "dashboard", "--no-browser", "--port", "0", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            matches = (re.search(r"http://\S+\d", line) for line in server.stdout)
            yield next(filter(None, matches))[0]
        finally:
            server.terminate()


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return Path(download.value.path())


COPIES = {"meeting_rows": "meeting_facts", "report_firsts": "firsts_in('report_steps')"}

STEPS_OUT_OF_ORDER = (
    "report_steps QUALIFY step < lag(step) OVER (PARTITION BY report_id, slot ORDER BY rowid)"
)


def content(db):
    """Every row of every public table, and of the copies of them that the queries read."""
    with connect(db) as connection:

        def rows_of(table):
            return sorted(map(repr, connection.sql(f"FROM {table}").fetchall()))

        rows = {table: rows_of(table) for table in (*public_columns(connection), *COPIES)}
        for copy, original in COPIES.items():
            assert rows[copy] == rows_of(original)
        assert not rows_of(STEPS_OUT_OF_ORDER)
    return rows
