"""Figures of win rates."""

from collections.abc import Callable, Sequence

import numpy as np

from comsat.analytics import Equilibrium, WinTable
from comsat.dashboards.figures import style
from comsat.dashboards.figures.style import BLUE, ORANGE, RATE_AXIS, dots, figure, label
from comsat.dashboards.markup import Figure, percent
from comsat.dashboards.tables import Row

_HEAT = [[0, "#e08f3c"], [0.5, "#eceef1"], [1, "#5b9bd5"]]  # pale enough for dark text


def _record(row: Row) -> str:
    return f"{row['win_rate']:.0%} of {row['games']:,} ({row['low']:.0%} to {row['high']:.0%})"


def _rates(rows: Sequence[Row]) -> tuple[list[float], dict[str, object]]:
    rates, lows, highs = ([row[key] for row in rows] for key in ("win_rate", "low", "high"))
    return rates, style.whiskers(rates, lows, highs)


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


def heat_map(table: WinTable, order: Sequence[int], to: Callable[[str, str], str]) -> Figure:
    """The rows' results in that order. A cell of few games is paler."""
    assert table.wins is not None
    assert table.games is not None
    across = order if table.mirrored else range(len(table.columns))
    rows, columns = [table.rows[at] for at in order], [table.columns[at] for at in across]
    wins, games = (counts[np.ix_(order, across)].tolist() for counts in (table.wins, table.games))
    cells = [
        [(row, column, w, n) for column, w, n in zip(columns, won, played, strict=True)]
        for row, won, played in zip(rows, wins, games, strict=True)
    ]

    def each(show: Callable[[str, str, float, float], object], blank: object) -> list[list[object]]:
        return [[show(*cell) if cell[3] else blank for cell in line] for line in cells]

    heat = {
        "type": "heatmap",
        "z": each(lambda _, __, w, n: (w + 1) / (n + 2), None),
        "text": each(lambda _, __, w, n: percent(w / n) if n >= 20 else f"{w:g}–{n - w:g}", ""),
        "hovertext": each(lambda a, b, w, n: f"{label(a)} {w:g}–{n - w:g} {label(b)}", ""),
        "customdata": each(lambda a, b, *_: to(a, b), None),
        "texttemplate": "%{text}",
        "textfont": {"color": "#1c232d", "size": 12},
        **{"hoverinfo": "text", "hoverongaps": False, "colorscale": _HEAT, "showscale": False},
        **{"zmin": 0, "zmax": 1, "xgap": 2, "ygap": 2},
    }
    top = style.rows_axis([label(name, 18) for name in columns])
    top |= {"side": "top", "tickfont": {"size": 11}, "range": [-0.5, len(columns) - 0.5]}
    side = style.rows_axis([label(name, 20) for name in rows])
    return figure([heat], 90 + 32 * len(rows), top, side) | {"least_width": 140 + 42 * len(columns)}


def mixture(solved: Equilibrium, order: list[int]) -> Figure:
    assert solved.low is not None
    assert solved.high is not None
    chances, lows, highs = (a[order].tolist() for a in (solved.mixture, solved.low, solved.high))
    names = [label(solved.table.rows[at], 24) for at in order]
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": chances,
        "y": list(range(len(names))),
        "marker": {"color": BLUE},
        "error_x": style.whiskers(chances, lows, highs),
        "hoverinfo": "text",
        "hovertext": [
            f"{name}: {chance:.0%} ({low:.0%} to {high:.0%})"
            for name, chance, low, high in zip(names, chances, lows, highs, strict=True)
        ],
    }
    x = {"tickformat": ".0%", "rangemode": "tozero"}
    return figure([bars], 90 + 32 * len(names), x, style.rows_axis(names), bargap=0.45)
