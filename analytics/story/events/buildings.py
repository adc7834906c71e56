"""Expansions, proxies and rushes with buildings, from a player's build order."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from comsat.analytics.builds.build_order import InferredArmy
from comsat.analytics.builds.steps import ABSENT
from comsat.analytics.maps.geometry import building_centre, is_near_any
from comsat.analytics.maps.layout import Layout
from comsat.analytics.maps.places import Place
from comsat.analytics.story.events.log import NOBODY, EventKind
from comsat.analytics.story.events.territory import (
    Territory,
    base_near,
    enemy_at,
    holder_at,
    only_enemy,
)
from comsat.analytics.story.events.words import Deed
from comsat.analytics.tracking.lives.kinds import KINDS
from comsat.broodwar import ITEMS, Item, item_named, parse_time
from comsat.broodwar.items import counted

_RUSH_WORDS = {
    item_named("Photon Cannon"): "Cannons",
    item_named("Bunker"): "Bunker",
    item_named("Creep Colony"): "Sunkens",
}
_PYLON = item_named("Pylon")
# Away from home these block a base or keep watch. Nobody calls that a proxy.
_NO_PROXIES = {
    _PYLON,
    *_RUSH_WORDS,
    *map(
        item_named, ("Supply Depot", "Engineering Bay", "Forge", "Missile Turret", "Shield Battery")
    ),
    *(item for item in ITEMS if "refinery" in item.traits),
}
_LAST_RUSH_FRAME = parse_time("5:00")
_JUST_BEFORE_FRAMES = parse_time("0:10")
_SAME_SITE_PIXELS = 640
_SAME_EXPANSION_PIXELS, _SAME_EXPANSION_FRAMES = 320, parse_time("2:00")
_BY_DEPOT_PIXELS, _BY_MINERALS_PIXELS = 256, 112
_IS_DEPOT = np.ascontiguousarray(KINDS["is_depot"])


class _Site(NamedTuple):
    item: Item
    point: complex
    frame: int
    ordered_frame: int
    is_cancelled: bool


def building_deeds(army: InferredArmy, layout: Layout, land: Territory) -> Iterator[Deed]:
    steps, slot, places = army.steps, army.army.start_slot, army.steps["place"]
    is_wanted = (places == Place.PROXY.value) | (
        _IS_DEPOT.take(steps["item"]) & (places > Place.HOME.value) & (places < Place.PROXY.value)
    )
    columns = "item", "tile_x", "tile_y", "frame", "ordered_frame", "cancel_frame", "place"
    rows = steps.compress(is_wanted)
    expansions: list[_Site] = []
    forward: list[_Site] = []
    for item, x, y, frame, ordered_frame, cancel_frame, place in zip(
        *(rows[column].tolist() for column in columns), strict=True
    ):
        point, ordered_frame = building_centre(ITEMS[item], x, y), max(ordered_frame, 0)
        site = _Site(ITEMS[item], point, frame, ordered_frame, cancel_frame != ABSENT)
        (forward if place == Place.PROXY else expansions).append(site)
    yield from _expansions(expansions, slot)
    if forward:
        yield from _rushes(forward, slot, land)
        yield from _manner_pylons(forward, slot, layout, land)
        yield from _proxies(forward, slot, land)


def _expansions(sites: list[_Site], slot: int) -> Iterator[Deed]:
    taken: list[_Site] = []
    for site in sites:
        if not site.is_cancelled and not any(
            site.frame - other.frame < _SAME_EXPANSION_FRAMES
            and abs(site.point - other.point) < _SAME_EXPANSION_PIXELS
            for other in taken
        ):
            taken.append(site)
            yield Deed(EventKind.EXPAND, site.frame, slot, NOBODY, site.point, site.item.label)


def _rushes(sites: list[_Site], slot: int, land: Territory) -> Iterator[Deed]:
    told = set()
    for site in sites:
        if site.frame <= _LAST_RUSH_FRAME and (words := _RUSH_WORDS.get(site.item)):
            target = enemy_at(land, slot, site.point, site.frame)
            if target != NOBODY and (words, target) not in told:
                told.add((words, target))
                yield Deed(EventKind.RUSH, site.ordered_frame, slot, target, site.point, words)


def _manner_pylons(
    sites: list[_Site], slot: int, layout: Layout, land: Territory
) -> Iterator[Deed]:
    for item, point, frame, ordered_frame, _ in sites:
        if item == _PYLON and (target := enemy_at(land, slot, point, frame)) != NOBODY:
            base = base_near(land, point)
            is_by_depot = (
                land.starts[base] == target and abs(point - land.depots[base]) < _BY_DEPOT_PIXELS
            )
            if is_by_depot and is_near_any(point, layout.fields, _BY_MINERALS_PIXELS):
                words = "Pylon in the mineral line"
                yield Deed(EventKind.PROXY, ordered_frame, slot, target, point, words)
                return


def _is_with_friends(site: _Site, slot: int, land: Territory) -> bool:
    holder = holder_at(land, site.point, site.frame - _JUST_BEFORE_FRAMES)
    return bool(holder != NOBODY and land.teams[holder] == land.teams[slot])


def _proxies(sites: list[_Site], slot: int, land: Territory) -> Iterator[Deed]:
    """Buildings that stand together are one proxy."""
    left = [site for site in sites if site.item not in _NO_PROXIES and not site.is_cancelled]
    left = [site for site in left if not _is_with_friends(site, slot, land)]
    while left:
        first = left[0]
        together = [site for site in left if abs(site.point - first.point) < _SAME_SITE_PIXELS]
        left = [site for site in left if site not in together]
        counts = Counter(site.item for site in together)
        words = ", ".join(counted(item, n) if n > 1 else item.label for item, n in counts.items())
        target = enemy_at(land, slot, first.point, first.frame)
        target = only_enemy(land, slot, first.frame) if target == NOBODY else target
        yield Deed(EventKind.PROXY, first.ordered_frame, slot, target, first.point, words)
