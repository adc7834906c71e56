"""When a player took gas and first spent it, and whether they stole the enemy's."""

from collections.abc import Sequence
from typing import NamedTuple

from comsat.analytics.maps.bases import BASE_PIXELS
from comsat.analytics.step import Step, centre_of

LAST_STEAL_FRAME = 7200  # later, a refinery there is built on conquered ground


class GasTiming(NamedTuple):
    """The first refinery of a player's own, the first thing that cost gas, and any steal.

    A steal is `ordered` and perhaps `built`. It is `lost` when it is cancelled, or at the latest
    when the victim builds on that geyser.
    """

    refinery_frame: int | None = None
    refinery_complete_frame: int | None = None
    spent_frame: int | None = None
    spent_on: str | None = None
    steal_ordered_frame: int | None = None
    steal_built_frame: int | None = None
    steal_lost_frame: int | None = None


def is_in_main(site: complex | None, mains: Sequence[complex]) -> bool:
    return site is not None and any(abs(site - main) < BASE_PIXELS for main in mains)


def gas_timing(
    steps: Sequence[Step],
    enemy_mains: Sequence[complex] = (),
    enemy_steps: Sequence[Step] = (),
    steal_ordered_frame: int | None = None,
) -> GasTiming:
    refineries = [step for step in steps if "refinery" in step.item.traits]
    steals = [
        step
        for step in refineries
        if step.frame <= LAST_STEAL_FRAME and is_in_main(centre_of(step), enemy_mains)
    ]
    spent = next((s for s in steps if s.item.gas and s.cancel_frame is None), None)
    mine = [step for step in refineries if step not in steals]
    # An extractor trick is cancelled. If gas was spent all the same, the cancel was misjudged.
    own = next((step for step in mine if step.cancel_frame is None), None)
    if spent and not (own and own.frame < spent.frame):
        own = next((step for step in reversed(mine) if step.frame < spent.frame), own)
    timing = GasTiming(
        own and own.frame,
        own and own.complete_frame,
        spent and spent.frame,
        spent and spent.item.name,
        steal_ordered_frame,
    )
    for steal in steals:
        theirs = [
            step
            for step in enemy_steps
            if "refinery" in step.item.traits and centre_of(step) == centre_of(steal)
        ]
        if any(s.frame < steal.frame and s.cancel_frame is None for s in theirs):
            continue  # the victim got there first
        retaken = next((step.frame for step in theirs if step.frame > steal.frame), None)
        ends = [frame for frame in (steal.cancel_frame, retaken) if frame]
        return timing._replace(
            steal_built_frame=steal.frame, steal_lost_frame=min(ends, default=None)
        )
    return timing
