"""Which of a player's depots are expansions, and where their natural is."""

from collections.abc import Sequence
from typing import NamedTuple

from comsat.analytics.maps.bases import BASE_PIXELS, FEWEST_FIELDS
from comsat.analytics.maps.geometry import are_within
from comsat.analytics.maps.layout import Layout
from comsat.broodwar import Item

NATURAL_PIXELS = 1400  # from the main, at most


class Site(NamedTuple):
    """A building that a worker placed."""

    item: Item
    centre: complex
    frame: int
    cancelled: bool


class Expansion(NamedTuple):
    site: Site
    is_natural: bool


class Home(NamedTuple):
    main: complex
    natural: complex | None
    natural_frame: int | None = None  # when the player took it


def find_expansions(layout: Layout, slot: int, sites: Sequence[Site]) -> list[Expansion]:
    """The depots at minerals that the player did not mine yet. `sites` come in the order built.

    The first near the main is at the natural. If that one is cancelled, so is the next.
    """
    main, expansions, has_natural = layout.mains[slot], [], False
    mined = are_within(layout.fields, main, BASE_PIXELS)
    for site in (site for site in sites if "depot" in site.item.traits):
        in_reach = are_within(layout.fields, site.centre, BASE_PIXELS)
        if (in_reach & ~mined).sum() >= FEWEST_FIELDS:
            is_natural = not has_natural and abs(site.centre - main) < NATURAL_PIXELS
            expansions.append(Expansion(site, is_natural))
            if not site.cancelled:
                mined |= in_reach
                has_natural |= is_natural
    return expansions


def find_home(layout: Layout, slot: int, sites: Sequence[Site] = ()) -> Home:
    """The natural is where the player took it. Until then it is the map's."""
    main = layout.mains[slot]
    for site, is_natural in find_expansions(layout, slot, sites):
        if is_natural:
            return Home(main, site.centre, site.frame)
    return Home(main, natural_of(layout, slot))


def natural_of(layout: Layout, slot: int) -> complex | None:
    main = layout.main_bases.get(slot, -1)
    return next((base.centre for base in layout.bases if base.natural_of == main), None)
