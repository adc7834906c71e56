"""The sections about how an opponent plays: plans, threats, gas and builds."""

from typing import NamedTuple

import polars as pl
from markupsafe import Markup

from comsat import queries
from comsat.dashboards.figures import enemy
from comsat.dashboards.markup import chart, section, side_by_side
from comsat.dashboards.pages.builds import book_table
from comsat.dashboards.pages.games import game_address
from comsat.dashboards.tables import Column, Row, record_columns, table
from comsat.dashboards.visit import Visit
from comsat.queries.records import records_by

_PLANS_CHARTED = 120
_TYPICAL_BUILDS = 3


class Pair(NamedTuple):
    visit: Visit
    us: str | None
    them: str

    def games(self, **facets: str) -> str:
        return self.visit.link("games", player=self.us, opponent=self.them, **facets)


def plan_words(plan: str) -> str:
    return "No named plan" if plan == "Unknown" else plan


def plans(pair: Pair, games: pl.DataFrame) -> Markup | None:
    def behind(row: Row, **facets: str) -> str:
        return pair.games(plan=row["plan"], **facets)

    rows = records_by(games.drop_nulls("plan"), "plan")
    rows = rows.with_columns(share=pl.col("games") / pl.col("games").sum())
    columns = [
        Column("plan", "Plan"),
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
    latest = games.drop_nulls("plan").tail(_PLANS_CHARTED).to_dicts()
    figure = enemy.plans_over_time(latest, lambda row: game_address(pair.visit, row))
    return section("Plans over time", chart(figure, "The plan of each game, in order"))


def predictions(pair: Pair, games: pl.DataFrame) -> Markup | None:
    keys = "predicted_plan", "recognised_plan"

    def behind(row: Row, **facets: str) -> str:
        return pair.games(**{key: row[key] for key in keys}, **facets)

    told = games.drop_nulls(keys).filter(pl.col("predicted_plan") != "Unknown")
    right = (told[keys[0]] == told[keys[1]]).sum()
    columns = [Column(keys[0], "Predicted"), Column(keys[1], "Recognised"), *record_columns(behind)]
    return section(
        "Predicted against recognised",
        table("predictions", records_by(told, *keys), columns, page_rows=8),
        note=f"By the bot's own records: right in {right} of {told.height} games.",
    )


def threats(pair: Pair, timings: pl.DataFrame | None) -> Markup | None:
    if timings is None:
        return None
    came = timings.filter(
        pl.col("count") > 0, pl.col("median_frame").fill_null(1000) > 100
    )  # Overlords detect
    charted = came.filter((pl.col("kind") == "threat") | (pl.col("kind") == "unit")).sort(
        pl.col("kind") != "threat", -pl.col("count"), "earliest_frame", "name"
    )
    columns = [
        Column("name", "What", "item"),
        *([Column("race", "Race")] if came["race"].n_unique() > 1 else []),
        *([Column("basis", "Basis")] if "seen" in came["basis"] else []),
        Column("count", "Came in", "count"),
        Column("games", "Of", "count", lambda _: pair.games()),
        Column("earliest_frame", "Earliest", "time"),
        Column("median_frame", "Median", "time"),
        Column("chance", "By 5:00", "rate"),
    ]
    figure = enemy.arrivals(charted.head(12).sort("earliest_frame", "name").to_dicts())
    return side_by_side(
        section(
            "When each threat arrives",
            chart(figure, "The earliest and usual time of each threat"),
            note="The earliest and the quartiles, as far as the games reach. A dot is the median.",
        ),
        section(
            "Every timing",
            table("timings", came, columns, page_rows=9),
            note="A game that ended first counts only for as long as it lasted.",
        ),
    )


def gas(pair: Pair, steals: pl.DataFrame | None) -> Markup | None:
    if steals is None:
        return None

    def behind(row: Row) -> str:
        return pair.games(**({} if "?" in row["matchup"] else {"matchup": row["matchup"]}))

    rows = queries.gas(pair.visit.db, pair.them, player=pair.us, **pair.visit.filters)
    matchup = [Column("matchup", "Matchup")] if rows["matchup"].n_unique() > 1 else []
    quartiles = {
        "earliest_frame": "Earliest",
        "q1_frame": "Quarter by",
        "median_frame": "Median",
        "q3_frame": "Three quarters by",
    }
    columns = [
        *matchup,
        Column("event", "Event"),
        Column("count", "Games", "count", behind),
        *(Column(key, heading, "time") for key, heading in quartiles.items()),
        Column("gasless", "Gasless", "rate"),
        Column("usually", "Usually on", "item"),
    ]
    steal_columns = [
        Column("matchup", "Matchup"),
        Column("tries", "Steals tried", "count", behind),
        Column("successes", "Built", "count"),
        Column("lived_frames", "Lived", "time"),
        Column("delay_frames", "Delayed gas by", "time"),
        Column("win_rate_with", "Won with", "rate"),
        Column("win_rate_without", "Won without", "rate"),
        Column("their_tries", "Their tries", "count"),
    ]
    tried = steals.filter(pl.col("tries") + pl.col("their_tries") > 0)
    return section(
        "Gas", table("gas", rows, columns, page_rows=9), table("steals", tried, steal_columns)
    )


def typical_builds(pair: Pair) -> Markup | None:
    visit = pair.visit
    filters = visit.filters | {"matchup": visit.their_matchup}  # a book has the builder first
    entries = queries.book(
        visit.db, player=pair.them, opponent=pair.us, count=_TYPICAL_BUILDS, **filters
    )
    return section(
        f"{pair.them}'s typical builds",
        book_table(visit, entries, player=pair.them, opponent=pair.us),
        note="With their own record. Each is the first 7:00 of its most typical game.",
    )
