"""Figures of my timings against other players'."""

from collections.abc import Callable, Sequence

from comsat.analytics.books.comparing import late_words
from comsat.broodwar import FRAME_MS, format_time
from comsat.dashboards.figures import style
from comsat.dashboards.figures.style import BLUE, GREY, ORANGE, dots, figure, label, when
from comsat.dashboards.parts.markup import Figure
from comsat.dashboards.parts.tables import Row

_BAND = "rgba(125, 135, 148, 0.4)"
_MARKS = {
    "early": (BLUE, "triangle-left"),
    "on time": (style.SERIES[2], "circle"),
    "late": (ORANGE, "triangle-right"),
    "seldom made": (GREY, "circle-open"),
}
_LEAST_SECONDS, _MOST_SECONDS = 15, 120  # that the axis reaches each way
BANDS_KEY = (
    "The line is their median, whose time stands beside the step, and a band spans their quartiles."
    " What is over two minutes off is drawn at the edge."
)


def _seconds(frames: int) -> float:
    return round(frames * FRAME_MS / 1000, 1)


def against_bands(steps: Sequence[Row]) -> Figure | None:
    """Each step's distance from their median. On the clock, early bands would be too thin."""
    rows = [row for row in steps if row["verdict"] != "extra"]
    if not rows:
        return None

    def offset(row: Row, key: str) -> float:
        seconds = _seconds(row[key] - row["their_median_frame"])
        return max(-_MOST_SECONDS, min(seconds, _MOST_SECONDS))

    banded = [(at, row) for at, row in enumerate(rows) if row["their_q1_frame"] is not None]
    starts, ends = ([offset(r, f"their_{q}_frame") for _, r in banded] for q in ("q1", "q3"))
    bands = {
        "type": "bar",
        "orientation": "h",
        "name": "their quartiles",
        "y": [at for at, _ in banded],
        "base": starts,
        "x": [end - start for start, end in zip(starts, ends, strict=True)],
        "width": 0.62,
        "marker": {"color": _BAND},
        "hoverinfo": "text",
        "hovertext": [
            f"{format_time(r['their_q1_frame'])} to {format_time(r['their_q3_frame'])},"
            f" in {r['their_made']} games"
            for _, r in banded
        ],
    }
    data, reached = [bands] * bool(banded), [*starts, *ends]
    for verdict, (colour, symbol) in _MARKS.items():
        if some := [(at, row) for at, row in enumerate(rows) if row["verdict"] == verdict]:
            reached += (offsets := [offset(row, "frame") for _, row in some])
            hover = [f"{when(r['frame'])}, {late_words(r['late_frames'])}" for _, r in some]
            marker = {"color": colour, "symbol": symbol, "size": 11}
            data.append(dots(offsets, [at for at, _ in some], hover, name=verdict, marker=marker))
    reach = 1.06 * max([_LEAST_SECONDS, *map(abs, reached)])
    x = {
        "range": [-reach, reach],
        "title": {"text": "seconds late", "font": {"size": 13}},
        "tickangle": 0,
        "zeroline": True,
        "zerolinecolor": GREY,
    }
    names = [f"{label(row['step'], 16)} · {format_time(row['their_median_frame'])}" for row in rows]
    return figure(data, 80 + 28 * len(rows), x, style.rows_axis(names))


def lateness_over_time(games: Sequence[Row], to: Callable[[Row], str | None]) -> Figure | None:
    """A point for each dated game, oldest first."""
    rows = [game for game in games if game["played_at"] and game["late_frames"] is not None]
    if len(rows) < 2:
        return None
    points = dots(
        list(range(1, len(rows) + 1)),
        [_seconds(game["late_frames"]) for game in rows],
        [f"{game['played_at']:%Y-%m-%d}: {late_words(game['late_frames'])}" for game in rows],
        marker={"color": BLUE, "size": 10 if len(rows) < 40 else 6},
        customdata=[to(game) for game in rows],
    )
    x = {
        "title": {"text": "game", "font": {"size": 13}},
        "showgrid": False,
        "dtick": 1 if len(rows) < 12 else None,
    }
    y = {
        "title": {"text": "seconds late", "font": {"size": 13}},
        "zeroline": True,
        "zerolinecolor": GREY,
        "rangemode": "tozero",
    }
    return figure([points], 240, x, y)
