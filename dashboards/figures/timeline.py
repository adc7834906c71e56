"""Builds along a line of time. The style sheet fits the names to any width."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from comsat.analytics import Step
from comsat.broodwar.clock import FRAMES_PER_MINUTE
from comsat.dashboards.figures.style import when
from comsat.dashboards.parts.markup import html, joined

_COLUMNS = 100
_MOST_TICKS = 6


class Band(NamedTuple):
    name: str
    colour: str
    steps: list[Step]


def timeline(bands: Sequence[Band], until_frame: int) -> Markup | None:
    """The first of each thing, by name, in a band for each player."""
    shown = [_band(band, until_frame) for band in bands if band.steps]
    if not shown:
        return None
    minutes = until_frame / FRAMES_PER_MINUTE
    every = int(minutes / _MOST_TICKS) + 1
    ticks = (
        html('<li style="--at:{}">{}:00</li>', 1 + round(_COLUMNS * minute / minutes), minute)
        for minute in range(0, int(minutes) + 1, every)
    )
    return html(
        '<div class="timeline" style="--step:{:.2f}">{}<ol class="axis">{}</ol></div>',
        *(_COLUMNS * every / minutes, joined(shown), joined(ticks)),
    )


def _band(band: Band, until_frame: int) -> Markup:
    firsts: dict[object, Step] = {}
    for step in band.steps:
        is_base = "depot" in step.item.traits
        is_shown = step.cancel_frame is None and "worker" not in step.item.traits
        if is_shown and step.frame <= until_frame:
            firsts.setdefault((step.item, step.frame * is_base), step)
    names = (
        html(
            '<li class="{}" style="--at:{};--letters:{}" title="{}">{}</li>',
            step.item.kind.value,
            1 + round(_COLUMNS * step.frame / until_frame),
            len(step.item.label) + 4,
            when(step.frame),
            step.item.label,
        )
        for step in firsts.values()
    )
    return html(
        '<h3>{}</h3><ol class="band" style="--player:{}">{}</ol>',
        *(band.name, band.colour, joined(names)),
    )
