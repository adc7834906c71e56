"""Where a building stands, in players' words."""

from collections.abc import Collection, Sequence
from enum import IntEnum
from math import inf

from comsat.analytics.maps.expansions import (
    NATURAL_PIXELS,
    Site,
    find_expansions,
    has_regions,
    natural_of,
)
from comsat.analytics.maps.geometry import distance_to_nearest
from comsat.analytics.maps.layout import Layout, base_at, main_of
from comsat.analytics.maps.routes import ground_pixels
from comsat.broodwar import parse_time

_HOME_PIXELS = 1100  # a main and its natural
_AROUND_A_BASE_PIXELS = 640
_FAR_SHARE = 0.55  # of the way that is left to the enemy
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

    own_main, enemy_bases = layout.main_bases.get(slot), {*map(layout.main_bases.get, enemy_slots)}
    is_by_ground = has_regions(layout, slot)
    own_natural = natural_of(layout, slot)

    def is_far_by_air(centre: complex) -> bool:
        to_main = abs(centre - main)
        return (
            to_main > _HOME_PIXELS
            and distance_to_nearest(centre, bases) > _AROUND_A_BASE_PIXELS
            and to_main > _FAR_SHARE * distance_to_nearest(centre, enemy_mains)
        )

    def is_far_by_ground(centre: complex, home_of: int | None) -> bool:
        if home_of == own_main or _is_around(layout, centre, bases):
            return False
        if home_of is not None and home_of in enemy_bases:
            return True
        if own_natural and _is_around(layout, centre, [own_natural]):
            return False
        if abs(centre - main) <= _HOME_PIXELS:
            return False
        to_enemy = _pixels_to(layout, centre, enemy_mains)
        return _pixels_to(layout, centre, [main]) > _FAR_SHARE * to_enemy

    def place_of(site: Site) -> Place:
        centre, is_depot = site.centre, "depot" in site.item.traits
        at = base_at(layout, centre) if is_by_ground else None
        if is_by_ground and at == own_main:
            return Place.HOME
        home_of = None if at is None else main_of(layout, at)
        if is_far_by_ground(centre, home_of) if is_by_ground else is_far_by_air(centre):
            is_own_gas = (
                "refinery" in site.item.traits
                and distance_to_nearest(centre, enemy_mains) >= NATURAL_PIXELS
            )
            is_proxy = site.frame <= _LAST_PROXY_FRAME and not is_own_gas
            return Place.PROXY if is_proxy else Place.AFIELD
        if is_depot:
            for depot, is_natural in expansions:
                if depot is site:
                    return Place.NATURAL if is_natural else Place.EXPANSION
            return Place.HOME
        if is_by_ground:
            is_at_door = at is None and _is_around(layout, centre, naturals)
            is_at_natural = home_of == own_main or is_at_door
        else:
            nearer = min(abs(centre - main), _AROUND_A_BASE_PIXELS)
            is_at_natural = distance_to_nearest(centre, naturals) < nearer
        return Place.NATURAL if is_at_natural else Place.HOME

    return [place_of(site) for site in sites]


def _pixels_to(layout: Layout, point: complex, others: Sequence[complex]) -> float:
    return min((ground_pixels(layout.routes, point, other) for other in others), default=inf)


def _is_around(layout: Layout, point: complex, depots: Sequence[complex]) -> bool:
    near = [depot for depot in depots if abs(point - depot) <= _AROUND_A_BASE_PIXELS]
    return _pixels_to(layout, point, near) <= _AROUND_A_BASE_PIXELS
