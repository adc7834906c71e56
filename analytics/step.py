"""The records that a build order is made of."""

from typing import TYPE_CHECKING, NamedTuple

from comsat.analytics.maps.geometry import building_centre
from comsat.broodwar import Item, item_named

if TYPE_CHECKING:
    import polars as pl


class Step(NamedTuple):
    """One thing started: a unit, an egg, a building or research.

    `supply` is as on screen just before; once units may have died, `supply_sure` is false.
    `complete_frame` is when it was due to be usable, and None if it was cancelled. `confidence`
    is the estimated chance that it really started within five seconds of `frame`. A building that
    a worker placed has a top-left tile and a `place`: home, natural, expansion, proxy or afield.
    """

    item: Item
    frame: int
    supply: int
    complete_frame: int | None = None
    ordered_frame: int | None = None
    cancel_frame: int | None = None
    confidence: float = 1.0
    supply_sure: bool = True
    place: str | None = None
    tile_x: int | None = None
    tile_y: int | None = None


def centre_of(step: Step) -> complex | None:
    """Of a placed building, in pixels."""
    if step.tile_x is None or step.tile_y is None:
        return None
    return building_centre(step.item, step.tile_x, step.tile_y)


def steps_of(table: "pl.DataFrame") -> list[Step]:
    """Rows of a step table as records again."""
    names, levels, *rest = (
        table.get_column(c).to_list() for c in ("name", "level", *Step._fields[1:])
    )
    return list(map(Step, map(item_named, names, levels), *rest))


class Order(NamedTuple):
    """A command to make something, and what came of it. One morph can start several eggs."""

    item: Item
    frame: int
    verdict: str
    reason: str
    started_count: int
    start_frame: int | None
