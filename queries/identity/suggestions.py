"""Names that are likely to be one person. Nothing here joins them."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from comsat.analytics.arrays import Integers
from comsat.analytics.habits.chances import chance_of_alias, evidence, terms_of
from comsat.analytics.habits.likeness import fitted_model, likeness
from comsat.broodwar import ComsatError
from comsat.queries.errors import QueryError
from comsat.queries.identity.commands import alias_command
from comsat.queries.identity.known import Known, read_known, stale_words
from comsat.queries.names import find_player
from comsat.queries.session import read_session, run
from comsat.warehouse.storage.database import Connection, PathLike

_MOST_PROFILES = 3000  # every pair of them is compared
_MOST_PAIRS = 10_000
_PAIRS_AT_A_TIME = 250_000
_PLAYS_LIKE = 10


def alias_suggestions(
    db: PathLike, *, player: str | None = None, least_probability: float = 0.5
) -> pl.DataFrame:
    """Each `name` and other `spelling` that are one person with that `probability`, by habits.

    `command` joins them, and is null for names that no shell can be trusted with. Two who were in
    one game are never listed. Without `player`, a large warehouse compares only the most played.
    """
    if not 0 <= least_probability <= 1:
        raise ComsatError(f"A chance is from 0 to 1, and {least_probability:g} is not.")
    with read_session(db) as connection:
        known = read_known(db)
        if player is None:
            games = known.players.select(pl.sum("games").over("name"))["games"].to_numpy()
            most_played = np.argsort(-games, kind="stable")[:_MOST_PROFILES]
            some = others = np.sort(most_played).astype(np.int32)
        else:
            some, others = _own_and_others(db, known, find_player(connection, player))
        # The name with more games is the one to keep.
        fewer = pl.col("games") < pl.col("spelling_games")
        tied = pl.col("games") == pl.col("spelling_games")
        turns = fewer | (tied & (pl.col("name") > pl.col("spelling")))
        other_side = {"name": "spelling", "games": "spelling_games"}
        other_side |= {other: one for one, other in other_side.items()}
        pairs = _pairs(known, some, others, least_probability).with_columns(
            pl.when(turns).then(other).otherwise(one).alias(one)
            for one, other in other_side.items()
        )
        pairs = _who_never_met(connection, pairs)
    commands = [alias_command(db, *pair) for pair in pairs["name", "spelling"].iter_rows()]
    return pairs.with_columns(command=pl.Series(commands, dtype=pl.String))


def suggestion_notes(db: PathLike, player: str | None) -> list[str]:
    """What `alias_suggestions` could not look at."""
    notes = [stale_words(db)]
    if player is None and read_known(db).players.height > _MOST_PROFILES:
        notes.append(
            "There are too many pairs to compare, so players with few games are left out."
            " Ask about one player to compare them with everyone."
        )
    return list(filter(None, notes))


def plays_like(db: PathLike, player: str) -> pl.DataFrame:
    """The ten names closest in habits to this player: the likely ones, and then the most alike.

    Each `probability` is that of being one person, so they need not add up to 1. It is 0 for those
    who `met` the player in a game.
    """
    with read_session(db) as connection:
        known = read_known(db)
        pairs = _pairs(known, *_own_and_others(db, known, find_player(connection, player)), 0)
        # Among the unlikely, chance alone would favour those of whom least is known.
        order = pl.col("probability").round(2), pl.col("likeness")
        pairs = _best_of_each(pairs).sort(order, descending=True, maintain_order=True)
        pairs = pairs.head(_PLAYS_LIKE)
        met = pl.col("spelling").is_in(
            run(connection, "identity/meetings", pairs)["spelling"].implode()
        )
    return pairs.select(
        name="spelling",
        probability=pl.when(met).then(0.0).otherwise("probability"),
        likeness="likeness",
        games="spelling_games",
        met=met,
    ).sort(order, descending=True, maintain_order=True)


def _own_and_others(db: PathLike, known: Known, name: str) -> tuple[Integers, Integers]:
    is_own = (known.players["name"] == name).to_numpy()
    if not is_own.any():
        raise QueryError(f"No replay shows the habits of {name}. {stale_words(db) or ''}".strip())
    return np.flatnonzero(is_own).astype(np.int32), np.flatnonzero(~is_own).astype(np.int32)


def _pairs(known: Known, some: Integers, others: Integers, least: float) -> pl.DataFrame:
    """A row for each two profiles of different names, if they reach that chance."""
    players = known.players.select("name", pl.sum("games").over("name"))
    name_count, theirs = players["name"].n_unique(), known.profiles.take(others)
    numbers = known.name_numbers[others]

    def parts() -> Iterator[pl.DataFrame]:
        for rows in np.array_split(some, 1 + len(some) * len(others) // _PAIRS_AT_A_TIME):
            ours = known.profiles.take(rows)
            alike = likeness(ours, theirs)
            found = evidence(fitted_model().weights, terms_of(alike, ours, theirs), numbers)
            chances = chance_of_alias(found, name_count)
            row, column = np.nonzero(chances >= least)
            yield (
                pl.DataFrame(
                    {
                        "name": players["name"].gather(rows[row]),
                        "spelling": players["name"].gather(others[column]),
                        "probability": chances[row, column],
                        "likeness": alike[row, column].astype(np.float64).round(3),
                        "games": players["games"].gather(rows[row]),
                        "spelling_games": players["games"].gather(others[column]),
                    }
                )
                .filter(pl.col("name") != pl.col("spelling"))
                .top_k(_MOST_PAIRS, by="probability")
            )

    return pl.concat(parts())


def _best_of_each(pairs: pl.DataFrame) -> pl.DataFrame:
    """Two names are as likely to be one as their likeliest two races are."""
    ordered = pairs.sort("probability", "name", "spelling", descending=[True, False, False])
    return ordered.unique(["name", "spelling"], keep="first", maintain_order=True)


def _who_never_met(connection: Connection, pairs: pl.DataFrame) -> pl.DataFrame:
    pairs = _best_of_each(pairs).head(_MOST_PAIRS)
    met = run(connection, "identity/meetings", pairs)
    return pairs.join(met, ["name", "spelling"], "anti", maintain_order="left")
