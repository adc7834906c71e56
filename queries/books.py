"""The best distinct builds of each matchup."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import Any, Unpack

import polars as pl

from comsat.analytics import Export, Step, playable_build, wilson_interval
from comsat.analytics.books.choosing import oddness, skeleton
from comsat.analytics.books.exporting import Colonies, Target
from comsat.analytics.build_tables import steps_of
from comsat.broodwar import Race, parse_time
from comsat.parsers import Build
from comsat.queries.filters import Filters, parameters
from comsat.queries.names import find_player
from comsat.queries.runner import run
from comsat.warehouse.database import PathLike, connect

BOOK_FRAMES = parse_time("7:00")

_MOST_CANDIDATES = 60
_FEWEST_FRAMES = parse_time("2:30")  # a shorter game shows no build
_FINALISTS = 4
# In the frames that `oddness` counts.
_CHANGE_CHARGE, _LOSS_CHARGE = 1500, 700

Group = dict[str, Any]
Tables = dict[tuple[Any, ...], pl.DataFrame]  # of steps, by game and slot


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
    `target` and the three after it are those of `playable_build`.
    """
    export = partial(
        playable_build, target=target, workers=workers, first_only=first_only, colonies=colonies
    )
    with connect(db) as connection:
        groups = run(
            connection,
            "book_groups",
            own_race=race and Race(race).value,
            player=None if player is None else find_player(connection, player),
            opponent=None if opponent is None else find_player(connection, opponent),
            wins_only=wins_only,
            until_frame=until_frame,
            fewest_frames=_FEWEST_FRAMES,
            most_candidates=_MOST_CANDIDATES,
            **parameters(filters),
        ).to_dicts()
        ids = sorted({one["game_id"] for group in groups for one in group["candidates"]})
        steps = run(connection, "book_steps", game_ids=ids or [""], until_frame=until_frame)
    tables = steps.partition_by("game_id", "slot", as_dict=True)
    return [
        entry
        for _, some in groupby(groups, lambda group: group["matchup"])
        for entry in _best(tables, list(some), count, until_frame, export)
    ]


def _best(
    tables: Tables,
    groups: list[Group],
    count: int,
    until_frame: int,
    export: Callable[[str, Race, Sequence[Step]], Export],
) -> list[BookEntry]:
    # Games that ended before any follow-up do not stand for an opening that has longer ones.
    followed = {group["opening"] for group in groups if group["follow_up"]}
    groups = [group for group in groups if group["follow_up"] or group["opening"] not in followed]
    for group in groups:
        group["decided"] = group["games"] - group["unknown"]
        group["low"], group["high"] = wilson_interval(group["wins"], group["decided"])
    # One game shows too little to displace an opening that has won among several.
    groups.sort(
        key=lambda group: (
            group["games"] < 2 or not group["wins"],
            -group["low"],
            -group["high"],
            -group["games"],
        )
    )
    variants = Counter(group["opening"] for group in groups)

    entries: list[BookEntry] = []
    skeletons = set()
    for group in groups:
        if len(entries) == count:
            break
        name = group["opening"]
        if variants[name] > 1:
            name += f" into {group['follow_up']}"
        picked = _most_typical(
            tables, group, until_frame, partial(export, name, Race(group["race"]))
        )
        if not picked or (bones := skeleton([e.item for e in picked[2].build.items])) in skeletons:
            continue
        skeletons.add(bones)
        source, path, (build, changes) = picked
        entries.append(
            BookEntry(
                matchup=group["matchup"],
                rank=len(entries) + 1,
                name=name,
                opening=group["opening"],
                follow_up=group["follow_up"],
                games=group["games"],
                wins=group["wins"],
                losses=group["losses"],
                win_rate=group["wins"] / group["decided"] if group["decided"] else None,
                low=group["low"],
                game_id=source["game_id"],
                slot=source["slot"],
                player=source["player"],
                replay=re.split(r"[\\/]", path)[-1],
                changes=changes,
                build=build,
            )
        )
    return entries


def _most_typical(
    tables: Tables,
    group: Group,
    until_frame: int,
    export: Callable[[Sequence[Step]], Export],
) -> tuple[Group, str, Export] | None:
    sources = [c for c in group["candidates"] if (c["game_id"], c["slot"]) in tables]
    games = [steps_of(tables[source["game_id"], source["slot"]]) for source in sources]
    charges = [
        odd + _LOSS_CHARGE * (not source["won"])
        for odd, source in zip(oddness(games, until_frame), sources, strict=True)
    ]
    finalists = sorted(range(len(games)), key=charges.__getitem__)[:_FINALISTS]
    exports = {index: made for index in finalists if (made := export(games[index])).build.items}
    if not exports:
        return None
    best = min(
        exports, key=lambda index: charges[index] + _CHANGE_CHARGE * len(exports[index].changes)
    )
    source = sources[best]
    return source, tables[source["game_id"], source["slot"]]["path"][0], exports[best]
