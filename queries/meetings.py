"""The games against an opponent, which the questions about the enemy start from."""

from typing import Unpack

import polars as pl

from comsat.queries.filters import Filters, parameters
from comsat.queries.names import find_player
from comsat.queries.runner import remembered, run, sql_text
from comsat.warehouse.database import Connection, PathLike, connect
from comsat.warehouse.frames import as_table

SCORE = pl.col("result").replace_strict({"win": 1.0, "draw": 0.5, "loss": 0.0}, default=None)


def meetings(
    connection: Connection,
    player: str | None,
    opponent: str | None,
    filters: Filters,
    *,
    their_race: str | None = None,
    scouted: bool = False,
    latest_planned: int | None = None,
) -> pl.DataFrame:
    """Oldest first. `result` is the player's. `scouted` drops bare results.

    `latest_planned` keeps to about that many games in which a plan is known.
    """
    met = run(
        connection,
        "meetings",
        player=None if player is None else find_player(connection, player),
        opponent=None if opponent is None else find_player(connection, opponent),
        their_race=their_race,
        planned=latest_planned is not None,
        latest=latest_planned,
        **parameters(filters),
    )
    return met.filter("scouted") if scouted else met


def about(connection: Connection, query: str, games: pl.DataFrame) -> pl.DataFrame:
    """The answer to a query that reads these games as the table `met`."""

    def ask() -> pl.DataFrame:
        with as_table(connection, "met", games.with_row_index("turn")):
            return pl.DataFrame(connection.sql(sql_text(query)))

    return remembered((query, games.hash_rows().to_numpy().tobytes()), ask)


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
    **filters: Unpack[Filters],
) -> pl.DataFrame:
    """A row for each game from the player's side, oldest first, with both sides' openings.

    With no `player` and no `opponent`, a game has a row for each side that the filters allow.
    With only a `player`, the `opponent` of a larger game is all of them, with commas between.
    `scouted` drops games of which only the result is known.
    """
    with connect(db) as connection:
        met = meetings(connection, player, opponent, filters, scouted=scouted)
    met = met.with_columns(matchup=pl.when("duel").then(matchup_column()).otherwise("lineup"))
    if player is not None and opponent is None and not met["duel"].all():
        met = _once_each(met)
    return met.select(
        *("game_id", "played_at", "player", "opponent", "matchup", "opponent_race", "map"),
        *("frames", "result", "ending", "fault", "opening", "follow_up", "opponent_opening"),
        *("plan", "predicted_plan", "recognised_plan", "duel", "has_build"),
    )


def _once_each(met: pl.DataFrame) -> pl.DataFrame:
    everyone = pl.col("opponent").str.join(", ").over("game_id")
    return met.with_columns(
        pl.when("duel").then(pl.col("opponent_race", "opponent_opening", "plan")),
        opponent=pl.when("duel").then("opponent").otherwise(everyone),
        result="own_result",
    ).filter(pl.col("duel") | pl.col("game_id").is_first_distinct())
