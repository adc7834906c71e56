"""My timings against the median and quartiles of other players with the same opening."""

from collections.abc import Sequence
from typing import Unpack

import polars as pl

from comsat import parsers
from comsat.broodwar import ComsatError, parse_time
from comsat.broodwar.serialising import plural
from comsat.queries.catalogue.build_names import INTO
from comsat.queries.comparing.builds import (
    Side,
    duel_builds,
    replay_sides,
    stored_sides,
    timed_builds,
)
from comsat.queries.comparing.comparison import Games, TimingComparison, comparison_of
from comsat.queries.comparing.my_side import (
    NothingToCompareError,
    Opening,
    most_played,
    pick_side,
    read_opening,
)
from comsat.queries.comparing.their_side import their_side
from comsat.queries.filters import Filters
from comsat.queries.names import find_player
from comsat.queries.session import read_session
from comsat.warehouse.storage.database import Connection, PathLike

UNTIL_FRAME = parse_time("7:00")

_MOST_OF_MINE = 1000  # the latest, in each matchup


def compare_timings(
    db: PathLike,
    game: "str | parsers.Replay | None" = None,
    *,
    player: str | None = None,
    slot: int | None = None,
    opening: str | None = None,
    against: str | Sequence[str] = (),
    until_frame: int = UNTIL_FRAME,
    workers: bool = False,
    **filters: Unpack[Filters],
) -> list[TimingComparison]:
    """One comparison for a `game`, or else one for each matchup of the `player`'s, fullest first.

    `game` is an id or a `Replay`. `opening` may be a strategy or a follow-up too, and by default is
    the game's own, or the player's most played. Without `against`, the best others are taken. No
    game that the player took part in is among theirs. The filters narrow both sides' games.
    """
    with read_session(db) as connection:
        side, name, chosen = _subject(db, connection, game, player, slot, opening)
        played = duel_builds(connection, filters, player=name)
        if chosen is None and played.height:
            chosen = Opening(most_played(played)[0])
        mine = chosen.among(connection, played) if chosen else played
        if chosen is None or (side is None and mine.is_empty()):
            raise NothingToCompareError(_why_none_of_mine(name, chosen, played))
        typed = [against] if isinstance(against, str) else against
        named = list(dict.fromkeys(find_player(connection, other) for other in typed))
        race = side.facts["race"] if side else most_played(mine, pl.col("race"))[0]
        others = _others(connection, name, race, chosen, named, filters)
        mine = mine.filter(race=race)
        matchups = [side.facts["matchup"]] if side else most_played(mine, pl.col("matchup"))
        groups = [
            (
                matchup,
                mine.filter(pl.col("matchup").eq_missing(matchup)).tail(_MOST_OF_MINE),
                their_side(connection, others, matchup, named, filters),
            )
            for matchup in matchups
        ]
        needed = pl.concat(some for _, own, theirs in groups for some in (own, theirs.builds))
        timed = timed_builds(connection, needed, workers)

    def games_of(builds: pl.DataFrame) -> Games:
        return Games(builds, [timed[key] for key in builds["game_id", "slot"].iter_rows()])

    return [
        comparison_of(
            (name, chosen.name, matchup, theirs.matchup),
            Games(pl.DataFrame([side.facts], own.schema), [side.timed(workers)]) if side else None,
            games_of(own),
            games_of(theirs.builds),
            until_frame,
            [*_remarks(side, chosen, own), *theirs.notes],
        )
        for matchup, own, theirs in groups
    ]


def played_openings(db: PathLike, player: str, filters: Filters) -> list[str]:
    """Those of which a player has a build in a duel, most played first."""
    with read_session(db) as connection:
        return most_played(duel_builds(connection, filters, player=player))


def _subject(
    db: PathLike,
    connection: Connection,
    game: "str | parsers.Replay | None",
    player: str | None,
    slot: int | None,
    opening: str | None,
) -> tuple[Side | None, str, Opening | None]:
    """My side of the game if there is one, my name, and the opening if that is settled."""
    if game is None:
        if player is None or slot is not None:
            raise ComsatError("Name a game, or a player for all of their games.")
        chosen = None if opening is None else read_opening(connection, opening)
        return None, find_player(connection, player), chosen
    sides = stored_sides(db, game) if isinstance(game, str) else replay_sides(connection, game)
    chosen = None if opening is None else read_opening(connection, opening, sides)
    side = pick_side(connection, sides, player, slot, chosen)
    if chosen is None and side.facts["strategy"] is None:
        raise NothingToCompareError("This build is too short to have an opening. Name one.")
    return side, side.facts["player"], chosen or Opening(side.facts["strategy"].split(INTO)[0])


def _others(
    connection: Connection,
    player: str,
    race: str,
    opening: Opening,
    named: list[str],
    filters: Filters,
) -> pl.DataFrame:
    if player in named:
        raise ComsatError(f"{player} cannot be on both sides of the comparison.")
    builds = duel_builds(connection, filters, strategies=opening.strategies(connection))
    if builds.height and race not in builds["race"]:
        raise NothingToCompareError(
            f"{opening.name} is played by {builds['race'][0]}, and {player} is {race} here."
        )
    builds = builds.filter(pl.col("player") != player, pl.col("opponent") != player, race=race)
    chosen = builds.filter(pl.col("player").is_in(named)) if named else builds
    if chosen.is_empty():
        who = f"No replay of {' or '.join(named) or 'another player'}"
        where = " that the filters allow" * any(filters.values())
        could = ", ".join(most_played(builds, pl.col("player"))[:3])
        raise NothingToCompareError(
            f"{who}{where} has {opening.name} in a one-on-one game without {player}."
            + f" Some who have played it: {could}." * bool(could)
        )
    return chosen


def _why_none_of_mine(player: str, opening: Opening | None, played: pl.DataFrame) -> str:
    if opening is None or played.is_empty():
        return f"No one-on-one game of {player}'s that fits has a replay with an opening."
    return (
        f"None of {player}'s {plural(played.height, 'build')} in one-on-one games is "
        f"{opening.own_word or opening.name}. Most played: {', '.join(most_played(played)[:3])}."
    )


def _remarks(side: Side | None, opening: Opening, mine: pl.DataFrame) -> list[str]:
    remarks = []
    if opening.own_word:
        remarks.append(f"{opening.own_word} is a bot's own word, mostly for {opening.name}.")
    if side and not opening.fits(side):
        actual = side.facts["strategy"] or "too short to name"
        remarks.append(f"This build is {actual}, and not {opening.own_word or opening.name}.")
    if mine.height == _MOST_OF_MINE:
        remarks.append(f"Only the player's latest {_MOST_OF_MINE:,} games count.")
    return remarks
