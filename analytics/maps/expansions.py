"""Which of a player's depots are expansions, and where their natural is."""

from collections.abc import Sequence
from typing import NamedTuple

from comsat.analytics.maps.bases import BASE_PIXELS, FEWEST_FIELDS
from comsat.analytics.maps.geometry import are_within
from comsat.analytics.maps.layout import Layout, base_at
from comsat.broodwar import Item

NATURAL_PIXELS = 1400  # from the main, at most, by air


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
    others: tuple[Site, ...] = ()  # the player's depots at other expansions


def has_regions(layout: Layout, slot: int) -> bool:
    """Whether it is known where this player's main ends."""
    return layout.terrain.is_known and slot in layout.main_bases


def find_expansions(layout: Layout, slot: int, sites: Sequence[Site]) -> list[Expansion]:
    """The depots at minerals that the player did not mine yet. `sites` come in the order built.

    With no terrain, the first near the main is at the natural. If that one is cancelled, so is
    the next.
    """
    main, expansions, has_natural = layout.mains[slot], [], False
    mined = are_within(layout.fields, main, BASE_PIXELS)
    for site in (site for site in sites if "depot" in site.item.traits):
        in_reach = are_within(layout.fields, site.centre, BASE_PIXELS)
        if (in_reach & ~mined).sum() < FEWEST_FIELDS:
            continue
        if has_regions(layout, slot):
            at = base_at(layout, site.centre)
            if at == layout.main_bases[slot]:
                continue  # the minerals are across a cliff
            is_natural = at is not None and layout.bases[at].natural_of == layout.main_bases[slot]
        else:
            is_natural = not has_natural and abs(site.centre - main) < NATURAL_PIXELS
        expansions.append(Expansion(site, is_natural))
        if not site.cancelled:
            mined |= in_reach
            has_natural |= is_natural
    return expansions


def find_home(layout: Layout, slot: int, sites: Sequence[Site] = ()) -> Home:
    """The natural is where the player took it. Until then it is the map's."""
    main, expansions = layout.mains[slot], find_expansions(layout, slot, sites)
    others = tuple(site for site, is_natural in expansions if not is_natural)
    for site, is_natural in expansions:
        if is_natural:
            return Home(main, site.centre, site.frame, others)
    return Home(main, natural_of(layout, slot), None, others)


def natural_of(layout: Layout, slot: int) -> complex | None:
    main = layout.main_bases.get(slot, -1)
    return next((base.centre for base in layout.bases if base.natural_of == main), None)
