"""What a player's army was made of, over time."""

import polars as pl

from comsat.broodwar import format_time
from comsat.broodwar.items import label_of
from comsat.dashboards.figures.style import SERIES, figure, time_axis
from comsat.dashboards.parts.markup import Figure


def army_mix(rows: pl.DataFrame, end_frame: int) -> Figure | None:
    """One player's rows, stacked by value. The rarest kinds are taken together."""
    kinds = sorted(rows["name", "frame", "units", "value"].rows_by_key("name").items(), key=_rank)
    if not kinds:
        return None
    series = [(label_of(name), points) for name, points in kinds]
    if len(series) > len(SERIES):
        rest = zip(*(points for _, points in series[len(SERIES) - 1 :]), strict=True)
        others = [(at[0][0], sum(p[1] for p in at), sum(p[2] for p in at)) for at in rest]
        series[len(SERIES) - 1 :] = [("Others", others)]
    data = [
        {
            "type": "scatter",
            "name": name,
            "x": [frame for frame, _, _ in points],
            "y": [value for _, _, value in points],
            "text": [f"~{units} at {format_time(frame)}" for frame, units, _ in points],
            "hoverinfo": "text+name",
            "mode": "lines",
            "stackgroup": "army",
            "line": {"color": colour, "width": 1},
        }
        for (name, points), colour in zip(series, SERIES, strict=False)
    ]
    return figure(data, 240, time_axis(end_frame), {"rangemode": "tozero"}, showlegend=True)


def _rank(kind: tuple[str, list[tuple[int, int, int]]]) -> tuple[int, str]:
    name, points = kind
    return -sum(value for _, _, value in points), name
