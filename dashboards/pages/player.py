"""Against whom, where and when a player loses."""

import polars as pl
from markupsafe import Markup

from comsat import queries
from comsat.dashboards.figures import rates
from comsat.dashboards.markup import (
    chart,
    html,
    joined,
    link,
    paragraph,
    plural,
    section,
    side_by_side,
    tile,
    tiles,
)
from comsat.dashboards.pages.games import with_periods
from comsat.dashboards.tables import Column, Row, record_columns, table
from comsat.dashboards.visit import Page, Visit
from comsat.queries.records import records_by, with_rates

_MOST_CHARTED = 20
_TECHNICAL = ("crash", "time-out", "disconnect")


def record_tile(visit: Visit, record: Row, **whose: str | None) -> Markup:
    counts = [
        link(visit.link("games", **whose, result=result), f"{record[key]:,} {words}")
        for key, result, words in (
            ("wins", "win", "won"),
            ("losses", "loss", "lost"),
            ("unknown", "unknown", "unknown"),
        )
        if record[key] or key != "unknown"
    ]
    if record["win_rate"] is None:
        return tile("Win rate", "–", joined(counts, ", "))
    interval = f"95% interval {record['low']:.0%} to {record['high']:.0%}"
    return tile(
        "Win rate", f"{record['win_rate']:.0%}", html("{}<br>{}", joined(counts, ", "), interval)
    )


def total_of(records: pl.DataFrame) -> Row:
    return with_rates(records.select("games", "wins", "losses", "unknown").sum()).row(0, named=True)


def player(visit: Visit) -> Page:
    name = visit.player("name") or visit.need("name")
    opponents = queries.opponents(visit.db, name, **visit.filters)
    if opponents.is_empty():
        return Page(name, parts=[paragraph("No game fits.")])
    games = with_periods(queries.matches(visit.db, name, **visit.filters))
    parts = records_by(games, "player"), opponents.filter("only_totals")
    total = total_of(pl.concat(parts, how="diagonal_relaxed"))
    habits = games["opening"].count() and link(
        visit.link("opponent", opponent=name, matchup=visit.their_matchup), "How they play"
    )
    lead = f"{plural(total['games'], 'game')} against {plural(opponents.height, 'opponent')}."
    return Page(
        name,
        joined([lead, habits or None], " "),
        [
            tiles(
                record_tile(visit, total, player=name), *_highlights(visit, name, opponents, games)
            ),
            _opponents(visit, name, opponents),
            side_by_side(
                _over_time(visit, name, games),
                _technical(visit, name, games),
                _by(visit, name, games, "on_map", "Map"),
                _by(visit, name, games, "opponent_race", "Race"),
                _by(visit, name, games, "opening", "Opening"),
            ),
        ],
    )


def _highlights(
    visit: Visit, name: str, opponents: pl.DataFrame, games: pl.DataFrame
) -> list[Markup]:
    found = []
    if worst := opponents.filter(pl.col("losses") > 0).sort("high", "opponent").head(1).to_dicts():
        [row] = worst
        address = visit.link("opponent", player=name, opponent=row["opponent"])
        found.append(
            tile(
                "Hardest opponent",
                link(address, row["opponent"]),
                f"{row['wins']:,}–{row['losses']:,}",
            )
        )
    if faults := games["fault"].count():
        played = records_by(games.filter(~pl.col("ending").is_in(_TECHNICAL)), "player")["win_rate"]
        rate = next(
            (f"{rate:.0%} won with nobody crashing or timing out" for rate in played.drop_nulls()),
            "",
        )
        address = visit.link("games", player=name, at_fault="yes")
        found.append(tile("Own crashes and time-outs", link(address, f"{faults:,}"), rate))
    return found


def _opponents(visit: Visit, name: str, opponents: pl.DataFrame) -> Markup | None:
    def pair(row: Row) -> str:
        return visit.link("opponent", player=name, opponent=row["opponent"])

    def games(row: Row, **facets: str) -> str | None:
        if row["only_totals"]:
            return None
        return visit.link("games", player=name, opponent=row["opponent"], **facets)

    order = "win_rate", "high", "opponent"
    charted = opponents.drop_nulls("win_rate").head(_MOST_CHARTED).sort(order).to_dicts()
    columns = [
        Column("opponent", "Opponent", to=pair),
        Column("races", "Race"),
        *record_columns(games),
    ]
    among = f", among the {_MOST_CHARTED} most played" * (opponents.height > _MOST_CHARTED)
    return side_by_side(
        section(
            "Win rate by opponent",
            chart(rates.by_opponent(charted, pair), "The win rates of the table of opponents"),
            note=f"Worst first{among}. A line spans the 95% interval.",
        ),
        section("Opponents", table("opponents", opponents.sort(order, nulls_last=True), columns)),
    )


def _by(visit: Visit, name: str, games: pl.DataFrame, key: str, heading: str) -> Markup | None:
    def behind(row: Row, **facets: str) -> str:
        return visit.link("games", player=name, **{key: row[key]}, **facets)

    rows = records_by(games.drop_nulls(key), key)
    title = "By opponent's race" if key == "opponent_race" else f"By {heading.lower()}"
    return section(
        title,
        table(heading.lower(), rows, [Column(key, heading), *record_columns(behind)], page_rows=8),
    )


def _over_time(visit: Visit, name: str, games: pl.DataFrame) -> Markup | None:
    dated = games.drop_nulls("period")
    spans = dated.group_by("period").agg(
        first=pl.col("played_at").min(), last=pl.col("played_at").max()
    )
    one_day = dated["played_at"].dt.date().n_unique() == 1
    start, end = (
        pl.col(key).dt.strftime("%H:%M" if one_day else "%Y-%m-%d") for key in ("first", "last")
    )
    rows = (
        records_by(dated, "period")
        .drop_nulls("win_rate")
        .join(spans, "period")
        .sort(pl.col("period").cast(pl.Int32))
        .with_columns(start=start, words=start + " to " + end)
    )
    figure = rates.over_time(
        rows.to_dicts(), lambda row: visit.link("games", player=name, period=row["period"])
    )
    return section(
        "Over time",
        chart(figure, "The win rate over time"),
        note="The games in order, in equal parts.",
    )


def _technical(visit: Visit, name: str, games: pl.DataFrame) -> Markup | None:
    def behind(row: Row, **facets: str) -> str:
        return visit.link("games", player=name, ending=row["ending"], **facets)

    if not games["ending"].is_in(_TECHNICAL).any():
        return None
    columns = [Column("ending", "Ending"), *record_columns(behind)]
    return section("By how the game ended", table("endings", records_by(games, "ending"), columns))
