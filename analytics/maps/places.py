"""Where a building stands, in players' words."""

from collections.abc import Collection, Sequence
from enum import IntEnum

from comsat.analytics.maps.expansions import NATURAL_PIXELS, Site, find_expansions
from comsat.analytics.maps.geometry import distance_to_nearest
from comsat.analytics.maps.layout import Layout
from comsat.broodwar import parse_time

_HOME_PIXELS = 1100  # a main and its natural
_AROUND_A_BASE_PIXELS = 640
_LAST_PROXY_FRAME = parse_time("6:00")


class Place(IntEnum):
    NOWHERE = 0  # not placed by a worker, or the map is lost
    HOME = 1
    NATURAL = 2
    EXPANSION = 3
    PROXY = 4
    AFIELD = 5  # far from home, too late to be called a proxy


PLACE_WORDS = [place.name.lower() if place else None for place in Place]


def find_places(
    layout: Layout, slot: int, enemy_slots: Collection[int], sites: Sequence[Site]
) -> list[Place]:
    """The place of each of a player's buildings, which come in the order built."""
    if slot not in layout.mains:
        return [Place.NOWHERE] * len(sites)
    main = layout.mains[slot]
    enemy_mains = [layout.mains[enemy] for enemy in enemy_slots if enemy in layout.mains]
    expansions = find_expansions(layout, slot, sites)
    naturals = [site.centre for site, is_natural in expansions if is_natural]
    # A depot too late for a proxy is at a base, even if we cannot make one out.
    bases = [site.centre for site, _ in expansions] + [
        site.centre
        for site in sites
        if "depot" in site.item.traits and site.frame > _LAST_PROXY_FRAME
    ]

    def place_of(site: Site) -> Place:
        to_main = abs(site.centre - main)
        if (
            to_main > _HOME_PIXELS
            and distance_to_nearest(site.centre, bases) > _AROUND_A_BASE_PIXELS
        ):
            to_enemy = distance_to_nearest(site.centre, enemy_mains)
            if to_main > 0.55 * to_enemy:
                is_own_gas = "refinery" in site.item.traits and to_enemy >= NATURAL_PIXELS
                is_proxy = site.frame <= _LAST_PROXY_FRAME and not is_own_gas
                return Place.PROXY if is_proxy else Place.AFIELD
        if "depot" in site.item.traits:
            for depot, is_natural in expansions:
                if depot is site:
                    return Place.NATURAL if is_natural else Place.EXPANSION
        elif distance_to_nearest(site.centre, naturals) < min(to_main, _AROUND_A_BASE_PIXELS):
            return Place.NATURAL
        return Place.HOME

    return [place_of(site) for site in sites]
