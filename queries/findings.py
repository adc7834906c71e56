"""Findings: sentences about some games, which a report and `why` are made of."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

import polars as pl

from comsat.broodwar import format_time
from comsat.broodwar.serialising import percent

_COLUMNS = pl.Schema(
    {
        "topic": pl.String(),
        "finding": pl.String(),
        "games": pl.Int64(),
        "of_games": pl.Int64(),
        "game_ids": pl.List(pl.String),
    }
)


@dataclass(frozen=True, slots=True)
class Findings:
    """`rows` have a `topic` and a `finding` each. `basis` says what they rest on."""

    rows: pl.DataFrame
    basis: str


class Finding(NamedTuple):
    """It holds in the games of `game_ids`, oldest first, out of `of_games` that could show it."""

    topic: str
    text: str
    game_ids: Sequence[str] | pl.Series
    of_games: int


def finding_table(findings: Iterable[Finding]) -> pl.DataFrame:
    found = list(findings)
    columns = (
        [finding.topic for finding in found],
        [finding.text for finding in found],
        [len(finding.game_ids) for finding in found],
        [finding.of_games for finding in found],
        [pl.Series(finding.game_ids, dtype=pl.String) for finding in found],
    )
    return pl.DataFrame(dict(zip(_COLUMNS, columns, strict=True)), _COLUMNS)


def out_of(count: int, total: int) -> str:
    return f"{count:,} of {total:,}"


def with_share(count: int, total: int) -> str:
    return f"{out_of(count, total)} ({percent(count / total)})"


def usual_time(frames: Iterable[int]) -> str:
    return format_time(round(median(frames)))


def when_played(games: pl.DataFrame, at: int) -> str:
    """A game by its day if it has one, and by its number where that is not enough."""
    played_at, number = games["played_at"][at], f"game {at + 1:,} of {games.height:,}"
    return number if played_at is None else f"{played_at:%Y-%m-%d} ({number})"
