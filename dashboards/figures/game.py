"""The charts of one game. Each has a line for each player."""

from collections.abc import Sequence
from itertools import count
from math import ceil
from typing import Any, NamedTuple

import polars as pl

from comsat.broodwar import format_time
from comsat.broodwar.clock import FRAMES_PER_MINUTE
from comsat.dashboards.figures import style
from comsat.dashboards.figures.style import SERIES, dots, figure, label
from comsat.dashboards.parts.markup import Figure

_DASHES = ("solid", "dash", "dot", "dashdot")
_COOL = ("#3b82c4", "#1a9e7a", "#8a72d6", "#2fb1d1")
_WARM = ("#d9822b", "#cf5a8f", "#b8a11c", "#a9694d")
_BRIGHTNESS = (1, 0.68, 1.3, 0.5, 1.15, 0.84, 1.45)
_MOST_POINTS = 80


class Look(NamedTuple):
    """How a player is drawn, everywhere on the page."""

    name: str
    colour: str
    dash: str


def looks(players: Sequence[dict[str, Any]]) -> dict[int, Look]:
    """By slot. Of two teams, one is cool and the other warm. Among more, each has its shades."""
    teams: dict[int, list[dict[str, Any]]] = {}
    for player in players:
        teams.setdefault(player["team"], []).append(player)
    if len(teams) == 2 and max(map(len, teams.values())) <= len(_COOL):
        return {
            player["slot"]: Look(player["name"], colours[at], _DASHES[at])
            for team, colours in zip(teams.values(), (_COOL, _WARM), strict=True)
            for at, player in enumerate(team)
        }
    return {
        player["slot"]: Look(player["name"], _shade(SERIES[number % 8], at), _DASHES[at % 4])
        for number, team in enumerate(teams.values())
        for at, player in enumerate(team)
    }


def _shade(colour: str, at: int) -> str:
    brightness = _BRIGHTNESS[at % len(_BRIGHTNESS)]
    return "#" + bytes(min(int(b * brightness), 255) for b in bytes.fromhex(colour[1:])).hex()


def estimates(
    states: pl.DataFrame, column: str, by_slot: dict[int, Look], end_frame: int
) -> Figure:
    """One column of the states."""
    data = []
    for slot, look in by_slot.items():
        own = states.filter(slot=slot)
        points = list(zip(own["frame"], own[column], strict=True))
        if points := points[: -1 : len(points) // _MOST_POINTS + 1] + points[-1:]:
            data.append(_line(look, points, "~%{y:,} at %{text}", "linear"))
    return _chart(data, end_frame)


def apm(
    actions: pl.DataFrame, by_slot: dict[int, Look], end_frame: int, column: str = "actions"
) -> Figure | None:
    """A level for each whole minute. A player's last is cut short, and left out."""
    data = []
    for slot, look in by_slot.items():
        minutes = actions.filter(slot=slot)[column].drop_nulls().to_list()
        if whole := minutes[:-1][: int(end_frame / FRAMES_PER_MINUTE)]:
            starts = (ceil(minute * FRAMES_PER_MINUTE) for minute in count())
            points = list(zip(starts, [*whole, whole[-1]], strict=False))
            data.append(_line(look, points, "%{y} from %{text}", "hv"))
    return _chart(data, end_frame) if data else None


def _line(look: Look, points: list[tuple[int, int]], hover: str, shape: str) -> dict[str, Any]:
    return dots(
        [frame for frame, _ in points],
        [number for _, number in points],
        [],
        text=[format_time(frame) for frame, _ in points],
        hovertemplate=hover,
        mode="lines",
        name=label(look.name, 24),
        line={"color": look.colour, "shape": shape, "width": 2, "dash": look.dash},
    )


def _chart(data: list[dict[str, Any]], end_frame: int) -> Figure:
    height = 170 + 15 * len(data)
    return figure(
        data, height, style.time_axis(end_frame), {"rangemode": "tozero"}, showlegend=True
    )
