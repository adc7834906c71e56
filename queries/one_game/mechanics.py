"""How each player of one game handled it: hotkeys, multitasking, production, army and allies."""

import polars as pl

from comsat.analytics.mechanics import production_gaps as gaps
from comsat.analytics.step import steps_of
from comsat.broodwar import ITEMS, Kind
from comsat.broodwar.bodies import value_of
from comsat.queries.one_game.builds import build_order
from comsat.queries.one_game.facts import game_players, minute_actions, query_game
from comsat.queries.session import once_per_session, read_session
from comsat.warehouse.storage.database import PathLike

_GAPS = pl.Schema(
    {"player": str, "slot": pl.Int8, "kind": str, "frame": pl.Int32, "end_frame": pl.Int32}
)
_VALUES = {item.name: value_of(item) for item in ITEMS if item.kind is Kind.UNIT}


def hotkeys(db: PathLike, game_id: str) -> pl.DataFrame:
    """A game's rows of `hotkeys`, in the order of the keyboard."""
    return query_game(db, "one_game/hotkeys", game_id)


def alliances(db: PathLike, game_id: str) -> pl.DataFrame:
    """A game's rows of `alliances`, in order."""
    return query_game(db, "one_game/alliances", game_id)


def army_mix(db: PathLike, game_id: str) -> pl.DataFrame:
    """A game's rows of `army_mix`, with their `value` in minerals plus gas. All are estimates."""
    each = pl.col("name").replace_strict(_VALUES, default=0, return_dtype=pl.Int32)
    return query_game(db, "one_game/army_mix", game_id).with_columns(value=each * pl.col("units"))


def production_gaps(db: PathLike, game_id: str) -> pl.DataFrame:
    """Each stretch of ten seconds or more in which a player was making no `workers`, or no `army`.

    They lie between the first and the last of that `kind`, and are inferred as the builds are.
    """

    def find() -> pl.DataFrame:
        builds = build_order(db, game_id).group_by("player", "slot", maintain_order=True)
        rows = [
            (*whose, *gap)
            for whose, steps in builds
            for gap in gaps.production_gaps(steps_of(steps))
        ]
        return pl.DataFrame(rows, _GAPS, orient="row")

    with read_session(db):
        return once_per_session(("production gaps", game_id), find).clone()


def mechanics(db: PathLike, game_id: str) -> pl.DataFrame:
    """A row for each player who gave commands: their APM, with the rest beside it.

    `hotkey_share` is of all actions. `switches` are a minute's orders aimed over a screen away from
    the one before. The gaps are totals of `production_gaps`.
    """
    with read_session(db):
        players, minutes = game_players(db, game_id), minute_actions(db, game_id)
        keys, idle = hotkeys(db, game_id), production_gaps(db, game_id)
    lengths = pl.col("end_frame") - pl.col("frame")
    parts = (
        minutes.group_by("slot").agg(
            pl.col("actions", "switches").sum(), is_known=pl.col("switches").count() > 0
        ),
        keys.group_by("slot").agg(
            groups=pl.len(), presses=(pl.col("assigns") + pl.col("recalls")).sum()
        ),
        idle.group_by("slot").agg(
            worker_gap_frames=lengths.filter(kind="workers").sum(),
            army_gap_frames=lengths.filter(kind="army").sum(),
        ),
    )
    rows = players.drop_nulls("apm")
    for part in parts:
        rows = rows.join(part, "slot", "left", maintain_order="left")
    known, actions = pl.when("is_known"), pl.col("actions")
    return rows.select(
        pl.col("name").alias("player"),
        *("slot", "apm", "eapm"),
        known.then(pl.col("groups").fill_null(0)).alias("groups"),
        known.then(pl.col("presses").fill_null(0) / actions).round(3).alias("hotkey_share"),
        known.then(pl.col("switches") / actions * pl.col("apm")).round(1).alias("switches"),
        *(
            pl.when("has_build").then(pl.col(gap).fill_null(0))
            for gap in ("worker_gap_frames", "army_gap_frames")
        ),
    )
