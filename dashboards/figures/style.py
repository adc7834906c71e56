"""One look for all figures. The colours stay apart for colour-blind readers, in light and dark."""

from html import escape
from typing import Any

from comsat.broodwar.clock import FRAMES_PER_MINUTE, format_time
from comsat.dashboards.parts.markup import Figure

BLUE, ORANGE, GREY = "#3b82c4", "#d9822b", "#7d8794"
SERIES = (BLUE, ORANGE, "#1a9e7a", "#c06fa8", "#b8a11c", "#56b4e9", "#8d6e5c", GREY)
GRID = "rgba(125, 135, 148, 0.22)"
_CLEAR = "rgba(0, 0, 0, 0)"
RATE_AXIS = {"range": [-0.03, 1.03], "tickformat": ".0%", "dtick": 0.25}


def label(text: str, most: int = 40) -> str:
    """Plotly reads some HTML in labels. It knows &lt; and &amp;, but not &quot;."""
    return escape(text if len(text) <= most else text[: most - 1] + "…", quote=False)


def rows_axis(labels: list[str]) -> dict[str, Any]:
    """Names from the top down. As categories, Plotly would take some for dates or numbers."""
    places = list(range(len(labels)))
    return {
        "tickvals": places,
        "ticktext": labels,
        "range": [len(labels) - 0.5, -0.5],
        "showgrid": False,
    }


def time_axis(last_frame: int) -> dict[str, Any]:
    """For values in frames."""
    minutes = int(last_frame / FRAMES_PER_MINUTE) + 1
    ticks = range(0, minutes + 1, next((s for s in (1, 2, 5, 10) if minutes <= 9 * s), 30))
    return {
        "tickvals": [minute * FRAMES_PER_MINUTE for minute in ticks],
        "ticktext": [f"{minute}:00" for minute in ticks],
        "ticklabelstandoff": 5,
        "range": [0, last_frame * 1.03],
    }


def when(frame: int) -> str:
    return f"{format_time(frame)} (frame {frame})"


def dots(x: list[Any], y: list[Any], hover: list[str], **more: Any) -> dict[str, Any]:
    """`customdata` holds the address that a click on each point opens."""
    plain = {"type": "scatter", "mode": "markers", "hoverinfo": "text", "cliponaxis": False}
    return plain | {"x": x, "y": y, "hovertext": hover} | more


def whiskers(values: list[float], lows: list[float], highs: list[float]) -> dict[str, Any]:
    return {
        "array": [high - value for value, high in zip(values, highs, strict=True)],
        "arrayminus": [value - low for value, low in zip(values, lows, strict=True)],
        "color": GREY,
        "thickness": 1.5,
        "width": 3,
    }


def even_line(axis: str) -> dict[str, Any]:
    across = "y" if axis == "x" else "x"
    ends = {f"{axis}0": 0.5, f"{axis}1": 0.5, f"{across}0": 0, f"{across}1": 1}
    line = {"color": GREY, "width": 1, "dash": "dot"}
    return {"type": "line", f"{across}ref": "paper", "line": line, "layer": "below"} | ends


def figure(
    data: list[dict[str, Any]], height: int, x: dict[str, Any], y: dict[str, Any], **layout: Any
) -> Figure:
    axis = {
        "gridcolor": GRID,
        "zeroline": False,
        "ticks": "",
        "fixedrange": True,
        "automargin": True,
    }
    plain = {
        "height": height,
        "margin": {"l": 10, "r": 20, "t": 10, "b": 30},
        "paper_bgcolor": _CLEAR,
        "plot_bgcolor": _CLEAR,
        "font": {"family": "'Serifed I', system-ui, sans-serif", "size": 13},
        "showlegend": False,
        "legend": {"orientation": "h", "y": 1, "yanchor": "bottom", "x": 0},
        "hovermode": "closest",
        "xaxis": axis | x,
        "yaxis": axis | {"ticklabelstandoff": 6} | y,
    }
    return {"data": data, "layout": plain | layout}
