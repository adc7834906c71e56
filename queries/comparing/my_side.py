"""Whose build is compared, and under the name of which opening."""

from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from comsat.broodwar import ComsatError
from comsat.broodwar.errors import did_you_mean
from comsat.queries.catalogue.build_names import (
    INTO,
    NoSuchBuildError,
    build_names,
    is_named,
    opening_names,
    spellings,
)
from comsat.queries.comparing.builds import Side, duel_builds
from comsat.queries.errors import QueryError
from comsat.queries.names import pick_name
from comsat.warehouse.storage.database import Connection

# The first half of a strategy: the opening as Comsat names it, whatever a bot's record says.
INFERRED_OPENING = pl.col("strategy").str.split(INTO).list.first()


class NothingToCompareError(QueryError):
    """One side has no game with that opening."""


class Opening(NamedTuple):
    """`name` is an opening, a follow-up or a strategy. It may stand for a bot's `own_word`."""

    name: str
    own_word: str | None = None

    def fits(self, side: Side) -> bool:
        if self.own_word:
            return bool(side.facts["opening"] == self.own_word)
        return is_named(side.facts["strategy"], self.name)

    def strategies(self, connection: Connection) -> list[str]:
        known = build_names(connection).strategies
        return [self.name, *(name for name in known if is_named(name, self.name))]

    def among(self, connection: Connection, builds: pl.DataFrame) -> pl.DataFrame:
        if self.own_word:
            return builds.filter(opening=self.own_word)
        return builds.filter(pl.col("strategy").is_in(self.strategies(connection)))


def read_opening(connection: Connection, typed: str, sides: Sequence[Side] = ()) -> Opening:
    """A bot's own word stands for what its builds of that name are most often found to be."""
    names = build_names(connection)
    own = [side.facts["strategy"] or "" for side in sides]
    known = {*names.strategies, *own, *(half for name in own for half in name.split(INTO))} - {""}
    if found := spellings(typed, sorted(known)):
        return Opening(found[0])
    if not (found := spellings(typed, openings := opening_names(connection))):
        hint = did_you_mean(typed, {*known, *openings})
        raise NoSuchBuildError(f"No game has the opening or strategy '{typed}'.{hint}")
    builds = duel_builds(connection, {}).filter(opening=found[0])
    if builds.is_empty():
        raise NothingToCompareError(
            f"'{found[0]}' is known only from records. Timings need a replay of a one-on-one game."
        )
    return Opening(most_played(builds)[0], found[0])


def most_played(builds: pl.DataFrame, by: pl.Expr = INFERRED_OPENING) -> list[str]:
    counts = builds.group_by(name=by).len().sort("len", "name", descending=[True, False])
    return counts["name"].to_list()


def pick_side(
    connection: Connection,
    sides: list[Side],
    player: str | None,
    slot: int | None,
    opening: Opening | None,
) -> Side:
    """The one that is named, or else the only one with that opening, or of its race."""
    if player is not None:
        names = {name for side in sides for name in (side.spelling, side.facts["player"])}
        name = pick_name(player, names, "this game")
        sides = [side for side in sides if name in (side.spelling, side.facts["player"])]
    if slot is not None and not (sides := [side for side in sides if side.facts["slot"] == slot]):
        raise QueryError(f"No such player is in slot {slot}.")
    if not (sides := [side for side in sides if side.steps]):
        raise NothingToCompareError(
            "There is no build to compare. That takes a replay, and one of the built-in computer "
            "holds no commands."
        )
    if opening and len(sides) > 1:
        fitting = [side for side in sides if opening.fits(side)]
        if not fitting:
            races = duel_builds(connection, {}, strategies=opening.strategies(connection))["race"]
            fitting = [side for side in sides if side.facts["race"] in races]
        sides = fitting or sides
    if len(sides) > 1:
        alike = len({side.spelling for side in sides}) < len(sides)
        choices = (f"slot {s.facts['slot']} ({s.spelling})" if alike else s.spelling for s in sides)
        raise ComsatError(f"Say which player is meant: {' or '.join(choices)}.")
    return sides[0]
