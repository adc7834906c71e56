"""Figures of win rates."""

from collections.abc import Callable, Sequence

import polars as pl

from comsat.analytics import Equilibrium
from comsat.broodwar.serialising import percent
from comsat.dashboards.figures import style
from comsat.dashboards.figures.style import BLUE, ORANGE, RATE_AXIS, dots, figure, label
from comsat.dashboards.parts.markup import Figure
from comsat.dashboards.parts.tables import Row
from comsat.queries.results.win_rates import records_by

MOST_CHARTED = 20


def _record(row: Row) -> str:
    rate, interval = label(percent(row["win_rate"])), _interval(row["low"], row["high"])
    return f"{rate} of {row['games']:,} ({interval})"


def _interval(low: float, high: float) -> str:
    return label(f"{percent(low)} to {percent(high)}")


def _rates(rows: Sequence[Row]) -> tuple[list[float], dict[str, object]]:
    rates, lows, highs = ([row[key] for row in rows] for key in ("win_rate", "low", "high"))
    return rates, style.whiskers(rates, lows, highs)


def charted_opponents(opponents: pl.DataFrame) -> Sequence[Row]:
    """The most played, worst first."""
    return (
        opponents.drop_nulls("win_rate")
        .head(MOST_CHARTED)
        .sort("win_rate", "high", "opponent")
        .to_dicts()
    )


def by_opponent(rows: Sequence[Row], to: Callable[[Row], str]) -> Figure | None:
    if not rows:
        return None
    rates, whiskers = _rates(rows)
    points = dots(
        rates,
        list(range(len(rows))),
        [f"{label(row['opponent'])}: {_record(row)}" for row in rows],
        marker={"size": 12, "color": [BLUE if rate >= 0.5 else ORANGE for rate in rates]},
        error_x=whiskers,
        customdata=[to(row) for row in rows],
    )
    names = [f"{label(row['opponent'], 24)}  {row['wins']}–{row['losses']}" for row in rows]
    height = 50 + 28 * len(rows)
    return figure(
        [points], height, RATE_AXIS, style.rows_axis(names), shapes=[style.even_line("x")]
    )


def periods(games: pl.DataFrame) -> Sequence[Row]:
    """The record of each `period`, in order."""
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
    return rows.to_dicts()


def over_time(rows: Sequence[Row], to: Callable[[Row], str]) -> Figure | None:
    if len(rows) < 2:
        return None
    rates, whiskers = _rates(rows)
    places = list(range(len(rows)))
    points = dots(
        places,
        rates,
        [f"{row['words']}: {_record(row)}" for row in rows],
        mode="lines+markers",
        marker={"size": 8, "color": BLUE},
        line={"color": BLUE, "width": 1.5},
        error_y=whiskers,
        customdata=[to(row) for row in rows],
    )
    ticks = places[:: -(-len(rows) // 4)]
    x = {"tickvals": ticks, "ticktext": [rows[at]["start"] for at in ticks], "showgrid": False}
    return figure([points], 260, x, RATE_AXIS, shapes=[style.even_line("y")])


def mixture(solved: Equilibrium, order: list[int]) -> Figure:
    ends = (solved.mixture if end is None else end for end in (solved.low, solved.high))
    chances, lows, highs = (a[order].tolist() for a in (solved.mixture, *ends))
    names = [label(solved.table.rows[at], 28) for at in order]
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": chances,
        "y": list(range(len(names))),
        "marker": {"color": BLUE},
        "error_x": style.whiskers(chances, lows, highs),
        "hoverinfo": "text",
        "hovertext": [
            f"{name}: {label(percent(chance))} ({_interval(low, high)})"
            for name, chance, low, high in zip(names, chances, lows, highs, strict=True)
        ],
    }
    x = {"tickformat": ".0%", "rangemode": "tozero"}
    return figure([bars], 90 + 32 * len(names), x, style.rows_axis(names), bargap=0.45)
