"""The games against an opponent, which the questions about the enemy start from."""

from collections.abc import Sequence
from datetime import time
from typing import Literal, Unpack

import polars as pl

from comsat.queries.catalogue.conditions import (
    Conditions,
    Search,
    condition_parameters,
    split_search,
)
from comsat.queries.filters import Filters, parameters
from comsat.queries.names import find_player
from comsat.queries.planetwars.lengths import with_turns
from comsat.queries.session import ask, once_per_session, read_session, run
from comsat.queries.which_game import for_game
from comsat.warehouse.formats import Game
from comsat.warehouse.storage.database import Connection, PathLike

SCORE = pl.col("result").replace_strict({"win": 1.0, "draw": 0.5, "loss": 0.0}, default=None)

_KEYS = "game_id", "played_at", "duel", "own_slot", "slot"
_ALL_FACTS = (
    *("map", "frames", "ending", "lineup", "player", "race", "opening", "own_opening"),
    *("follow_up", "result", "fault", "own_result", "opponent", "opponent_race"),
    *("opponent_opening", "plan", "plan_why", "recognised_plan", "predicted_plan"),
    *("scouted", "planned", "has_build", "steps_id", "steps_slot", "end_frame"),
    *("strategy", "opponent_strategy", "opponent_follow_up", "has_replay"),
)


def meetings(
    connection: Connection,
    player: str | None,
    opponent: str | None,
    filters: Filters,
    *,
    their_race: str | None = None,
    showing: Literal["anything", "plan", "gas"] | None = None,
    latest: int | None = None,
    facts: Sequence[str] = _ALL_FACTS,
    conditions: Conditions | None = None,
) -> pl.DataFrame:
    """Each game of an opponent once, from the side that faced them, oldest first.

    `result` is the player's. `showing` keeps to the games in which that may be known of the
    opponent, which bare results are not. `latest` keeps to about that many rows. `facts` are the
    columns that are needed, besides those that say which game it is.
    """
    columns = [*_KEYS, *facts]
    if opponent is not None and showing in ("anything", "plan") and latest is None:
        # A page asks this several ways, which one search can answer.
        met = meetings(
            connection, player, opponent, filters, their_race=their_race, conditions=conditions
        )
        return met.filter("planned" if showing == "plan" else "scouted")[columns]
    given = parameters(filters) | resolve_names(connection, player, opponent)
    given |= {"their_race": their_race, "showing": showing, "latest": latest}
    given |= {"gas": showing == "gas" or None, "columns": columns}
    given |= condition_parameters(connection, conditions or {})
    return once_per_session(
        ("met", repr(given)),
        lambda: _in_order(connection, run(connection, "meetings", **given)[columns]),
    )


def resolve_names(
    connection: Connection, player: str | None, opponent: str | None
) -> dict[str, object]:
    """Typed names as a query's parameters."""
    typed = {"player": player, "opponent": opponent}
    return {
        side: None if name is None else find_player(connection, name)
        for side, name in typed.items()
    }


def _in_order(connection: Connection, met: pl.DataFrame) -> pl.DataFrame:
    played_at, own_slot = pl.col("played_at"), pl.col("own_slot")
    keys = met.select(_KEYS).with_row_index()
    if (teams := keys.filter(~pl.col("duel"))).height:  # several may have faced one opponent
        first = teams.filter(own_slot == own_slot.min().over("game_id", "slot"))
        keys = pl.concat([keys.filter("duel"), first])
    vague = keys.select("game_id", played_at).filter(
        played_at.is_null() | (played_at.dt.time() == time())
    )
    tied = vague.unique().filter(played_at.is_duplicated()).sort("game_id")
    if tied.is_empty():
        return met[keys.sort(played_at, "game_id", "slot")["index"]]
    turns = run(connection, "undated_order", tied, undated=not tied["played_at"].count())
    keys = keys.join(turns, "game_id", "left")
    return met[keys.sort(played_at, "place", "game_id", "slot")["index"]]


def query_meetings(
    connection: Connection, query: str, games: pl.DataFrame, **given: object
) -> pl.DataFrame:
    """The answer to a query about these meetings, which it knows by their `meeting`."""
    return run(connection, query, games.with_row_index("meeting"), **given)


def matchup_column() -> pl.Expr:
    """With the player's race first."""
    initials = (pl.col(name).str.head(1).fill_null("?") for name in ("race", "opponent_race"))
    return pl.concat_str(initials, separator="v").alias("matchup")


def matches(
    db: PathLike,
    player: str | None = None,
    opponent: str | None = None,
    *,
    scouted: bool = False,
    game: Game | None = None,
    **filters: Unpack[Search],
) -> pl.DataFrame:
    """A row for each game from the player's side, oldest first, with both sides' openings.

    With no `player` and no `opponent`, a game has a row for each side that the filters allow.
    With only a `player`, the `opponent` of a larger game is all of them, with commas between.
    `scouted` drops games of which only the result is known. It takes `Conditions` as `games` does,
    and those on the opponent leave a larger game with the opponents who fit.
    """
    db = for_game(db, game)
    narrowing, conditions = split_search(filters)
    with read_session(db) as connection:
        met = meetings(
            connection,
            player,
            opponent,
            narrowing,
            showing="anything" if scouted else None,
            conditions=conditions,
        )
    met = met.with_columns(matchup=pl.when("duel").then(matchup_column()).otherwise("lineup"))
    if player is not None and opponent is None and not met["duel"].all():
        met = _once_each(met)
    rows = met.select(
        *("game_id", "played_at", "player", "opponent", "matchup", "opponent_race", "map"),
        *("frames", "result", "ending", "fault", "opening", "follow_up", "opponent_opening"),
        *("plan", "predicted_plan", "recognised_plan", "duel", "has_build"),
        "strategy",
        "opponent_strategy",
        opponent_slot="slot",
    )
    return with_turns(db, rows)


def team_meetings(db: PathLike, player: str, filters: Filters) -> pl.DataFrame:
    """What `matches` leaves out by giving a larger game one row: the facts of each opponent."""
    with read_session(db) as connection:
        met = meetings(connection, player, None, filters).filter(~pl.col("duel"))
    return met.select("game_id", "opponent", "result", "opponent_race", "opponent_opening", "plan")


def rare_meetings(db: PathLike, filters: Filters) -> dict[tuple[str | None, str], str | None]:
    """Each player and opponent with one or two replays, and the id if one. None is everyone."""
    either_way = {name: value for name, value in parameters(filters).items() if name != "race"}
    rows = ask(db, "rare_meetings", **either_way).rows()
    return {(player, opponent): game_id for player, opponent, game_id in rows}


def _once_each(met: pl.DataFrame) -> pl.DataFrame:
    everyone = pl.col("opponent").str.join(", ").over("game_id")
    return met.with_columns(
        pl.when("duel").then(
            pl.col("opponent_race", "opponent_opening", "opponent_strategy", "plan")
        ),
        opponent=pl.when("duel").then("opponent").otherwise(everyone),
        result="own_result",
    ).filter(pl.col("duel") | pl.col("game_id").is_first_distinct())
