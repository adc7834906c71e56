"""The likeliest known players behind a name."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from comsat.analytics.habits.chances import chances_of_profiles, evidence, terms_of
from comsat.analytics.habits.likeness import (
    Profiles,
    fitted_model,
    likeness,
    profiles_of,
    race_numbers,
)
from comsat.analytics.teams import SHARED_ARMY_TYPES
from comsat.broodwar.serialising import percent, plural
from comsat.parsers import Replay
from comsat.queries.identity.asked import AskedGame, Seat, game_of_replay, game_with_id, pick_seat
from comsat.queries.identity.known import Known, read_known, stale_words
from comsat.queries.session import read_session
from comsat.warehouse.storage.database import PathLike

NOBODY = "(nobody known)"
INFERRED_WORDS = "This is inferred from habits with keys and mouse, and never from the name."
_LEAST_SHOWN, _MOST_SHOWN, _LEAST_SHOWN_CHANCE = 4, 12, 0.01
_CROWDED_LIKENESS = 0.5
_SHORT_WEIGHT = 0.6  # some two minutes of a fast player


@dataclass(frozen=True, slots=True)
class Identification:
    """`rows` has each known `name` with its `probability`, likeliest first. They add up to 1.

    The row whose `name` is null stands for nobody known. `games` are those whose habits are known,
    and `race_games` those of them with the asked race. `likeness` is 1 for the very same habits,
    and about 0 for a stranger's. `notes` say what makes the answer less sure.
    """

    player: str
    race: str | None
    rows: pl.DataFrame
    notes: tuple[str, ...]

    @property
    def likeliest(self) -> pl.DataFrame:
        """The few rows that are worth reading, and always that of nobody known."""
        place = pl.int_range(pl.len())
        is_likely = (pl.col("probability") >= _LEAST_SHOWN_CHANCE) & (place < _MOST_SHOWN)
        return self.rows.filter(is_likely | (place < _LEAST_SHOWN) | pl.col("name").is_null())

    @property
    def rest_words(self) -> str | None:
        """What `likeliest` leaves out."""
        shown = self.likeliest
        if shown.height == self.rows.height:
            return None
        rest = max(1e-6, 1 - float(shown["probability"].sum()))
        others = plural(self.rows.height - shown.height, "other name")
        return f"Left out: {others}, with {percent(rest)} in all."


def who(
    db: PathLike, game_id: str, *, player: str | None = None, slot: int | None = None
) -> Identification:
    """Which known player this one of a game is, by habits alone. The game itself is left out.

    `slot` tells apart two of one name. An observer, the built-in computer and someone with hardly
    any commands are each a `QueryError`.
    """
    with read_session(db) as connection:
        game = game_with_id(connection, game_id)
        return _identify(db, game, pick_seat(game.seats, player, slot))


def replay_who(
    db: PathLike, replay: Replay, *, player: str | None = None, slot: int | None = None
) -> Identification:
    """`who` for a `Replay`. Any copy of it in the warehouse is left out."""
    with read_session(db) as connection:
        game = game_of_replay(connection, replay)
        return _identify(db, game, pick_seat(game.seats, player, slot))


def _identify(db: PathLike, game: AskedGame, seat: Seat) -> Identification:
    known = read_known(db, game.copies)
    habits = np.frombuffer(seat.habits or b"", np.uint8)[None]
    places = np.zeros((1, 1), np.int32)
    asked = profiles_of(fitted_model().metric, habits, places, race_numbers([seat.race]))
    rows = _rows(asked, known)
    doubts = {
        stale_words(db): True,
        "No other game's habits are known. Ingest more replays.": known.players.is_empty(),
        "Most known players have much these habits, so they tell little.": (
            rows.height > 2
            and (rows["likeness"] > _CROWDED_LIKENESS).sum() > max(1, rows.height / 2)
        ),
        "The replay is damaged, and only what could be read counts.": game.is_damaged,
        "Partners shared one base, so this game shows only part of each one's habits.": (
            game.game_type in SHARED_ARMY_TYPES
        ),
        "This game has few of their commands, so the answer is less sure.": (
            asked.weights[0] < _SHORT_WEIGHT
        ),
        "This seems to be a bot. Few were measured, and forks of one may play alike.": asked.bots[
            0
        ],
        "They hardly use hotkeys, which leaves less to go by.": (asked.keyless & ~asked.bots)[0],
    }
    notes = tuple(words for words, holds in doubts.items() if words and holds)
    return Identification(seat.spelling, seat.race, rows, notes)


def _rows(asked: Profiles, known: Known) -> pl.DataFrame:
    alike = likeness(asked, known.profiles)
    terms = terms_of(alike, asked, known.profiles)
    [found] = evidence(fitted_model().weights, terms, known.name_numbers)
    names = (
        known.players.with_columns(
            probability=chances_of_profiles(found, known.profiles.games),
            likeness=alike[0].astype(np.float64).round(3),
            is_race=known.profiles.races == asked.races[0],
        )
        .group_by("name")
        .agg(
            pl.sum("probability", "games"),
            race_games=pl.col("games").filter("is_race").sum(),
            likeness=pl.max("likeness"),
        )
        .sort("name")
    )
    nobody = pl.DataFrame({"probability": [1 - float(names["probability"].sum())]})
    rows = pl.concat([names, nobody], how="diagonal")
    return rows.sort("probability", descending=True, maintain_order=True)
