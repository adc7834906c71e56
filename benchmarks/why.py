"""How often `why` finds a pattern in noise, and how often it finds one that is there.

python -m benchmarks.why PATH..., with replays, records and results.
"""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

import numpy as np
import polars as pl

from comsat import queries
from comsat.queries.meetings import meetings
from comsat.queries.review.losses import decided_duels, why_lost
from comsat.queries.session import read_session
from comsat.warehouse import ingest
from comsat.warehouse.storage.database import Connection

SIZES = (10, 30, 100, 1000)
TRIES = 400
WIN_RATES = (0.7, 0.3)  # without what is planted, and with it

Pair = tuple[str, str | None, pl.DataFrame]


def real_pairs(db: Path, connection: Connection) -> Iterator[Pair]:
    """Each pair, and each player with replays against everyone, that has both wins and losses."""
    pairs = queries.sql(
        db,
        "SELECT player, opponent FROM meeting_rows WHERE duel AND result IN ('win', 'loss')"
        " GROUP BY GROUPING SETS ((player, opponent), (player))"
        " HAVING count(*) >= 8 AND count(DISTINCT result) = 2"
        " AND (opponent IS NOT NULL OR bool_or(has_build)) ORDER BY ALL",
    )
    for us, them in pairs.rows():
        yield us, them, decided_duels(meetings(connection, us, them, {}))


def false_alarms(connection: Connection, pairs: list[Pair], size: int | None) -> float:
    """Of runs of that many games with their results shuffled, the share with any finding."""
    random, found = np.random.default_rng(size or 0), []
    long_enough = [pair for pair in pairs if pair[2].height >= (size or 0)]
    for number in range(TRIES):
        us, them, games = long_enough[number % len(long_enough)]
        if size:
            games = games.slice(int(random.integers(games.height - size + 1)), size)
        shuffled = games.with_columns(pl.col("result").shuffle(number))
        found.append(bool(why_lost(connection, shuffled, us, them)))
    return fmean(found)


def found_when_planted(connection: Connection, pair: Pair, size: int, topic: str) -> float:
    """The results are drawn anew, and are worse on one map in four, or in the second half."""
    (us, them, games), random, found = pair, np.random.default_rng(size), []
    for _ in range(TRIES // 4):
        maps = random.integers(4, size=size)
        is_bad = maps == 0 if topic == "map" else np.arange(size) >= size // 2
        won = random.random(size) < np.where(is_bad, *WIN_RATES[::-1])
        drawn = games.head(size).with_columns(
            map=pl.Series(maps).cast(pl.String), result=pl.Series(np.where(won, "win", "loss"))
        )
        found.append(any(f.topic == topic for f in why_lost(connection, drawn, us, them)))
    return fmean(found)


def main(paths: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        ingest(paths, db := Path(folder, "why.duckdb"))
        with read_session(db) as connection:
            pairs = list(real_pairs(db, connection))
            longest = max(pairs, key=lambda pair: pair[2].height)
            print(f"{'games':>8}{'in noise':>10}{'a bad map':>11}{'a change':>10}")
            for size in SIZES:
                planted = (
                    found_when_planted(connection, longest, size, t) for t in ("map", "change")
                )
                shares = false_alarms(connection, pairs, size), *planted
                print(f"{size:8}", *(f"{share:9.1%}" for share in shares), flush=True)
            print(f"All games of {len(pairs)} pairs: {false_alarms(connection, pairs, None):.1%}")
            scouted = [pair for pair in pairs if pair[2]["scouted"].any()]
            share = false_alarms(connection, scouted, None)
            print(f"The {len(scouted)} with builds or records: {share:.1%}")


if __name__ == "__main__":
    main(sys.argv[1:])
