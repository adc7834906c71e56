"""The best distinct builds of each matchup."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from math import inf
from typing import Any, Unpack

import polars as pl

from comsat.analytics import Export, Step, playable_build, wilson_interval
from comsat.analytics.books.choosing import (
    build_signature,
    frames_from_typical,
    with_comparison_columns,
)
from comsat.analytics.books.exporting import Colonies, Target
from comsat.analytics.step import steps_of
from comsat.broodwar import Race, parse_time
from comsat.parsers import Build
from comsat.queries.filters import Filters, parameters
from comsat.queries.meetings import resolve_names
from comsat.queries.session import read_session, run
from comsat.warehouse.storage.database import Connection, PathLike

BOOK_FRAMES = parse_time("7:00")

_MOST_CANDIDATES = 60
_FEWEST_FRAMES = parse_time("2:30")  # a shorter game shows no build
_FINALISTS = 4
_OF_GROUP = (
    *("matchup", "name", "opening", "follow_up"),
    *("games", "wins", "losses", "unknown", "win_rate", "low"),
)
# Added to a game's `frames_from_typical`.
_CHANGE_PENALTY_FRAMES, _LOSS_PENALTY_FRAMES = 1500, 700

Group = dict[str, Any]


@dataclass(frozen=True, slots=True)
class BookEntry:
    """A build, the record of its opening, and the game that it was taken from.

    `matchup` has the builder's race first. `low` is the low end of the win rate's 95% interval.
    """

    matchup: str
    rank: int
    name: str
    opening: str
    follow_up: str | None
    games: int
    wins: int
    losses: int
    win_rate: float | None
    low: float
    game_id: str
    slot: int
    player: str
    replay: str
    changes: tuple[str, ...]
    build: Build
    unknown: int = 0


def book(
    db: PathLike,
    *,
    race: Race | None = None,
    player: str | None = None,
    opponent: str | None = None,
    wins_only: bool = False,
    count: int = 12,
    until_frame: int = BOOK_FRAMES,
    target: Target = "kasobot",
    workers: bool = True,
    first_only: bool = False,
    colonies: Colonies = "sunken",
    **filters: Unpack[Filters],
) -> list[BookEntry]:
    """Up to `count` really different builds for each one-on-one matchup, best first.

    With `wins_only`, builds come only from games that were won, but rates still count all games.
    `target` and the three after it are those of `playable_build`. They change how a build is
    written, and never which games are chosen.
    """
    export = partial(
        playable_build, target=target, workers=workers, first_only=first_only, colonies=colonies
    )
    is_plain = target == "kasobot" and workers and not first_only
    with read_session(db) as connection:
        groups = run(
            connection,
            "books/book_groups",
            own_race=race and Race(race).value,
            **resolve_names(connection, player, opponent),
            wins_only=wins_only,
            until_frame=until_frame,
            fewest_frames=_FEWEST_FRAMES,
            most_candidates=_MOST_CANDIDATES,
            **parameters(filters),
        ).to_dicts()
        _add_steps(connection, groups, until_frame)
        entries = [
            entry
            for _, some in groupby(groups, lambda group: group["matchup"])
            for entry in _best(
                _ranked(list(some)), count, until_frame, None if is_plain else export
            )
        ]
        game_ids = [entry.game_id for entry in entries]
        paths = dict(run(connection, "books/paths", game_ids=game_ids).rows()) if entries else {}
    return [replace(e, replay=re.split(r"[\\/]", paths[e.game_id])[-1]) for e in entries]


def book_games(
    db: PathLike, player: str | None, opponent: str | None, filters: Filters
) -> pl.DataFrame:
    """The games that the records of a book count, from the builder's side."""
    with read_session(db) as connection:
        names = resolve_names(connection, player, opponent)
        return run(connection, "books/book_games", own_race=None, **names, **parameters(filters))


def _add_steps(connection: Connection, groups: list[Group], until_frame: int) -> None:
    """Give each group its `steps`, in which `candidate` says whose they are."""
    rows = [
        (at, number, one["steps_id"], one["steps_slot"])
        for at, group in enumerate(groups)
        for number, one in enumerate(group["candidates"])
    ]
    schema = {"group": int, "candidate": int, "steps_id": str, "steps_slot": pl.Int8}
    owners = pl.DataFrame(rows, schema, orient="row")
    steps = run(connection, "books/book_steps", owners, until_frame=until_frame)
    steps = steps.join(owners, left_on=["report_id", "slot"], right_on=["steps_id", "steps_slot"])
    steps = steps.drop("report_id", "slot").sort("group", "candidate", "step")
    steps = steps.with_columns(game=pl.struct("group", "candidate").rle_id())
    steps = with_comparison_columns(steps)
    for at, group in enumerate(groups):
        group["steps"] = _part(steps, "group", at)


def _part(table: pl.DataFrame, sorted_column: str, value: int) -> pl.DataFrame:
    start, end = table[sorted_column].to_numpy().searchsorted([value, value + 1])
    return table.slice(start, end - start)


def _ranked(groups: list[Group]) -> list[Group]:
    """One matchup's groups, best first, each with its `name` and rates."""
    # Games that ended before any follow-up do not stand for an opening that has longer ones.
    followed = {group["opening"] for group in groups if group["follow_up"]}
    groups = [group for group in groups if group["follow_up"] or group["opening"] not in followed]
    variants = Counter(group["opening"] for group in groups)
    for group in groups:
        opening, decided = group["opening"], group["games"] - group["unknown"]
        group["name"] = f"{opening} into {group['follow_up']}" if variants[opening] > 1 else opening
        group["win_rate"] = group["wins"] / decided if decided else None
        group["low"], group["high"] = wilson_interval(group["wins"], decided)
    # One game shows too little to displace an opening that has won among several.
    return sorted(
        groups,
        key=lambda group: (
            group["games"] < 2 or not group["wins"],
            -group["low"],
            -group["high"],
            -group["games"],
        ),
    )


def _best(
    groups: list[Group],
    count: int,
    until_frame: int,
    export: Callable[[str, Race, Sequence[Step]], Export] | None,
) -> list[BookEntry]:
    """Chosen by their plain builds, which `export` then writes otherwise."""
    entries: list[BookEntry] = []
    signatures = set()
    for group in groups:
        if len(entries) == count:
            break
        if not (picked := _most_typical(group, until_frame)):
            continue
        source, steps, (build, changes) = picked
        if (signature := build_signature([entry.item for entry in build.items])) in signatures:
            continue
        signatures.add(signature)
        if export:
            build, changes = export(group["name"], Race(group["race"]), steps)
        if not build.items:
            continue
        entries.append(
            BookEntry(
                **{key: group[key] for key in _OF_GROUP},
                **{key: source[key] for key in ("game_id", "slot", "player")},
                rank=len(entries) + 1,
                replay="",
                changes=changes,
                build=build,
            )
        )
    return entries


def _most_typical(group: Group, until_frame: int) -> tuple[Group, list[Step], Export] | None:
    if (steps := group["steps"]).is_empty():
        return None
    numbers = sorted(set(steps["candidate"].to_list()))
    sources = [group["candidates"][number] for number in numbers]
    losses = [_LOSS_PENALTY_FRAMES * (not source["won"]) for source in sources]
    distances = frames_from_typical(steps, until_frame) + losses
    best, least = None, inf
    for game in distances.argsort(kind="stable")[:_FINALISTS].tolist():
        if distances[game] >= least:  # changes can only add to it
            break
        played = steps_of(_part(steps, "candidate", numbers[game]))
        exported = playable_build(group["name"], Race(group["race"]), played)
        distance = distances[game] + _CHANGE_PENALTY_FRAMES * len(exported.changes)
        if exported.build.items and distance < least:
            best, least = (sources[game], played, exported), distance
    return best
