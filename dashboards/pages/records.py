"""A win rate as a tile, and as a table by map, race or anything else."""

from collections.abc import Callable

import polars as pl
from markupsafe import Markup

from comsat.dashboards.markup import html, joined, link, section, tile
from comsat.dashboards.tables import Column, Row, record_columns, table
from comsat.dashboards.visit import Visit
from comsat.queries.records import records_by, with_rates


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


def record_by(
    games: pl.DataFrame, facet: str, heading: str, to: Callable[..., str], title: str = ""
) -> Markup | None:
    """`to` takes facets, and gives the address of a list of these games."""

    def behind(row: Row, **facets: str) -> str:
        return to(**{facet: row[facet]}, **facets)

    rows = records_by(games.drop_nulls(facet), facet)
    columns = [Column(facet, heading), *record_columns(behind)]
    shown = table(heading.lower(), rows, columns, page_rows=8)
    return section(title or f"By {heading.lower()}", shown)
