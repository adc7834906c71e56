"""The who-is-ahead curve. It is plain SVG, so that it lies exactly along the slider."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from comsat.analytics.story.turning_points import Curve, smoothed
from comsat.dashboards.parts.markup import html, joined

_WIDTH, _HEIGHT = 1000, 200
_MOST_POINTS = 200


class Side(NamedTuple):
    name: str
    colour: str
    curve: Curve


def ahead_curve(sides: Sequence[Side], end_frame: int) -> Markup:
    """Two sides share one curve, above and below an even game. More have a line each."""
    if len(sides) == 2:
        points = _points(sides[0].curve, end_frame)
        last_x = round(_WIDTH * sides[0].curve.frames[-1] / end_frame)
        shapes = [
            html(
                '<svg y="{0}" height="{1}" viewBox="0 {0} {2} {1}" preserveAspectRatio="none"'
                ' style="--player:{3}"><polygon points="0,{1} {4} {5},{1}"/>'
                '<polyline points="{4}"/></svg>',
                *(top, _HEIGHT // 2, _WIDTH, side.colour, points, last_x),
            )
            for side, top in zip(sides, (0, _HEIGHT // 2), strict=True)
        ]
        names = joined(
            html('<span class="who" style="--player:{}">{} ahead</span>', side.colour, side.name)
            for side in sides
        )
    else:
        line = '<polyline style="--player:{}" points="{}"/>'
        shapes = [html(line, side.colour, _points(side.curve, end_frame)) for side in sides]
        names = Markup()
    return html(
        '<svg viewBox="0 0 {} {}" preserveAspectRatio="none" role="img"'
        ' aria-label="The estimated chance to win, over time">{}</svg>{}',
        *(_WIDTH, _HEIGHT, joined(shapes), names),
    )


def chance_at(curve: Curve, frame: int) -> float:
    return float(np.interp(frame, curve.frames, smoothed(curve.chances)))


def _points(curve: Curve, end_frame: int) -> str:
    points = [
        f"{_WIDTH * frame / end_frame:.0f},{_HEIGHT * (1 - chance):.0f}"
        for frame, chance in zip(curve.frames, smoothed(curve.chances).tolist(), strict=True)
    ]
    return " ".join(points[: -1 : len(points) // _MOST_POINTS + 1] + points[-1:])
