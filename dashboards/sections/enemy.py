"""The sections about how an opponent plays: plans, threats, gas and builds."""

from functools import partial

import polars as pl
from markupsafe import Markup

from comsat import queries
from comsat.dashboards.figures import enemy
from comsat.dashboards.game_subsets import Pair
from comsat.dashboards.pages.builds import book_table
from comsat.dashboards.pages.games import GAME_ID, game_address, played_column
from comsat.dashboards.parts.cards import chart, section, side_by_side
from comsat.dashboards.parts.markup import html
from comsat.dashboards.parts.tables import Address, Column, Row, record_columns, table
from comsat.queries.results.win_rates import records_by
from comsat.queries.scouting.gas import gas_summary

_LATEST_GAMES = 120
_FEWEST_GAMES_EXPORTED = 5
_TYPICAL_BUILDS = 3


def plans(pair: Pair, games: pl.DataFrame) -> Markup | None:
    def behind(row: Row, **facets: str) -> str:
        return pair.games(plan=row["plan"], **facets)

    rows = records_by(games.drop_nulls("plan"), "plan")
    rows = rows.with_columns(share=pl.col("games") / pl.col("games").sum())
    columns = [
        Column("plan", "Plan", need="main"),
        Column("share", "Share", "share", behind),
        *record_columns(behind)[1:],
    ]
    unknown = " Unknown is none of the named plans, or one that was not scouted." * (
        "Unknown" in rows["plan"]
    )
    return section(
        f"{pair.them}'s plans",
        table("plans", rows, columns),
        note=f"With the record against each.{unknown}",
    )


def plans_over_time(pair: Pair, games: pl.DataFrame) -> Markup | None:
    latest = games.drop_nulls("plan").tail(_LATEST_GAMES).to_dicts()
    figure = enemy.plans_over_time(latest, lambda row: game_address(pair.visit, row))
    return section("Plans over time", chart(figure, "The plan of each game, in order"))


def predictions(pair: Pair, games: pl.DataFrame) -> Markup | None:
    keys = "predicted_plan", "recognised_plan"

    def behind(row: Row, **facets: str) -> str:
        return pair.games(**{key: row[key] for key in keys}, **facets)

    told = games.drop_nulls(keys).filter(pl.col("predicted_plan") != "Unknown")
    right = (told[keys[0]] == told[keys[1]]).sum()
    columns = [
        Column(keys[0], "Predicted", need="main"),
        Column(keys[1], "Recognised", need="main"),
        *record_columns(behind),
    ]
    return section(
        "Predicted against recognised",
        table("predictions", records_by(told, *keys), columns, page_rows=8),
        note=f"By the bot's own records: right in {right} of {told.height} games.",
    )


def threats(pair: Pair) -> Markup | None:
    timings = queries.timings(pair.visit.db, pair.them, player=pair.us, **pair.visit.filters)

    def earliest(row: Row) -> str | None:
        return game_address(
            pair.visit, {"game_id": row["earliest_game_id"], "has_build": row["basis"] != "seen"}
        )

    def games(row: Row, **came: str) -> str:
        race = {"race": row["race"]} if row["race"] else {}
        return pair.games(timing=row["name"], basis=row["basis"], **race, **came)

    came = enemy.that_came(timings)
    columns = [
        Column("name", "What", "item", need="main"),
        *([Column("race", "Race", need="main")] if came["race"].n_unique() > 1 else []),
        *([Column("basis", "Basis", need="main")] if "seen" in came["basis"] else []),
        Column("count", "Came in", "count", partial(games, came="yes"), need="minor"),
        Column("games", "Of", "count", games, need="minor"),
        Column("earliest_frame", "Earliest", "time", earliest),
        Column("median_frame", "Median", "time", need="main"),
        Column("chance", "By 5:00", "rate"),
    ]
    figure = enemy.arrivals(enemy.charted_threats(came))
    return side_by_side(
        section(
            "When each threat arrives",
            chart(figure, "The earliest and usual time of each threat"),
            note="The earliest and the quartiles, as far as the games reach. A dot is the median.",
        ),
        section(
            "Every timing",
            table("timings", came, columns, page_rows=9),
            note="A short game counts for as long as it lasted. Earliest leads to its game.",
        ),
    )


def gas(pair: Pair) -> Markup | None:
    steals, rows = pair.steals, gas_summary(pair.gas_games)

    def games(subset: str | None) -> Address:
        return lambda row: pair.games(gas=subset or row["event"], races=row["matchup"])

    gasless = games("gasless")
    matchup = [Column("matchup", "Matchup", need="main")] if rows["matchup"].n_unique() > 1 else []
    columns = [
        *matchup,
        Column("event", "Event", need="main"),
        Column("count", "Games", "count", games(None)),
        Column("earliest_frame", "Earliest", "time"),
        Column("q1_frame", "Quarter by", "time", need="minor"),
        Column("median_frame", "Median", "time", need="main"),
        Column("q3_frame", "Three quarters by", "time", need="minor"),
        Column("gasless", "Gasless", "rate", lambda r: gasless(r) if r["gasless"] else None),
        Column("usually", "Usually on", "item"),
    ]
    steal_columns = [
        Column("matchup", "Matchup", need="main"),
        Column("tries", "Steals tried", "count", games("steal tried")),
        Column("successes", "Built", "count", games("steal built")),
        Column("lived_frames", "Lived", "time"),
        Column("delay_frames", "Delayed gas by", "time"),
        Column("win_rate_with", "Won with", "rate", games("steal tried"), need="main"),
        Column("win_rate_without", "Won without", "rate", games("steal not tried"), need="main"),
        Column("their_tries", "Their tries", "count", games("their steal tried")),
    ]
    tried = steals.filter(pl.col("tries") + pl.col("their_tries") > 0)
    parts = table("gas", rows, columns, page_rows=9), table("steals", tried, steal_columns)
    return section("Gas", *parts, _gas_games(pair))


def _gas_games(pair: Pair) -> Markup | None:
    visit = pair.visit
    rows = (
        pair.gas_games.tail(_LATEST_GAMES)
        .reverse()
        .with_columns(
            has_build=pl.col("refinery_frame").is_not_null(),
            steal=pl.when("steal_built")
            .then(pl.lit("built"))
            .when("steal_tried")
            .then(pl.lit("tried")),
        )
    )
    times = {
        "refinery_frame": "Refinery",
        "gathered_frame": "Gathered",
        "spent_frame": "Spent",
        "seen_spent_frame": "Seen spent",
    }
    columns = [
        GAME_ID,
        played_column(visit),
        Column("matchup", "Matchup", need="minor"),
        Column("result", "Result", "badge"),
        *(Column(key, heading, "time") for key, heading in times.items()),
        Column("spent_on", "On", "item"),
        Column("steal", "Steal"),
    ]
    shown = table("gas-games", rows, columns)
    return shown and html("<details><summary>Game by game</summary>{}</details>", shown)


def typical_builds(pair: Pair, games: pl.DataFrame) -> Markup | None:
    """With so few games, an exported site leaves them to the games' own pages."""
    visit = pair.visit
    if visit.link.static and games.filter("duel").height < _FEWEST_GAMES_EXPORTED:
        return None
    filters = visit.filters | {"matchup": visit.their_matchup}  # a book has the builder first
    entries = queries.book(
        visit.db, player=pair.them, opponent=pair.us, count=_TYPICAL_BUILDS, wide=True, **filters
    )
    return section(
        f"{pair.them}'s typical builds",
        book_table(pair.visit, entries, player=pair.them, opponent=pair.us),
        note="With their own record. Each is the opening of its most typical game.",
    )
