"""The best distinct builds of each matchup."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from heapq import heappop, heappush
from itertools import groupby
from typing import Any, Unpack

import polars as pl

from comsat.analytics import Export, Step, wilson_interval
from comsat.analytics.books.choosing import marked, oddness, skeleton
from comsat.analytics.books.exporting import Colonies, Draft, Target, draft_build
from comsat.analytics.step import steps_of
from comsat.broodwar import Race, parse_time
from comsat.parsers import Build
from comsat.queries.filters import Filters, parameters
from comsat.queries.meetings import whose
from comsat.queries.runner import run, steady
from comsat.warehouse.database import Connection, PathLike

BOOK_FRAMES = parse_time("7:00")

_MOST_CANDIDATES = 60
_FEWEST_FRAMES = parse_time("2:30")  # a shorter game shows no build
_FINALISTS = 4
_SPARE_GROUPS = 3  # to stand in for builds that turn out alike
_OF_GROUP = (
    *("matchup", "name", "opening", "follow_up"),
    *("games", "wins", "losses", "unknown", "win_rate", "low"),
)
# In the frames that `oddness` counts.
_CHANGE_CHARGE, _LOSS_CHARGE = 1500, 700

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
    `target` and the three after it are those of `playable_build`.
    """
    draft = partial(
        draft_build, target=target, workers=workers, first_only=first_only, colonies=colonies
    )
    with steady(db) as connection:
        groups = run(
            connection,
            "book_groups",
            own_race=race and Race(race).value,
            **whose(connection, player, opponent),
            wins_only=wins_only,
            until_frame=until_frame,
            fewest_frames=_FEWEST_FRAMES,
            most_candidates=_MOST_CANDIDATES,
            **parameters(filters),
        ).to_dicts()
        ranked = [
            _ranked(list(some)) for _, some in groupby(groups, lambda group: group["matchup"])
        ]
        shelf = _Shelf(connection, until_frame)
        shelf.fetch([group for some in ranked for group in some[: count + _SPARE_GROUPS]])
        entries = [entry for some in ranked for entry in _best(shelf, some, count, draft)]
        paths = _paths(connection, sorted({entry.game_id for entry in entries}))
    return [replace(e, replay=re.split(r"[\\/]", paths[e.game_id])[-1]) for e in entries]


def _paths(connection: Connection, game_ids: list[str]) -> dict[str, str]:
    paths: dict[str, str] = {}
    for query in ("replay_paths", "record_paths"):  # the second searches all reports
        if missing := [game_id for game_id in game_ids if game_id not in paths]:
            paths.update(run(connection, query, game_ids=missing).rows())
    return paths


class _Shelf:
    """The steps of the groups' candidates. Each fetch searches all the warehouse's steps."""

    def __init__(self, connection: Connection, until_frame: int) -> None:
        self.connection, self.until_frame = connection, until_frame

    def fetch(self, groups: list[Group]) -> None:
        """Give each group its `steps`, in which `candidate` says whose they are."""
        rows = [
            (at, number, one["steps_id"], one["steps_slot"])
            for at, group in enumerate(groups)
            for number, one in enumerate(group["candidates"])
        ]
        if not rows:
            return
        schema = {"group": int, "candidate": int, "steps_id": str, "steps_slot": pl.Int8}
        owners = pl.DataFrame(rows, schema, orient="row")
        steps = run(self.connection, "book_steps", owners, until_frame=self.until_frame)
        steps = steps.join(
            owners, left_on=["report_id", "slot"], right_on=["steps_id", "steps_slot"]
        )
        steps = steps.drop("report_id", "slot").sort("group", "candidate", "step")
        steps = marked(steps.with_columns(game=pl.struct("group", "candidate").rle_id()))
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
    shelf: _Shelf,
    groups: list[Group],
    count: int,
    draft: Callable[[str, Race, Sequence[Step]], Draft],
) -> list[BookEntry]:
    entries: list[BookEntry] = []
    skeletons = set()
    for at, group in enumerate(groups):
        if len(entries) == count:
            break
        if "steps" not in group:
            shelf.fetch(groups[at:])
        picked = _most_typical(
            group, shelf.until_frame, partial(draft, group["name"], Race(group["race"]))
        )
        if not picked or (bones := skeleton([e.item for e in picked[1].build.items])) in skeletons:
            continue
        skeletons.add(bones)
        source, (build, changes) = picked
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


def _most_typical(
    group: Group, until_frame: int, draft: Callable[[Sequence[Step]], Draft]
) -> tuple[Group, Export] | None:
    if (steps := group["steps"]).is_empty():
        return None
    numbers = sorted(set(steps["candidate"].to_list()))
    sources = [group["candidates"][number] for number in numbers]
    charges = oddness(steps, until_frame) + [_LOSS_CHARGE * (not s["won"]) for s in sources]
    finalists = charges.argsort(kind="stable")[:_FINALISTS].tolist()
    # A game becomes a Draft and then an Export, and each stage can only add to its charge. So the
    # cheapest takes its next stage, until that is one which has taken both.
    queue: list[tuple[float, int, Draft | Export | None]] = [
        (charges[game], place, None) for place, game in enumerate(finalists)
    ]
    while queue:
        _, place, made = heappop(queue)
        game = finalists[place]
        if made is None:
            made = draft(steps_of(_part(steps, "candidate", numbers[game])))
            changes = made.fewest_changes()
        elif isinstance(made, Draft):
            made = made.playable()
            changes = len(made.changes)
        elif made.build.items:
            return sources[game], made
        else:
            continue
        heappush(queue, (charges[game] + _CHANGE_CHARGE * changes, place, made))
    return None
