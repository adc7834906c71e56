"""Figures of one game."""

from collections.abc import Sequence
from itertools import accumulate, count
from math import ceil
from typing import Any, NamedTuple

from comsat.analytics import Step
from comsat.analytics.step import centre_of
from comsat.broodwar import Kind
from comsat.broodwar.clock import FRAMES_PER_MINUTE
from comsat.dashboards.figures import style
from comsat.dashboards.figures.style import GREY, SERIES, dots, figure, label, when
from comsat.dashboards.markup import Figure
from comsat.dashboards.tables import Row

_SYMBOLS = {
    Kind.BUILDING: "square",
    Kind.UNIT: "circle",
    Kind.TECH: "diamond",
    Kind.UPGRADE: "diamond",
}
_PLAYER_SYMBOLS = ("square", "diamond", "circle", "cross", "x", "star", "hexagon", "triangle-up")
_DASHES = ("solid", "dash", "dot", "dashdot")


class Army(NamedTuple):
    name: str
    steps: list[Step]
    start: tuple[int | None, int | None] = None, None
    minute_actions: Sequence[int] = ()


def timeline(armies: Sequence[Army], until_frame: int) -> Figure:
    """The first of each thing, by name, in a band for each player."""
    data, ticks, depth = [], [], 0
    for number, army in enumerate(armies):
        firsts: dict[object, Step] = {}
        for step in army.steps:
            is_base = "depot" in step.item.traits
            is_shown = step.cancel_frame is None and "worker" not in step.item.traits
            if is_shown and step.frame <= until_frame:
                firsts.setdefault((step.item, step.frame * is_base), step)
        steps = list(firsts.values())
        lanes = _lanes(steps, until_frame)
        data.append(
            dots(
                [step.frame for step in steps],
                [depth + lane for lane in lanes],
                [f"{step.item.label}: {when(step.frame)}" for step in steps],
                mode="markers+text",
                text=[step.item.label for step in steps],
                textposition="middle right",
                textfont={"size": 11},
                name=label(army.name),
                marker={
                    "color": SERIES[number % 8],
                    "size": 9,
                    "symbol": [_SYMBOLS[s.item.kind] for s in steps],
                },
            )
        )
        depth += max(lanes, default=0) + 2
        ticks.append(depth - 1)
    x = style.time_axis(until_frame) | {"range": [0, until_frame * 1.12]}
    y = {"range": [depth - 1, -1], "tickvals": ticks[:-1], "showticklabels": False}
    return figure(data, 90 + 17 * depth, x, y, showlegend=True) | {"least_width": 900}


def _lanes(steps: Sequence[Step], until_frame: int) -> list[int]:
    """The first line on which each name has room, at a width of 125 letters."""
    ends: list[float] = []
    lanes = []
    for step in steps:
        lane = next((at for at, end in enumerate(ends) if end <= step.frame), len(ends))
        ends[lane : lane + 1] = [step.frame + (len(step.item.label) + 4) * until_frame / 125]
        lanes.append(lane)
    return lanes


def supply(armies: Sequence[Army], last_frame: int) -> Figure:
    series = [[(0, 4), *((s.frame, s.supply) for s in army.steps)] for army in armies]
    return _lines(armies, [_held(points, last_frame) for points in series], last_frame)


def workers(armies: Sequence[Army], last_frame: int) -> Figure:
    series = []
    for army in armies:
        changes = [(0, 4)]
        for step in army.steps:
            if step.complete_frame and "worker" in step.item.traits:
                changes.append((step.complete_frame, 1))
            elif step.complete_frame and step.item.made_by == "Zerg_Drone":
                changes.append((step.frame, -1))
        frames, counts = zip(*sorted(changes), strict=True)
        series.append(_held(list(zip(frames, accumulate(counts), strict=True)), last_frame))
    return _lines(armies, series, last_frame)


def apm(armies: Sequence[Army], last_frame: int) -> Figure | None:
    """A level for each whole minute. A player's last is cut short, and left out."""
    if all(len(army.minute_actions) < 2 for army in armies):
        return None
    series = []
    for army in armies:
        whole = army.minute_actions[:-1][: int(last_frame / FRAMES_PER_MINUTE)]
        starts = (ceil(minute * FRAMES_PER_MINUTE) for minute in count())
        series.append(list(zip(starts, [*whole, *whole[-1:]], strict=False)))
    return _lines(armies, series, last_frame)


def _held(points: list[tuple[int, int]], last_frame: int) -> list[tuple[int, int]]:
    points = [point for point in points if point[0] <= last_frame]
    return [*points, (last_frame, points[-1][1])]


def _lines(armies: Sequence[Army], series: list[list[tuple[int, int]]], last_frame: int) -> Figure:
    data = [
        dots(
            [frame for frame, _ in points],
            [number for _, number in points],
            [f"{number} at {when(frame)}" for frame, number in points],
            mode="lines",
            name=label(army.name),
            line={"color": SERIES[at % 8], "shape": "hv", "width": 2, "dash": _DASHES[at // 2 % 4]},
        )
        for at, (army, points) in enumerate(zip(armies, series, strict=True))
    ]
    return figure(
        data,
        170 + 20 * len(armies),
        style.time_axis(last_frame),
        {"rangemode": "tozero"},
        showlegend=True,
    )


def map_sketch(game_map: Row, armies: Sequence[Army]) -> Figure:
    def places(key: str, words: str, **marker: Any) -> dict[str, Any]:
        points = list({(place["x"], place["y"]) for place in game_map[key]})
        xs, ys = [x for x, _ in sorted(points)], [y for _, y in sorted(points)]
        return dots(xs, ys, [words] * len(xs), marker=marker, name=words)

    data = [
        places("minerals", "minerals", size=3, color=GREY),
        places("geysers", "gas", size=7, color=SERIES[2], symbol="triangle-up"),
        places("starts", "start", size=22, color=GREY, symbol="circle-open"),
    ]
    for at, army in enumerate(armies):
        built = [(site, s) for s in army.steps if s.cancel_frame is None and (site := centre_of(s))]
        sites = [
            (site.real, site.imag, f"{s.item.label}: {when(s.frame)}", s.item.tile_width)
            for site, s in built
        ]
        sites += [(x, y, "start", 4) for x, y in [army.start] if x is not None and y is not None]
        data.append(
            dots(
                [site[0] for site in sites],
                [site[1] for site in sites],
                [site[2] for site in sites],
                name=label(army.name),
                marker={
                    "size": [2.6 * site[3] for site in sites],
                    "color": SERIES[at % 8],
                    "symbol": _PLAYER_SYMBOLS[at % 8],
                    "line": {"width": 0},
                },
            )
        )
    edge = {
        "showticklabels": False,
        "showgrid": False,
        "showline": True,
        "mirror": True,
        "linecolor": GREY,
        "constrain": "domain",
    }
    x = edge | {"range": [0, 32 * game_map["width_tiles"]]}
    y = edge | {"range": [32 * game_map["height_tiles"], 0], "scaleanchor": "x"}
    return figure(data, 640, x, y, showlegend=True)
