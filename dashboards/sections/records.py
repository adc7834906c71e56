"""A win rate as a tile, and by map, race, length or time."""

from collections.abc import Callable

import polars as pl
from markupsafe import Markup

from comsat.broodwar.serialising import percent
from comsat.dashboards.figures import rates
from comsat.dashboards.game_subsets import LENGTHS, period_facets
from comsat.dashboards.parts.cards import chart, section, tile
from comsat.dashboards.parts.markup import html, joined, link
from comsat.dashboards.parts.tables import Column, Row, record_columns, table
from comsat.dashboards.visit import Visit
from comsat.queries.results.win_rates import records_by, with_rates

TECHNICAL = ("crash", "time-out", "disconnect")


def record_tile(visit: Visit, record: Row, **whose: str | None) -> Markup:
    counts = [
        link(visit.link("games", **whose, result=result), f"{record[key]:,} {words}")
        for key, result, words in (
            ("wins", "win", "won"),
            ("losses", "loss", "lost"),
            ("draws", "draw", "drawn"),
            ("unknown", "unknown", "unknown"),
        )
        if record[key] or key in ("wins", "losses")
    ]
    if record["win_rate"] is None:
        return tile("Win rate", "–", joined(counts, ", "))
    interval = f"95% interval {percent(record['low'])} to {percent(record['high'])}"
    detail = html("{}<br>{}", joined(counts, ", "), interval)
    return tile("Win rate", percent(record["win_rate"]), detail)


def total_of(records: pl.DataFrame) -> Row:
    return with_rates(records.select("games", "wins", "losses", "draws", "unknown").sum()).row(
        0, named=True
    )


def record_by(
    games: pl.DataFrame, facet: str, heading: str, to: Callable[..., str], title: str = ""
) -> Markup | None:
    """`to` takes facets, and gives the address of a list of these games."""

    def behind(row: Row, **facets: str) -> str:
        return to(**{facet: row[facet]}, **facets)

    rows = records_by(games.drop_nulls(facet), facet)
    if rows.height < 2 and facet != "opening":  # one row would only repeat the total
        return None
    if facet == "length":
        rows = rows.sort(pl.col(facet).cast(pl.Enum(LENGTHS)))
    first = Column(facet, heading, need="main", order="place" if facet == "length" else None)
    columns = [first, *record_columns(behind)]
    shown = table(heading.lower(), rows.with_row_index("place"), columns, page_rows=8)
    return section(title or f"By {heading.lower()}", shown)


def over_time(visit: Visit, games: pl.DataFrame, to: Callable[..., str]) -> Markup | None:
    figure = rates.over_time(
        rates.periods(games), lambda row: to(**period_facets(visit, games, row["period"]))
    )
    return section(
        "Over time",
        chart(figure, "The win rate over time"),
        note="The games in order, in equal parts.",
    )
