"""Plotly figures."""

from html import escape

import plotly.graph_objects as go
import polars as pl

from comsat.dashboards.links import opponent_url

MOST_OPPONENTS = 25

# Blue and orange stay apart for colour-blind readers.
_AHEAD, _BEHIND, _MUTED = "#3b82c4", "#d9822b", "#7d8794"
_GRID = "rgba(125, 135, 148, 0.25)"


def win_rates(player: str, opponents: pl.DataFrame) -> go.Figure | None:
    """The win rate and its interval against the most played opponents, worst first."""
    rows = (
        opponents.drop_nulls("win_rate").head(MOST_OPPONENTS).sort("win_rate", "high", "opponent")
    )
    if rows.is_empty():
        return None
    places = list(range(rows.height))
    # Plotly reads some HTML in labels. It knows &lt; and &amp;, but not &quot;.
    labels = [
        f"{escape(name, quote=False)}  {wins}–{losses}"
        for name, wins, losses in rows.select("opponent", "wins", "losses").rows()
    ]
    rates = rows["win_rate"].to_list()
    dots = go.Scatter(
        x=rates,
        y=places,
        mode="markers",
        marker={"size": 13, "color": [_AHEAD if rate >= 0.5 else _BEHIND for rate in rates]},
        error_x={
            "array": (rows["high"] - rows["win_rate"]).to_list(),
            "arrayminus": (rows["win_rate"] - rows["low"]).to_list(),
            "color": _MUTED,
            "thickness": 1.5,
            "width": 4,
        },
        text=labels,
        customdata=[opponent_url(player, name) for name in rows["opponent"]],
        hovertemplate="%{text}: %{x:.0%}<extra></extra>",
        cliponaxis=False,
    )
    figure = go.Figure(dots)
    figure.update_layout(
        template="none",
        height=60 + 32 * rows.height,
        margin={"l": 10, "r": 25, "t": 10, "b": 35},
        paper_bgcolor="rgba(0, 0, 0, 0)",
        plot_bgcolor="rgba(0, 0, 0, 0)",
        font={"family": "system-ui, sans-serif", "size": 13},
        xaxis={"range": [-0.02, 1.02], "tickformat": ".0%", "dtick": 0.25, "gridcolor": _GRID},
        yaxis={
            "tickvals": places,
            "ticktext": labels,
            "range": [rows.height - 0.5, -0.5],
            "automargin": True,
            "showgrid": False,
        },
    )
    figure.update_xaxes(fixedrange=True, zeroline=False)
    figure.update_yaxes(fixedrange=True, zeroline=False)
    figure.add_vline(0.5, line={"color": _MUTED, "width": 1, "dash": "dot"})
    return figure
