"""A large archive and a large warehouse, made from a small folder of real replays."""

import struct
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np

from comsat.parsers.replay.header import HEADER_BYTES
from comsat.parsers.replay.reader import open_blocks
from comsat.warehouse import connect, ingest
from tools.replay_writer import block

BOTS = 100
_SEED_AT = 8
_COPIED_IN_ORDER = {
    "report_steps": "slot, step",
    "report_firsts": "slot, name, level",
    "report_fights": "fight, slot",
    "report_events": "event",
    "report_states": "slot, frame",
    "report_buildings": "frame, slot",
    "report_habits": "slot",
}


def replays_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix.lower() == ".rep")


def reseeded(data: bytes, shift: int) -> bytes:
    """The same commands under another seed, which makes them another game."""
    generation, blocks = open_blocks(data)
    start, newest, modern = blocks.offset, generation == "1.21+", generation != "legacy"
    header = bytearray(blocks.read(HEADER_BYTES).data)
    (seed,) = struct.unpack_from("<I", header, _SEED_AT)
    struct.pack_into("<I", header, _SEED_AT, (seed + shift) % 2**32)
    written = block(bytes(header), modern)
    grown = len(written) - (blocks.offset - start)
    lead = struct.pack("<I", struct.unpack_from("<I", data, 16)[0] + grown) if newest else b""
    return data[:16] + lead + written + data[blocks.offset :]


def write_archive(folder: Path, archive: Path, count: int) -> None:
    originals = [path.read_bytes() for path in replays_in(folder)]
    for number in range(count):
        copy, at = divmod(number, len(originals))
        path = archive / f"{copy:03}" / f"{at:04}.rep"
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(reseeded(originals[at], copy * 86_400))


def write_results(folder: Path, count: int) -> None:
    """A ladder of bots, each with a fixed race, strength and few openings."""
    random, began = np.random.default_rng(0), datetime(2020, 1, 1)
    strengths = random.normal(size=BOTS)
    folder.mkdir(parents=True, exist_ok=True)
    for first in range(0, count, 50_000):
        lines = ["winner,loser,winner race,loser race,winner opening,loser opening,map,frames,date"]
        size = min(50_000, count - first)
        ones = random.integers(BOTS, size=size)
        others = (ones + random.integers(1, BOTS, size=size)) % BOTS
        won = random.logistic(size=size) < strengths[ones] - strengths[others]
        for n, a, b in zip(
            range(first, count),
            np.where(won, ones, others),
            np.where(won, others, ones),
            strict=False,
        ):
            sides = f"Bot{a},Bot{b},{'PTZ'[a % 3]},{'PTZ'[b % 3]},Opening{n % 7},Opening{n % 5}"
            lines.append(f"{sides},Map{n % 14},{5000 + n % 20_011},{began + timedelta(minutes=n)}")
        (folder / f"results{first:07}.csv").write_text("\n".join(lines), "utf-8")


def write_warehouse(folder: Path, scratch: Path, results: int, replays: int) -> Path:
    """The results are ingested. The replays are the folder's duels, copied under bots' names."""
    db = scratch / "large.duckdb"
    write_results(scratch / "results", results)
    ingest([folder, scratch / "results"], db)
    with connect(db, write=True) as connection:
        connection.execute(
            f"""
            CREATE TEMP TABLE copies AS
            SELECT game_id AS old, left(md5(game_id || copy), 12) AS new, copy
            FROM games, range(1, {replays}) AS times(copy)
            WHERE duel AND command_count > 0 AND matchup SIMILAR TO '[PTZ]v[PTZ]'
                AND copy <= {replays} // 100
            ORDER BY copy, old
            LIMIT {replays};
            CREATE TEMP MACRO bot(id, name, race) AS
                'Bot' || (hash(id, name) % {BOTS // 3} * 3 + strpos('PTZ', race[1]) - 1);
            INSERT INTO game_rows
                SELECT g.* REPLACE (
                    new AS game_id, played_at + to_days(copy::INT) AS played_at
                )
                FROM game_rows g JOIN copies ON game_id = old;
            INSERT INTO players
                SELECT p.* REPLACE (new AS game_id, new AS steps_id, bot(new, name, race) AS name)
                FROM players p JOIN copies ON game_id = old;
            INSERT INTO reports
                SELECT r.* REPLACE (new AS report_id, new AS game_id, new AS source_id, new AS pair)
                FROM reports r JOIN copies ON report_id = old;
            INSERT INTO sources
                SELECT s.* REPLACE (new AS source_id) FROM sources s JOIN copies ON source_id = old;
            INSERT INTO report_players
                SELECT p.* REPLACE (new AS report_id, coalesce(bot(new, name, race), name) AS name)
                FROM report_players p JOIN copies ON report_id = old;
            INSERT INTO report_stories
                SELECT s.* REPLACE (new AS report_id)
                FROM report_stories s JOIN copies ON report_id = old;
            INSERT INTO report_tactics
                SELECT t.* REPLACE (new AS report_id)
                FROM report_tactics t JOIN copies ON report_id = old;
            INSERT INTO names
                SELECT DISTINCT name, loose, name FROM report_players EXCEPT FROM names;
            """
        )
        [(copies,)] = connection.sql("SELECT max(copy) FROM copies").fetchall()
        for copy in range(1, copies + 1):  # in the order in which ingest writes them
            for table, order in _COPIED_IN_ORDER.items():
                connection.execute(
                    f"INSERT INTO {table} SELECT s.* REPLACE (new AS report_id) FROM {table} s"
                    f" JOIN copies ON report_id = old WHERE copy = ? ORDER BY new, {order}",
                    [copy],
                )
            connection.execute(
                "INSERT INTO meeting_rows FROM meeting_facts WHERE game_id IN"
                " (SELECT new FROM copies WHERE copy = ?) ORDER BY opponent, player",
                [copy],
            )
    return db
