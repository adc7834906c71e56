"""Two builds, step by step."""

from markupsafe import Markup

from comsat import queries
from comsat.analytics import compare_builds
from comsat.analytics.books.comparing import LEVEL_SECONDS, Pairing, parting
from comsat.analytics.books.soundness import BOOK_FRAMES
from comsat.broodwar import Kind, format_time
from comsat.dashboards.downloads import (
    OneBuild,
    load_build,
)
from comsat.dashboards.figures.style import SERIES
from comsat.dashboards.figures.timeline import Band, timeline
from comsat.dashboards.pages.builds import source_of
from comsat.dashboards.parts.cards import section, tile, tiles
from comsat.dashboards.parts.markup import (
    html,
)
from comsat.dashboards.parts.tables import Column, table
from comsat.dashboards.visit import Page, Visit

_UNTIL = format_time(BOOK_FRAMES)


def compare(visit: Visit) -> Page:
    pair = []
    for game_id, _, slot in (visit.need(side).rpartition("-") for side in "ab"):
        if not (slot.isascii() and slot.isdecimal() and len(slot) < 3):
            raise queries.QueryError("A build is named by its game and slot, as in abcd1234-0.")
        pair.append(load_build(visit.db, game_id, int(slot), None))
    starts = [[(s.item, s.frame) for s in one.steps if s.cancel_frame is None] for one in pair]
    pairings = [
        p
        for p in compare_builds(starts[0], starts[1], BOOK_FRAMES)
        if p.item.kind is not Kind.UNIT or (p.number == 1 and "worker" not in p.item.traits)
    ]
    parted = parting(pairings)
    rows = [
        p._asdict()
        | {"name": p.label, "first_frame": p.first_frame, "late_seconds": p.late_seconds}
        | {"marked": "The builds part here" if p == parted else None}
        for p in pairings
    ]
    names = _told_apart(*pair)
    bands = [Band(names[at], SERIES[at], one.steps) for at, one in enumerate(pair)]
    columns = [
        Column("name", "Started", need="main", order="first_frame"),
        Column("frame", names[0], "time", need="main"),
        Column("reference_frame", names[1], "time", need="main"),
        Column("late_seconds", "The first is", "gap"),
    ]
    return Page(
        f"{pair[0].name} and {pair[1].name}",
        html("{} beside {}.", *(source_of(visit, one) for one in pair)),
        [
            tiles(_parting_tile(parted, names)),
            section(
                "Step by step",
                table("comparison", rows, columns, page_rows=60),
                note=f"Buildings, research and the first of each unit, up to {_UNTIL}.",
            ),
            section(
                "Timeline",
                timeline(bands, BOOK_FRAMES),
            ),
        ],
        filterable=False,
    )


def _told_apart(one: OneBuild, other: OneBuild) -> list[str]:
    if one.name != other.name:
        return [one.name, other.name]
    whose = (one.player, other.player) if one.player != other.player else ("first", "second")
    return [f"{one.name} ({words})" for words in whose]


def _parting_tile(parted: Pairing | None, names: list[str]) -> Markup:
    if parted is None:
        alike = f"The same buildings and research up to {_UNTIL}, within {LEVEL_SECONDS} seconds."
        return tile("The builds part", "Nowhere", alike)
    first = names[parted.frame != parted.first_frame]
    how = "and the other never does" if parted.late_seconds is None else "well before the other"
    words = f"{first} starts {parted.label}, {how}."
    return tile("The builds part at", format_time(parted.first_frame), words)
