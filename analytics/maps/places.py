"""Where a building stands, in players' words."""

from collections.abc import Collection, Sequence
from enum import IntEnum
from math import inf
from typing import NamedTuple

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


class _Bearings(NamedTuple):
    """What a player's buildings are placed against."""

    slot: int
    enemy_slots: Collection[int]
    ally_slots: Collection[int]
    enemy_mains: list[complex]
    naturals: list[complex]  # the player's depots there
    expansions: list[complex]  # all of them


def find_places(
    layout: Layout,
    slot: int,
    enemy_slots: Collection[int],
    sites: Sequence[Site],
    ally_slots: Collection[int] = (),
) -> list[Place]:
    """The place of each of a player's buildings, which come in the order built."""
    if slot not in layout.mains:
        return [Place.NOWHERE] * len(sites)
    enemy_mains = [layout.mains[enemy] for enemy in enemy_slots if enemy in layout.mains]
    expansions = find_expansions(layout, slot, sites)
    naturals = [site.centre for site, is_natural in expansions if is_natural]
    # A depot too late for a proxy is at a base, even if we cannot make one out.
    bases = [site.centre for site, _ in expansions] + [
        site.centre
        for site in sites
        if "depot" in site.item.traits and site.frame > _LAST_PROXY_FRAME
    ]
    bearings = _Bearings(slot, enemy_slots, ally_slots, enemy_mains, naturals, bases)
    rough_place = _by_ground if has_regions(layout, slot) else _by_air

    def place_of(site: Site) -> Place:
        place = rough_place(layout, bearings, site.centre)
        if place is Place.AFIELD:
            is_own_gas = (
                "refinery" in site.item.traits
                and distance_to_nearest(site.centre, enemy_mains) >= NATURAL_PIXELS
            )
            return Place.PROXY if site.frame <= _LAST_PROXY_FRAME and not is_own_gas else place
        if "depot" in site.item.traits:
            for depot, is_natural in expansions:
                if depot is site:
                    return Place.NATURAL if is_natural else Place.EXPANSION
            return Place.HOME
        return place

    return [place_of(site) for site in sites]


def _by_air(layout: Layout, bearings: _Bearings, point: complex) -> Place:
    to_main = abs(point - layout.mains[bearings.slot])
    if (
        to_main > _HOME_PIXELS
        and distance_to_nearest(point, bearings.expansions) > _AROUND_A_BASE_PIXELS
        and to_main > _FAR_SHARE * distance_to_nearest(point, bearings.enemy_mains)
    ):
        return Place.AFIELD
    to_natural = distance_to_nearest(point, bearings.naturals)
    return Place.NATURAL if to_natural < min(to_main, _AROUND_A_BASE_PIXELS) else Place.HOME


def _by_ground(layout: Layout, bearings: _Bearings, point: complex) -> Place:
    at, own_main = base_at(layout, point), layout.main_bases[bearings.slot]
    if at == own_main:
        return Place.HOME
    whose = None if at is None else main_of(layout, at)
    natural = natural_of(layout, bearings.slot)
    if whose == own_main or (at is None and natural and _is_around(layout, point, [natural])):
        return Place.NATURAL
    if _is_around(layout, point, bearings.expansions):
        return Place.HOME
    if whose is not None and whose in map(layout.main_bases.get, bearings.ally_slots):
        return Place.HOME
    if whose is not None and whose in map(layout.main_bases.get, bearings.enemy_slots):
        return Place.AFIELD
    main = layout.mains[bearings.slot]
    if abs(point - main) <= _HOME_PIXELS:
        return Place.HOME
    to_enemy = min(
        (ground_pixels(layout.routes, point, enemy) for enemy in bearings.enemy_mains), default=inf
    )
    is_far = ground_pixels(layout.routes, point, main) > _FAR_SHARE * to_enemy
    return Place.AFIELD if is_far else Place.HOME


def _is_around(layout: Layout, point: complex, depots: Sequence[complex]) -> bool:
    return any(
        abs(point - depot) <= _AROUND_A_BASE_PIXELS
        and ground_pixels(layout.routes, point, depot) <= _AROUND_A_BASE_PIXELS
        for depot in depots
    )
