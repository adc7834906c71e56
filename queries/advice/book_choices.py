"""Advice in a book's own keys, as a bot's choice against each opponent."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

import polars as pl

from comsat.parsers.builds.bots import Bot, bot_named
from comsat.parsers.builds.configs import EnemyWeights, bot_config, config_json
from comsat.queries.advice.next_opening import NextOpening, next_openings
from comsat.queries.books.ranking import book_games
from comsat.queries.books.rows import Row
from comsat.queries.errors import QueryError
from comsat.warehouse.storage.database import PathLike


def enemy_specific_strategy(
    choices: Iterable[NextOpening],
    book: Sequence[Row] | None = None,
    bot: str | Bot = "steamhammer",
) -> str:
    """The part of a bot's configuration that picks an opening by the opponent's name.

    With the rows of a `book`, as `write_book` gives them, openings that Comsat named go by its
    keys, and those that it lacks are left out.
    """
    weights: dict[str, dict[str, dict[str, int]]] = defaultdict(dict)
    for choice in choices:
        as_named = choice.openings["opening"].to_list() if book is None or choice.own_names else ()
        if by_key := _by_key(_advised(choice), choice, book or (), as_named):
            if choice.race is None:
                raise QueryError("No source gives the player's race. Name it with --matchup.")
            weights[choice.opponent][choice.race] = by_key
    return config_json(bot_config(bot_named(bot), [], None, weights))


def enemy_weights(
    db: PathLike, player: str, book: Sequence[Row], own_names: Collection[str]
) -> EnemyWeights:
    """For each opponent that the player has met, among the book's keys and the bot's `own_names`.

    Where the player's own games point to none, it is what others have beaten that opponent with,
    or else the book's best of the matchup.
    """
    known = {*own_names, *(row["strategy"] for row in book)}
    won = book_games(db, None, None, {}).filter(pl.col("result") != "unknown")
    records = won.group_by("opponent", "matchup", "opening").agg(
        lead=(pl.col("result") == "win").sum().cast(int) - (pl.col("result") == "loss").sum()
    )
    leads: dict[tuple[str, str | None], dict[str, float]] = defaultdict(dict)
    for opponent, matchup, opening, lead in (
        records.filter(pl.col("lead") > 0).sort(pl.all()).rows()
    ):
        leads[opponent, matchup][opening] = lead
    weights: dict[str, dict[str, dict[str, int]]] = defaultdict(dict)
    for choice in next_openings(db, player):
        rows = _rows_for(choice, book)
        offers = (
            _advised(choice),
            leads[choice.opponent, choice.matchup],
            {row["opening"]: 1.0 for row in rows[:1] if choice.matchup},
        )
        by_key = next(filter(None, (_by_key(offer, choice, book, known) for offer in offers)), None)
        if by_key and (race := choice.race) and any(row["matchup"][0] == race[0] for row in book):
            weights[choice.opponent][race] = by_key
    return weights


def book_key(choice: NextOpening, opening: str, book: Sequence[Row]) -> str | None:
    """That of the book's best build of an opening."""
    rows = _rows_for(choice, book)
    return next((r["strategy"] for r in rows if opening in (r["opening"], r["strategy"])), None)


def _advised(choice: NextOpening) -> dict[str, float]:
    return {} if choice.has_only_lost else dict(choice.openings.select("opening", "weight").rows())


def _rows_for(choice: NextOpening, book: Sequence[Row]) -> list[Row]:
    """Against an opponent of several races, those of every matchup."""
    matchup = choice.matchup or (choice.race or "")[:1]
    return [row for row in book if row["matchup"].startswith(matchup)]


def _by_key(
    openings: Mapping[str, float], choice: NextOpening, book: Sequence[Row], known: Collection[str]
) -> dict[str, int]:
    """Percentages. An opening's weight is shared among its builds as the book shares it."""
    weights: dict[str, float] = defaultdict(float)
    for opening, weight in openings.items():
        rows = [row for row in _rows_for(choice, book) if row["opening"] == opening]
        if opening in known:
            weights[opening] += weight
        for row in () if opening in known else rows:
            weights[row["strategy"]] += weight * row["weight"] / sum(r["weight"] for r in rows)
    total = sum(weights.values()) or 1
    return {key: percent for key, it in weights.items() if (percent := round(100 * it / total))}
