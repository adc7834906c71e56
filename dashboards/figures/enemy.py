"""Figures of an opponent's habits."""

from collections.abc import Callable, Sequence

import polars as pl

from comsat.broodwar.items import label_of
from comsat.dashboards.figures import style
from comsat.dashboards.figures.style import BLUE, GREY, ORANGE, dots, figure, label, when
from comsat.dashboards.parts.markup import Figure
from comsat.dashboards.parts.tables import Row

_RESULTS = {"win": (BLUE, "circle"), "loss": (ORANGE, "x")}


def plans_over_time(games: Sequence[Row], to: Callable[[Row], str | None]) -> Figure | None:
    """A point for each game. A ring is the plan that was expected."""
    if len(games) < 2:
        return None
    names = [game[key] for key in ("plan", "predicted_plan") for game in games]
    plans = [
        name
        for name in dict.fromkeys(names)
        if name and (name != "Unknown" or name in names[: len(games)])
    ]
    numbered = list(enumerate(games, 1))

    def series(
        name: str, key: str, some: list[tuple[int, Row]], **marker: object
    ) -> dict[str, object]:
        return dots(
            [number for number, _ in some],
            [plans.index(game[key]) for _, game in some],
            [f"Game {number}: {label(game[key])}, {name}" for number, game in some],
            name=name,
            marker=marker,
            customdata=[to(game) for _, game in some],
        )

    size = 10 if len(games) < 40 else 7
    guessed = [(n, g) for n, g in numbered if g["predicted_plan"] in plans]
    data = [
        series(
            "predicted", "predicted_plan", guessed, size=size + 8, color=GREY, symbol="circle-open"
        )
    ]
    for result in sorted({game["result"] for game in games}, reverse=True):
        colour, symbol = _RESULTS.get(result, (GREY, "square"))
        some = [(n, game) for n, game in numbered if game["result"] == result]
        data.append(series(result, "plan", some, size=size, color=colour, symbol=symbol))
    x = {
        "title": {"text": "game", "font": {"size": 13}},
        "showgrid": False,
        "dtick": 1 if len(games) < 12 else None,
    }
    y = style.rows_axis([label(plan) for plan in plans]) | {"showgrid": True}
    return figure(data, 110 + 32 * len(plans), x, y, showlegend=True)


def that_came(timings: pl.DataFrame) -> pl.DataFrame:
    """Without a Zerg's detection, which is there from the start."""
    overlords = (pl.col("race") == "Zerg") & (pl.col("name") == "detection")
    return timings.filter(pl.col("count") > 0, ~overlords.fill_null(False))


def charted_threats(came: pl.DataFrame) -> Sequence[Row]:
    charted = came.filter(pl.col("kind").is_in(["threat", "unit"])).sort(
        pl.col("kind") != "threat", -pl.col("count"), "earliest_frame", "name"
    )
    return charted.head(12).sort("earliest_frame", "name").to_dicts()


def arrivals(rows: Sequence[Row]) -> Figure | None:
    """From the earliest to the third quartile, with a dot at the median."""
    if not rows:
        return None
    data, last = [], 0
    for place, row in enumerate(rows):
        keys = {
            "earliest_frame": "earliest",
            "q1_frame": "in one game of four by",
            "median_frame": "median",
            "q3_frame": "in three games of four by",
        }
        marks = [(row[key], words, key) for key, words in keys.items() if row[key] is not None]
        colour = BLUE if row["basis"] == "ready" else ORANGE
        data.append(
            dots(
                [frame for frame, _, _ in marks],
                [place] * len(marks),
                [f"{words} {when(frame)}" for frame, words, _ in marks],
                mode="lines+markers",
                line={"color": colour, "width": 2},
                marker={
                    "size": 11,
                    "color": colour,
                    "opacity": 1,
                    "line": {"color": colour, "width": 2},
                    "symbol": [
                        "circle" if key == "median_frame" else "line-ns" for *_, key in marks
                    ],
                },
            )
        )
        last = max(last, marks[-1][0])
    races = len({row["race"] for row in rows}) > 1
    names = [
        f"{row['race']} " * races + label_of(row["name"]) + " (seen)" * (row["basis"] == "seen")
        for row in rows
    ]
    return figure(data, 50 + 28 * len(rows), style.time_axis(last), style.rows_axis(names))
